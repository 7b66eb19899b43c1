"""Pages of entries, batches and labels. A page starts from a place, so the last costs no more than the first."""

from collections.abc import Collection, Sequence
from operator import gt, lt
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, or_, select, tuple_

from friendprint.store.batches import Batch
from friendprint.store.labels import Label
from friendprint.store.results import Entry
from friendprint.store.tables import GIVEN_IN_WORDS, BatchState, batches, entries, labels

SortKey = Literal["probability", "friends", "position"]
Verdicts = Sequence[str | None]  # None stands for the entries that have no verdict

_ENTRIES = select(*(entries.c[name] for name in Entry._fields))


class Place(NamedTuple):
    value: float | None
    position: int


def place_of(entry: Entry, by: SortKey) -> Place:
    return Place(None if by == "position" else getattr(entry, by), entry.position)


def sorted_entries(
    connection: Connection,
    batch_id: int,
    verdicts: Verdicts,
    *,
    by: SortKey,
    descending: bool,
    start: Place | None,
    backwards: bool,
    most: int,
) -> list[Entry]:
    """The entries next to `start`, the nearest first. Those without the value come last, in the seeds' order."""
    if by == "position":
        return _in_seed_order(connection, batch_id, verdicts, start, backwards, most)
    column, position = entries.c[by], entries.c.position

    def merged(falling: bool, *conditions: ColumnElement[bool]) -> list[Entry]:
        # The index is ordered within a verdict, so each verdict is read alone and the few rows are merged here.
        keys = [key.desc() if falling else key for key in (entries.c.verdict, column, position)]
        query = _ENTRIES.filter_by(batch_id=batch_id).where(*conditions).order_by(*keys).limit(most)
        found = [
            Entry(*row) for each in verdicts for row in connection.execute(query.filter_by(verdict=each))
        ]
        return sorted(found, key=lambda entry: (getattr(entry, by) or 0, entry.position), reverse=falling)

    def with_value(after: Place | None) -> list[Entry]:
        falling = descending != backwards
        past = (lt if falling else gt)(tuple_(column, position), tuple(after)) if after else column >= 0
        return merged(falling, past)

    def without_value(after: Place | None) -> list[Entry]:
        past = [(lt if backwards else gt)(position, after.position)] if after else []
        return merged(backwards, column.is_(None), *past)

    parts = [without_value, with_value] if backwards else [with_value, without_value]
    if start:
        parts = parts[parts.index(without_value if start.value is None else with_value) :]
    found = parts[0](start)
    if len(found) < most and parts[1:]:
        found += parts[1](None)
    return found[:most]


def entry_of(connection: Connection, batch_id: int, account_id: int) -> list[Entry]:
    query = _ENTRIES.filter_by(batch_id=batch_id, account_id=account_id)
    return [Entry(*row) for row in connection.execute(query)]


def seeds_containing(connection: Connection, text: str) -> list[tuple[str, int]]:
    """The (input, account id) of names and links that hold this lower-case text, the latest batch's first."""
    query = select(entries.c.batch_id, entries.c.input, entries.c.account_id).where(
        GIVEN_IN_WORDS, func.lower(entries.c.input).contains(text, autoescape=True)
    )
    # Sorted here, since with ORDER BY the database walks every entry instead of the index of these few.
    return [(given, account_id) for _, given, account_id in sorted(connection.execute(query), reverse=True)]


def newest_batches(
    connection: Connection,
    states: Collection[BatchState] = tuple(BatchState),
    *,
    before: int | None = None,
    most: int | None = None,
) -> list[Batch]:
    query = select(batches).where(batches.c.state.in_(states))
    if before:
        query = query.where(batches.c.id < before)
    return [Batch(*row) for row in connection.execute(query.order_by(batches.c.id.desc()).limit(most))]


def labels_after(connection: Connection, after: int, *, most: int) -> list[Label]:
    query = select(*(labels.c[name] for name in Label._fields)).where(labels.c.account_id > after)
    return [Label(*row) for row in connection.execute(query.order_by(labels.c.account_id).limit(most))]


def label_of(connection: Connection, account_id: int) -> Label | None:
    found = labels_after(connection, account_id - 1, most=1)
    return found[0] if found and found[0].account_id == account_id else None


def _in_seed_order(
    connection: Connection, batch_id: int, verdicts: Verdicts, start: Place | None, backwards: bool, most: int
) -> list[Entry]:
    position = entries.c.position
    query = _ENTRIES.filter_by(batch_id=batch_id).where(
        or_(*(entries.c.verdict == each for each in verdicts))
    )
    if start:
        query = query.where((lt if backwards else gt)(position, start.position))
    query = query.order_by(position.desc() if backwards else position).limit(most)
    return [Entry(*row) for row in connection.execute(query)]
