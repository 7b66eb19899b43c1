"""Text with one entry a line, or with columns split by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice

import polars as pl

from friendprint.errors import FileError
from friendprint.files.tables.grid import ROW, Cells, Grid, check_size, column_name
from friendprint.words import _

DELIMITERS = "\t;,|"  # on a tie the earlier wins: commas also occur inside numbers and sentences
SAMPLE_LINES = 200

_MENTION = re.compile(r"\[[^\[\]|\n]{1,100}\|[^\[\]\n]{0,200}\]")  # [id1|Name]
_NUMBER_WITH_COMMA = re.compile(r"\s*-?\d+,(0{1,2}|\d+[eE]\+?\d+)\s*")  # 123,0 and 1,23E+08
_END = "\x00end"


def read_delimited(text: bytes, expected: Collection[str]) -> Grid:
    """`text` is UTF-8."""
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    check_size(text.count(b"\n"))
    top = islice(filter(str.strip, _lines(text)), SAMPLE_LINES)
    sample = [_MENTION.sub("", line[:20_000]) for line in top]
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(sample, delimiter, expected))
    if not _fit(sample, delimiter, expected)[0]:
        return Grid.of((_unquoted(line),) for line in _lines(text))
    return Grid.of(_split(text, delimiter)) if b'"' in text else Grid.tidied(_split_unquoted(text, delimiter))


def _split_unquoted(text: bytes, delimiter: str) -> pl.DataFrame:
    """Several times faster than `_split`, and the largest tables, being numbers, have no quotes."""
    mark = delimiter.encode()
    width = 1 + max(line.count(mark) for line in io.BytesIO(text))
    check_size(text.count(b"\n"), width)
    # A header of our own sets the width, since the file's first row may be a title.
    header = delimiter.join(str(number + 1) for number in range(width)).encode()
    cells = pl.read_csv(header + b"\n" + text, separator=delimiter, quote_char=None, infer_schema=False)
    return cells.with_row_index(ROW, 1).cast({ROW: pl.Int64})


def _lines(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), encoding="utf-8")


def _fit(sample: list[str], delimiter: str, expected: Collection[str]) -> tuple[bool, bool, int]:
    """Whether the delimiter makes a table, whether that has a known header, and its rows of equal width."""
    if all(_NUMBER_WITH_COMMA.fullmatch(line) for line in sample if delimiter in line):
        return False, False, 0
    try:
        rows = list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return False, False, 0
    split = [row for row in rows if len(row) > 1]
    has_header = any(column_name(cell) in expected for row in split[:5] for cell in row)
    alike = max(Counter(map(len, split)).values(), default=0)
    return has_header or 2 * len(split) > len(rows), has_header and alike > 1, alike


def _split(text: bytes, delimiter: str) -> Iterator[Cells]:
    # An open quote swallows all the lines after it without complaint, and the end mark with them.
    rows = csv.reader(chain(_lines(text), [_END]), delimiter=delimiter, skipinitialspace=True)
    count = 0
    try:
        for row in rows:
            if row == [_END]:
                return
            count += 1
            yield row
    except csv.Error:
        count += 1
    raise FileError(
        _("row {row} has a quote that is never closed, or a cell too long to be real.", row=count)
    )


def _unquoted(line: str) -> str:
    line = line.strip()
    return line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line
