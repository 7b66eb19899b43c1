"""The page that adds a VK token, as `friendprint login` does."""

from dataclasses import asdict
from typing import Annotated
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Form, Request, Response

from friendprint.app.admin import login
from friendprint.errors import CrawlError, UserError
from friendprint.web.backend import Backend, TheBackend
from friendprint.web.pages.drawing import draw, redirect, templates
from friendprint.words import _

router = APIRouter()
templates.globals.update(APPS_AT_VK=login.APPS_AT_VK, REDIRECT_URI=login.REDIRECT_URI)

PAGE = "/tokens/new"
SIGN_IN_PAGE = f"{PAGE}/vk-id"
# It ties a sign-in to the browser that began it, on any copy of the server, and keeps the verifier off the page.
COOKIE = "friendprint-sign-in"
SIGN_IN_SECONDS = 3_600

Text = Annotated[str, Form()]


@router.get(PAGE)
def new_token_page(request: Request, backend: TheBackend) -> Response:
    return _draw(request, backend)


@router.post(PAGE)
def take_key(request: Request, backend: TheBackend, service_key: Text = "") -> Response:
    try:
        stored = login.log_in_with_key(backend.database, backend.settings, service_key)
    except (UserError, CrawlError) as error:
        return _draw(request, backend, problem=str(error))
    return _draw(request, backend, stored=stored)


@router.post(f"{PAGE}/app")
def begin_sign_in(
    request: Request, backend: TheBackend, app_id: Text = "", redirect_uri: Text = "", scope: Text = ""
) -> Response:
    try:
        sign_in = login.begin_sign_in(app_id, redirect_uri or login.REDIRECT_URI, scope)
    except UserError as error:
        return _draw(request, backend, problem=str(error))
    response, kept = redirect(SIGN_IN_PAGE), urlencode(asdict(sign_in))
    response.set_cookie(COOKIE, kept, SIGN_IN_SECONDS, path=SIGN_IN_PAGE, httponly=True, samesite="strict")
    return response


@router.get(SIGN_IN_PAGE)
def sign_in_page(request: Request, backend: TheBackend) -> Response:
    return _draw(request, backend, sign_in=_sign_in_from_cookie(request))


@router.post(SIGN_IN_PAGE)
def finish_sign_in(
    request: Request, backend: TheBackend, address: Text = "", service_key: Text = ""
) -> Response:
    if not (sign_in := _sign_in_from_cookie(request)):
        return _draw(request, backend, problem=_("That sign-in is over. Begin it again."))
    try:
        stored = login.finish_sign_in(backend.database, backend.settings, sign_in, address, service_key)
    except (UserError, CrawlError) as error:
        return _draw(request, backend, sign_in=sign_in, problem=str(error))
    response = _draw(request, backend, stored=stored)
    response.delete_cookie(COOKIE, SIGN_IN_PAGE)
    return response


def _sign_in_from_cookie(request: Request) -> login.SignIn | None:
    try:
        return login.SignIn(**dict(parse_qsl(request.cookies.get(COOKIE, ""))))
    except TypeError:
        return None


def _draw(
    request: Request,
    backend: Backend,
    *,
    sign_in: login.SignIn | None = None,
    stored: login.Stored | None = None,
    problem: str = "",
) -> Response:
    return draw(
        request,
        "new_token.html",
        status_code=422 if problem else 200,
        simulated=backend.simulated,
        link=sign_in and sign_in.address(backend.settings.token_refresh_url),
        stored=stored,
        problem=problem,
    )
