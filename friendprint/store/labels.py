"""The accounts that the user has labelled as bots or humans."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from friendprint.store import bulk
from friendprint.store.tables import friend_lists, labels


class Label(NamedTuple):
    account_id: int
    is_bot: bool
    group_name: str | None = None
    quality: str | None = None


def save(connection: Connection, new: Sequence[Label], now: float) -> None:
    bulk.upsert_rows(connection, labels, Label._fields, new, labelled_at=now)


def remove(connection: Connection, account_ids: Sequence[int]) -> int:
    chosen = labels.c.account_id.in_(bulk.numbers(connection, account_ids))
    return connection.execute(labels.delete().where(chosen)).rowcount


def every(connection: Connection) -> list[Label]:
    query = select(*(labels.c[name] for name in Label._fields)).order_by(labels.c.account_id)
    return [Label(*row) for row in connection.execute(query)]


def version(connection: Connection) -> str:
    """Changes when a label does, or the friend list of a labelled account. Empty without labels."""
    tables = labels.outerjoin(friend_lists, friend_lists.c.account_id == labels.c.account_id)
    query = select(
        func.count(),
        func.max(labels.c.labelled_at),
        func.count(friend_lists.c.fetched_at),
        func.max(friend_lists.c.fetched_at),
    )
    row = connection.execute(query.select_from(tables)).one()
    return hashlib.sha256(repr(tuple(row)).encode()).hexdigest()[:8] if row[0] else ""
