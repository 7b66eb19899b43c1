"""A batch's result rows, streamed from the database in the order of its seeds."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from friendprint.files.result_row import ResultRow
from friendprint.scorer.reasons import in_words
from friendprint.store import results, scores
from friendprint.store.batches import Batch
from friendprint.store.database import Connection, Database
from friendprint.store.results import Entry
from friendprint.store.tables import EntryState
from friendprint.words import _

ROWS_A_QUERY = 5_000


def batch_rows(database: Database, batch: Batch) -> Iterator[ResultRow]:
    after = -1
    while True:
        # Short transactions, since a slow reader of the export must not hold the database.
        with database.read() as connection:
            entries = results.page(connection, batch.id, after=after, most=ROWS_A_QUERY)
        if not entries:
            return
        yield from (row_of(entry, batch.depth) for entry in entries)
        after = entries[-1].position


def first_rows(connection: Connection, batch: Batch, *, most: int, suspects: bool) -> list[ResultRow]:
    read = results.top_suspects if suspects else partial(results.page, after=-1)
    return [row_of(entry, batch.depth) for entry in read(connection, batch.id, most=most)]


def current_rows(database: Database) -> Iterator[ResultRow]:
    """Every stored account's latest score, by id."""
    after = 0
    while True:
        with database.read() as connection:
            accounts = scores.page(connection, after=after, most=ROWS_A_QUERY)
        if not accounts:
            return
        for each in accounts:
            scored = (
                each.verdict,
                each.probability,
                in_words(each.reason),
                each.friends,
                each.depth,
                each.model,
            )
            yield ResultRow(
                str(each.account_id), each.account_id, *scored, _moment(each.crawled_at), each.probability
            )
        after = accounts[-1].account_id


def row_of(entry: Entry, depth: str) -> ResultRow:
    if entry.state == EntryState.DONE:
        reason = in_words(entry.reason or "")
    elif entry.state == EntryState.FAILED:
        reason = _("still pending: VK kept failing ({error}); scan it again")
        reason = reason.format(error=in_words(entry.reason or ""))
    else:
        reason = _("still pending")
    # By position, which a large export makes worth it.
    scored = entry.verdict or "unscored", entry.probability, reason, entry.friends, depth, entry.model or ""
    alone = entry.probability if entry.probability_alone is None else entry.probability_alone
    return ResultRow(entry.input, entry.account_id, *scored, _moment(entry.crawled_at), alone)


def _moment(timestamp: float | None) -> datetime | None:
    return datetime.fromtimestamp(int(timestamp), UTC) if timestamp else None
