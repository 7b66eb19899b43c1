"""Decides whether a job may start or go on, by what its user has agreed to spend."""

import math
from collections.abc import Mapping
from enum import Enum, auto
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


class Budget(NamedTuple):
    """What a job may spend."""

    left: float  # of this month's calls
    any_month: bool = False  # its user has agreed to later months too
    expired: bool = False  # it was agreed to in an earlier month, and for that month only
    most: int | None = None  # beyond this it costs far more than its user was told


class Objection(Enum):
    OVER_THE_MONTH = auto()
    EARLIER_MONTH = auto()
    OVER_ITS_ESTIMATE = auto()


def objection_to(calls: int, budget: Budget) -> Objection | None:
    """Say why a job of this many calls must wait for its user. Every interface and kind of batch asks here."""
    if calls > budget.left and not budget.any_month:
        return Objection.OVER_THE_MONTH
    if budget.expired:
        return Objection.EARLIER_MONTH
    if calls > (budget.most or math.inf):
        return Objection.OVER_ITS_ESTIMATE
    return None


def allowance(estimate: float) -> int:
    """The count above which a batch costs far more than its user was told."""
    return math.ceil(2 * estimate) + CALLS_NOT_WORTH_ASKING


def calls_needed(connection: Connection, batch: Batch) -> int:
    if batch.stage == Stage.CRAWLING:
        calls = forecast.calls_to_go(connection, [batch])[batch.id]
    else:
        calls = forecast.calls_expected(connection, batch)
    return math.ceil(sum(calls.values()))


def budget_of(
    connection: Connection,
    batch: Batch,
    calls: int,
    limits: Limits,
    own_tokens: Mapping[str, bool],
    now: float,
) -> Budget:
    """The budget of a queued batch. What others will spend while it makes these calls is not left for it."""
    tokens = leases.tokens_in_use(connection, now) or own_tokens
    running = batches.matching(connection, queued=True, state=BatchState.RUNNING)
    rivals = [each for each in running if each.id != batch.id and each.calls_allowed is None]
    meanwhile = forecast.with_rivals({"own": calls}, forecast.calls_to_go(connection, rivals).values())
    left = read_capacity(connection, limits, tokens, now).month_left - (sum(meanwhile.values()) - calls)
    return Budget(
        max(0, round(left)), not batch.budget_month, _outlasts_its_month(batch, now), batch.calls_allowed
    )


def is_due(batch: Batch, now: float) -> bool:
    """Whether the batch has just been counted, or would go on in a later month."""
    counted_just_now = batch.calls_allowed is not None and batch.stage != Stage.SIZING
    return counted_just_now or _outlasts_its_month(batch, now)


def hold_unless_agreed(
    connection: Connection, batch: Batch, limits: Limits, own_tokens: Mapping[str, bool], now: float
) -> None:
    """Hold a queued batch that meets an objection. Before it is counted, only its seeds' own cost is known."""
    calls = calls_needed(connection, batch)
    if objection_to(calls, budget_of(connection, batch, calls, limits, own_tokens, now)):
        if batches.switch(connection, batch.id, sources=[BatchState.RUNNING], target=BatchState.HELD):
            batches.change(connection, batch.id, calls_needed=calls)
    elif batch.stage != Stage.SIZING:
        batches.change(connection, batch.id, calls_allowed=None)


def _outlasts_its_month(batch: Batch, now: float) -> bool:
    goes_on = max(now, batch.resumes_at or 0)
    return bool(
        batch.budget_month and batch.budget_month < month_of(goes_on) and batch.pending + batch.unlisted
    )
