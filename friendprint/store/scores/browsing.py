"""Pages of entries, batches and labels. A page starts from a place, so the last costs no more than the first."""

from collections.abc import Collection
from operator import gt, lt
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, true, tuple_

from friendprint.store.batches.batches import Batch, read_batches
from friendprint.store.db import tables
from friendprint.store.db.tables import GIVEN_IN_WORDS, BatchState, batches, entries
from friendprint.store.scores import labels
from friendprint.store.scores.labels import LABEL_FILTERS, Label, Selection
from friendprint.store.scores.results import ENTRIES, Entry

SortKey = Literal["probability", "friends", "account_id", "position"]

# For each verdict, the values that an entry can bear. One that is not scored yet has none.
_STORED: dict[str, list[str | None]] = {
    "likely_bot": ["likely_bot"],
    "uncertain": ["uncertain"],
    "likely_human": ["likely_human"],
    "unscored": ["unscored", None],
}
VERDICTS = tuple(_STORED)


class Place(NamedTuple):
    value: float | None
    position: int


class Placed(NamedTuple):
    place: Place
    entry: Entry


def sorted_entries(
    connection: Connection,
    batch_id: int,
    only: Selection,
    *,
    by: SortKey,
    descending: bool,
    start: Place | None,
    backwards: bool,
    most: int,
    accounts_only: bool = False,
    labels_until: float | None = None,
) -> list[Placed]:
    """Read the entries next to `start`, the nearest first. Those without the value come last, in the seeds' order.

    A label wins, both in the filter and in the order by probability.
    """
    position, label = entries.c.position, labels.label(entries, labels_until)
    kept = labels.selected(entries, only, labels_until)
    is_wanted = entries.c.account_id.is_not(None) if accounts_only else true()
    in_batch = (entries.c.batch_id == batch_id) & is_wanted
    labelled = labels.labelled_entries(batch_id) & label.is_not(None) & kept
    with_unlabelled = None in LABEL_FILTERS[only.label]
    if by == "position":
        return _in_seed_order(
            connection, in_batch & kept if with_unlabelled else labelled, start, backwards, most
        )
    column = entries.c[by]
    # The index is ordered within a verdict, so each verdict is read alone, as are the labelled entries.
    parts: list[tuple[ColumnElement[bool], list[ColumnElement[Any]]]] = [
        (in_batch & label.is_(None) & (entries.c.verdict == stored), [entries.c.verdict, column])
        for each in (only.verdicts if with_unlabelled else ())
        for stored in _STORED[each]
    ]
    parts.append((labelled, [labels.probability(entries, labels_until) if by == "probability" else column]))

    def read(with_value: bool, after: Place | None) -> list[Placed]:
        falling = descending != backwards if with_value else backwards
        past, found = lt if falling else gt, []
        for condition, keys in parts:
            value = keys[-1]
            if with_value:
                onward = [past(tuple_(value, position), tuple(after)) if after else value >= 0]
            else:
                onward = [value.is_(None), *([past(position, after.position)] if after else [])]
            query = ENTRIES.add_columns(value.label("value")).where(condition, *onward)
            query = query.order_by(*(key.desc() if falling else key for key in (*keys, position)))
            found += [
                Placed(Place(row[-1], row.position), Entry(*row[:-1]))
                for row in connection.execute(query.limit(most))
            ]
        return sorted(found, key=lambda each: (each.place.value or 0, each.place.position), reverse=falling)

    stretches = [False, True] if backwards else [True, False]
    if start:
        stretches = stretches[stretches.index(start.value is not None) :]
    found = read(stretches[0], start)
    if len(found) < most and stretches[1:]:
        found += read(stretches[1], None)
    return found[:most]


def entry_of(connection: Connection, batch_id: int, only: Selection) -> list[Entry]:
    """Read the entry of the selection's account, if the selection keeps it."""
    query = ENTRIES.where(entries.c.batch_id == batch_id, labels.selected(entries, only))
    return [Entry(*row) for row in connection.execute(query)]


def count_labelled(connection: Connection, batch_id: int) -> list[tuple[str, str, int]]:
    """Count the labelled entries, by the model's verdict and the label."""
    verdict = func.coalesce(entries.c.verdict, "unscored").label("verdict")
    rows = select(verdict, labels.label(entries).label("label"))
    pairs = rows.where(labels.labelled_entries(batch_id)).subquery()
    query = select(pairs.c.verdict, pairs.c.label, func.count()).group_by(*pairs.c)
    return [(verdict, label, count) for verdict, label, count in connection.execute(query)]


def seeds_containing(connection: Connection, text: str) -> list[tuple[str, int]]:
    """Find the (input, account id) of names and links that hold this lower-case text, the latest first."""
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
    return read_batches(connection, query.order_by(batches.c.id.desc()).limit(most))


def labels_after(connection: Connection, after: int, *, most: int) -> list[Label]:
    stored = tables.labels.c
    query = select(*(stored[name] for name in Label._fields)).where(stored.account_id > after)
    return [Label(*row) for row in connection.execute(query.order_by(stored.account_id).limit(most))]


def label_of(connection: Connection, account_id: int) -> Label | None:
    found = labels_after(connection, account_id - 1, most=1)
    return found[0] if found and found[0].account_id == account_id else None


def _in_seed_order(
    connection: Connection, condition: ColumnElement[bool], start: Place | None, backwards: bool, most: int
) -> list[Placed]:
    position, query = entries.c.position, ENTRIES.where(condition)
    if start:
        query = query.where((lt if backwards else gt)(position, start.position))
    query = query.order_by(position.desc() if backwards else position).limit(most)
    return [Placed(Place(None, row.position), Entry(*row)) for row in connection.execute(query)]
