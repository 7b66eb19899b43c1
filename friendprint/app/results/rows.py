"""A batch's result rows: streamed from the database, filtered and counted."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from friendprint.app.results.tally import Tally
from friendprint.crawler.seeds import ScreenName, parse_seed
from friendprint.errors import UserError
from friendprint.files.result_row import PROFILE_URL, ResultRow
from friendprint.scorer.reasons import in_words
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.seed_entries import POSITIONS_A_SEED
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import BatchState, EntryState, Evidence
from friendprint.store.scores import browsing, results, scores
from friendprint.store.scores.browsing import VERDICTS
from friendprint.store.scores.labels import LABEL_FILTERS, VERDICT_OF_LABEL, LabelFilter, Selection
from friendprint.store.scores.results import Entry
from friendprint.words import N_, _, from_store

ROWS_A_QUERY = 5_000
LABELS = {"bot": N_("Labelled bot"), "human": N_("Labelled human")}
# What the crawl found. A label does not change these.
CAUSES = {
    "banned": {Evidence.BANNED},
    "deleted": {Evidence.DELETED, Evidence.DEACTIVATED},
    "not_found": {Evidence.NOT_FOUND},
    "closed": {Evidence.CLOSED},
    "no_friends": {Evidence.NO_FRIENDS},
}
WORDS = (*VERDICTS, *CAUSES)
LABEL_WORDS = {"none": "not_reviewed", "any": "reviewed", "bot": "labelled_bot", "human": "labelled_human"}


def read_filter(text: str) -> Selection:
    """Parse a filter of words with commas between them. A row is kept if any of them fits it."""
    words = [word.strip().lower() for word in text.split(",")]
    for word in words:
        if word not in WORDS:
            raise UserError(
                _("{word!r} is no verdict and no cause. Use {known}.", word=word, known=", ".join(WORDS))
            )
    return Selection(
        frozenset(words).intersection(VERDICTS),
        frozenset(each for word in words for each in CAUSES.get(word, ())),
    )


def filter_words(only: Selection) -> list[str]:
    """Name a filter's parts in their usual order, to say what a file holds."""
    words = [word for word in WORDS if word in only.verdicts or only.evidence & CAUSES.get(word, set())]
    narrowing = [LABEL_WORDS[only.label]] if only.label else []
    narrowing += [f"id{only.account_id}"] if only.account_id else []
    return narrowing if narrowing and only.verdicts.issuperset(VERDICTS) else words + narrowing


def in_pages[Row: tuple[Any, ...]](
    database: Database, read: Callable[..., Sequence[Row]], *, key_at: int = 0
) -> Iterator[Row]:
    """Stream the rows of `read(connection, after=, most=)`, which come in the order of one column.

    Each page has its own transaction, since a slow reader of an export must not hold the database.
    """
    after = -1
    while True:
        with database.read() as connection:
            page = read(connection, after=after, most=ROWS_A_QUERY)
        if not page:
            return
        yield from page
        after = page[-1][key_at]


def batch_rows(database: Database, batch: Batch, only: Selection | None = None) -> Iterator[ResultRow]:
    entries = in_pages(database, partial(results.page, batch_id=batch.id, only=only))
    return (row_of(entry, batch) for entry in entries)


def first_entries(connection: Connection, batch: Batch, *, most: int, suspects: bool) -> list[Entry]:
    read = results.top_suspects if suspects else partial(results.page, after=-1)
    return read(connection, batch.id, most=most)


def current_rows(database: Database, only: Selection | None = None) -> Iterator[ResultRow]:
    """Stream every stored account's latest score, by id."""
    for each in in_pages(database, partial(scores.page, only=only)):
        scored = each.verdict, each.probability, in_words(each.reason), each.friends, each.depth, each.model
        rest = _moment(each.crawled_at), each.probability, each.label, f"{PROFILE_URL}{each.account_id}"
        yield ResultRow(str(each.account_id), each.account_id, *scored, *rest)


def row_of(entry: Entry, batch: Batch) -> ResultRow:
    if entry.state == EntryState.DONE:
        reason = in_words(entry.reason or "")
    elif entry.state == EntryState.FAILED:
        failing = (
            _("VK kept failing ({error}); scan it again")
            if batch.state == BatchState.CANCELLED  # so nothing is pending any more
            else _("still pending: VK kept failing ({error}); scan it again")
        )
        reason = failing.format(error=from_store(entry.reason or ""))
    else:
        reason = _("cancelled") if batch.state == BatchState.CANCELLED else _("still pending")
    # By position, which a large export makes worth it.
    scored = (
        entry.verdict or "unscored",
        entry.probability,
        reason,
        entry.friends,
        batch.depth,
        entry.model or "",
    )
    alone = entry.probability if entry.probability_alone is None else entry.probability_alone
    link = f"{PROFILE_URL}{entry.account_id}" if entry.account_id else None
    return ResultRow(
        entry.input, entry.account_id, *scored, _moment(entry.crawled_at), alone, entry.label, link
    )


def name_of(entry: Entry) -> str | None:
    """The screen name by which the user gave this very account, and not its community."""
    is_a_seed = entry.account_id and not entry.position % POSITIONS_A_SEED
    return seed.name if is_a_seed and isinstance(seed := parse_seed(entry.input), ScreenName) else None


def _moment(timestamp: float | None) -> datetime | None:
    return datetime.fromtimestamp(int(timestamp), UTC) if timestamp else None


class RowCounts:
    """Counts a batch's rows by verdict and label.

    The model's counts come from the tally, and the few labelled rows are moved to their labels' verdicts.
    """

    def __init__(self, connection: Connection, batch: Batch, tally: Tally) -> None:
        # The tally's unscored are accounts: also those still to be listed, and no unread audience.
        scored = {verdict: rows for verdict, rows in tally.verdicts.items() if verdict != "unscored"}
        self.total: int = sum(getattr(batch, state) for state in EntryState)
        self._rows: Counter[tuple[str, str | None]] = Counter()
        for verdict, rows in (scored | {"unscored": self.total - sum(scored.values())}).items():
            self._rows[verdict, None] = rows
        self.overruled = 0  # rows whose label puts them under another verdict than the model's
        for verdict, label, rows in browsing.count_labelled(connection, batch.id):
            self._rows[verdict, None] -= rows
            self._rows[VERDICT_OF_LABEL[label], label] += rows
            self.overruled += rows * (verdict != VERDICT_OF_LABEL[label])

    def of(self, verdict: str = "", label: LabelFilter = "") -> int:
        return sum(
            max(0, rows)  # the tally of a large batch can be a scoring job behind
            for (its_verdict, its_label), rows in self._rows.items()
            if verdict in ("", its_verdict) and its_label in LABEL_FILTERS[label]
        )
