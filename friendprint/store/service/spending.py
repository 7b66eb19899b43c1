"""The record of VK calls by month, minute and batch, and the dashboard's sums of calls and failures."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import JSON, Connection, Executable, Table, bindparam, exists, func, select, type_coerce

from friendprint.store.db import bulk
from friendprint.store.db.tables import (
    BatchState,
    EntryState,
    batch_spending,
    batches,
    entries,
    learned_caps,
    monthly_spending,
    recent_spending,
)

# Each request runs these, and making one takes longer than running it.
_ADD_TO_BATCH = (
    batch_spending.update()
    .filter_by(batch_id=bindparam("batch"), method=bindparam("called"))
    .values(calls=batch_spending.c.calls + bindparam("more"))
)
_MOST_CALLS = type_coerce(batches.c.options, JSON)["most_calls"].as_integer()
_SPENT = select(func.coalesce(func.sum(batch_spending.c.calls), 0)).filter_by(batch_id=batches.c.id)
_CALLS_LEFT = select(batches.c.id, _MOST_CALLS - _SPENT.scalar_subquery()).where(
    batches.c.id.in_(bindparam("ids")), _MOST_CALLS.is_not(None)
)

_COPIES = batches.alias("copies")
# A finished batch keeps its failures as a record, and a copy of it takes over mending them.
_NOT_COPIED = ~exists().where(_COPIES.c.origin_id == batches.c.id, _COPIES.c.state != BatchState.CANCELLED)
# Nothing can mend the failures of a cancelled batch, so they are no alarm.
_MENDABLE = _NOT_COPIED & (batches.c.state != BatchState.CANCELLED)


class Spent(NamedTuple):
    owner: str
    method: str
    minute: int
    calls: int


def lock_month(connection: Connection, month: str) -> int:
    """Return the month's calls so far, and make other spenders wait until this transaction ends."""
    return add_to_month(connection, month, 0)


def add_to_month(connection: Connection, month: str, calls: int) -> int:
    return _add(connection, monthly_spending, calls, month=month)


def add_to_minute(connection: Connection, owner: str, method: str, minute: int, calls: int) -> None:
    _add(connection, recent_spending, calls, owner=owner, method=method, minute=minute)


def add_to_batch(connection: Connection, batch_id: int, method: str, calls: int) -> None:
    """Add calls to a batch, unless it is gone: a watch's empty batch can be deleted before its last call."""
    if connection.execute(_ADD_TO_BATCH, {"batch": batch_id, "called": method, "more": calls}).rowcount:
        return
    if connection.scalar(
        select(batches.c.id).filter_by(id=batch_id).with_for_update(read=True, key_share=True)
    ):
        _add(connection, batch_spending, calls, batch_id=batch_id, method=method)


def settle(connection: Connection, batch_id: int, calls: Mapping[str, int]) -> None:
    """Note that these calls, which are recorded already, belong to work that has ended."""
    for method in sorted(calls):
        statement = batch_spending.update().filter_by(batch_id=batch_id, method=method)
        connection.execute(statement.values(settled=batch_spending.c.settled + calls[method]))


def in_month(connection: Connection, month: str) -> int:
    return connection.scalar(select(monthly_spending.c.calls).filter_by(month=month)) or 0


def of_batch(connection: Connection, batch_id: int) -> dict[str, int]:
    query = select(batch_spending.c.method, batch_spending.c.calls).filter_by(batch_id=batch_id)
    return dict(connection.execute(query).all())


def calls_left(connection: Connection, batch_ids: Collection[int]) -> dict[int, int]:
    """Return the calls left to those batches that have a limit of their own."""
    rows = connection.execute(_CALLS_LEFT, {"ids": list(batch_ids)})
    return {batch_id: int(left) for batch_id, left in rows}


def settled_of_batch(connection: Connection, batch_id: int) -> dict[str, int]:
    query = select(batch_spending.c.method, batch_spending.c.settled).filter_by(batch_id=batch_id)
    return dict(connection.execute(query).all())


def since(connection: Connection, minute: int, methods: Collection[str]) -> list[Spent]:
    query = select(recent_spending).where(recent_spending.c.minute >= minute, recent_spending.c.calls > 0)
    query = query.where(recent_spending.c.method.in_(methods)).order_by(recent_spending.c.minute)
    return [Spent(*row) for row in connection.execute(query)]


def totals_since(connection: Connection, minute: int) -> dict[tuple[str, str], int]:
    """The calls from that minute on, by owner and method."""
    keys = recent_spending.c.owner, recent_spending.c.method
    query = select(*keys, func.sum(recent_spending.c.calls)).where(
        recent_spending.c.minute >= minute, recent_spending.c.calls > 0
    )
    return {(owner, method): calls for owner, method, calls in connection.execute(query.group_by(*keys))}


def total_since(connection: Connection, owner: str, method: str, minute: int) -> tuple[int, int | None]:
    """The calls of one owner and method from that minute on, and the first minute with any."""
    query = select(func.sum(recent_spending.c.calls), func.min(recent_spending.c.minute)).where(
        recent_spending.c.minute >= minute, recent_spending.c.calls > 0
    )
    calls, first = connection.execute(query.filter_by(owner=owner, method=method)).one()
    return calls or 0, first


def drop_before(connection: Connection, minute: int) -> None:
    connection.execute(recent_spending.delete().where(recent_spending.c.minute < minute))


def learn_cap(connection: Connection, method: str, calls: int) -> None:
    """Keep the highest count at which VK stopped: a lower one may be due to another program's calls."""
    if calls > caps_learned(connection).get(method, 0):
        bulk.upsert(connection, learned_caps, method=method, calls=calls)


def caps_learned(connection: Connection) -> Mapping[str, int]:
    return dict(connection.execute(select(learned_caps)).all())


class FailedEntries(NamedTuple):
    """The accounts, or else the other seeds, of one batch that failed for one reason."""

    batch_id: int
    reason: str
    accounts: int
    latest_at: float
    example_account: int | None  # None if they are all names, posts or communities
    example_seed: str


def calls_over_time(connection: Connection, first_minute: int, *, minutes_a_step: int) -> dict[int, int]:
    """The calls in each step that has any. Steps are numbered from 0."""
    step = ((recent_spending.c.minute - first_minute) // minutes_a_step).label("step")
    query = select(step, func.sum(recent_spending.c.calls)).where(recent_spending.c.minute >= first_minute)
    return dict(connection.execute(query.group_by(step)).all())


def oldest_minute_at_cap(connection: Connection, method: str, cap: int, first_minute: int) -> int | None:
    """Among the owners that have used up a cap, the first minute that still counts toward it."""
    spent = recent_spending.c
    query = select(func.min(spent.minute)).where(spent.method == method, spent.minute >= first_minute)
    query = query.where(spent.calls > 0).group_by(spent.owner).having(func.sum(spent.calls) >= cap)
    return min(connection.scalars(query), default=None)


def batches_by_state(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(select(batches.c.state, func.count()).group_by(batches.c.state)).all())


def count_failed(connection: Connection) -> int:
    return connection.scalar(select(func.sum(batches.c.failed)).where(_MENDABLE)) or 0


def failed_entries(connection: Connection) -> list[FailedEntries]:
    sums = (
        func.count(),
        func.max(entries.c.failed_at),
        func.min(entries.c.account_id),
        func.min(entries.c.input),
    )
    query = select(entries.c.reason, *sums).filter_by(state=EntryState.FAILED)
    query = query.group_by(entries.c.reason, entries.c.account_id.is_(None))
    return [
        FailedEntries(batch_id, *row)
        for batch_id in connection.scalars(select(batches.c.id).where(batches.c.failed > 0, _MENDABLE)).all()
        for row in connection.execute(query.filter_by(batch_id=batch_id))
    ]


def _add(connection: Connection, table: Table, calls: int, **key: Any) -> int:
    total: int = connection.execute(
        _adding(connection.dialect.name, table), {"calls": calls, **key}
    ).scalar_one()
    return total


@cache
def _adding(dialect: str, table: Table) -> Executable:
    statement = bulk.INSERTS[dialect](table)
    more = {"calls": table.c.calls + statement.excluded.calls}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=more).returning(
        table.c.calls
    )
