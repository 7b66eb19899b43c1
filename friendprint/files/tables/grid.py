"""A file's cells as text, before a header is chosen, and the limits on their number and memory."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Self

import polars as pl

from friendprint.errors import FileError
from friendprint.words import _

MISSING = ("na", "n/a", "#n/a", "#н/д", "nan", "null", "none", "-", "\\n")
FLAGS = {
    **dict.fromkeys(("true", "yes", "истина", "да"), True),
    **dict.fromkeys(("false", "no", "ложь", "нет"), False),
}
IS_BOT = {
    **FLAGS,
    **dict.fromkeys(("bot", "бот", "1", "1.0"), True),
    **dict.fromkeys(("human", "user", "not bot", "человек", "пользователь", "не бот", "0", "0.0"), False),
}


MOST_BYTES = 500_000_000
MOST_ROWS = 10_000_000
MOST_COLUMNS = 1_000
LONGEST_ROW = 1_000_000  # characters

LEAST_MEMORY = 200_000_000
MEMORY_A_BYTE = 25  # of the file; a list of short ids needs nearly all of it
ROW_BYTES = 100  # a row ends up as Python objects
CELL_BYTES = 16  # an empty one too

ROW = "#row"  # the column of row numbers as a spreadsheet shows them; `column_name` never gives this name
TOP_ROWS = 30  # how far down a header is looked for
EXACT_BELOW = 1e15  # a spreadsheet keeps 15 digits of a number

_BLANKS = " \t\r\n\x1a\xa0\u2007\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
_BYTES_AT_ONCE = 2_000_000
_MARKDOWN = r"^(?:```\w*|:?-{3,}:?)$"
_TOTAL = r"(?i)^(?:(?:grand |sub)?total|sum|итого?|всего|общий итог)(?:$|\s*:| .*[:\d]| по )"

type Cells = Sequence[str | None]
type SparseRow = tuple[int, Mapping[int, str]]  # its number, and its filled cells by their columns' numbers
type Sheet = tuple[str, Iterator[SparseRow]]
type IsHeading = Callable[[str], bool]


class MemoryBudget:
    """Counts the bytes that a file's table will take, and refuses the file when they run out."""

    def __init__(self, size: int) -> None:
        self._size = self._left = size

    def take(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise FileError(
                _(
                    "it would take over {most:,} MB of memory. Remove the columns that are not needed, or split it.",
                    most=self._size // 10**6,
                )
            )

    def take_table(self, rows: int, columns: int, text_bytes: int) -> None:
        check_size(rows, columns)
        self.take(rows * (ROW_BYTES + columns * CELL_BYTES) + text_bytes)


def check_size(rows: int, columns: int = 1) -> None:
    if rows > MOST_ROWS:
        raise FileError(_("it has over {most:,} rows. Split it into smaller files.", most=MOST_ROWS))
    if columns > MOST_COLUMNS:
        raise FileError(
            _("it has over {most:,} columns. Put each entry on a row of its own.", most=MOST_COLUMNS)
        )


def too_long(row: int) -> FileError:
    return FileError(
        _(
            "row {row} has over {most:,} characters. Put each entry on a row of its own.",
            row=row,
            most=LONGEST_ROW,
        )
    )


def column_name(heading: str) -> str:
    """Normalize a heading: `Account ID`, `account-id` and `accountId` all give `account_id`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z](?:[a-z]|D\b))", " ", heading[:200])
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def rows_of(table: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    """Yield the rows a few at a time, since a cell takes several times as much memory in Python."""
    return table.iter_rows(buffer_size=max(1, 10_000 // table.width))


def number_text(number: float) -> str:
    if not number.is_integer():
        return f"{number:.15g}"
    return str(int(number)) if abs(number) < EXACT_BELOW else f"{number:.14E}"


@dataclass(frozen=True)
class Grid:
    """A file's cells, in the columns ROW, "1", "2" and so on. Cells are stripped, and empty ones are null."""

    cells: pl.DataFrame
    keyed: bool = False  # the first row holds JSON keys, so it is surely the header
    sheet: str = ""
    other_sheets: Sequence[str] = ()  # that have cells too

    @classmethod
    def of(cls, rows: Iterable[Cells], memory: MemoryBudget) -> Self:
        return cls.tidied(_frame(enumerate(rows, 1), memory))

    @classmethod
    def of_sparse(cls, rows: Iterable[SparseRow], memory: MemoryBudget) -> Self:
        used: dict[int, None] = {}

        def packed(cells: Mapping[int, str]) -> Cells:
            used.update(dict.fromkeys(cells))
            return [cells.get(column) for column in used]

        frame = _frame(((number, packed(cells)) for number, cells in rows if cells), memory)
        columns = sorted((column, place) for place, column in enumerate(used, 1))
        return cls.tidied(frame.select(ROW, *(pl.col(str(at)).alias(str(column)) for column, at in columns)))

    @classmethod
    def tidied(cls, raw: pl.DataFrame) -> Self:
        """Strip the cells and drop empty rows and columns. The others keep their numbers. Uses up `raw`."""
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

    def find_row(self, is_heading: IsHeading) -> int | None:
        """Find the place of the fullest top row with such a heading. A title may have one too."""
        rows = [[cell for cell in row if cell] for row in self.top()]
        fullness = {place: len(row) for place, row in enumerate(rows) if any(map(is_heading, row))}
        return max(fullness, key=fullness.__getitem__, default=None)

    def below(self, header: int | None) -> pl.DataFrame:
        """Return the rows of data under the one at this place.

        Left out are the header's repeats, which joining files leaves behind, totals and Markdown's lines.
        """
        first = pl.coalesce(self.columns)
        filled = pl.sum_horizontal(pl.exclude(ROW).is_not_null())
        # A full row among the others is data, even if it starts with that word.
        may_be_total = (filled < filled.max()) | (pl.int_range(pl.len()) >= pl.len() - 2)
        not_data = first.str.contains(_TOTAL) & may_be_total
        not_data |= pl.all_horizontal(pl.exclude(ROW).str.contains(_MARKDOWN).fill_null(True))
        if header is None:
            return self.cells.filter(~not_data)
        headings = self.cells.row(header, named=True)
        not_data |= pl.all_horizontal(pl.col(column).eq_missing(headings[column]) for column in self.columns)
        return self.cells.slice(header + 1).filter(~not_data)


def _frame(rows: Iterable[tuple[int, Cells]], memory: MemoryBudget) -> pl.DataFrame:
    parts = [pl.DataFrame(schema={ROW: pl.Int64})]
    numbers: list[int] = []
    chunk: list[Cells] = []
    count = width = waiting = 0
    for number, cells in rows:
        if not (text := "".join(filter(None, cells))):
            continue
        if len(text) > LONGEST_ROW:
            raise too_long(number)
        if len(cells) > width:
            check_size(count, len(cells))
            memory.take(count * (len(cells) - width) * CELL_BYTES)  # the rows above grow too
            width = len(cells)
        size = ROW_BYTES + width * CELL_BYTES + len(text.encode())
        count, waiting = count + 1, waiting + size
        memory.take(size)
        numbers.append(number)
        chunk.append(cells)
        if waiting > _BYTES_AT_ONCE:
            check_size(count)
            parts.append(_part(numbers, chunk))
            numbers, chunk, waiting = [], [], 0
    return pl.concat([*parts, _part(numbers, chunk)], how="diagonal", rechunk=False)


def _part(numbers: list[int], rows: list[Cells]) -> pl.DataFrame:
    columns = (pl.Series(str(place), cells, pl.String) for place, cells in enumerate(zip_longest(*rows), 1))
    return pl.DataFrame([pl.Series(ROW, numbers, pl.Int64), *columns])
