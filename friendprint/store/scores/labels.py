"""The user's labels, and the expressions by which a label wins over an account's score.

In those, `table` is `entries` or `current_scores`, and the labels that were given after `until` do not count.
"""

import hashlib
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, case, func, select, true

from friendprint.store.db import bulk
from friendprint.store.db.tables import EntryState, Evidence, entries, friend_lists, labels

VERDICT_OF_LABEL = {"bot": "likely_bot", "human": "likely_human"}

LabelFilter = Literal["", "none", "any", "bot", "human"]
LABEL_FILTERS: dict[LabelFilter, set[str | None]] = {
    "": {None, "bot", "human"},
    "none": {None},
    "any": {"bot", "human"},
    "bot": {"bot"},
    "human": {"human"},
}


class Selection(NamedTuple):
    """The rows that have any of these verdicts or any of these findings, narrowed by a label and an account."""

    verdicts: frozenset[str]
    evidence: frozenset[Evidence] = frozenset()
    label: LabelFilter = ""
    account_id: int | None = None


class Label(NamedTuple):
    account_id: int
    is_bot: bool
    group_name: str | None = None
    quality: str | None = None


class ScoredLabel(NamedTuple):
    account_id: int
    is_bot: bool
    batch: int
    verdict: str
    probability: float


def label(table: Table, until: float | None = None) -> ColumnElement[str]:
    """Select a row's label: bot, human or NULL."""
    return _by_label(table, "bot", "human", until)


def verdict(table: Table, until: float | None = None) -> ColumnElement[str]:
    return func.coalesce(_by_label(table, "likely_bot", "likely_human", until), table.c.verdict, "unscored")


def probability(table: Table, until: float | None = None) -> ColumnElement[float]:
    return func.coalesce(_by_label(table, 1.0, 0.0, until), table.c.probability)


def labelled_entries(batch_id: int) -> ColumnElement[bool]:
    """Match the few labelled entries of a large batch."""
    # As a sum, the batch's number cannot lead the planner to walk the batch instead of the labels.
    return entries.c.account_id.in_(select(labels.c.account_id)) & (entries.c.batch_id + 0 == batch_id)


def selected(table: Table, only: Selection, until: float | None = None) -> ColumnElement[bool]:
    condition = verdict(table, until).in_(only.verdicts) | table.c.evidence.in_(only.evidence)
    if only.label:
        wanted = [each or "none" for each in LABEL_FILTERS[only.label]]
        condition &= func.coalesce(label(table, until), "none").in_(wanted)
    if only.account_id:
        condition &= table.c.account_id == only.account_id
    return condition


def save(connection: Connection, new: Sequence[Label], now: float) -> None:
    """Store labels. A group or a quality that is not given stays, and so does the date of an unchanged label."""
    rows = sorted(new, key=lambda label: label.account_id)  # so that concurrent writers cannot deadlock
    statement = bulk.insert_rows(connection, labels, Label._fields, rows, labelled_at=now)
    old, given = labels.c, statement.excluded
    changes = {
        "is_bot": given.is_bot,
        "group_name": func.coalesce(given.group_name, old.group_name),
        "quality": func.coalesce(given.quality, old.quality),
        "labelled_at": case((old.is_bot == given.is_bot, old.labelled_at), else_=given.labelled_at),
    }
    connection.execute(statement.on_conflict_do_update(index_elements=["account_id"], set_=changes))


def remove(connection: Connection, account_ids: Sequence[int]) -> int:
    chosen = labels.c.account_id.in_(bulk.numbers(connection, account_ids))
    return connection.execute(labels.delete().where(chosen)).rowcount


def every(connection: Connection) -> list[Label]:
    query = select(*(labels.c[name] for name in Label._fields)).order_by(labels.c.account_id)
    return [Label(*row) for row in connection.execute(query)]


def given_after(connection: Connection, moment: float) -> list[int]:
    return list(connection.scalars(select(labels.c.account_id).where(labels.c.labelled_at > moment)))


def with_latest_scores(connection: Connection, account_ids: Sequence[int] | None) -> list[ScoredLabel]:
    """Read the labels of these accounts, or of all, that have a score in some batch."""
    row = entries.c
    latest_first = row.crawled_at.desc().nulls_last(), row.batch_id.desc()
    place = func.row_number().over(partition_by=row.account_id, order_by=latest_first).label("place")
    labelled = select(labels.c.account_id) if account_ids is None else bulk.numbers(connection, account_ids)
    scored = (
        select(row.account_id, row.batch_id, row.verdict, row.probability, place)
        .where(row.account_id.in_(labelled), row.state == EntryState.DONE, row.probability.is_not(None))
        .subquery()
    )
    query = select(
        labels.c.account_id, labels.c.is_bot, scored.c.batch_id, scored.c.verdict, scored.c.probability
    ).join(scored, scored.c.account_id == labels.c.account_id)
    return [ScoredLabel(*each) for each in connection.execute(query.where(scored.c.place == 1))]


def version(connection: Connection) -> str:
    """Return a text that changes when a label does, or the friend list of a labelled account. Empty without labels."""
    tables = labels.outerjoin(friend_lists, friend_lists.c.account_id == labels.c.account_id)
    query = select(
        func.count(),
        func.max(labels.c.labelled_at),
        func.count(friend_lists.c.fetched_at),
        func.max(friend_lists.c.fetched_at),
    )
    row = connection.execute(query.select_from(tables)).one()
    return hashlib.sha256(repr(tuple(row)).encode()).hexdigest()[:8] if row[0] else ""


def _by_label(table: Table, of_a_bot: object, of_a_human: object, until: float | None) -> ColumnElement[Any]:
    value = case((labels.c.is_bot, of_a_bot), else_=of_a_human)
    counts = true() if until is None else labels.c.labelled_at <= until
    return select(value).where(labels.c.account_id == table.c.account_id, counts).scalar_subquery()
