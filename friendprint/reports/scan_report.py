"""Reads and draws a scan's report: the answer, its evidence and the table of accounts."""

import base64
import gzip
import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import orjson

from friendprint.app.config.database import is_simulated
from friendprint.app.config.settings import Settings
from friendprint.app.evidence.comparisons import Comparison, compare
from friendprint.app.evidence.contributions import Contribution, Traits, contributions, shipped_model
from friendprint.app.evidence.strongest import Point, strongest_points
from friendprint.app.results.status import Status, current_statuses
from friendprint.app.results.tally import Tally
from friendprint.app.scoring.summing_up import facts_of, figures_of
from friendprint.crawler.seeds import LINK
from friendprint.files.result_row import ResultRow
from friendprint.reports.pages.rendering import environment
from friendprint.scorer.detectors import SHIPPED_NAMES
from friendprint.scorer.models.references import LEAST_MEMBERS, Group
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.summary import FriendFigures, ModelFacts
from friendprint.store.db.database import Connection, Database
from friendprint.store.scores import findings, results
from friendprint.store.scores.results import PROFILE_MODELS, Entry
from friendprint.words import _

MOST_ROWS = 200_000  # a browser still sorts this many without a pause that annoys
MOST_PRINTED = 1_000
PRINTED_WITH_REASONS = 25
SUSPECTS_EXPLAINED = 3


class Explained(NamedTuple):
    result: Entry
    contributions: list[Contribution]


@dataclass(frozen=True, kw_only=True)
class BatchReport:
    """What a batch's report shows besides its rows."""

    status: Status
    simulated: bool
    points: list[Point]
    model: ModelFacts | None  # None if the batch has not kept them, and its model has gone
    by_lists: int  # accounts scored from their own lists
    friends: FriendFigures
    comparisons: list[Comparison]
    groups: list[Group]
    explained: list[Explained]  # the top suspects


class Table:
    """The most suspect rows, and what the report says of all of them."""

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
        """Pack the rows for the page's script. Compressed, 100,000 of them still fit in an email."""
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
        self.likely_bots += _is_likely_bot(row)
        self.depths.add(row.depth)
        if row.crawled_at:
            self.first_crawled = min(row.crawled_at, self.first_crawled or row.crawled_at)
            self.last_crawled = max(row.crawled_at, self.last_crawled or row.crawled_at)
        if row.probability is not None:
            self.models.add(row.model)
        return row


def read_batch_report(database: Database, settings: Settings, batch: Batch, tally: Tally) -> BatchReport:
    model, friends, members = figures_of(database, batch)
    members_of = defaultdict(list)
    for place, account_id in members:
        members_of[place].append(account_id)
    groups = [
        Group(members_of[place], *figures)
        for place, figures in enumerate(friends["groups"])
        if len(members_of[place]) >= LEAST_MEMBERS
    ]
    comparisons = compare(friends["shares"], model["typical"] if model else {})
    with database.read() as connection:
        [status] = current_statuses(connection, settings, [batch.id])
        explained = _explained(connection, batch, friends)
        points = strongest_points(connection, batch.id, status, tally, groups, comparisons)
    return BatchReport(
        status=status,
        simulated=is_simulated(database),
        points=points,
        model=model,
        by_lists=batch.summary.by_lists,
        comparisons=comparisons,
        friends=friends,
        groups=groups,
        explained=explained,
    )


def write_page(
    path: Path, rows: Iterable[ResultRow], tally: Tally, report: BatchReport | None, only: Sequence[str]
) -> None:
    table = Table(rows)
    if report:  # the method is the batch's, even if a filter leaves no row to name it
        table.depths.add(report.status.depth)
        table.models.update([report.status.record.model] if report.status.record and not table.models else [])
    groups = report.groups if report else []
    list_models = {name for name in table.models if not name.startswith((PROFILE_MODELS, "rebuilt-"))}
    shipped = None if report else shipped_model(list_models, table.depths)
    finished_at = report and report.status.record and report.status.record.finished_at
    prints_all = bool(only) or table.rows_given <= PRINTED_WITH_REASONS
    page = environment("friendprint.reports").get_template("report.html")
    page.stream(
        table=table,
        tally=tally,
        report=report,
        only=only,
        prints_all=prints_all,
        printed=[row for row in table.rows if prints_all or _is_likely_bot(row)][:MOST_PRINTED],
        link_pattern=LINK.pattern.replace("(?P<", "(?<"),  # as JavaScript spells a named group
        model=report.model if report else shipped and facts_of(shipped),
        list_models=list_models,
        profiles_only=table.depths == {"profile"},
        by_friends_alone=all(name.startswith(SHIPPED_NAMES) for name in list_models),
        groups=groups,
        group_members=[list(map(str, group.account_ids)) for group in groups],
        # A data set's ids need not be VK's.
        linked=report is not None and not report.simulated,
        written_at=datetime.now(UTC),
        finished_at=finished_at and datetime.fromtimestamp(finished_at, UTC),
        MOST_PRINTED=MOST_PRINTED,
        PRINTED_WITH_REASONS=PRINTED_WITH_REASONS,
    ).dump(str(path), encoding="utf-8", errors="replace")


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


def _is_likely_bot(row: ResultRow) -> bool:
    """Go by the row's label if it has one, and else by its verdict."""
    return row.label == "bot" if row.label else row.verdict == "likely_bot"


def _suspicion(row: ResultRow) -> float:
    if row.label:
        return 1 if row.label == "bot" else 0
    return -1 if row.probability is None else row.probability
