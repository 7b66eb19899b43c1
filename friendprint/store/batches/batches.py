"""Batches: a user's request to scan some seeds, and how far it has come."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple, TypedDict

from sqlalchemy import JSON, Connection, Select, func, select, type_coerce

from friendprint.options import PROFILE, Options
from friendprint.store.batches.summary import Summary
from friendprint.store.db import bulk
from friendprint.store.db.tables import SEED_STAGES, BatchState, Stage, batches, shortfalls

LARGEST_ID = 2**31 - 1
UNFINISHED = (BatchState.RUNNING, BatchState.HELD, BatchState.PAUSED)
_IS_SHORT = select(shortfalls.c.place).where(shortfalls.c.batch_id == batches.c.id).exists().label("is_short")
# A stage of the seeds can have no entry for a moment, and still add some.
_CRAWL_IS_OVER = batches.c.stage.not_in(SEED_STAGES) & (batches.c.unlisted + batches.c.pending == 0)


class BatchFinished(Exception):
    """Work was added to a batch that nobody will look at again."""


class Shortfall(TypedDict):
    """How far the listing of an audience fell short of its count."""

    wanted: int
    missing: int
    why_nobody: str | None  # set if it yielded nobody at all


class Batch(NamedTuple):
    id: int
    title: str
    fingerprint: str  # of the request, so that the same one can be found and resumed
    request_key: str | None  # makes submitting the same request again harmless
    options: Options
    queued: bool  # for any crawler to take; otherwise only the scan that made it works on it
    approved: bool  # a scan has shown its plan and gone ahead
    budget_month: str | None  # the one whose budget it may spend; None for any
    calls_allowed: int | None  # it is held if it is counted at more; None once that is settled
    calls_needed: int | None  # when it was held
    population: int | None  # the sum of its audiences' sizes, if any of them was sampled
    state: str
    stage: str
    crawler_id: str | None
    newest_id: int | None  # of VK's first id range, or of either if the user set it
    newest_long_id: int | None
    fresh_after: float
    created_at: float
    finished_at: float | None
    waiting_for: str | None
    resumes_at: float | None
    reached_turn: int  # of the furthest account on which calls were spent
    summary: Summary
    data_from: float | None  # when the oldest and the newest of its data were fetched
    data_until: float | None
    origin_id: int | None  # the finished batch that it scores again or retries
    stored_only: bool | None  # it must not call VK
    kind: str  # the name of a module in crawler/kinds
    # Of a batch with a limit of calls
    calls_answered: int | None  # by work that ended; the rest of its calls were lost to failures and kills
    unread: int  # the accounts that were taken out of its samples when the limit was reached
    # The entries in each state
    unlisted: int
    pending: int
    crawled: int
    done: int
    failed: int
    shortfalls: dict[str, Shortfall]  # by audience

    @property
    def depth(self) -> str:
        return self.options.depth

    @property
    def fell_back(self) -> bool:
        """Whether it reads profiles alone because VK refused friend lists, and not because it was told to."""
        return self.depth == PROFILE and not self.options.depth_given


def create(connection: Connection, **columns: Any) -> int | None:
    """Add a running batch. Return None if one has that request key already."""
    statement = bulk.insert(connection, batches).values(
        state=BatchState.RUNNING, stage=Stage.SIZING, **columns
    )
    batch_id: int | None = connection.scalar(statement.on_conflict_do_nothing().returning(batches.c.id))
    return batch_id


def get(connection: Connection, batch_id: int) -> Batch | None:
    found = matching(connection, id=batch_id) if 0 < batch_id <= LARGEST_ID else []
    return found[0] if found else None


def matching(connection: Connection, /, *, limit: int | None = None, **columns: Any) -> list[Batch]:
    """Find the batches with these column values, newest first."""
    query = select(batches).filter_by(**columns).order_by(batches.c.id.desc()).limit(limit)
    return read_batches(connection, query)


def read_batches(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Batch]:
    """Run a query that selects whole rows of `batches`."""
    return [
        Batch._make([*row, _shortfalls(connection, batch_id=row[0]) if has_any else {}])
        for *row, has_any in connection.execute(query.add_columns(_IS_SHORT)).all()
    ]


def change(connection: Connection, /, batch_id: int, **columns: Any) -> None:
    connection.execute(batches.update().filter_by(id=batch_id).values(columns))


def remove(connection: Connection, batch_id: int) -> None:
    connection.execute(batches.delete().filter_by(id=batch_id))


def change_summary(connection: Connection, batch_id: int, changes: dict[str, Any]) -> None:
    """Replace these fields of its `Summary`."""
    stored = select(batches.c.summary).filter_by(id=batch_id).with_for_update(key_share=True)
    change(connection, batch_id, summary=replace(connection.scalar(stored) or Summary(), **changes))


def shortfall_of(connection: Connection, batch_id: int, audience: str) -> Shortfall | None:
    return _shortfalls(connection, batch_id=batch_id, audience=audience).get(audience)


def _shortfalls(connection: Connection, **columns: Any) -> dict[str, Shortfall]:
    query = select(shortfalls).filter_by(**columns).order_by(shortfalls.c.place)
    return {
        audience: Shortfall(wanted=wanted, missing=missing, why_nobody=why_nobody)
        for _, audience, _, wanted, missing, why_nobody in connection.execute(query)
    }


def note_shortfall(connection: Connection, batch_id: int, audience: str, shortfall: Shortfall | None) -> None:
    """Store a shortfall, or with None take it back. Only the crawler that holds the batch's seeds does this."""
    key = {"batch_id": batch_id, "audience": audience}
    connection.execute(shortfalls.delete().filter_by(**key))
    if shortfall:
        last = connection.scalar(select(func.max(shortfalls.c.place))) or 0
        connection.execute(shortfalls.insert(), {**key, **shortfall, "place": last + 1})


def claim_seeds(connection: Connection, batch: Batch, crawler_id: str) -> bool:
    """Become the one crawler that takes this batch through its current stage."""
    statement = batches.update().filter_by(id=batch.id, stage=batch.stage, crawler_id=None)
    return connection.execute(statement.values(crawler_id=crawler_id)).rowcount == 1


def move(
    connection: Connection, batch_id: int, entries: int, *, source: str | None, target: str | None
) -> None:
    """Count entries that have changed state, come or gone. A finished batch takes no new ones."""
    changes = {
        state: batches.c[state] + step for state, step in ((source, -entries), (target, entries)) if state
    }
    if entries:
        statement = batches.update().filter_by(id=batch_id).values(changes).returning(batches.c.state)
        if connection.scalar(statement) == BatchState.DONE and source is None:
            raise BatchFinished(batch_id)


def count_answered(connection: Connection, batch_id: int, calls: int) -> None:
    change(connection, batch_id, calls_answered=func.coalesce(batches.c.calls_answered, 0) + calls)


def switch(
    connection: Connection, batch_id: int, *, sources: Collection[BatchState], target: BatchState
) -> bool:
    statement = batches.update().where(batches.c.id == batch_id, batches.c.state.in_(sources))
    return (
        connection.execute(
            statement.values(state=target, finished_at=None, waiting_for=None, resumes_at=None)
        ).rowcount
        == 1
    )


def begin_scoring(connection: Connection, batch_id: int) -> bool:
    """Move a batch whose crawl is over to its last stage. Return False if it is not over, or is there already."""
    statement = batches.update().filter_by(id=batch_id, stage=Stage.CRAWLING).where(_CRAWL_IS_OVER)
    return connection.execute(statement.values(stage=Stage.SCORING)).rowcount == 1


def lock_unless_done(connection: Connection, batch_id: int) -> bool:
    """Keep a batch from being finished until the transaction ends. Return False if it is finished already."""
    query = select(batches.c.id).where(batches.c.id == batch_id, batches.c.state != BatchState.DONE)
    return connection.scalar(query.with_for_update(key_share=True)) is not None


def finish(connection: Connection, batch_id: int, now: float) -> None:
    """Mark a batch done, which nothing else does. Do nothing before the last stage, or while an entry awaits work."""
    statement = batches.update().filter_by(id=batch_id, stage=Stage.SCORING, crawled=0)
    statement = statement.where(_CRAWL_IS_OVER, batches.c.state.in_(UNFINISHED))
    connection.execute(
        statement.values(state=BatchState.DONE, finished_at=now, waiting_for=None, resumes_at=None)
    )


def needing_a_scorer(connection: Connection) -> list[Batch]:
    """Find the queued batches with accounts to score, and those that only have to be closed or judged."""
    complete = _CRAWL_IS_OVER & batches.c.state.in_(UNFINISHED)
    stopped = (batches.c.state != BatchState.RUNNING) | batches.c.waiting_for.is_not(None)
    half_judged = stopped & type_coerce(batches.c.summary, JSON)["first_look"].as_boolean()
    query = select(batches).where(batches.c.queued, (batches.c.crawled > 0) | complete | half_judged)
    return read_batches(connection, query.order_by(batches.c.id))


def with_key_starting(connection: Connection, prefix: str) -> list[Batch]:
    query = select(batches).where(batches.c.request_key.startswith(prefix, autoescape=True))
    return read_batches(connection, query)
