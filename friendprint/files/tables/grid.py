"""A file's cells as text, before anyone has decided which row is the header."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Self

import polars as pl

from friendprint.errors import FileError
from friendprint.words import _

ROW = "#row"  # the column of row numbers as a spreadsheet shows them; `column_name` never gives this name
MOST_BYTES = 500_000_000
MOST_ROWS = 10_000_000
MOST_COLUMNS = 1_000
MOST_CELLS = 120_000_000
TOP_ROWS = 30  # how far down a header is looked for

_BLANKS = " \t\r\n\x1a\xa0\u2007\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
_ROWS_AT_ONCE = 2_000

Cells = Sequence[str | None]


def column_name(heading: str) -> str:
    """`Account ID`, `account-id` and `accountId` are all `account_id`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z](?:[a-z]|D\b))", " ", heading)
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def check_size(rows: int, columns: int = 1) -> None:
    if rows > MOST_ROWS:
        raise FileError(_("it has over {most:,} rows. Split it into smaller files.", most=MOST_ROWS))
    if columns > MOST_COLUMNS:
        raise FileError(
            _("it has over {most:,} columns. Put each entry on a row of its own.", most=MOST_COLUMNS)
        )
    if rows * columns > MOST_CELLS:
        raise FileError(
            _("it has over {most:,} cells. Remove the columns that are not needed.", most=MOST_CELLS)
        )


@dataclass(frozen=True)
class Grid:
    """`cells` has ROW and the columns "1", "2" and so on. Cells are stripped, and empty ones are null."""

    cells: pl.DataFrame
    keyed: bool = False  # the first row holds JSON keys, so it is surely the header

    @classmethod
    def of(cls, rows: Iterable[Cells]) -> Self:
        parts, rest = [pl.DataFrame(schema={ROW: pl.Int64})], iter(rows)
        count = width = 0
        while chunk := list(islice(rest, _ROWS_AT_ONCE)):
            first = count + 1
            count, width = count + len(chunk), max(width, *map(len, chunk))
            check_size(count, width)
            columns = [pl.Series(str(n), cells, pl.String) for n, cells in enumerate(zip_longest(*chunk), 1)]
            parts.append(pl.DataFrame([pl.Series(ROW, range(first, first + len(chunk))), *columns]))
        return cls.tidied(pl.concat(parts, how="diagonal", rechunk=False))

    @classmethod
    def tidied(cls, raw: pl.DataFrame) -> Self:
        """Empty rows and columns are left out, and the others keep their numbers. Uses up `raw`."""
        columns = [raw[ROW]]
        for name in raw.columns[1:]:  # one at a time, so that the table is never in memory twice
            cells = raw.drop_in_place(name)
            if cells.str.contains(f"^[{_BLANKS}]|[{_BLANKS}]$|^$").any():
                cells = cells.str.strip_chars(_BLANKS).replace("", None)
            if not cells.is_null().all():
                columns.append(cells)
        filled = pl.any_horizontal(pl.exclude(ROW).is_not_null()) if len(columns) > 1 else pl.lit(False)
        return cls(pl.DataFrame(columns).filter(filled))

    def with_keys(self, keys: list[str]) -> Self:
        header = pl.DataFrame({ROW: [0], **{str(number): [key] for number, key in enumerate(keys, 1)}})
        return type(self)(pl.concat([header, self.cells], how="diagonal"), keyed=True)

    @property
    def columns(self) -> list[str]:
        return self.cells.columns[1:]

    def top(self) -> list[Cells]:
        return [row[1:] for row in self.cells.head(TOP_ROWS).rows()]

    def find_row(self, names: Iterable[str]) -> int | None:
        """The place of the fullest top row with one of these column names; a title may have one too."""
        wanted = set(names)
        rows = [[column_name(cell) for cell in row if cell] for row in self.top()]
        fullness = {place: len(row) for place, row in enumerate(rows) if wanted.intersection(row)}
        return max(fullness, key=fullness.__getitem__, default=None)

    def below(self, header: int) -> pl.DataFrame:
        """The rows under the one at this place, less its repeats, which joining files leaves behind."""
        headings = self.cells.row(header, named=True)
        repeat = pl.all_horizontal(pl.col(column).eq_missing(headings[column]) for column in self.columns)
        return self.cells.slice(header + 1).filter(~repeat)
