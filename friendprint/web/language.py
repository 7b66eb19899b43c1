"""The language of a request: the one chosen with the switch, or the browser's, or else the server's."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from friendprint.web.pages.drawing import go_to, own_page
from friendprint.words import LANGUAGES, language

COOKIE = "friendprint_lang"
KEPT_SECONDS = 365 * 86_400
_ACCEPTED = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")

router = APIRouter()


def language_of(request: Request) -> str:
    if (chosen := request.cookies.get(COOKIE, "")) in LANGUAGES:
        return chosen
    accepted = map(_ACCEPTED.fullmatch, request.headers.get("accept-language", "").lower().split(","))
    known = [(each[1], float(each[2] or 1)) for each in accepted if each and each[1] in LANGUAGES]
    code, weight = max(known, key=lambda each: each[1], default=("", 0))
    return str(code if weight else request.app.state.backend.settings.lang)


class LanguageMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with language(language_of(Request(scope))):
            await self._app(scope, receive, send)


@router.post("/language")
def switch_language(lang: Annotated[str, Form()], next: Annotated[str, Form()] = "/") -> Response:
    response = go_to(own_page(next, "/"))
    if lang in LANGUAGES:
        response.set_cookie(COOKIE, lang, max_age=KEPT_SECONDS, httponly=True)
    return response
