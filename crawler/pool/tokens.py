"""Access tokens as the user writes them, and as a crawler holds them."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from friendprint.crawler.pool.pacer import Pacer
from friendprint.crawler.vk.calls import Call
from friendprint.errors import SettingsError
from friendprint.words import N_, Message, _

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


def fingerprint_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:20]


def place_of(label: str) -> int | None:
    """Where the token with this label stands in FRIENDPRINT_TOKENS."""
    numbered = re.fullmatch(r"token ([0-9]+)", label)
    return int(numbered[1]) if numbered else None


def with_numbering(text: str, labels: Iterable[str]) -> str:
    """Explains a label that the user did not choose."""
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
