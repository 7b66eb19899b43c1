"""How long some calls will take, and which limit decides that. No I/O: the time is an argument."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from friendprint.crawler.pool.availability import ANY, CAPS
from friendprint.crawler.vk.limits import (
    CALLS_AN_EXECUTE,
    CAP_WINDOW_MINUTES,
    Limits,
    first_minute_in_cap_window,
    leaves_cap_window,
    minute_of,
    month_of,
    month_start,
)
from friendprint.store.db.database import Connection
from friendprint.store.service import leases, spending, tokens
from friendprint.store.service.leases import Replies
from friendprint.store.service.spending import Spent
from friendprint.store.service.tokens import Pause
from friendprint.words import N_, _

DAY = 86_400
CAP_WINDOW = CAP_WINDOW_MINUTES * 60
RATE_LIMIT = N_("the tokens' requests a second")
OWN_SPEED = N_("the speed of the crawlers and their database")
VK_FAILURES = N_("VK's failures")
MONTH_LIMIT = N_("the monthly budget")
# From here on, the repeats and the halving cost more than the pace of a healthy crawler varies.
FAILURE_RATE_THAT_BINDS = 0.1
FEWEST_FAILURES_THAT_BIND = 3

PAPER_CALLS_A_PROFILE = Fraction("5.402")
PAPER_DAILY_CAP = 5_000
PAPER_CALLS_A_SECOND = 3


class PoolToken(NamedTuple):
    owner: str  # whose daily caps it shares
    is_service: bool = False


@dataclass(frozen=True, kw_only=True)
class Capacity:
    limits: Limits
    tokens: Sequence[PoolToken]
    pace: float = 1  # the share of the tokens' rate that the running crawlers reach
    replies: Replies = field(default_factory=Replies)
    stopped: Set[str] = frozenset()  # methods, or ANY, that no token can call until VK or a person mends that
    month_spent: int = 0
    recent: Sequence[Spent] = ()  # inside the caps' window, oldest first
    learned_caps: Mapping[str, int] = field(default_factory=dict)

    def can_make(self, calls: Mapping[str, float]) -> bool:
        return not any(count and self.stopped & {ANY, method} for method, count in calls.items())

    @property
    def calls_per_second(self) -> float:
        return self.pace * sum(
            self.limits.calls_per_second(is_service=token.is_service) for token in self.tokens
        )

    @property
    def month_left(self) -> float:
        """The calls left this month, which can be many for each one that the budget counts."""
        return max(0, self.limits.monthly_calls - self.month_spent) * self.calls_a_charge

    @property
    def calls_a_charge(self) -> int:
        batched = not self.limits.month_counts_inner_calls and not any(
            token.is_service for token in self.tokens
        )
        return CALLS_AN_EXECUTE if batched else 1


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What some work will cost."""

    calls: int
    seconds: float
    limit: str  # the one that decides the time
    waits: bool  # for a cap or the budget to renew
    capacity: Capacity
    # Of a scan
    accounts: int = 0
    depth: str = ""
    sample_that_fits: int = 0

    @property
    def fits_month(self) -> bool:
        return self.calls <= self.capacity.month_left


def paper_seconds(profiles: int, tokens: int) -> int:
    """The paper's formula. It charges every call to the smallest cap, and knows no batching or budget."""
    days, calls_left = divmod(profiles * PAPER_CALLS_A_PROFILE, PAPER_DAILY_CAP * tokens)
    return days * DAY + math.ceil(calls_left / (PAPER_CALLS_A_SECOND * tokens))


def estimate(calls: Mapping[str, float], capacity: Capacity, now: float) -> Estimate:
    total = sum(calls.values())
    seconds, binding = _within_a_month(calls, capacity, now)
    over = total - capacity.month_left
    if over > 0:
        budget = capacity.limits.monthly_calls * capacity.calls_a_charge
        months = math.ceil(over / budget)
        last_share = (over - (months - 1) * budget) / total
        start = month_start(now, months_ahead=months)
        last_calls = {method: count * last_share for method, count in calls.items()}
        by_budget = start - now + _within_a_month(last_calls, replace(capacity, recent=()), start)[0]
        if by_budget >= seconds:
            seconds, binding = by_budget, _(MONTH_LIMIT)
    waits = over > 0 or binding != _what_slows(capacity)
    return Estimate(
        calls=math.ceil(total),
        seconds=seconds,
        limit=binding,
        waits=waits,
        capacity=capacity,
    )


def vk_is_failing(replies: Replies) -> bool:
    return replies.failed >= max(FEWEST_FAILURES_THAT_BIND, FAILURE_RATE_THAT_BINDS * replies.requests)


def _what_slows(capacity: Capacity) -> str:
    if vk_is_failing(capacity.replies):
        return _(VK_FAILURES)
    return _(RATE_LIMIT if capacity.pace > 0.85 else OWN_SPEED)


def _within_a_month(calls: Mapping[str, float], capacity: Capacity, now: float) -> tuple[float, str]:
    by_rate = sum(calls.values()) / capacity.calls_per_second
    times = [(by_rate, _what_slows(capacity))]
    for method, cap in {**capacity.learned_caps, **capacity.limits.daily_caps}.items():
        if cap and calls.get(method):
            by_cap = _under_cap(calls[method], calls[method] / by_rate, _free_at(method, cap, capacity, now))
            # Within a part in a million, the cap has cost nothing.
            if by_cap > by_rate * 1.000001:
                times.append((by_cap, _("the daily {method} cap").format(method=method)))
    return max(times)


def _free_at(method: str, cap: int, capacity: Capacity, now: float) -> list[tuple[float, int]]:
    """The pool's whole cap, in parts: how long until each part can be used, and its calls."""
    spent = defaultdict(list)
    for each in capacity.recent:
        if each.method == method:
            spent[each.owner].append(each)
    parts = []
    for owner in {token.owner for token in capacity.tokens}:
        left = cap
        for each in reversed(spent[owner]):
            parts.append((max(0.0, leaves_cap_window(each.minute) - now), min(each.calls, left)))
            left -= parts[-1][1]
        parts.append((0.0, left))
    return sorted(part for part in parts if part[1])


def _under_cap(calls: float, per_second: float, parts: Sequence[tuple[float, int]]) -> float:
    """Work out the seconds that calls take under a cap, each part of which comes free once a window."""
    cap = sum(size for _, size in parts)
    windows = math.ceil(calls / cap) - 1
    left, clock = calls - windows * cap, 0.0
    for free_at, size in parts:
        if left <= 0:
            break
        clock = max(clock, free_at) + min(size, left) / per_second
        left -= size
    return windows * CAP_WINDOW + clock


def read_capacity(
    connection: Connection, limits: Limits, is_service: Mapping[str, bool], now: float
) -> Capacity:
    """Read what these tokens can still do. One not seen before is taken to be another user's."""
    owners = tokens.owners(connection) if limits.caps_belong_to_user else {}
    pauses = tokens.pauses_after(connection, now)
    dead = {pause.subject for pause in pauses if pause.method == ANY and pause.until == math.inf}
    # With none left alive, the estimate is for when they have been replaced.
    alive = {each: service for each, service in is_service.items() if each not in dead} or is_service
    learned_caps = spending.caps_learned(connection)
    return Capacity(
        limits=limits,
        tokens=[PoolToken(owners.get(each, each), service) for each, service in alive.items()],
        pace=leases.mean_pace(connection, now),
        replies=leases.total(leases.by_token(connection, minute_of(now)).values()),
        stopped=_stopped_for_all(is_service, pauses),
        month_spent=spending.in_month(connection, month_of(now)),
        recent=spending.since(
            connection, first_minute_in_cap_window(now), [*limits.daily_caps, *learned_caps]
        ),
        learned_caps=learned_caps,
    )


def _stopped_for_all(fingerprints: Collection[str], pauses: Sequence[Pause]) -> set[str]:
    stops = {(pause.subject, pause.method) for pause in pauses if pause.cause not in CAPS}
    return {
        method
        for _, method in stops
        if all((each, method) in stops or (each, ANY) in stops for each in fingerprints)
    }
