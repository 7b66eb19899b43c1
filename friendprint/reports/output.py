"""Writes results to the file that the user named: a table, or the report."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from friendprint.app.batches.row_filter import words_of
from friendprint.app.batches.rows import batch_rows, current_rows
from friendprint.app.batches.status import get_batch
from friendprint.app.settings import Settings
from friendprint.app.tally import Tally, tally_of_batch, tally_of_current_scores, tally_of_rows
from friendprint.errors import FileError
from friendprint.files.exports import check_writable, endings, headings_in_words, replacing, write_table
from friendprint.files.result_row import ResultRow
from friendprint.store.database import Database
from friendprint.store.standing import Selection
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.reports.audit import Audit

REPORT = ".html"
ENDINGS = sorted([*endings(), REPORT])


def check_output(path: Path, *, worded: bool = False) -> None:
    """Fail now, before any VK call is spent, if writing would fail."""
    _is_report(path)
    check_writable(path)
    if worded:
        headings_in_words(path)


def write_rows(path: Path, rows: Iterable[ResultRow], *, worded: bool = False) -> None:
    """Rows alone fill only a part of the report."""
    if not _is_report(path):
        return write_table(path, rows, worded=worded)
    rows = list(rows)
    return _write_report(path, rows, tally_of_rows(rows))


def write_current(
    database: Database, path: Path, only: Selection | None = None, *, worded: bool = False
) -> None:
    """Every stored account's latest score."""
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
    from friendprint.reports.audit import read_audit

    with database.read() as connection:
        tally = tally_of_batch(connection, batch, recount=True)
    return _write_report(
        path, batch_rows(database, batch, only), tally, read_audit(database, settings, batch, tally), only
    )


def _write_report(
    path: Path,
    rows: Iterable[ResultRow],
    tally: Tally,
    audit: Audit | None = None,
    only: Selection | None = None,
) -> None:
    # The report needs the scorer, which would double the time of a small export.
    from friendprint.reports.drawing import write_page

    with replacing(path) as draft:
        write_page(draft, rows, tally, audit, words_of(only) if only else [])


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
