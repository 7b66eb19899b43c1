"""Fills a batch with entries, and turns its screen names and audiences into accounts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from friendprint.store.batches import audiences, batches
from friendprint.store.db import bulk, tables
from friendprint.store.db.tables import EntryState, entries

# Each seed has this many positions to itself, so an audience's members sort where the audience stood.
POSITIONS_A_SEED = 2**32
SIZES_TO_ANALYZE_AT = (10**4, 10**5, 10**6, 10**7)
_COUNTS = select(*(tables.batches.c[state] for state in EntryState))


class Unlisted(NamedTuple):
    position: int
    input: str
    audience: str  # a screen name, a community or a liked item, in its canonical spelling
    audience_size: int | None
    audience_wanted: int | None  # all of it, or a sample
    places_listed: int | None

    @property
    def number(self) -> int:
        return self.position // POSITIONS_A_SEED


def turn_of(position: int) -> int:
    """Shuffle positions in a fixed way, so that whatever part of a batch is finished is a fair sample of it."""
    mixed = position * 0x9E3779B97F4A7C15 % 2**63
    return (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 % 2**63


def add_accounts(connection: Connection, batch_id: int, rows: Sequence[tuple[int, str, int]]) -> None:
    """Add (position, input, account id) rows, skipping accounts that the batch already has."""
    _add(connection, batch_id, "account_id", rows, state=EntryState.PENDING)


def add_named(connection: Connection, batch_id: int, rows: Sequence[tuple[int, str, int]]) -> None:
    """Add accounts given by screen name. One that was given by its id too keeps the name."""
    add_accounts(connection, batch_id, rows)
    names = [(account_id, text) for _, text, account_id in rows]
    bulk.update_rows(
        connection, entries, ["account_id", "input"], names, entries.c.batch_id == batch_id, same={}
    )


def add_members(connection: Connection, batch_id: int, audience: Unlisted, ids: Sequence[int]) -> None:
    """Add an audience's members after those added before, since their places in VK's list can change."""
    own = entries.c.position.between(audience.position, audience.position + POSITIONS_A_SEED - 1)
    last = connection.scalar(select(func.max(entries.c.position)).where(entries.c.batch_id == batch_id, own))
    rows = enumerate(ids, start=(last or audience.position) + 1)
    add_accounts(connection, batch_id, [(at, audience.input, each) for at, each in rows])
    audiences.add_members(connection, batch_id, audience.number, ids)


def add_unlisted(connection: Connection, batch_id: int, rows: Sequence[tuple[int, str, str]]) -> None:
    _add(connection, batch_id, "audience", rows, state=EntryState.UNLISTED)


def add_unusable(connection: Connection, batch_id: int, rows: Sequence[tuple[int, str, str]]) -> None:
    """Add (position, input, reason) rows that will never be scored."""
    _add(connection, batch_id, "reason", rows, state=EntryState.DONE)


def unlisted(connection: Connection, batch_id: int) -> list[Unlisted]:
    query = select(*(entries.c[name] for name in Unlisted._fields))
    query = query.filter_by(batch_id=batch_id, state=EntryState.UNLISTED)
    return sorted(Unlisted(*row) for row in connection.execute(query))


def change(connection: Connection, /, batch_id: int, position: int, **columns: Any) -> None:
    connection.execute(entries.update().filter_by(batch_id=batch_id, position=position).values(columns))


def give_up(
    connection: Connection, batch_id: int, position: int, reason: str, *, failed_at: float | None = None
) -> None:
    """Close a seed that cannot be listed. With `failed_at`, the fault is VK's and not the seed's."""
    state = EntryState.FAILED if failed_at else EntryState.DONE
    statement = entries.update().filter_by(batch_id=batch_id, position=position, state=EntryState.UNLISTED)
    changed = connection.execute(statement.values(state=state, reason=reason, failed_at=failed_at)).rowcount
    batches.move(connection, batch_id, changed, source=EntryState.UNLISTED, target=state)


def remove(connection: Connection, batch_id: int, positions: Sequence[int]) -> None:
    chosen = entries.c.position.in_(bulk.numbers(connection, positions))
    statement = entries.delete().where(entries.c.batch_id == batch_id, chosen).returning(entries.c.state)
    for state, count in Counter(connection.scalars(statement)).items():
        batches.move(connection, batch_id, count, source=state, target=None)


def unlisted_accounts(connection: Connection, batch_id: int) -> int:
    """Count the accounts still to be listed. A name, or an audience not yet counted, stands for one."""
    query = select(
        func.sum(func.coalesce(entries.c.audience_wanted - entries.c.places_listed, 1))
    ).select_from(entries)
    return connection.scalar(query.filter_by(batch_id=batch_id, state=EntryState.UNLISTED)) or 0


def given_one_by_one(connection: Connection, batch_id: int) -> dict[int, int]:
    """Read the accounts that are seeds themselves, by position."""
    query = select(bulk.joined(entries.c.position), bulk.joined(entries.c.account_id)).where(
        entries.c.batch_id == batch_id,
        entries.c.position.bitwise_and(POSITIONS_A_SEED - 1) == 0,
        entries.c.account_id.is_not(None),
    )
    return dict(zip(*map(bulk.split, connection.execute(query).one()), strict=True))


def pending_positions(connection: Connection, batch_id: int) -> list[int]:
    query = select(entries.c.position).filter_by(batch_id=batch_id, state=EntryState.PENDING)
    return list(connection.scalars(query))


def _add(
    connection: Connection, batch_id: int, third: str, rows: Sequence[tuple[int, str, Any]], state: EntryState
) -> None:
    names = ["position", "input", third, "turn"]
    for part in bulk.parts(rows):
        with_turns = [(*row, turn_of(row[0])) for row in part]
        statement = bulk.insert_rows(connection, entries, names, with_turns, batch_id=batch_id, state=state)
        added = connection.execute(
            statement.on_conflict_do_nothing().execution_options(preserve_rowcount=True)
        )
        batches.move(connection, batch_id, added.rowcount, source=None, target=state)
        renew_statistics(connection, batch_id, added.rowcount)


def renew_statistics(connection: Connection, batch_id: int, added: int) -> None:
    """Renew PostgreSQL's statistics when a batch has grown tenfold.

    It takes a batch that they lack for one row, and walks all of it by any index.
    By itself it renews them only once a tenth of the table has changed.
    """
    if connection.dialect.name == "postgresql":
        size = sum(connection.execute(_COUNTS.filter_by(id=batch_id)).one())
        if any(size - added < step <= size for step in SIZES_TO_ANALYZE_AT):
            connection.exec_driver_sql("ANALYZE (SKIP_LOCKED) entries")
