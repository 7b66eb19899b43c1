"""The one reader of tables as people save them: text, CSV, TSV, workbooks, JSON and JSON Lines."""

import io
import math
import sys
from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path

import charset_normalizer
import polars as pl

from friendprint.errors import FileError
from friendprint.files.tables.grid import (
    LEAST_MEMORY,
    MEMORY_A_BYTE,
    MOST_BYTES,
    ROW,
    Grid,
    IsHeading,
    MemoryBudget,
    column_name,
)
from friendprint.files.tables.text import JSON_START, LINE_ENDINGS, read_delimited, read_json
from friendprint.files.tables.workbook import OLD_EXCEL, ZIP, read_workbook
from friendprint.words import _

__all__ = ["ROW", "column_name", "file_name", "read_grid", "read_table"]

# Among all known encodings, a few Russian words in a file of numbers fit dozens equally well.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1251"]


def read_table(path: str | Path, expected: Collection[str] = ("account_id", "source")) -> pl.DataFrame:
    """Read a table as text under tidied names (`Account ID` is `account_id`), with a ROW column.

    The header is the row with one of the `expected` names, or else the fullest row near the top.
    What is above it is dropped, and so are columns without a name. Empty cells are null. "-" is standard input.
    """

    def is_heading(cell: str) -> bool:
        return column_name(cell) in expected

    grid = read_grid(path, is_heading)
    if not (top := grid.top()):
        raise FileError(_("{file} is empty.", file=file_name(path)))
    header = 0 if grid.keyed else grid.find_row(is_heading)
    if header is None:
        header = max(range(len(top)), key=lambda place: sum(map(bool, top[place])))
    columns: dict[str, str] = {}
    for column, heading in zip(grid.columns, top[header], strict=True):
        if (name := column_name(heading or "")) and columns.setdefault(name, column) != column:
            raise FileError(
                _(
                    "{file} has two columns named {name!r}. Rename or remove one.",
                    file=file_name(path),
                    name=heading,
                )
            )
    return grid.below(header).select(ROW, *(pl.col(column).alias(name) for name, column in columns.items()))


def read_grid(path: str | Path, is_heading: IsHeading, *, uploaded: bool = False) -> Grid:
    """Read every cell of the file. Known headings help to find the delimiter and the sheet.

    A large file may take memory in proportion, unless it was `uploaded` to a service that others use too.
    """
    try:
        content, ending = _content(path), Path(path).suffix.lower()
        memory = MemoryBudget(max(LEAST_MEMORY, 0 if uploaded else MEMORY_A_BYTE * len(content)))
        if content.startswith((ZIP, OLD_EXCEL)):
            return read_workbook(content, is_heading, memory)
        content = _as_utf8(content)
        if content.strip() and (ending in (".json", *LINE_ENDINGS) or JSON_START.match(content)):
            return read_json(content, ending, memory)
        return read_delimited(content, is_heading, memory)
    except OSError as error:
        raise FileError(
            _("{file} cannot be read: {why}.", file=file_name(path), why=_(str(error.strerror)))
        ) from error
    except RecursionError as error:
        raise FileError(
            _("{file} cannot be read: its JSON is nested too deeply.", file=file_name(path))
        ) from error
    except (FileError, UnicodeError) as error:
        raise FileError(_("{file} cannot be read: {why}", file=file_name(path), why=error)) from error


def file_name(path: str | Path) -> str:
    """Name the file for messages."""
    return _("Standard input") if str(path) == "-" else str(path)


def _content(path: str | Path) -> bytes:
    too_large = FileError(_("it is over {most} MB. Split it into smaller files.", most=MOST_BYTES // 10**6))
    if str(path) != "-" and Path(path).stat().st_size > MOST_BYTES:
        raise too_large
    content = io.BytesIO()
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as file:
        # A pipe has no size to check, and one read up to the limit would reserve that much memory.
        while content.write(file.read(2**20)):
            if content.tell() > MOST_BYTES:
                raise too_large
    return content.getvalue()


def _as_utf8(content: bytes) -> bytes:
    # The whole file must decode, but these options keep it from being judged as prose: ids, links and
    # emoji are not prose, and would get good UTF-8 refused or taken for Windows-1251.
    best = charset_normalizer.from_bytes(
        content, cp_isolation=ENCODINGS, threshold=math.inf, steps=1, chunk_size=1
    ).best()
    if best is None or "\x00" in (text := str(best)):
        raise FileError(_("it is not text in UTF-8, UTF-16 or Windows-1251. Save it as CSV UTF-8 or XLSX."))
    return text.removeprefix("\ufeff").encode()
