"""Checks the API key, keeps browsers' sessions, and signs them in and out."""

import hmac
import logging
import secrets
import time
from asyncio import sleep
from itertools import pairwise

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException

from friendprint.store.service import sessions
from friendprint.web.backend import Backend, TheBackend
from friendprint.web.pages.drawing import draw, local_address, redirect
from friendprint.words import N_, _

log = logging.getLogger(__name__)
router = APIRouter()

COOKIE = "friendprint"
LOGIN_SECONDS = 7 * 86_400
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
    """Tell whether a key is short, or made of repeats and of runs along the alphabet or the keyboard."""
    fresh = {a + b for a, b in pairwise(key.lower()) if a != b and a + b not in RUNS and b + a not in RUNS}
    return len(key) < SHORTEST_KEY or len(fresh) < FEWEST_FRESH_PAIRS


class KeyCheck:
    """Checks keys, and slows down guessing.

    Each wrong key delays the answers to the keys after it, right or wrong, so hanging up early tells nothing.
    There is one queue for all clients: addresses are cheap, and behind a proxy they are all the same.
    """

    def __init__(self, key: str) -> None:
        self._key = key
        self._free_at = 0.0

    async def passes(self, given: str) -> bool:
        """Tell whether this is the key, after any wait. Raise a 429 when the queue is full."""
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


class Sessions:
    """Browsers' sessions. They are in the database, so that signing out holds on every server."""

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


@router.get("/login")
def login_page(request: Request) -> Response:
    return draw(request, "login.html", next="/")


@router.post("/login")
async def sign_in(request: Request, backend: TheBackend) -> Response:
    """Check the key and start a session. A Submit form whose session had ended is kept through it."""
    async with request.form(max_part_size=backend.settings.max_body_mb * 10**6) as form:
        if not isinstance(key := form.get("key"), str):
            return _ask(request, form, 401, "")
        try:
            passes = await request.app.state.key_check.passes(key)
        except HTTPException as full:
            return _ask(request, form, full.status_code, _(full.detail))
        if not passes:
            log.warning("a sign-in was refused", extra={"client": request.client and request.client.host})
            return _ask(request, form, 401, _("That is not the key."))
        # On a 307 the browser sends the form again. The estimate shows it filled in, and starts nothing.
        response = RedirectResponse("/submit/estimate", 307) if "seeds" in form else redirect(_wanted(form))
    await run_in_threadpool(request.app.state.sessions.start, response)
    return response


@router.post("/logout")
def sign_out(request: Request) -> Response:
    response = redirect("/login")
    request.app.state.sessions.end(request, response)
    return response


def _wanted(form: FormData) -> str:
    return local_address(str(form.get("next")), "/")


def _ask(request: Request, form: FormData, status: int, problem: str) -> Response:
    fields = [(name, value) for name, value in form.multi_items() if name not in ("key", "next")]
    return draw(
        request,
        "login.html",
        status_code=status,
        next=_wanted(form),
        problem=problem,
        kept=[(name, value) for name, value in fields if isinstance(value, str)],
        files=[value.filename for _name, value in fields if not isinstance(value, str) and value.filename],
    )
