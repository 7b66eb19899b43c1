"""Each token's state and its use of the daily caps, by label and never by secret."""

import math
from collections import Counter
from dataclasses import dataclass

from friendprint.app.config.settings import Settings
from friendprint.crawler.pool.availability import ANY, describe
from friendprint.crawler.pool.tokens import place_of
from friendprint.crawler.vk.limits import first_minute_in_cap_window, minute_of
from friendprint.store.db.database import Connection
from friendprint.store.service import leases, spending, tokens
from friendprint.store.service.leases import Replies
from friendprint.store.service.tokens import TokenRow


@dataclass(frozen=True)
class CapUse:
    method: str
    used: int  # in the last 24 hours, by all tokens of the same VK user
    cap: int | None


@dataclass(frozen=True)
class Trouble:
    method: str | None  # None stops the whole token
    cause: str
    text: str
    until: float | None  # None needs a person


@dataclass(frozen=True)
class TokenState:
    label: str
    kind: str
    stored: bool
    state: str  # in use, idle, limited or stopped
    caps: list[CapUse]
    troubles: list[Trouble]
    place: int | None  # in FRIENDPRINT_TOKENS, from 1; None for a stored token
    vk_requests: int  # in the last five minutes
    vk_failure_rate: float | None  # the share of them that failed


def read_token_states(connection: Connection, settings: Settings, now: float) -> list[TokenState]:
    """Read the states of the tokens that are set here, stored, or set for a running crawler."""
    live = set(leases.alive(connection, now))
    declared = leases.declared_tokens(connection) + leases.declared_tokens(connection, usable=False)
    wanted = {token for crawler, token, _ in declared if crawler in live} | settings.token_kinds().keys()
    known = {
        token.fingerprint: token
        for token in tokens.known(connection)
        if token.sealed or token.fingerprint in wanted
    }
    for new in settings.parsed_tokens():
        known.setdefault(
            new.fingerprint, TokenRow(new.fingerprint, new.is_service, new.label, None, None, None)
        )

    used = Counter(spending.totals_since(connection, first_minute_in_cap_window(now)))
    caps = {**spending.caps_learned(connection), **settings.limits.daily_caps}
    pauses = tokens.pauses_after(connection, now)
    replies_of = leases.by_token(connection, minute_of(now))

    states = []
    for token in known.values():
        owner = (token.owner if settings.caps_belong_to_user else None) or token.fingerprint
        methods = sorted(caps.keys() | {method for spender, method in used if spender == owner})
        use = [CapUse(method, used[owner, method], caps.get(method)) for method in methods]
        troubles = [
            Trouble(
                None if pause.method == ANY else pause.method,
                pause.cause,
                describe(pause.cause, pause.method, token.label, pause.reason),
                None if pause.until == math.inf else pause.until,
            )
            for pause in pauses
            if pause.subject in (token.fingerprint, owner)
        ]
        if any(trouble.method is None for trouble in troubles):
            state = "stopped"
        elif troubles or any(
            used[owner, method] >= cap for method, cap in settings.limits.daily_caps.items()
        ):
            state = "limited"
        else:
            state = "in use" if token.crawler_id in live else "idle"
        lately = replies_of.get(token.fingerprint, Replies())
        states.append(
            TokenState(
                token.label,
                "service" if token.is_service else "user",
                bool(token.sealed),
                state,
                use,
                troubles,
                None if token.sealed else place_of(token.label),
                lately.requests,
                lately.failure_rate,
            )
        )
    return states
