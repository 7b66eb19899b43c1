"""A token, and the pacing of its requests."""

import asyncio
import hashlib
import math
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from aiolimiter import AsyncLimiter

from friendprint.crawler.vk.calls import Call
from friendprint.errors import SettingsError
from friendprint.words import N_, Message, _

SLOWER = 1.1
FASTER = 0.999  # after each accepted request, so a lower limit is met again only rarely
SLOWEST = 4
LONE_AFTER_SECONDS = 30

SERVICE_PREFIX = "service:"
NO_TOKEN = N_(
    "No VK token is set. Run `friendprint login`, or put one or more, comma-separated, in FRIENDPRINT_TOKENS "
    "(in the environment or in .env). `friendprint demo` needs none."
)
NUMBERING = N_("tokens are numbered by their place in FRIENDPRINT_TOKENS")


@dataclass(kw_only=True, eq=False)
class Token:
    secret: str = field(repr=False)
    label: str  # what messages call it
    fingerprint: str  # what the database calls it
    is_service: bool
    doubted_until: float = 0  # after a refresh: a rejection before then shows that refreshing does not help


@dataclass(eq=False)
class LeasedToken:
    """One token while this process holds it."""

    token: Token
    pacer: Pacer
    closing: bool = False
    unsent: int = 0  # requests that are packed and wait for the database or the pacer
    unanswered: int = 0  # those, and the ones on the wire
    trial: Call[Any] | None = None  # the one call under way of a method that kept failing
    counters_given: int = 0
    counters_withheld: int = 0
    # For each method, the calls that have failed since one last succeeded.
    failing: defaultdict[str, Counter[object]] = field(default_factory=lambda: defaultdict(Counter))


class Pacer:
    """Spaces out one token's requests, and slows down when VK refuses them."""

    def __init__(self, interval: float) -> None:
        self._shortest = self._interval = interval
        self._limiter = AsyncLimiter(1, interval)  # a bucket of one allows no bursts
        self._turn = asyncio.Lock()
        self._per_second = math.ceil(1 / interval)
        self._slots = asyncio.Semaphore(self._per_second)
        self._rested_at = self._next_turn_at = -math.inf
        self._rest_first = False
        self._refused_at = -math.inf
        self.refusals_in_a_row = 0

    async def wait(self) -> None:
        """Wait for a request's turn. It takes one of the second's slots, so `sent` must follow once."""
        async with self._turn:
            # Requests that a slow connection or a busy process holds back must not leave together with later ones.
            await self._slots.acquire()
            await self._limiter.acquire()
            rested = self._rest_first
            if rested:
                await asyncio.sleep(1)
                self._rest_first = False
            if rested or self._limiter.time_period != self._interval:
                self._limiter = AsyncLimiter(1, self._interval)
                await self._limiter.acquire()
            self._next_turn_at = asyncio.get_running_loop().time() + self._interval

    def until_next_turn(self) -> float:
        return self._next_turn_at - asyncio.get_running_loop().time()

    async def sent(self) -> None:
        """Free the slot a second from now, when its request has really left or was given up. This never waits."""
        loop = asyncio.get_running_loop()
        loop.call_later(self._per_second * self._shortest, self._slots.release)
        self._rested_at = max(self._rested_at, loop.time()) + self._shortest

    async def hand_over(self) -> None:
        """Wait until the token's next holder may send at once."""
        await asyncio.sleep(max(0, self._rested_at - asyncio.get_running_loop().time()))

    def refused(self) -> None:
        # Requests that were in flight together report the same excess, so they count once.
        if not self._rest_first:
            self._rest_first = True
            self.refusals_in_a_row += 1
            # A lone refusal is a delay on the way, not a lower limit.
            if time.monotonic() - self._refused_at < LONE_AFTER_SECONDS:
                self._interval = min(self._interval * SLOWER, self._shortest * SLOWEST)
            self._refused_at = time.monotonic()

    def accepted(self) -> None:
        self.refusals_in_a_row = 0
        self._interval = max(self._interval * FASTER, self._shortest)


def fingerprint_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:20]


def place_of(label: str) -> int | None:
    """Where the token with this label stands in FRIENDPRINT_TOKENS."""
    numbered = re.fullmatch(r"token ([0-9]+)", label)
    return int(numbered[1]) if numbered else None


def with_numbering(text: str, labels: Iterable[str]) -> str:
    """Add a note on how tokens are numbered, if the text has a label that the user did not choose."""
    return (
        Message("{text} ({note})", text=text, note=Message(NUMBERING)) if any(map(place_of, labels)) else text
    )


def parse_token(text: str, label: str) -> Token:
    is_service = text.lower().startswith(SERVICE_PREFIX)
    secret = text[len(SERVICE_PREFIX) :].strip() if is_service else text
    if not re.fullmatch(r"[\w.~+/-]+=*", secret, re.ASCII):
        raise SettingsError(
            _(
                "The text of {token} is not a VK token. Give the token alone, without a link or quotes.",
                token=with_numbering(label, [label]),
            )
        )
    return Token(secret=secret, label=label, fingerprint=fingerprint_of(secret), is_service=is_service)


def parse_tokens(text: str) -> list[Token]:
    """The distinct tokens of a comma-separated list. A repeat would be paced twice."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    tokens: dict[str, Token] = {}
    for number, part in enumerate(parts, start=1):
        token = parse_token(part, f"token {number}")
        tokens.setdefault(token.fingerprint, token)
    return list(tokens.values())
