"""Writes results to the file that the user named: a table, or the report."""

from collections.abc import Iterable
from pathlib import Path

from friendprint.app.batches.rows import batch_rows
from friendprint.app.batches.status import get_batch
from friendprint.app.settings import Settings
from friendprint.errors import FileError
from friendprint.files.exports import check_writable, endings, replacing, write_table
from friendprint.files.result_row import ResultRow
from friendprint.store.database import Database

REPORT = ".html"
ENDINGS = sorted([*endings(), REPORT])


def check_output(path: Path) -> None:
    """Fail now, before any VK call is spent, if writing would fail."""
    _is_report(path)
    check_writable(path)


def write_rows(path: Path, rows: Iterable[ResultRow]) -> None:
    """Rows alone fill only a part of the report."""
    if not _is_report(path):
        return write_table(path, rows)
    # The report needs the scorer, which would double the time of a small export.
    from friendprint.reports.page import write_page
    from friendprint.reports.table import Table

    with replacing(path) as draft:
        return write_page(draft, Table(rows), audit=None)


def write_batch(database: Database, settings: Settings, batch_id: int, path: Path) -> None:
    with database.read() as connection:
        batch = get_batch(connection, batch_id)
    if not _is_report(path):
        return write_table(path, batch_rows(database, batch))
    from friendprint.reports.audit import read_audit
    from friendprint.reports.page import write_page
    from friendprint.reports.table import Table

    with replacing(path) as draft:
        return write_page(draft, Table(batch_rows(database, batch)), read_audit(database, settings, batch))


def _is_report(path: Path) -> bool:
    if path.suffix.lower() not in ENDINGS:
        raise FileError(f"The ending of {path} names no known format. Use one of {', '.join(ENDINGS)}.")
    return path.suffix.lower() == REPORT
