"""Decides who may make a request, by its key or its session, before any of its body is read."""

import hmac
import ipaddress
import re
import secrets
import time
from asyncio import sleep
from itertools import pairwise

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from friendprint.errors import StoreError
from friendprint.store.service import sessions
from friendprint.web.backend import Backend
from friendprint.web.errors import error_response, http_error, unavailable, wants_json
from friendprint.web.pages.drawing import address_of, draw
from friendprint.words import N_, _

SHORTEST_KEY = 20
FEWEST_FRESH_PAIRS = 14
RUNS = (
    "01234567890 abcdefghijklmnopqrstuvwxyz qwertyuiop asdfghjkl zxcvbnm йцукенгшщзхъ фывапролджэ ячсмитьбю"
)
FREE_MISTAKES = 5
SECONDS_A_MISTAKE = 1
LONGEST_WAIT_SECONDS = 2
TOO_MANY = N_("Too many wrong keys are being tried. Try again in a moment.")


def is_easy_to_guess(key: str) -> bool:
    """Short, or made of repeats and of runs along the alphabet or the keyboard."""
    fresh = {a + b for a, b in pairwise(key.lower()) if a != b and a + b not in RUNS and b + a not in RUNS}
    return len(key) < SHORTEST_KEY or len(fresh) < FEWEST_FRESH_PAIRS


class KeyCheck:
    """Each wrong key delays the answers to the keys after it, right or wrong, so hanging up early tells nothing.

    There is one queue for all clients: addresses are cheap, and behind a proxy they are all the same.
    """

    def __init__(self, key: str) -> None:
        self._key = key
        self._free_at = 0.0

    async def passes(self, given: str) -> bool:
        """Raises a 429 when the queue is full."""
        right = hmac.compare_digest(given.encode(errors="replace"), self._key.encode())
        now = time.monotonic()
        wait = self._free_at - now
        if wait > LONGEST_WAIT_SECONDS:
            await sleep(LONGEST_WAIT_SECONDS)
            # A flood must not lock the users out, but neither may it get to try an easy key beyond the limit.
            if right and not is_easy_to_guess(self._key):
                return True
            raise HTTPException(429, TOO_MANY, {"Retry-After": str(LONGEST_WAIT_SECONDS)})
        if not right:  # before the wait, so that keys sent in parallel queue up too
            self._free_at = max(self._free_at, now - FREE_MISTAKES * SECONDS_A_MISTAKE) + SECONDS_A_MISTAKE
        await sleep(max(0, wait))
        return right


# Browsers' sessions. They are in the database, so that signing out holds for every copy and every server.

COOKIE = "friendprint"
LOGIN_SECONDS = 7 * 86_400


class Sessions:
    def __init__(self, backend: Backend, key: str) -> None:
        self._backend = backend
        self._key = key

    def start(self, response: Response) -> None:
        cookie = secrets.token_urlsafe()
        with self._backend.write() as connection:
            sessions.start(connection, self._digest(cookie), time.time(), seconds=LOGIN_SECONDS)
        response.set_cookie(COOKIE, cookie, max_age=LOGIN_SECONDS, httponly=True, samesite="lax")

    def is_signed_in(self, request: Request) -> bool:
        with self._backend.read() as connection:
            return sessions.is_live(connection, self._digest(request.cookies.get(COOKIE, "")), time.time())

    def end(self, request: Request, response: Response) -> None:
        with self._backend.write() as connection:
            sessions.end(connection, self._digest(request.cookies.get(COOKIE, "")))
        response.delete_cookie(COOKIE)

    def _digest(self, cookie: str) -> str:
        # Made with the key, so a new key signs everybody out.
        return hmac.new(self._key.encode(), cookie.encode(), "sha256").hexdigest()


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
            refusal = unavailable(request, error)
        await (refusal or self._app)(scope, receive, send_with_headers)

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
    """curl and urllib call any body a form unless told otherwise, and the API takes no such forms."""
    headers = MutableHeaders(scope=scope)
    unnamed = headers.get("content-type") in (None, "application/x-www-form-urlencoded")
    if unnamed and scope["path"].startswith("/api/"):
        headers["content-type"] = "application/json"
