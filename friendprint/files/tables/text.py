"""Reads tables in text: an entry a line, delimited columns, JSON and JSON Lines."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import Any

import polars as pl

from friendprint.errors import FileError
from friendprint.files.tables.grid import (
    LONGEST_ROW,
    ROW,
    Cells,
    Grid,
    IsHeading,
    MemoryBudget,
    check_size,
    too_long,
)
from friendprint.words import _

DELIMITERS = "\t;,|"  # on a tie the earlier wins: commas also occur inside numbers and sentences
SAMPLE_LINES = 200

_MENTION = re.compile(r"\[[^\[\]|\n]{1,100}\|[^\[\]\n]{0,200}\]")  # [id1|Name]
_NUMBER_WITH_COMMA = re.compile(r"\s*-?\d+,(0{1,2}|\d+[eE]\+?\d+)\s*")  # 123,0 and 1,23E+08
# Where most lines have no comma, these are ids. A spreadsheet would quote one number with commas.
_LISTED = re.compile(r"\d{3}(?:,\d{3}){2,}")
_END = "\x00end"

LINE_ENDINGS = (".jsonl", ".ndjson")
# Narrow enough to leave out a mention such as [id1|Name] and a title such as [2024] Likers.
JSON_START = re.compile(rb'\s*(\{\s*["}]|\[\s*([\[{"\]]|-?[\d.]+\s*(,|\]\s*$)))')
_SEVERAL_DOCUMENTS = re.compile(rb"\s*[\[{][^\n]*[\]}][ \t\r]*\n\s*[\[{]")
VALUE_BYTES = 70  # of memory, for each comma, colon or bracket of a document

# Numbers stay as written, so that a long id loses no digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None)


def read_delimited(text: bytes, is_heading: IsHeading, memory: MemoryBudget) -> Grid:
    """Read UTF-8 text with the delimiter that fits best, or as an entry a line if none does."""
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    check_size(text.count(b"\n"))
    if max(map(len, io.BytesIO(text)), default=0) > LONGEST_ROW:
        raise too_long(next(row for row, line in enumerate(io.BytesIO(text), 1) if len(line) > LONGEST_ROW))
    top = islice(filter(str.strip, _lines(text)), SAMPLE_LINES)
    sample = [_MENTION.sub("", line[:20_000]) for line in top]
    delimiter = max(DELIMITERS, key=lambda delimiter: _fitness(sample, delimiter, is_heading))
    if not _fitness(sample, delimiter, is_heading)[0]:
        return Grid.of(((_only_cell(line),) for line in _lines(text)), memory)
    if b'"' in text:
        return Grid.of(_split(text, delimiter), memory)
    return Grid.tidied(_split_unquoted(text, delimiter, memory))


def _split_unquoted(text: bytes, delimiter: str, memory: MemoryBudget) -> pl.DataFrame:
    """Split text that has no quotes, as the largest tables are. It is several times faster than `_split`."""
    mark = delimiter.encode()
    width = 1 + max(line.count(mark) for line in io.BytesIO(text))
    memory.take_table(text.count(b"\n") + 1, width, len(text))
    # A header of our own sets the width, since the file's first row may be a title.
    header = delimiter.join(str(number + 1) for number in range(width)).encode()
    cells = pl.read_csv(header + b"\n" + text, separator=delimiter, quote_char=None, infer_schema=False)
    return cells.with_row_index(ROW, 1).cast({ROW: pl.Int64})


def _lines(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), encoding="utf-8")


def _fitness(sample: list[str], delimiter: str, is_heading: IsHeading) -> tuple[bool, bool, int]:
    """Rank a delimiter: whether it makes a table, whether that has a known header, and its rows of equal width."""
    if all(_NUMBER_WITH_COMMA.fullmatch(line) for line in sample if delimiter in line):
        return False, False, 0
    try:
        rows = list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return False, False, 0
    split = [row for row in rows if len(row) > 1]
    has_header = any(is_heading(cell) for row in split[:5] for cell in row)
    alike = max(Counter(map(len, split)).values(), default=0)
    return has_header or 2 * len(split) > len(rows), has_header and alike > 1, alike


def _split(text: bytes, delimiter: str) -> Iterator[Cells]:
    count = length = 0
    joined: list[str] = []

    def lines() -> Iterator[str]:
        nonlocal length
        for line in _lines(text):
            if (length := length + len(line)) > LONGEST_ROW:  # quotes can join any number of lines into a row
                raise csv.Error
            joined.append(line)
            yield line
        yield _END  # an open quote swallows all the lines after it without complaint, and this with them

    rows = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in rows:
            if row == [_END]:
                return
            if len(joined) > 1:  # a stray quote is closed by the next one, and swallows the rows between
                next(csv.reader(joined, delimiter=delimiter, skipinitialspace=True, strict=True))
            count, length = count + 1, 0
            joined.clear()
            yield row
    except csv.Error:
        count += 1
    raise FileError(
        _("row {row} has a quote that is never closed, or a cell too long to be real.", row=count)
    )


def _only_cell(line: str) -> str:
    if _LISTED.fullmatch(line := line.strip()):
        return line.replace(",", ", ")
    return line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line


def read_json(text: bytes, ending: str, memory: MemoryBudget) -> Grid:
    if _SEVERAL_DOCUMENTS.match(text):
        return _grid(_json_lines(text), memory)
    memory.take(VALUE_BYTES * sum(map(text.count, b",:[{")) + len(text))
    try:
        document = _DECODER.decode(text.decode())
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" and ending not in LINE_ENDINGS:
            raise _invalid(error, error.lineno) from None
        return _grid(_json_lines(text), memory)
    is_one_line_of_many = ending in LINE_ENDINGS and isinstance(document, dict)
    return _grid([document] if is_one_line_of_many else _records(document), memory)


def _json_lines(text: bytes) -> Iterator[Any]:
    check_size(text.count(b"\n"))
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(text), encoding="utf-8"), 1):
        if len(line) > LONGEST_ROW:
            raise too_long(number)
        try:
            yield _DECODER.decode(line) if line.strip() else None
        except json.JSONDecodeError as error:
            raise _invalid(error, number) from None


def _invalid(error: json.JSONDecodeError, line: int) -> FileError:
    near = error.doc[max(error.pos - 15, 0) : error.pos + 15].strip()
    return FileError(
        _("line {line} is not valid JSON near {near!r}: {error}.", line=line, near=near, error=error.msg)
    )


def _records(document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    objects = [value for value in document.values() if isinstance(value, dict)]
    if len(lists) == 1:
        return list(*lists.values())
    if lists:
        if len(set(map(len, lists.values()))) > 1 or any(isinstance(v, dict) for v in chain(*lists.values())):
            raise FileError(
                _("it holds several lists ({names}). Keep only the one to read.", names=", ".join(lists))
            )
        return [dict(zip(lists, values, strict=True)) for values in zip_longest(*lists.values())]
    if len(objects) == len(document) and all("0" in column for column in objects):  # as pandas writes it
        return _records({key: list(column.values()) for key, column in document.items()}) if objects else []
    return _records(objects[0]) if len(objects) == len(document) == 1 else [document]


def _grid(records: Iterable[Any], memory: MemoryBudget) -> Grid:
    keys: dict[str, None] = {}

    def cells(record: Any) -> Cells:
        if isinstance(record, dict):
            keys.update(dict.fromkeys(record))
            check_size(0, len(keys))
            return [_text(record.get(key)) for key in keys]
        return [_text(value) for value in (record if isinstance(record, list) else [record])]

    # The keys are known only after the last record, and the records may be too many to read twice.
    grid = Grid.of(map(cells, records), memory)
    return grid.with_keys(list(keys)) if keys else grid


def _text(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
