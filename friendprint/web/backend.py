"""What a request works with: its language, the settings, the database and Redis."""

import re
import threading
from contextlib import AbstractContextManager
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from friendprint.app.config.database import is_simulated, open_database
from friendprint.app.config.settings import Settings
from friendprint.app.service.crawl import open_queue
from friendprint.store.db.database import Connection, Database
from friendprint.web.pages.drawing import local_address, redirect
from friendprint.words import LANGUAGES, language

COOKIE = "friendprint_lang"
KEPT_SECONDS = 365 * 86_400
_ACCEPTED = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")

language_switch = APIRouter()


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


@language_switch.post("/language")
def switch_language(lang: Annotated[str, Form()], next: Annotated[str, Form()] = "/") -> Response:
    response = redirect(local_address(next, "/"))
    if lang in LANGUAGES:
        response.set_cookie(COOKIE, lang, max_age=KEPT_SECONDS, httponly=True)
    return response


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.queue = open_queue(settings)
        self._database: Database | None = None
        self._opening = threading.Lock()

    @property
    def database(self) -> Database:
        """The database, opened on first use so that the server answers while it is down."""
        if self._database is None:
            # Outside the lock, or requests would wait for each other's time-outs.
            opened = open_database(self.settings)
            with self._opening:
                self._database = self._database or opened
            if self._database is not opened:
                opened.close()
        return self._database

    @property
    def simulated(self) -> bool:
        return self.settings.simulated or is_simulated(self.database)

    def read(self) -> AbstractContextManager[Connection]:
        return self.database.read()

    def write(self) -> AbstractContextManager[Connection]:
        return self.database.write()

    def close(self) -> None:
        if self._database:
            self._database.close()
        if self.queue is not None:
            self.queue.connection.close()


async def _of_app(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


TheBackend = Annotated[Backend, Depends(_of_app)]
