"""Finds entries of a batch: by their evidence, by the seed that they came from, or by their audience."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select

from friendprint.store.batches.seed_entries import POSITIONS_A_SEED
from friendprint.store.db import bulk
from friendprint.store.db.tables import (
    BatchState,
    EntryState,
    Evidence,
    audience_members,
    audiences,
    batches,
    entries,
)
from friendprint.store.scores import labels
from friendprint.store.scores.results import ENTRIES, Entry

# A list rebuilt from other people's lists is what its owner chose to hide, so it is never shown.
SHOWABLE = (Evidence.OWN_LIST, Evidence.SUPPLIED_LIST)


class Listed(NamedTuple):
    """A scored account whose friend list may be shown."""

    account_id: int
    evidence: str
    friends: int
    probability: float


class Result(NamedTuple):
    batch_id: int
    rebuilt: bool
    added: str | None
    without_labels: float | None
    entry: Entry


def sample(connection: Connection, batch_id: int, *, most: int) -> list[Listed]:
    query = _listed(batch_id).order_by(entries.c.turn).limit(most)  # turns are a fair shuffle
    return [Listed(*row) for row in connection.execute(query)]


def suspects(connection: Connection, batch_id: int, *, most: int) -> list[Listed]:
    """Find those more likely bots than not, since the verdict alone leaves out nearly half of all bots."""
    query = _listed(batch_id).where(labels.probability(entries) >= 0.5)
    query = query.order_by(labels.probability(entries).desc(), entries.c.turn).limit(most)
    return [Listed(*row) for row in connection.execute(query)]


def reasons_of(connection: Connection, batch_id: int, verdict: str, *, most: int) -> list[str]:
    """Read the reasons of a fair sample of the accounts to which the model gave this verdict."""
    query = select(entries.c.reason).filter_by(batch_id=batch_id, state=EntryState.DONE, verdict=verdict)
    return list(connection.scalars(query.order_by(entries.c.turn, entries.c.position).limit(most)))


def results_of(
    connection: Connection, account_id: int, *, most: int, batch_id: int | None = None
) -> list[Result]:
    """Read an account's entries in one batch or in all: finished ones first, and of those the latest crawl."""
    behind = entries.c.batch_id, entries.c.rebuilt, entries.c.added, entries.c.probability_without_labels
    query = select(*behind, *ENTRIES.selected_columns)
    if batch_id:
        query = query.where(entries.c.batch_id == batch_id)
    query = query.where(entries.c.account_id == account_id).order_by(
        entries.c.state != EntryState.DONE,
        entries.c.crawled_at.desc().nulls_last(),
        entries.c.batch_id.desc(),
    )
    return [
        Result(row[0], bool(row[1]), row[2], row[3], Entry(*row[4:]))
        for row in connection.execute(query.limit(most))
    ]


def inputs(connection: Connection, batch_id: int, *, after: int, most: int) -> list[tuple[int, str]]:
    """Read the position and the text of each seed, and of no member of an audience."""
    query = select(entries.c.position, entries.c.input).where(
        entries.c.batch_id == batch_id,
        entries.c.position > after,
        entries.c.position.bitwise_and(POSITIONS_A_SEED - 1) == 0,
    )
    return [(at, text) for at, text in connection.execute(query.order_by(entries.c.position).limit(most))]


def of_accounts(connection: Connection, batch_id: int, account_ids: Sequence[int]) -> list[Entry]:
    return _entries(connection, batch_id, bulk.key_among(connection, entries.c.account_id, account_ids))


def at_positions(connection: Connection, batch_id: int, positions: Sequence[int]) -> list[Entry]:
    return _entries(connection, batch_id, bulk.key_among(connection, entries.c.position, positions))


def count_members(connection: Connection, batch_id: int, number: int) -> int:
    query = select(func.count()).select_from(audience_members).filter_by(batch_id=batch_id, number=number)
    return connection.scalar(query) or 0


def earlier_runs(connection: Connection, batch_id: int, *, most: int) -> list[int]:
    """Find the earlier finished batches that have one of its posts, communities or people, newest first."""
    own = audiences.alias()
    names = select(own.c.name).where(own.c.batch_id == batch_id, own.c.name != "")
    query = select(batches.c.id).join(audiences).where(audiences.c.name.in_(names), batches.c.id < batch_id)
    query = query.where(batches.c.state == BatchState.DONE).distinct().order_by(batches.c.id.desc())
    return list(connection.scalars(query.limit(most)))


def page_by_id(connection: Connection, batch_id: int, number: int, *, after: int, most: int) -> list[Entry]:
    member = audience_members.c
    # As a sum, the batch's number cannot lead the planner to walk the batch for each member.
    its_entry = (entries.c.account_id == member.account_id) & (entries.c.batch_id + 0 == batch_id)
    query = ENTRIES.join_from(audience_members, entries, its_entry)
    query = query.where(member.batch_id == batch_id, member.number == number, member.account_id > after)
    return [Entry(*row) for row in connection.execute(query.order_by(member.account_id).limit(most))]


def _listed(batch_id: int) -> Select[int, str, int, float]:
    return (
        select(entries.c.account_id, entries.c.evidence, entries.c.friends, entries.c.probability)
        .filter_by(batch_id=batch_id, state=EntryState.DONE)
        .where(entries.c.evidence.in_(SHOWABLE), entries.c.rebuilt.is_not(True))
        .where(entries.c.probability.is_not(None))
    )


def _entries(connection: Connection, batch_id: int, chosen: ColumnElement[bool]) -> list[Entry]:
    return [
        Entry._make(row) for row in connection.execute(ENTRIES.where(entries.c.batch_id == batch_id, chosen))
    ]
