"""What a scan's report shows: the answer, its evidence and the table of accounts."""

import base64
import gzip
import heapq
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import orjson

from friendprint.app.config.database import is_simulated
from friendprint.app.config.settings import Settings
from friendprint.app.evidence.comparisons import Comparison, compare_shares
from friendprint.app.evidence.contributions import Contribution, Traits, contributions
from friendprint.app.evidence.strongest import Point, strongest_points
from friendprint.app.results.status import Status, statuses_now
from friendprint.app.results.tally import Tally
from friendprint.app.scoring.report_figures import figures_of
from friendprint.files.result_row import ResultRow
from friendprint.scorer.models.references import LEAST_MEMBERS, Group
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.summary import FriendFigures, ModelFacts
from friendprint.store.db.database import Connection, Database
from friendprint.store.scores import findings, results
from friendprint.store.scores.results import Entry
from friendprint.words import _

MOST_ROWS = 200_000  # a browser still sorts this many without a pause that annoys


class Table:
    def __init__(self, rows: Iterable[ResultRow], most_rows: int = MOST_ROWS) -> None:
        self.rows_given = 0
        self.labelled = 0
        self.likely_bots = 0
        self.models: set[str] = set()
        self.depths: set[str] = set()
        self.first_crawled: datetime | None = None
        self.last_crawled: datetime | None = None
        self.rows = heapq.nlargest(most_rows, map(self._note, rows), key=_suspicion)
        self._one_input = len(self.rows) > 1 and all(row.input == self.rows[0].input for row in self.rows)

    def source_of(self, row: ResultRow) -> str:
        """What the user gave, unless it is the same in every row or the account's id already says it."""
        adds_nothing = self._one_input or row.input.removeprefix("id") == str(row.account_id)
        return "" if row.account_id and adds_nothing else row.input

    def packed(self) -> str:
        """The rows for the page's script. Compressed, 100,000 of them still fit in an email."""
        cells = [
            # Ids travel as text, since JavaScript rounds large numbers.
            (
                str(row.account_id or ""),
                row.verdict,
                row.probability,
                row.friends,
                row.reason,
                source,
                row.label,
            )
            for row, source in zip(self.rows, map(self.source_of, self.rows), strict=True)
        ]
        text = orjson.dumps(cells, option=orjson.OPT_SERIALIZE_NUMPY)
        return base64.b64encode(gzip.compress(text, compresslevel=6, mtime=0)).decode()

    def _note(self, row: ResultRow) -> ResultRow:
        self.rows_given += 1
        self.labelled += bool(row.label)
        self.likely_bots += is_likely_bot(row)
        self.depths.add(row.depth)
        if row.crawled_at:
            self.first_crawled = min(row.crawled_at, self.first_crawled or row.crawled_at)
            self.last_crawled = max(row.crawled_at, self.last_crawled or row.crawled_at)
        if row.probability is not None:
            self.models.add(row.model)
        return row


def is_likely_bot(row: ResultRow) -> bool:
    """A label wins over the verdict."""
    return row.label == "bot" if row.label else row.verdict == "likely_bot"


def _suspicion(row: ResultRow) -> float:
    if row.label:
        return 1 if row.label == "bot" else 0
    return -1 if row.probability is None else row.probability


SUSPECTS_EXPLAINED = 3


class Explained(NamedTuple):
    result: Entry
    contributions: list[Contribution]


@dataclass(frozen=True, kw_only=True)
class Audit:
    status: Status
    simulated: bool
    points: list[Point]
    model: ModelFacts | None  # None if the batch has not kept them, and its model has gone
    by_lists: int  # accounts scored from their own lists
    comparisons: list[Comparison]
    accounts_compared: int
    groups: list[Group]
    suspects_compared: int
    more_suspects: bool
    explained: list[Explained]  # the top suspects


def read_audit(database: Database, settings: Settings, batch: Batch, tally: Tally) -> Audit:
    model, friends, members = figures_of(database, batch)
    members_of = defaultdict(list)
    for place, account_id in members:
        members_of[place].append(account_id)
    groups = [
        Group(members_of[place], *figures)
        for place, figures in enumerate(friends["groups"])
        if len(members_of[place]) >= LEAST_MEMBERS
    ]
    comparisons = compare_shares(friends["shares"], model["typical"] if model else {})
    with database.read() as connection:
        [status] = statuses_now(connection, settings, [batch.id])
        explained = _explained(connection, batch, friends)
        points = strongest_points(connection, batch.id, status, tally, groups, comparisons)
    return Audit(
        status=status,
        simulated=is_simulated(database),
        points=points,
        model=model,
        by_lists=batch.summary.by_lists,
        comparisons=comparisons,
        accounts_compared=friends["accounts"],
        groups=groups,
        suspects_compared=friends["suspects"],
        more_suspects=friends["more_suspects"],
        explained=explained,
    )


def _explained(connection: Connection, batch: Batch, friends: FriendFigures) -> list[Explained]:
    traits = {
        position: Traits({_(trait): push for trait, push in pushes.items()}, before_holding)
        for position, pushes, before_holding in friends["traits"]
    }
    return [
        Explained(entry, contributions(result, batch, traits.get(entry.position)))
        for entry in results.top_suspects(connection, batch.id, most=SUSPECTS_EXPLAINED)
        if entry.account_id and entry.probability is not None
        for result in findings.results_of(connection, entry.account_id, most=1, batch_id=batch.id)
    ]
