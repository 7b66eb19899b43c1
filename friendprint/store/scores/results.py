"""The scores on a batch's entries: what awaits one, saving them, and reading them back."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Integer, Select, cast, func, select

from friendprint.store.batches import batches
from friendprint.store.batches.audiences import IS_AN_AUDIENCE
from friendprint.store.batches.summary import BARS
from friendprint.store.batches.work import Finding
from friendprint.store.db import bulk
from friendprint.store.db.tables import EntryState, Evidence, audience_members, entries
from friendprint.store.scores import labels
from friendprint.store.scores.labels import Selection

PROFILE_MODELS = "audience-"  # how the name starts of a model that scores without a list
LARGE_AUDIENCE = 5  # times as many members as are wanted of it
# A row shows its own score until its audience is judged.
NOT_JUDGED = {"probability_alone": None, "added": None}


class Score(NamedTuple):
    account_id: int
    evidence: Evidence
    crawled_at: float
    verdict: str
    probability: float | None
    reason: str  # coded
    friends: int | None
    rebuilt: bool
    unusual: bool
    model: str
    probability_without_labels: float | None = None  # where they moved it


class Entry(NamedTuple):
    position: int
    input: str
    account_id: int | None
    state: str
    evidence: str | None
    crawled_at: float | None
    verdict: str | None
    probability: float | None
    reason: str | None
    friends: int | None
    model: str | None
    probability_alone: float | None
    label: str | None  # the user's, as it is now


ENTRIES: bulk.Rows = select(*(entries.c[name] for name in Entry._fields[:-1]), labels.label(entries))


class OwnScore(NamedTuple):
    account_id: int
    evidence: str
    probability: float | None
    reason: str
    by_the_model: bool  # and not from its profile or a rebuilt list
    without_labels: float | None


class Group(NamedTuple):
    """Finished entries that are alike."""

    verdict: str | None
    evidence: str | None
    rebuilt: bool | None
    unusual: bool | None
    bar: int | None  # its probability, in whole steps of the histogram
    entries: int


def awaiting_score(connection: Connection, batch_id: int, *, most: int) -> list[Finding]:
    query = select(entries.c.account_id, entries.c.evidence, entries.c.crawled_at)
    query = query.filter_by(batch_id=batch_id, state=EntryState.CRAWLED)
    rows = connection.execute(query.order_by(entries.c.turn).limit(most))
    return [Finding(account_id, Evidence(found), crawled_at) for account_id, found, crawled_at in rows]


def save(connection: Connection, batch_id: int, scores: Sequence[Score]) -> None:
    conditions = entries.c.batch_id == batch_id, entries.c.state == EntryState.CRAWLED
    saved = bulk.update_rows(
        connection, entries, Score._fields, scores, *conditions, same={"state": EntryState.DONE, **NOT_JUDGED}
    )
    batches.move(connection, batch_id, saved, source=EntryState.CRAWLED, target=EntryState.DONE)


def own_scores(
    connection: Connection, batch_id: int, audience: int, *, most: int, skip: int = 0
) -> list[OwnScore]:
    """Read the scores that an audience's finished members have alone, in a fair shuffle."""
    row = entries.c
    own = func.coalesce(row.probability_alone, row.probability)
    by_the_model = own.is_not(None) & row.rebuilt.is_not(True) & ~row.model.startswith(PROFILE_MODELS)
    query = select(
        row.account_id, row.evidence, own, row.reason, by_the_model, row.probability_without_labels
    )
    members = _members(batch_id, audience)
    # Walking the batch in turn soon meets enough of a large audience, but would go to its end for each small one.
    if connection.scalar(members.offset(LARGE_AUDIENCE * most).limit(1)):
        is_member = members.filter_by(account_id=row.account_id).exists()
        query = query.where(row.batch_id == batch_id, row.state == EntryState.DONE, is_member)
    else:
        query = query.where(_finished_members(batch_id, audience))
    return [OwnScore(*each) for each in connection.execute(query.order_by(row.turn).limit(most).offset(skip))]


def count_finished(connection: Connection, batch_id: int, audience: int) -> int:
    return connection.scalar(select(func.count()).where(_finished_members(batch_id, audience))) or 0


def save_judged(connection: Connection, batch_id: int, rows: Sequence[Sequence[Any]]) -> None:
    names = ["account_id", "verdict", "probability", "probability_alone", "reason", "added"]
    conditions = entries.c.batch_id == batch_id, entries.c.state == EntryState.DONE
    if batches.lock_unless_done(connection, batch_id):  # a worker may wake after another has finished it
        bulk.update_rows(connection, entries, names, rows, *conditions, same={})


def any_not_judged(connection: Connection, batch_id: int) -> bool:
    query = select(entries.c.position).filter_by(batch_id=batch_id, added=None)
    return connection.scalar(query.where(entries.c.probability.is_not(None)).limit(1)) is not None


def crawl_again(connection: Connection, batch_id: int, account_ids: Sequence[int]) -> None:
    conditions = entries.c.batch_id == batch_id, entries.c.state == EntryState.CRAWLED
    rows = [(each,) for each in account_ids]
    count = bulk.update_rows(
        connection, entries, ["account_id"], rows, *conditions, same={"state": EntryState.PENDING}
    )
    batches.move(connection, batch_id, count, source=EntryState.CRAWLED, target=EntryState.PENDING)


def score_again(
    connection: Connection, batch_id: int, evidence: Collection[Evidence] = tuple(Evidence)
) -> None:
    statement = entries.update().filter_by(batch_id=batch_id, state=EntryState.DONE)
    statement = statement.where(entries.c.evidence.in_(evidence))
    statement = statement.values(
        state=EntryState.CRAWLED, verdict=None, probability=None, reason=None, **NOT_JUDGED
    )
    count = connection.execute(statement).rowcount
    batches.move(connection, batch_id, count, source=EntryState.DONE, target=EntryState.CRAWLED)


def page(
    connection: Connection, batch_id: int, *, after: int, most: int, only: Selection | None = None
) -> list[Entry]:
    query = ENTRIES.where(entries.c.batch_id == batch_id, entries.c.position > after)
    if only:
        query = query.where(labels.selected(entries, only))
    return [Entry(*row) for row in connection.execute(query.order_by(entries.c.position).limit(most))]


def top_suspects(connection: Connection, batch_id: int, *, most: int) -> list[Entry]:
    query = ENTRIES.where(entries.c.batch_id == batch_id, labels.verdict(entries) == "likely_bot")
    # Rebuilt lists come last: their probabilities are the least exact, and their evidence cannot be shown.
    by_a_rebuilt_list = entries.c.rebuilt.is_(True) & labels.label(entries).is_(None)
    query = query.order_by(by_a_rebuilt_list, labels.probability(entries).desc(), entries.c.position)
    return [Entry(*row) for row in connection.execute(query.limit(most))]


def groups(connection: Connection, batch_id: int) -> list[Group]:
    scaled = entries.c.probability * BARS
    # A cast to a whole number rounds on PostgreSQL and cuts off on SQLite.
    bar = cast(func.floor(scaled) if connection.dialect.name == "postgresql" else scaled, Integer)
    keys = entries.c.verdict, entries.c.evidence, entries.c.rebuilt, entries.c.unusual, bar.label("bar")
    query = select(*keys, func.count()).filter_by(batch_id=batch_id, state=EntryState.DONE).group_by(*keys)
    # In one order, or the same batch could be drawn in two ways.
    return [Group(*row) for row in connection.execute(query.where(~IS_AN_AUDIENCE).order_by(*keys))]


def _members(batch_id: int, audience: int) -> Select[int]:
    return select(audience_members.c.account_id).filter_by(batch_id=batch_id, number=audience)


def _finished_members(batch_id: int, audience: int) -> ColumnElement[bool]:
    # As a sum, the batch's number cannot lead the planner to walk the batch instead of the members.
    in_batch = (entries.c.batch_id + 0 == batch_id) & (entries.c.state == EntryState.DONE)
    return entries.c.account_id.in_(_members(batch_id, audience)) & in_batch
