"""Refuses a request that has no key, comes from another site, is too large or has an unknown parameter."""

import ipaddress
import re

from fastapi import params
from fastapi.dependencies.utils import get_flat_params
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from friendprint.errors import StoreError
from friendprint.web.errors import BadField, database_down, error_response, http_error, wants_json
from friendprint.web.keys import COOKIE
from friendprint.web.pages.drawing import address_of, draw
from friendprint.words import N_, _

MOST_VALUES = 3_000_000  # in a JSON body
TOO_MANY_VALUES = N_("The request has too many values. Split the seeds.")
LONGEST_NAME_SHOWN = 40
WITHOUT_KEY = ("/healthz", "/login", "/language")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; img-src data:; "
        "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Middleware that checks a request before its body is read, and adds the security headers to the answer."""

    def __init__(self, app: ASGIApp, *, needs_key: bool, max_body_size: int) -> None:
        self._app = app
        self._needs_key = needs_key
        self._max_body_size = max_body_size

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        _take_form_type_as_json(scope)
        request = Request(scope)
        try:
            refusal = await self._refusal(request)
        except HTTPException as error:
            refusal = http_error(request, error)
        except StoreError as error:
            refusal = database_down(request, error)
        await (refusal or self._app)(scope, _counting_values(request, receive), send_with_headers)

    async def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        # A site can point its own name at 127.0.0.1. With a key that gains it nothing, so any name will do.
        if not self._needs_key and not is_loopback(re.sub(r":\d*$", "", host)):
            message = _("Without FRIENDPRINT_API_KEY, this server answers only as localhost or 127.0.0.1.")
            return error_response(request, 403, message, "Host")
        if _is_from_another_site(request, host):
            return error_response(request, 403, _("Requests from other web sites are refused."), "Origin")
        if self._needs_key and request.scope["path"] not in WITHOUT_KEY and not await _may_enter(request):
            if not _holds_typed_seeds(request):
                return _ask_for_key(request)
            request.scope["path"] = "/login"  # which keeps them
        if int(request.headers.get("content-length", 0)) > self._max_body_size:
            message = _(
                "The request is over the limit of {most} MB. Split the seeds.",
                most=self._max_body_size // 10**6,
            )
            return error_response(request, 413, message)
        return None


async def refuse_unknown_parameters(request: Request) -> None:
    """Refuse a query that its route would in part ignore."""
    if not request.query_params:
        return
    declared = get_flat_params(request.scope["route"].dependant)
    # A field of a query's model bears no mark of its place.
    elsewhere = params.Path, params.Header, params.Cookie
    known = [field.alias for field in declared if not isinstance(field.field_info, elsewhere)]
    for name in request.query_params:
        if name not in known:
            shown = name[:LONGEST_NAME_SHOWN]
            message = (
                _("{name!r} is no parameter of this address. It takes {known}.")
                if known
                else _("{name!r} is no parameter of this address. It takes none.")
            )
            raise BadField(shown, message.format(name=shown, known=", ".join(known)))
        if request.query_params.getlist(name)[1:]:
            raise BadField(name, _("{name!r} is given more than once.", name=name))


def _is_from_another_site(request: Request, host: str) -> bool:
    if origin := request.headers.get("origin"):
        return origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}")
    # Images, frames and scripts are fetched with no Origin. Another site may only link to a page.
    follows_a_link = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_a_link


async def _may_enter(request: Request) -> bool:
    state = request.app.state
    if COOKIE in request.cookies and await run_in_threadpool(state.sessions.is_signed_in, request):
        request.scope["signed_in"] = True
        return True
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and await state.key_check.passes(given.strip())


def _holds_typed_seeds(request: Request) -> bool:
    return (
        request.method == "POST" and request.scope["path"].startswith("/submit") and not wants_json(request)
    )


def _ask_for_key(request: Request) -> Response:
    if wants_json(request):
        message = _(
            "This needs the header `Authorization: Bearer KEY`, with the server's FRIENDPRINT_API_KEY."
        )
        response = error_response(request, 401, message, "Authorization")
    else:
        response = draw(request, "login.html", status_code=401, next=address_of(request))
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _take_form_type_as_json(scope: Scope) -> None:
    """Read an API request's body as JSON, since curl and urllib call any body a form by default."""
    headers = MutableHeaders(scope=scope)
    unnamed = headers.get("content-type") in (None, "application/x-www-form-urlencoded")
    if unnamed and scope["path"].startswith("/api/"):
        headers["content-type"] = "application/json"


def _counting_values(request: Request, receive: Receive) -> Receive:
    """Wrap `receive` so that it refuses JSON with too many values, before that is parsed."""
    values = 0

    async def counting() -> Message:
        nonlocal values
        message = await receive()
        values += sum(map(message.get("body", b"").count, b",[{"))
        if values > MOST_VALUES:
            raise HTTPException(413, TOO_MANY_VALUES)
        return message

    return counting if "json" in request.headers.get("content-type", "").lower() else receive
