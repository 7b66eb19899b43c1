"""Friend lists as VK gave them, and as users supplied them. Where there is a `batch_id`, it means the latter."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from sqlalchemy import ColumnElement, Connection, Result, Row, Table, bindparam, case, select

from friendprint.store.accounts import packing
from friendprint.store.accounts.friend_rows import FriendRows, Ints, distinct
from friendprint.store.db import bulk
from friendprint.store.db.tables import Evidence, current_scores, friend_lists, profiles, supplied_lists

LISTS_A_READ = 100


class StoredList(NamedTuple):
    friends: Ints  # ascending
    refusal: Evidence | None  # why VK gave no list
    fetched_at: float
    data: bytes | None = None  # what is known of the friends, packed

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> Self:
        refusal = getattr(row, "refusal", None)
        ids = packing.unpack_ids(row.friend_ids)
        return cls(ids, refusal and Evidence(refusal), row.fetched_at, row.friend_data)

    def rows(self) -> FriendRows:
        return packing.unpack_data(self.friends, self.data, self.fetched_at)

    def with_rows(self, rows: FriendRows) -> Self:
        return self._replace(friends=rows.ids, data=packing.pack_data(rows, self.fetched_at))

    def columns(self) -> dict[str, Any]:
        ids = packing.pack_ids(np.asarray(self.friends, dtype=np.int64))
        return {
            "fetched_at": self.fetched_at,
            "length": len(self.friends),
            "friend_ids": ids,
            "friend_data": self.data,
        }


def table_of(batch_id: int | None) -> tuple[Table, list[ColumnElement[bool]]]:
    """Return the table of VK's lists or of a batch's supplied ones, and the conditions that pick those."""
    return (
        (friend_lists, []) if batch_id is None else (supplied_lists, [supplied_lists.c.batch_id == batch_id])
    )


def save(connection: Connection, lists: Mapping[int, StoredList]) -> None:
    # One order for every writer keeps concurrent ones from deadlocking.
    rows = [
        {"account_id": each, "refusal": lists[each].refusal, **lists[each].columns()}
        for each in sorted(lists)
    ]
    statement = bulk.insert(connection, friend_lists)
    changes = {name: statement.excluded[name] for name in rows[0] if name != "account_id"}
    changes |= {"changed_at": statement.excluded.fetched_at}
    unindexed = {"segment": None, "slot": None}
    connection.execute(
        statement.on_conflict_do_update(index_elements=["account_id"], set_=changes | unindexed), rows
    )


def supply(connection: Connection, batch_id: int, lists: Mapping[int, Sequence[int]], now: float) -> None:
    rows = [
        {"batch_id": batch_id, "account_id": each, **StoredList(distinct(ids), None, now).columns()}
        for each, ids in lists.items()
        if len(ids)
    ]
    if rows:
        connection.execute(supplied_lists.insert(), rows)


def save_data(
    connection: Connection, lists: Mapping[int, StoredList], now: float, batch_id: int | None = None
) -> None:
    """Store what is known of the lists' friends. One that was replaced or lost a friend meanwhile is left alone."""
    table, in_batch = table_of(batch_id)
    statement = table.update().where(
        *in_batch,
        table.c.account_id == bindparam("owner"),
        table.c.fetched_at == bindparam("listed_at"),
        table.c.length == bindparam("friends"),
    )
    changed_at = case((table.c.friend_data.is_not(None), now), else_=table.c.changed_at)
    rows = [
        {"owner": owner, "listed_at": each.fetched_at, "friends": len(each.friends), "data": each.data}
        for owner, each in sorted(lists.items())
    ]
    if rows:
        connection.execute(
            statement.values(friend_data=bindparam("data"), stored_at=now, changed_at=changed_at), rows
        )


def amend(
    connection: Connection, account_id: int, old: StoredList, rows: FriendRows, batch_id: int | None = None
) -> None:
    """Put in other data for the same friends, unless the list is no longer the `old` one."""
    table, in_batch = table_of(batch_id)
    statement = table.update().where(*in_batch)
    statement = statement.filter_by(
        account_id=account_id, fetched_at=old.fetched_at, length=len(old.friends), friend_data=old.data
    )
    connection.execute(statement.values(friend_data=old.with_rows(rows).data))


def read(
    connection: Connection, account_ids: Sequence[int], batch_id: int | None = None
) -> dict[int, StoredList]:
    return {row.account_id: StoredList.of(row) for row in _rows_of(connection, account_ids, batch_id)}


def lengths(
    connection: Connection, account_ids: Sequence[int], batch_id: int | None = None
) -> dict[int, int]:
    return dict(_rows_of(connection, account_ids, batch_id, "account_id", "length").all())


def friend_ids(
    connection: Connection, account_ids: Sequence[int], batch_id: int | None = None
) -> dict[int, Ints]:
    rows = _rows_of(connection, account_ids, batch_id, "account_id", "friend_ids")
    return {account_id: packing.unpack_ids(packed) for account_id, packed in rows}


def dates(connection: Connection, account_ids: Sequence[int]) -> dict[int, tuple[float, float]]:
    """When each list was fetched, and when it last changed. That is 0 if it never has."""
    rows = _rows_of(connection, account_ids, None, "account_id", "fetched_at", "changed_at")
    return {account_id: (fetched_at, changed_at or 0) for account_id, fetched_at, changed_at in rows}


def every(connection: Connection, table: Table) -> Iterator[tuple[int | None, int, StoredList]]:
    """Yield the batch, the account and the list of each row, reading a few at a time."""
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=LISTS_A_READ)
    for row in connection.execute(query):
        yield getattr(row, "batch_id", None), row.account_id, StoredList.of(row)


def latest(
    connection: Connection, since: float, until: float, skipped: Sequence[float] = ()
) -> Iterator[tuple[float, FriendRows]]:
    """The friends of the lists whose data was stored in that time, with when that was, the latest first."""
    with (
        _latest_of(connection, friend_lists, since, until, skipped) as own,
        _latest_of(connection, supplied_lists, since, until, skipped) as supplied,
    ):
        for row in heapq.merge(own, supplied, key=lambda row: -row.stored_at):
            yield row.stored_at, StoredList.of(row).rows()


def outdated_by_opening(connection: Connection, account_ids: Sequence[int]) -> list[int]:
    """Of accounts that are open now, return those that were closed or banned since their lists were asked for."""
    stored, score = friend_lists.c, current_scores.c
    # An open account may hide its list for good, so that refusal stands until its profile changes.
    since = case((stored.refusal == Evidence.CLOSED, profiles.c.changed_at), else_=profiles.c.fetched_at)
    refused = stored.refusal.is_not(None) & (stored.fetched_at < since)
    shut = score.evidence.in_([Evidence.CLOSED, Evidence.DELETED, Evidence.BANNED, Evidence.NOT_FOUND])
    query = (
        select(stored.account_id)
        .join(profiles, profiles.c.id == stored.account_id)
        .outerjoin(current_scores, score.account_id == stored.account_id)
        .where(stored.account_id.in_(bulk.numbers(connection, account_ids)))
    )
    return list(connection.scalars(query.where(refused | (shut & (stored.fetched_at < score.crawled_at)))))


def _latest_of(
    connection: Connection, table: Table, since: float, until: float, skipped: Sequence[float]
) -> Result[*tuple[Any, ...]]:
    at = table.c.stored_at
    query = select(table).where(at >= since, at < until, at.not_in(skipped)).order_by(at.desc())
    return connection.execute(query.execution_options(yield_per=LISTS_A_READ))


def _rows_of(
    connection: Connection, account_ids: Sequence[int], batch_id: int | None, *columns: str
) -> Result[*tuple[Any, ...]]:
    """Read these columns of the accounts' lists, or all of them."""
    table, in_batch = table_of(batch_id)
    query = select(*(table.c[name] for name in columns or table.c.keys()))
    return connection.execute(
        query.where(*in_batch, bulk.key_among(connection, table.c.account_id, account_ids))
    )
