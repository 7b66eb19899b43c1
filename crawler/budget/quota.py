"""Grants calls against the month's budget, the daily caps and a batch's limit, and records them before they go out."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from friendprint.crawler.errors import Blocked
from friendprint.crawler.pool.availability import Cause
from friendprint.crawler.vk.limits import (
    Limits,
    first_minute_in_cap_window,
    leaves_cap_window,
    minute_of,
    month_of,
    month_start,
    months_charged,
)
from friendprint.store.db.database import Connection
from friendprint.store.service import spending
from friendprint.store.service.tokens import Pause
from friendprint.words import Message, N_forms


class Charge(NamedTuple):
    method: str
    batch_id: int | None


class Grant(NamedTuple):
    allowed: list[bool]  # for each charge
    caps_reached: list[Pause]
    month_left: int
    spent_batches: set[int]  # those that have reached their own limit


def reserve(
    connection: Connection, limits: Limits, owner: str, charges: Sequence[Charge], now: float
) -> Grant:
    """Record as many of one request's calls as the limits allow."""
    month_left = limits.monthly_calls - spending.lock_month(connection, month_of(now))
    used = {
        method: spending.total_since(connection, owner, method, first_minute_in_cap_window(now))
        for method in {charge.method for charge in charges} & limits.daily_caps.keys()
    }
    cap_left = {method: limits.daily_caps[method] - calls for method, (calls, _) in used.items()}
    batch_left = spending.calls_left(connection, {each.batch_id for each in charges if each.batch_id})

    allowed = []
    granted: list[Charge] = []
    for charge in charges:
        fits = cap_left.get(charge.method, 1) > 0 and _month_cost(limits, len(granted) + 1) <= month_left
        fits = fits and batch_left.get(charge.batch_id or 0, 1) > 0
        allowed.append(fits)
        if fits:
            granted.append(charge)
            if charge.method in cap_left:
                cap_left[charge.method] -= 1
            if charge.batch_id in batch_left:
                batch_left[charge.batch_id] -= 1
    _record(connection, limits, owner, granted, now, sign=1)

    caps_reached = [
        Pause(owner, method, Cause.OWN_COUNT, leaves_cap_window(first_minute or minute_of(now)))
        for method, (_, first_minute) in used.items()
        if cap_left[method] <= 0
    ]
    spent = {batch_id for batch_id, left in batch_left.items() if left <= 0}
    return Grant(allowed, caps_reached, month_left - _month_cost(limits, len(granted)), spent)


def refund(
    connection: Connection, limits: Limits, owner: str, charges: Sequence[Charge], reserved_at: float
) -> None:
    """Take back a request that is known never to have reached VK."""
    _record(connection, limits, owner, charges, reserved_at, sign=-1)


def learn_cap(connection: Connection, owner: str, method: str, now: float) -> None:
    calls, _ = spending.total_since(connection, owner, method, first_minute_in_cap_window(now))
    spending.learn_cap(connection, method, calls)


def month_spent(limits: Limits, now: float) -> Blocked:
    why = N_forms(
        "the monthly budget of {n:,} call (FRIENDPRINT_MONTHLY_CALLS) is spent",
        "the monthly budget of {n:,} calls (FRIENDPRINT_MONTHLY_CALLS) is spent",
    )
    return Blocked(Message(why, n=limits.monthly_calls), month_start(now, months_ahead=1))


def _month_cost(limits: Limits, calls: int) -> int:
    return calls if limits.month_counts_inner_calls else min(calls, 1)


def _record(
    connection: Connection, limits: Limits, owner: str, charges: Sequence[Charge], now: float, *, sign: int
) -> None:
    for month in months_charged(now):
        spending.add_to_month(connection, month, sign * _month_cost(limits, len(charges)))
    for (method, batch_id), calls in sorted(Counter(charges).items(), key=lambda item: item[0].method):
        spending.add_to_minute(connection, owner, method, minute_of(now), sign * calls)
        if batch_id is not None:
            spending.add_to_batch(connection, batch_id, method, sign * calls)
