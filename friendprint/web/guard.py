"""Decides who may make a request, before any of its body is read."""

import hmac
import ipaddress
import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from friendprint.web.errors import error_response, wants_json
from friendprint.web.pages.drawing import draw
from friendprint.words import _

WITHOUT_KEY = ("/healthz", "/login")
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


def is_key(given: str, key: str) -> bool:
    return hmac.compare_digest(given.encode(), key.encode())


class Guard:
    def __init__(self, app: ASGIApp, *, key: str | None, max_body_size: int) -> None:
        self._app = app
        self._key = key
        self._max_body_size = max_body_size

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        _take_form_type_as_json(scope)
        await (self._refusal(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        # A site can point its own name at 127.0.0.1. With a key that gains it nothing, so any name will do.
        if not self._key and not is_loopback(re.sub(r":\d*$", "", host)):
            message = _("Without FRIENDPRINT_API_KEY, this server answers only as localhost or 127.0.0.1.")
            return error_response(request, 403, message, "Host")
        if _is_from_another_site(request, host):
            return error_response(request, 403, _("Requests from other web sites are refused."), "Origin")
        if self._key and request.scope["path"] not in WITHOUT_KEY and not _has_key(request, self._key):
            return _ask_for_key(request)
        if int(request.headers.get("content-length", 0)) > self._max_body_size:
            message = _(
                "The request is over the limit of {most} MB. Split the seeds.",
                most=self._max_body_size // 10**6,
            )
            return error_response(request, 413, message)
        return None


def _is_from_another_site(request: Request, host: str) -> bool:
    if origin := request.headers.get("origin"):
        return origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}")
    # Images, frames and scripts are fetched with no Origin. Another site may only link to a page.
    follows_a_link = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_a_link


def _has_key(request: Request, key: str) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return (scheme.lower() == "bearer" and is_key(given.strip(), key)) or "signed_in" in request.session


def _ask_for_key(request: Request) -> Response:
    if wants_json(request):
        message = _(
            "This needs the header `Authorization: Bearer KEY`, with the server's FRIENDPRINT_API_KEY."
        )
        response = error_response(request, 401, message, "Authorization")
    else:
        wanted = request.scope["path"] if request.method == "GET" else "/"
        response = draw(request, "login.html", status_code=401, next=wanted, wrong=False)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _take_form_type_as_json(scope: Scope) -> None:
    """curl and urllib call any body a form unless told otherwise, and the API takes no such forms."""
    headers = MutableHeaders(scope=scope)
    unnamed = headers.get("content-type") in (None, "application/x-www-form-urlencoded")
    if unnamed and scope["path"].startswith("/api/"):
        headers["content-type"] = "application/json"
