"""Hands a batch's pending accounts out to crawlers and takes them back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from friendprint.options import Options
from friendprint.store.batches.batches import Batch, move
from friendprint.store.db import bulk
from friendprint.store.db.tables import BATCH_DEPTH, EntryState, Evidence, Stage, batches, crawlers, entries

TURNS = 2**63  # entries' turns lie evenly below this


class Claim(NamedTuple):
    turn: int
    account_id: int


class Finding(NamedTuple):
    account_id: int
    evidence: Evidence
    crawled_at: float


def claim(
    connection: Connection, batch_id: int, crawler_id: str, *, after_turn: int, most: int
) -> list[Claim]:
    free, other = entries.alias("free"), entries.alias("other")
    held_in_another_batch = exists().where(
        other.c.account_id == free.c.account_id, other.c.crawler_id.is_not(None)
    )
    query = (
        select(free.c.turn, free.c.account_id)
        .where(free.c.batch_id == batch_id, free.c.state == EntryState.PENDING, free.c.turn > after_turn)
        .where(free.c.crawler_id.is_(None), ~held_in_another_batch)
        .order_by(free.c.turn)
        .limit(most)
        .with_for_update(skip_locked=True, of=free)
    )
    claims = [Claim(*row) for row in connection.execute(query)]
    _set_holder(connection, batch_id, [each.account_id for each in claims], crawler_id)
    return claims


def pending_beside(
    connection: Connection, batch: Batch, account_ids: Sequence[int], *, about: int
) -> list[int]:
    """The pending accounts in the same parts of the batch as these. Parts are fixed, and of about this size."""
    width = -(-TURNS // max(1, -(-(batch.pending + batch.crawled + batch.done + batch.failed) // about)))
    turns = select(func.min(entries.c.turn), func.max(entries.c.turn)).where(
        entries.c.account_id.in_(bulk.numbers(connection, account_ids)), entries.c.batch_id + 0 == batch.id
    )
    first, last = (turn or 0 for turn in connection.execute(turns).one())
    query = select(entries.c.account_id).filter_by(batch_id=batch.id, state=EntryState.PENDING)
    inside = entries.c.turn.between(first - first % width, min(last - last % width + width, TURNS) - 1)
    return list(connection.scalars(query.where(inside).order_by(entries.c.turn)))


def release(connection: Connection, batch_id: int, account_ids: Sequence[int]) -> None:
    _set_holder(connection, batch_id, account_ids, None)


def mark_crawled(connection: Connection, batch_id: int, findings: Sequence[Finding]) -> int:
    """Mark accounts as crawled and release them. Return how many were still pending."""
    return _mark(connection, batch_id, Finding._fields, findings, EntryState.CRAWLED)


def mark_failed(connection: Connection, batch_id: int, reasons: Mapping[int, str], now: float) -> None:
    rows = [(account_id, reason, now) for account_id, reason in reasons.items()]
    _mark(connection, batch_id, ["account_id", "reason", "failed_at"], rows, EntryState.FAILED)


def retry_failed(connection: Connection, batch: Batch) -> Stage | None:
    """Make failed entries pending again. Return the stage that the batch has to go back to, if any."""
    kinds = [
        (entries.c.account_id.is_not(None), EntryState.PENDING, Stage.CRAWLING),
        (entries.c.audience_size.is_not(None), EntryState.UNLISTED, Stage.LISTING),
        (entries.c.audience.is_not(None), EntryState.UNLISTED, Stage.SIZING),
    ]
    stage = None
    for kind, state, needed in kinds:
        statement = entries.update().filter_by(batch_id=batch.id, state=EntryState.FAILED).where(kind)
        if retried := connection.execute(statement.values(state=state, reason=None, failed_at=None)).rowcount:
            move(connection, batch.id, retried, source=EntryState.FAILED, target=state)
            stage = needed
    return stage


def count_crawled_before(
    connection: Connection, batch_id: int, depths: Sequence[str], fresh_after: float
) -> int:
    """The pending accounts that another batch has crawled at one of these depths, and that so cost nothing."""
    other = entries.alias("other")
    crawled = exists().where(
        other.c.account_id == entries.c.account_id,
        other.c.crawled_at >= fresh_after,
        other.c.batch_id.in_(select(batches.c.id).where(BATCH_DEPTH.in_(depths))),
    )
    query = select(func.count()).where(
        entries.c.batch_id == batch_id, entries.c.state == EntryState.PENDING, crawled
    )
    return connection.scalar(query) or 0


def has_lists(connection: Connection, batch_id: int) -> bool:
    """Whether an account was crawled with its friends, or may be just now."""
    listed = entries.c.evidence.in_([Evidence.OWN_LIST, Evidence.SUPPLIED_LIST])
    found = exists().where(entries.c.batch_id == batch_id, listed | entries.c.crawler_id.is_not(None))
    return bool(connection.scalar(select(found)))


def note_reached(connection: Connection, batch_id: int, turn: int) -> None:
    statement = batches.update().where(batches.c.id == batch_id, batches.c.reached_turn < turn)
    connection.execute(statement.values(reached_turn=turn))


def count_half_done(connection: Connection, batch: Batch, *, most: int) -> int:
    """The accounts that were begun, and put back because a limit held them up."""
    waiting = select(entries.c.turn).filter_by(batch_id=batch.id, state=EntryState.PENDING, crawler_id=None)
    begun = waiting.where(entries.c.turn <= batch.reached_turn).order_by(entries.c.turn).limit(most)
    return connection.scalar(select(func.count()).select_from(begun.subquery())) or 0


def held_by_others(connection: Connection, crawler_id: str) -> list[tuple[Options, int]]:
    """For each batch that other crawlers are working on, its options and the accounts that they hold."""
    others = select(crawlers.c.id).where(crawlers.c.id != crawler_id)
    held = select(entries.c.batch_id, func.count().label("accounts")).where(entries.c.crawler_id.in_(others))
    by_batch = held.group_by(entries.c.batch_id).subquery()
    query = select(batches.c.options, by_batch.c.accounts).where(batches.c.id == by_batch.c.batch_id)
    return [(options, accounts) for options, accounts in connection.execute(query)]


def _mark(
    connection: Connection,
    batch_id: int,
    names: Sequence[str],
    rows: Sequence[Sequence[object]],
    state: EntryState,
) -> int:
    conditions = entries.c.batch_id == batch_id, entries.c.state == EntryState.PENDING
    same = {"state": state, "crawler_id": None}
    marked = bulk.update_rows(connection, entries, names, rows, *conditions, same=same)
    move(connection, batch_id, marked, source=EntryState.PENDING, target=state)
    return marked


def _set_holder(
    connection: Connection, batch_id: int, account_ids: Sequence[int], crawler_id: str | None
) -> None:
    rows, in_batch = [(each,) for each in account_ids], entries.c.batch_id == batch_id
    bulk.update_rows(connection, entries, ["account_id"], rows, in_batch, same={"crawler_id": crawler_id})
