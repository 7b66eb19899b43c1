"""Writes a batch or a diff to a file, as a report or as rows."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from friendprint.app.config.database import is_simulated
from friendprint.app.config.settings import Settings
from friendprint.app.results.diff import Diff
from friendprint.app.results.diff_changes import common_runs, pairs
from friendprint.app.results.rows import batch_rows, current_rows, filter_words, row_of
from friendprint.app.results.status import get_batch
from friendprint.app.results.tally import Tally, tally_of_batch, tally_of_current_scores, tally_of_rows
from friendprint.errors import FileError
from friendprint.files.exports import (
    check_writable,
    endings,
    format_of,
    own_table,
    replacing,
    translated_headings,
    write_table,
)
from friendprint.files.result_row import ResultRow
from friendprint.reports.pages.rendering import environment
from friendprint.store.db.database import Database
from friendprint.store.scores.labels import Selection
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.reports.scan_report import BatchReport

REPORT = ".html"
ENDINGS = sorted([*endings(), REPORT])
DIFF_ENDINGS = (*own_table.ENDINGS, REPORT)
DIFF_COLUMNS = ("audience", "change", "verdict_before", *ResultRow._fields)


def check_output(path: Path, *, worded: bool = False) -> None:
    """Fail now, before any VK call is spent, if writing would fail."""
    _is_report(path)
    check_writable(path)
    if worded:
        translated_headings(path)


def write_rows(path: Path, rows: Iterable[ResultRow], *, worded: bool = False) -> None:
    """Write rows that are no batch's. They fill only a part of the report."""
    if not _is_report(path):
        return write_table(path, rows, worded=worded)
    rows = list(rows)
    return _write_report(path, rows, tally_of_rows(rows))


def write_current(
    database: Database, path: Path, only: Selection | None = None, *, worded: bool = False
) -> None:
    """Write every stored account's latest score."""
    if not _is_report(path):
        return write_table(path, current_rows(database, only), worded=worded)
    with database.read() as connection:
        tally = tally_of_current_scores(connection)
    return _write_report(path, current_rows(database, only), tally, only=only)


def write_batch(
    database: Database,
    settings: Settings,
    batch_id: int,
    path: Path,
    only: Selection | None = None,
    *,
    worded: bool = False,
) -> None:
    with database.read() as connection:
        batch = get_batch(connection, batch_id)
    if not _is_report(path):
        return write_table(path, batch_rows(database, batch, only), worded=worded)
    from friendprint.reports.scan_report import read_batch_report

    with database.read() as connection:
        tally = tally_of_batch(connection, batch, recount=True)
    return _write_report(
        path,
        batch_rows(database, batch, only),
        tally,
        read_batch_report(database, settings, batch, tally),
        only,
    )


def _write_report(
    path: Path,
    rows: Iterable[ResultRow],
    tally: Tally,
    report: BatchReport | None = None,
    only: Selection | None = None,
) -> None:
    # The report needs the scorer, which would double the time of a small export.
    from friendprint.reports.scan_report import write_page

    with replacing(path) as draft:
        write_page(draft, rows, tally, report, filter_words(only) if only else [])


def _is_report(path: Path) -> bool:
    if path.suffix.lower() not in ENDINGS:
        raise FileError(
            _(
                "The ending of {file} names no known format. Use one of {endings}.",
                file=path,
                endings=", ".join(ENDINGS),
            )
        )
    return path.suffix.lower() == REPORT


def check_diff_output(path: Path) -> None:
    if path.suffix.lower() not in DIFF_ENDINGS:
        raise FileError(_("A diff can be written to {endings} only.", endings=", ".join(DIFF_ENDINGS)))
    check_writable(path)


def write_diff(database: Database, diff: Diff, path: Path) -> None:
    check_diff_output(path)
    with replacing(path) as draft:
        if path.suffix.lower() == REPORT:
            page = environment("friendprint.reports").get_template("diff_report.html")
            drawn = page.render(diff=diff, simulated=is_simulated(database))
            draft.write_text(drawn, encoding="utf-8")
        else:
            format_of(path).write(draft, _diff_rows(database, diff), DIFF_COLUMNS)


def _diff_rows(database: Database, diff: Diff) -> Iterator[tuple[Any, ...]]:
    """Yield each account that changed, with its result in the second run, or in the first if it has left."""
    with database.read() as connection:
        runs = common_runs(connection, diff.before, diff.after)
    for before, after in runs:
        for _account, old, new, change in pairs(database, before, after):
            if change and (latest := new or old):
                result = row_of(latest, (after if new else before).batch)
                yield before.audience.name, change, old and old.verdict, *result
