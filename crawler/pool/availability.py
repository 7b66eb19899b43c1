"""Which token may make which call and when, and why it is out of use. No I/O: the time is an argument."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from enum import StrEnum

from friendprint.crawler.errors import Blocked
from friendprint.crawler.pool.tokens import NO_TOKEN, Token, with_numbering
from friendprint.crawler.vk.calls import COUNTERS, EXECUTE, method_of
from friendprint.crawler.vk.limits import Limits
from friendprint.options import DEPTHS
from friendprint.store.service.tokens import Pause
from friendprint.words import N_, Message, N_forms, from_store, joined

ANY = "*"  # as a pause's method, every method


class Cause(StrEnum):
    OWN_COUNT = "counted cap"  # a known cap, reached by our own count
    CAP = "cap"
    FLOOD = "flood"
    TOO_FAST = "too fast"
    FAILING = "failing"
    NOT_RENEWED = "not renewed"
    FORBIDDEN = "forbidden"
    REJECTED = "rejected"
    REFRESH_REFUSED = "refresh refused"
    OTHER_ADDRESS = "other address"
    APP_BLOCKED = "app blocked"
    NEEDS_PERSON = "needs a person"
    WRONG_KIND = "wrong kind"
    COMMUNITY_TOKEN = "community token"
    OTHER_KEY = "other key"
    SERVICE_TOKEN = "service token"


# What is up to VK outlives a process. All else may have been mended, so a new process tries the token again.
MENDABLE = tuple(cause for cause in Cause if cause not in (Cause.CAP, Cause.FLOOD, Cause.FAILING))
CAPS = (Cause.OWN_COUNT, Cause.CAP)  # the end of any other pause is only the time of the next try

_WORDS = {
    Cause.OWN_COUNT: N_("the daily {method} cap is reached on {tokens}"),
    Cause.CAP: N_("VK says that the daily {method} cap is reached on {tokens} (error 29)"),
    Cause.FLOOD: N_(
        "VK paused {method} on {tokens} (error 9: flood control, or its monthly budget is spent)"
    ),
    Cause.TOO_FAST: N_(
        "VK keeps refusing {tokens} as too fast (error 6), so another program may be using it"
    ),
    Cause.FAILING: N_("VK keeps failing on every {method} call with {tokens}"),
    Cause.NOT_RENEWED: N_("VK ID does not answer, so {tokens} could not be refreshed"),
    Cause.FORBIDDEN: N_("VK does not allow {method} with {tokens}"),
    Cause.REJECTED: N_(
        "VK rejected {tokens} as expired, revoked or bound to another IP address{reason}; get a new token"
    ),
    Cause.REFRESH_REFUSED: N_(
        "VK ID refused to refresh {tokens}{reason}; add a new token, with service_token if its app is confidential"
    ),
    Cause.OTHER_ADDRESS: N_(
        "VK rejected {tokens} as bound to another IP address; get a new token from this machine"
    ),
    Cause.APP_BLOCKED: N_(
        "VK has blocked or switched off the app of {tokens}{reason}; see the app's settings: "
        "VK blocks an app after 60 days unless its business profile is verified"
    ),
    Cause.NEEDS_PERSON: N_("VK wants the owner of {tokens} to sign in and pass a check (error 14 or 17)"),
    Cause.WRONG_KIND: N_("{tokens}: a service key without its prefix. Write it as service:TOKEN"),
    Cause.COMMUNITY_TOKEN: N_("{tokens}: not a user token but a community token, which cannot read friends"),
    Cause.OTHER_KEY: N_(
        "{tokens} was stored with another key; set FRIENDPRINT_SECRET_KEY to it, or add the token again"
    ),
    Cause.SERVICE_TOKEN: N_(
        "a service token gets no counters, so the depths that collect them ({depths}) need a user token"
    ),
}
_IN_BRACKETS = " ({text})"
HOW_TO_ASK = N_(
    "VK grants methods to an app by exception: write to devsupport@corp.vk.com with the app's id and the methods, "
    "or add a token of an app that has them"
)


def describe(cause: str, method: str, tokens: str, reason: str = "") -> str:
    """Put the cause of a pause into words. `reason` is what VK said, as it is stored."""
    depths = ", ".join(name for name, depth in DEPTHS.items() if depth.most_counted)
    said = reason and Message(_IN_BRACKETS, text=from_store(reason))
    return Message(_WORDS[Cause(cause)], depths=depths, method=method, tokens=tokens, reason=said)


class Pool:
    """The tokens of one crawler, with their owners and pauses."""

    def __init__(self, tokens: Iterable[Token], limits: Limits) -> None:
        self.tokens = {token.fingerprint: token for token in tokens}
        self.limits = limits
        self.owners: dict[str, str] = {}
        self.last_allowed: dict[tuple[str, str], float] = {}  # by fingerprint and ability
        # By fingerprint and method, for one that kept failing and has not worked since.
        self.rests: dict[tuple[str, str], int] = {}
        self.halt: Blocked | None = None  # stops every token: the month is spent, or VK is down
        self._pauses: dict[tuple[str, str], Pause] = {}

    def cap_owner(self, token: Token) -> str:
        """Whose daily caps the token's calls count toward."""
        owner = self.owners.get(token.fingerprint) if self.limits.caps_belong_to_user else None
        return owner or token.fingerprint

    def add_pauses(self, pauses: Iterable[Pause]) -> None:
        for pause in pauses:
            known = self._pauses.get((pause.subject, pause.method))
            if known is None or known.until < pause.until:
                self._pauses[pause.subject, pause.method] = pause

    def forget_pauses(self, token: Token) -> None:
        """Drop the token's pauses from memory. Those that still stand come back from the database."""
        self._pauses = {
            key: pause for key, pause in self._pauses.items() if pause.subject != token.fingerprint
        }

    def pause_on(self, token: Token, ability: str, now: float) -> Pause | None:
        """The longest of the pauses that keep this token from this ability."""
        if token.is_service and ability in (COUNTERS, EXECUTE):
            return Pause(token.fingerprint, ability, Cause.SERVICE_TOKEN, math.inf)
        # Until users.get has said whose a token is, the token can make no other call.
        gate = ANY if token.fingerprint in self.owners else "users.get"
        found = (
            self._pauses.get((subject, method))
            for subject in (token.fingerprint, self.cap_owner(token))
            for method in (ANY, gate, ability, method_of(ability))
        )
        return max((p for p in found if p and p.until > now), key=lambda pause: pause.until, default=None)

    def on_trial(self, token: Token, ability: str) -> bool:
        """Whether the method has to prove with a single call that it works again."""
        return (token.fingerprint, method_of(ability)) in self.rests

    def usable(self, now: float) -> list[Token]:
        return [token for token in self.tokens.values() if not self.pause_on(token, ANY, now)]

    def blocked(self, ability: str, now: float, *, among: Iterable[Token] | None = None) -> Blocked | None:
        """Why no token may use this ability now, and when the first one may."""
        tokens = list(self.tokens.values() if among is None else among)
        if not tokens:
            return Blocked(Message(NO_TOKEN))
        pauses = {token: pause for token in tokens if (pause := self.pause_on(token, ability, now))}
        halt = copy(self.halt) if self.halt and self.halt.until > now else None
        if len(pauses) < len(tokens):
            return halt
        until = min(pause.until for pause in pauses.values())
        if halt and halt.until > until:
            return halt
        return _block(list(pauses.items()), until)

    def lacking(self, abilities: Iterable[str], now: float) -> Blocked | None:
        """Return a block that names each of these abilities which no token will have until a person acts."""
        lacked = [each for each in abilities if (block := self.blocked(each, now)) and block.for_good]
        pauses = [
            (token, pause)
            for ability in lacked
            for token in self.tokens.values()
            if (pause := self.pause_on(token, ability, now))
        ]
        return _block(list(dict.fromkeys(pauses)), math.inf) if lacked else None

    def troubles(self, now: float) -> list[str]:
        """Every pause in force, in words."""
        return _in_words(
            (token, pause)
            for pause in self._pauses.values()
            for token in self.tokens.values()
            if pause.until > now and pause.subject in (token.fingerprint, self.cap_owner(token))
        )


def _block(pauses: Sequence[tuple[Token, Pause]], until: float) -> Blocked:
    why = joined("; ", _in_words(pauses) or [Message(NO_TOKEN)])
    can_ask = until == math.inf and any(pause.cause == Cause.FORBIDDEN for _token, pause in pauses)
    return Blocked(joined(". ", [why, Message(HOW_TO_ASK)]) if can_ask else why, until)


def _in_words(pauses: Iterable[tuple[Token, Pause]]) -> list[str]:
    labels, reasons = defaultdict(list), {}
    for token, pause in pauses:
        labels[pause.cause, pause.method].append(token.label)
        reasons[pause.cause, pause.method] = pause.reason
    texts = []
    for (cause, method), names in labels.items():
        text = describe(cause, method, _listed(names), reasons[cause, method])
        texts.append(text if cause in CAPS else with_numbering(text, names))  # a cap asks nothing of the user
    return texts


def _listed(labels: Sequence[str]) -> str:
    return (
        ", ".join(labels)
        if len(labels) <= 3
        else Message(N_forms("{n:,} token", "{n:,} tokens"), n=len(labels))
    )
