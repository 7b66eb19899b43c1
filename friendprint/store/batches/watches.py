"""Watched pages, their members, and the checks that make their history."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from friendprint.store.db import bulk
from friendprint.store.db.tables import watch_checks, watched_members, watches


class Watch(NamedTuple):
    id: int
    page: str
    audience: str | None
    calls_a_night: int
    size: int | None
    calls_given: bool | None


class Check(NamedTuple):
    id: int
    watch_id: int
    night: str | None
    batch_id: int | None
    started_at: float
    finished_at: float | None
    calls: int
    problem: str | None
    size: int | None
    listed: int | None
    came: int | None
    left: int | None
    partial: bool | None
    judged: int | None
    bot_share: float | None
    usual_share: float | None
    wave: bool | None
    alert_id: str | None
    delivered_at: float | None
    dismissed_at: float | None


def add(connection: Connection, page: str, audience: str | None, calls_a_night: int) -> None:
    """Watch a page, unless it is watched already."""
    statement = bulk.insert(connection, watches).values(
        page=page, audience=audience, calls_a_night=calls_a_night
    )
    connection.execute(statement.on_conflict_do_nothing())


def find(connection: Connection, /, *, lock: bool = False, **columns: Any) -> list[Watch]:
    """The watches with these values. With `lock`, they cannot be removed until the transaction ends."""
    query = select(watches).filter_by(**columns).order_by(watches.c.id)
    return [
        Watch(*row) for row in connection.execute(query.with_for_update(key_share=True) if lock else query)
    ]


def change(connection: Connection, /, watch_id: int, **columns: Any) -> None:
    connection.execute(watches.update().filter_by(id=watch_id).values(columns))


def remove(connection: Connection, watch_id: int) -> None:
    connection.execute(watches.delete().filter_by(id=watch_id))


def due(connection: Connection, night: str) -> list[Watch]:
    """The watches that have had no check of that night, and have none under way."""
    check = watch_checks.c
    busy = select(check.id).where(check.watch_id == watches.c.id, check.finished_at.is_(None))
    done = select(check.id).where(check.watch_id == watches.c.id, check.night == night)
    query = select(watches).where(~busy.exists(), ~done.exists()).order_by(watches.c.id)
    return [Watch(*row) for row in connection.execute(query)]


def members(connection: Connection, watch_id: int) -> list[int]:
    query = select(bulk.joined(watched_members.c.account_id)).filter_by(watch_id=watch_id)
    return sorted(bulk.split(connection.scalar(query)))


def change_members(
    connection: Connection, watch_id: int, *, add: Sequence[int], remove: Sequence[int]
) -> None:
    bulk.add_account_ids(connection, watched_members, add, watch_id=watch_id)
    gone = watched_members.c.account_id.in_(bulk.numbers(connection, remove))
    connection.execute(watched_members.delete().filter_by(watch_id=watch_id).where(gone))


def open_check(connection: Connection, watch_id: int, night: str | None, now: float) -> int | None:
    """Open a check. Return None if one is under way, or that night has had its own."""
    statement = bulk.insert(connection, watch_checks).values(watch_id=watch_id, night=night, started_at=now)
    check_id: int | None = connection.scalar(statement.on_conflict_do_nothing().returning(watch_checks.c.id))
    return check_id


def checks(connection: Connection, /, *, limit: int | None = None, **columns: Any) -> list[Check]:
    """The checks with these values, newest first."""
    query = select(watch_checks).filter_by(**columns).order_by(watch_checks.c.id.desc()).limit(limit)
    return [Check(*row) for row in connection.execute(query)]


def change_check(connection: Connection, /, check_id: int, **columns: Any) -> None:
    connection.execute(watch_checks.update().filter_by(id=check_id).values(columns))


def close_check(connection: Connection, check_id: int, now: float) -> bool:
    """Close a check. Return False if another process has."""
    statement = watch_checks.update().filter_by(id=check_id, finished_at=None).values(finished_at=now)
    return connection.execute(statement).rowcount == 1


def calls_since(connection: Connection, watch_id: int, moment: float) -> int:
    query = select(func.sum(watch_checks.c.calls)).filter_by(watch_id=watch_id)
    return connection.scalar(query.where(watch_checks.c.finished_at >= moment)) or 0


def last_with_newcomers(connection: Connection, watch_id: int) -> Check | None:
    query = select(watch_checks).filter_by(watch_id=watch_id).where(watch_checks.c.came > 0)
    row = connection.execute(query.order_by(watch_checks.c.id.desc()).limit(1)).first()
    return Check(*row) if row else None


def open_alerts(connection: Connection) -> list[Check]:
    query = select(watch_checks).filter_by(dismissed_at=None).where(watch_checks.c.alert_id.is_not(None))
    return [Check(*row) for row in connection.execute(query.order_by(watch_checks.c.id.desc()))]
