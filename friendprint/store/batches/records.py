"""What a finished batch records, how today's scores differ from it, and copies of it to work on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, case, func, select

from friendprint.options import DEPTHS
from friendprint.store.batches import batches, seed_entries
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.summary import LabelCount
from friendprint.store.db import bulk
from friendprint.store.db.tables import (
    EntryState,
    Evidence,
    audience_members,
    audiences,
    current_scores,
    entries,
    labels,
    shortfalls,
    supplied_lists,
)

LEAST_DIFFERENCE = 0.005  # between two probabilities; less does not show in two digits
_COPIED = ("title", "fingerprint", "options", "population", "newest_id", "newest_long_id")
_WITH_A_LIST_ASKED_FOR = (Evidence.OWN_LIST, Evidence.NO_FRIENDS)


class Differences(NamedTuple):
    different: int
    compared: int


def count_labels(connection: Connection) -> LabelCount:
    query = select(func.count(), func.count(case((labels.c.is_bot, 1))), func.max(labels.c.labelled_at))
    every, bots, latest_at = connection.execute(query).one()
    return LabelCount(bots=bots, humans=every - bots, latest_at=latest_at)


def save_groups(connection: Connection, batch_id: int, groups: Sequence[Sequence[int]]) -> None:
    """Mark each group's members on their entries, so that the marks go when the entries do."""
    in_batch = entries.c.batch_id == batch_id
    marked = entries.update().where(in_batch, entries.c.suspect_group.is_not(None))
    connection.execute(marked.values(suspect_group=None))
    rows = [(each, place) for place, members in enumerate(groups) for each in members]
    bulk.update_rows(connection, entries, ["account_id", "suspect_group"], rows, in_batch, same={})


def group_members(connection: Connection, batch_id: int) -> list[tuple[int, int]]:
    """Read (group, account) pairs, the most suspect first, without those that are labelled as humans by now."""
    query = select(entries.c.suspect_group, entries.c.account_id).filter_by(batch_id=batch_id)
    humans = select(labels.c.account_id).where(~labels.c.is_bot)
    query = query.where(entries.c.suspect_group.is_not(None), entries.c.account_id.not_in(humans))
    return list(connection.execute(query.order_by(entries.c.probability.desc(), entries.c.turn)).all())


def differences(connection: Connection, batch: Batch, *, most: int) -> Differences:
    """Count in a fair sample of its accounts those that have since been given another current score."""
    own = func.coalesce(entries.c.probability_alone, entries.c.probability).label("own")
    rows = select(entries.c.account_id, entries.c.evidence, own).filter_by(
        batch_id=batch.id, state=EntryState.DONE
    )
    then, now = rows.order_by(entries.c.turn).limit(most).subquery(), current_scores.c
    # Scores of different depths differ in any case.
    moved = (now.depth == batch.depth) & (func.abs(now.probability - then.c.own) >= LEAST_DIFFERENCE)
    differs = (
        (now.read_at > batch.finished_at)
        & (then.c.evidence != Evidence.SUPPLIED_LIST)
        & (moved | (now.probability.is_(None) != then.c.own.is_(None)))
    )
    both = then.outerjoin(current_scores, now.account_id == then.c.account_id)
    query = select(func.count(case((differs, 1))), func.count()).select_from(both)
    return Differences(*connection.execute(query).one())


def copy(connection: Connection, batch: Batch, **columns: Any) -> int:
    """Make a running batch with the same audiences and entries, and these columns."""
    kept = {name: getattr(batch, name) for name in (*_COPIED, *(state.value for state in EntryState))}
    copy_id = batches.create(connection, **kept | columns, origin_id=batch.id, approved=True)
    assert copy_id  # only a request key can be taken already
    batches.change(connection, copy_id, stage=batch.stage)
    for table in (entries, audiences, audience_members, shortfalls, supplied_lists):
        others = [column for column in table.c if column.name != "batch_id"]
        rows = select(*others).where(table.c.batch_id == batch.id)
        names = [column.name for column in others]
        connection.execute(bulk.insert_from(connection, table, names, rows, batch_id=copy_id))
    seed_entries.renew_statistics(connection, copy_id, sum(getattr(batch, state) for state in EntryState))
    return copy_id


def take_later_findings(connection: Connection, batch_id: int, depth: str) -> None:
    """Put on the entries what later crawls have found of their accounts, such as a ban or a newer list."""
    row, later = entries.c, current_scores.c
    gone = entries.update().filter_by(batch_id=batch_id, evidence=Evidence.NOT_STORED)
    connection.execute(gone.values(evidence=Evidence.OWN_LIST))  # its list may be back
    statement = entries.update().where(
        row.batch_id == batch_id,
        row.account_id == later.account_id,
        row.crawled_at < later.crawled_at,
        row.evidence != Evidence.SUPPLIED_LIST,
        (later.evidence != Evidence.PROFILE) | row.evidence.not_in(_WITH_A_LIST_ASKED_FOR),
    )
    found = (
        later.evidence
        if DEPTHS[depth].reads_friends
        else case((later.evidence.in_(_WITH_A_LIST_ASKED_FOR), Evidence.PROFILE), else_=later.evidence)
    )
    connection.execute(statement.values(evidence=found, crawled_at=later.crawled_at))
