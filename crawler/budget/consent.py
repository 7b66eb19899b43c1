"""Holds a queued batch before it spends more than its user has agreed to."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from friendprint.crawler.budget import forecast
from friendprint.crawler.budget.plan import read_capacity
from friendprint.crawler.vk.limits import Limits, month_of
from friendprint.store.batches import batches
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState, Stage
from friendprint.store.service import leases

# Enough for the community or the post that an unresolved name most often is.
CALLS_NOT_WORTH_ASKING = 1_000


class Price(NamedTuple):
    calls: int
    calls_left: int  # of the month's budget, for this batch

    @property
    def fits(self) -> bool:
        return self.calls <= self.calls_left


def allowance(estimate: float) -> int:
    """The count above which a batch costs far more than its user was told."""
    return math.ceil(2 * estimate) + CALLS_NOT_WORTH_ASKING


def calls_needed(connection: Connection, batch: Batch) -> int:
    if batch.stage == Stage.CRAWLING:
        calls = forecast.calls_to_go(connection, [batch])[batch.id]
    else:
        calls = forecast.calls_expected(connection, batch)
    return math.ceil(sum(calls.values()))


def price_of(
    connection: Connection,
    calls: int,
    batch_id: int,
    limits: Limits,
    own_tokens: Mapping[str, bool],
    now: float,
) -> Price:
    """What the batches under way will spend meanwhile is not left for this one."""
    tokens = leases.tokens_in_use(connection, now) or own_tokens
    running = batches.matching(connection, queued=True, state=BatchState.RUNNING)
    rivals = [each for each in running if each.id != batch_id and each.calls_allowed is None]
    meanwhile = forecast.with_rivals({"own": calls}, forecast.calls_to_go(connection, rivals).values())
    left = read_capacity(connection, limits, tokens, now).month_left - (sum(meanwhile.values()) - calls)
    return Price(calls, max(0, round(left)))


def needs_a_look(batch: Batch, now: float) -> bool:
    counted_just_now = batch.calls_allowed is not None and batch.stage != Stage.SIZING
    return counted_just_now or _outlasts_its_month(batch, now)


def hold_unless_agreed(
    connection: Connection, batch: Batch, limits: Limits, own_tokens: Mapping[str, bool], now: float
) -> None:
    """Before it is counted, a batch is held only if its seeds alone cost too much."""
    price = price_of(connection, calls_needed(connection, batch), batch.id, limits, own_tokens, now)
    if (
        _outlasts_its_month(batch, now)
        or (batch.budget_month and not price.fits)
        or price.calls > (batch.calls_allowed or math.inf)
    ):
        if batches.switch(connection, batch.id, sources=[BatchState.RUNNING], target=BatchState.HELD):
            batches.change(connection, batch.id, calls_needed=price.calls)
    elif batch.stage != Stage.SIZING:
        batches.change(connection, batch.id, calls_allowed=None)


def _outlasts_its_month(batch: Batch, now: float) -> bool:
    goes_on = max(now, batch.resumes_at or 0)
    return bool(
        batch.budget_month and batch.budget_month < month_of(goes_on) and batch.pending + batch.unlisted
    )
