"""Signs a browser in with the API key."""

import logging
import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from friendprint.web.backend import TheBackend
from friendprint.web.guard import is_key
from friendprint.web.pages.drawing import draw, go_to

log = logging.getLogger(__name__)
router = APIRouter()

_OWN_PAGE = re.compile(r"(/[\w-]+)+", re.ASCII)  # //host would lead to another site


@router.get("/login")
def login_page(request: Request) -> Response:
    return draw(request, "login.html", next="/", wrong=False)


@router.post("/login")
def sign_in(
    request: Request,
    backend: TheBackend,
    key: Annotated[str, Form()] = "",
    wanted: Annotated[str, Form(alias="next")] = "/",
) -> Response:
    wanted = wanted if _OWN_PAGE.fullmatch(wanted) else "/"
    if not (backend.settings.api_key and is_key(key, backend.settings.api_key.get_secret_value())):
        log.warning("a sign-in was refused", extra={"client": request.client and request.client.host})
        return draw(request, "login.html", status_code=401, next=wanted, wrong=True)
    request.session["signed_in"] = True
    return go_to(wanted)


@router.post("/logout")
def sign_out(request: Request) -> Response:
    request.session.clear()
    return go_to("/login")
