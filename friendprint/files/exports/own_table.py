"""Writes the user's own table, with a result added to each row."""

from collections.abc import Iterable, Iterator
from itertools import count, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from friendprint.errors import FileError
from friendprint.files.exports import format_of, replacing, translated_headings
from friendprint.files.exports.formats import FORMATS
from friendprint.files.result_row import ResultRow
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.files.inputs import SeedFile

ENDINGS = tuple(ending for ending, each in FORMATS.items() if each.is_table)
OURS = "friendprint_"  # before a column of ours whose name the user's table has too


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise FileError(_("Your own columns can be written to {endings} only.", endings=", ".join(ENDINGS)))


def write_own_table(
    path: Path, file: SeedFile, results: Iterable[ResultRow], *, worded: bool = False
) -> None:
    """Write the file's table with `results`, which has one for each of its seeds."""
    check_ending(path)
    ours = translated_headings(path) if worded else ResultRow._fields
    with replacing(path) as draft:
        format_of(path).write(draft, _rows(file, results), _headings(file, ours))


def _headings(file: SeedFile, ours: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}  # by the lower case, since spreadsheets ignore case

    def add(name: str) -> None:
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        free = next(each for each in numbered if each.lower() not in taken)
        taken[free.lower()] = free

    for column in file.table.columns:
        add(column.heading or f"column {column.key}")
    theirs = set(taken)
    for name in ours:
        add(OURS + name if name in theirs else name)
    return list(taken.values())


def _rows(file: SeedFile, results: Iterable[ResultRow]) -> Iterator[tuple[Any, ...]]:
    from friendprint.files.tables.grid import rows_of  # Polars is slow to import

    skipped = ResultRow(
        "", None, "unscored", None, _("skipped: this row names no account"), None, "", "", None
    )
    by_row = groupby(zip(file.rows, results, strict=True), key=lambda pair: pair[0])
    due, pairs = next(by_row, (None, iter(())))
    for row, *cells in rows_of(file.table.rows):
        if row != due:
            yield (*cells, *skipped)
            continue
        for _row, result in pairs:
            yield (*cells, *result)
            cells = [None] * len(cells)  # a row with many seeds must not be copied for each
        due, pairs = next(by_row, (None, iter(())))
