"""Counts accounts by verdict, by probability and by why they have no score, for every interface."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from friendprint.crawler.budget.forecast import accounts_to_crawl
from friendprint.files.result_row import ResultRow
from friendprint.store.batches import audiences
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.summary import BARS
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState, Evidence
from friendprint.store.scores import results, scores
from friendprint.store.scores.results import Group
from friendprint.words import N_

QUICKLY_COUNTED = 10_000  # entries

# These are keys in JSON and in stored summaries, and `_` puts them into words.
FAILED, PENDING, CANCELLED = N_("failed"), N_("still pending"), N_("cancelled")
CAUSES: dict[str | None, str] = {
    # An account with a list goes unscored only under a model that reads something else, such as posts.
    Evidence.OWN_LIST: N_("nothing that the model reads"),
    Evidence.SUPPLIED_LIST: N_("nothing that the model reads"),
    Evidence.NO_FRIENDS: N_("no visible friends"),
    Evidence.CLOSED: N_("closed"),
    Evidence.DELETED: N_("deleted"),
    Evidence.BANNED: N_("banned"),
    Evidence.DEACTIVATED: N_("deleted or banned"),
    Evidence.NOT_FOUND: N_("not found"),
    None: N_("not an account"),
}


@dataclass
class Tally:
    verdicts: Counter[str] = field(default_factory=Counter)
    unscored: Counter[str] = field(default_factory=Counter)  # by cause
    # The verdicts in each of equal steps of probability from 0 to 1.
    bars: list[Counter[str]] = field(default_factory=lambda: [Counter() for _ in range(BARS)])

    @property
    def accounts(self) -> int:
        return self.verdicts.total()

    @property
    def scored(self) -> int:
        return self.accounts - self.unscored.total()

    def add(self, verdict: str | None, bar: int | None, evidence: str | None, accounts: int = 1) -> None:
        if verdict is None or bar is None:
            self.add_unscored(CAUSES.get(evidence, str(evidence)), accounts)
        else:
            self.verdicts[verdict] += accounts
            self.bars[min(bar, BARS - 1)][verdict] += accounts

    def add_unscored(self, cause: str, accounts: int) -> None:
        if accounts > 0:
            self.verdicts["unscored"] += accounts
            self.unscored[cause] += accounts


def without_audiences(batch: Batch, given_up: Sequence[audiences.GivenUp]) -> Batch:
    """Take the unread posts and communities out of a batch's counts, which leaves the accounts."""
    failed = sum(each.failed for each in given_up)
    return batch._replace(done=batch.done - (len(given_up) - failed), failed=batch.failed - failed)


def tally_of_batch(connection: Connection, batch: Batch, *, recount: bool = False) -> Tally:
    """Count all of a batch's accounts, with the failed and the unfinished as unscored."""
    batch = without_audiences(batch, audiences.given_up(connection, batch.id))
    tally = tally_of_finished(connection, batch, recount=recount)
    waiting = accounts_to_crawl(connection, batch) + batch.crawled + batch.done - tally.accounts
    tally.add_unscored(CANCELLED if batch.state == BatchState.CANCELLED else PENDING, waiting)
    tally.add_unscored(FAILED, batch.failed)
    return tally


def tally_of_finished(connection: Connection, batch: Batch, *, recount: bool = False) -> Tally:
    """Count the finished accounts of a batch `without_audiences`.

    A large one is read from its summary, which may be a scoring job behind.
    """
    summary = batch.summary
    tally = Tally(Counter(summary.verdicts), Counter(summary.unscored), list(map(Counter, summary.bars)))
    if recount or (tally.accounts != batch.done and batch.done <= QUICKLY_COUNTED):
        return tally_of_groups(results.groups(connection, batch.id))
    return tally


def tally_of_groups(groups: Iterable[Group]) -> Tally:
    tally = Tally()
    for group in groups:
        tally.add(group.verdict, group.bar, group.evidence, group.entries)
    return tally


def tally_of_rows(rows: Iterable[ResultRow]) -> Tally:
    """Count a data set's rows, where every account comes with its list."""
    tally = Tally()
    for row in rows:
        evidence = Evidence.OWN_LIST if row.friends else Evidence.NO_FRIENDS
        tally.add(row.verdict, _bar(row.probability), evidence)
    return tally


def tally_of_current_scores(connection: Connection) -> Tally:
    tally, after = Tally(), 0
    while accounts := scores.page(connection, after=after, most=QUICKLY_COUNTED):
        for each in accounts:
            tally.add(each.verdict, _bar(each.probability), each.evidence)
        after = accounts[-1].account_id
    return tally


def _bar(probability: float | None) -> int | None:
    return None if probability is None else int(probability * BARS)
