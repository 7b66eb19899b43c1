"""Takes back the work of an unfinished batch that has grown old."""

from collections import Counter

from sqlalchemy import ColumnElement, Connection, func, select, true

from friendprint.store.accounts.forgetting import FORGOTTEN
from friendprint.store.batches import audiences, batches, seed_entries
from friendprint.store.batches.audiences import ONE_BY_ONE
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.seed_entries import POSITIONS_A_SEED
from friendprint.store.db import tables
from friendprint.store.db.tables import EntryState, Stage, entries, own_facts
from friendprint.store.scores.results import Score

_FOUND = dict.fromkeys([*Score._fields[1:], "probability_alone", "added"])


def last_crawled_at(connection: Connection, batch: Batch) -> float:
    latest = connection.scalar(select(func.max(entries.c.crawled_at)).filter_by(batch_id=batch.id))
    return max(latest or 0, batch.created_at)


def start_over(connection: Connection, batch: Batch, *, fresh_after: float, now: float) -> None:
    """Reset a batch as if it were submitted now. Names stay resolved, and listed accounts stay drawn."""
    listed = [
        each
        for each in audiences.of_batch(connection, batch.id)
        if each.number != ONE_BY_ONE and each.name != FORGOTTEN  # nobody can list that again
    ]
    for each in listed:
        first = each.number * POSITIONS_A_SEED
        own = entries.delete().filter_by(batch_id=batch.id)
        own = own.where(entries.c.position.between(first, first + POSITIONS_A_SEED - 1))
        for state, count in Counter(connection.scalars(own.returning(entries.c.state))).items():
            batches.move(connection, batch.id, count, source=state, target=None)
        for table in (tables.audience_members, tables.audiences):
            connection.execute(table.delete().filter_by(batch_id=batch.id, number=each.number))
    uncounted = entries.update().filter_by(batch_id=batch.id, state=EntryState.UNLISTED)
    connection.execute(uncounted.values(audience_size=None, audience_wanted=None, places_listed=None))
    seeds = [(each.number * POSITIONS_A_SEED, each.input, each.name) for each in listed]
    seed_entries.add_unlisted(connection, batch.id, seeds)
    _crawl_again(connection, batch, true())
    for table in (tables.batch_spending, tables.shortfalls):
        connection.execute(table.delete().filter_by(batch_id=batch.id))
    cleared = dict.fromkeys(["summary", "data_from", "data_until"])
    batches.change(connection, batch.id, stage=Stage.SIZING, reached_turn=-1, **cleared)
    batches.change(connection, batch.id, created_at=now, fresh_after=fresh_after)


def crawl_again_if_before(connection: Connection, batch: Batch, *, crawled: float, checked: float) -> None:
    """Queue again the accounts whose lists are older than `crawled`, or whose own states than `checked`."""
    unchecked = select(own_facts.c.account_id).where(
        own_facts.c.account_id == entries.c.account_id, own_facts.c.fetched_at < checked
    )
    if _crawl_again(connection, batch, (entries.c.crawled_at < crawled) | unchecked.exists()):
        batches.change(
            connection, batch.id, stage=min(Stage(batch.stage), Stage.CRAWLING, key=list(Stage).index)
        )


def _crawl_again(connection: Connection, batch: Batch, condition: ColumnElement[bool]) -> int:
    total = 0
    for state in (EntryState.CRAWLED, EntryState.DONE):
        statement = entries.update().filter_by(batch_id=batch.id, state=state)
        statement = statement.where(entries.c.account_id.is_not(None), condition)
        count = connection.execute(statement.values(state=EntryState.PENDING, **_FOUND)).rowcount
        batches.move(connection, batch.id, count, source=state, target=EntryState.PENDING)
        total += count
    return total
