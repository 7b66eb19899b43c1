"""The export formats. To add one, write its function and list it in FORMATS.

Polars and XlsxWriter are slow to import, so the functions that need them import them.
"""

import csv
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from itertools import batched, chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson

from friendprint.files.result_row import HEADINGS, ResultRow
from friendprint.words import _

if TYPE_CHECKING:
    import polars as pl

type Rows = Iterable[Sequence[Any]]

ROWS_A_PARQUET_GROUP = 20_000
ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the header
EXACT_BELOW = 10**15  # Excel rounds longer numbers
WIDTHS = {
    "input": 30,
    "page": 30,
    "title": 30,
    "date": 20,
    "reason": 70,
    "model": 20,
    "crawled_at": 20,
    "profile_url": 30,
}

# Excel runs text that starts like this. -123, a community, is only a number to it.
_FORMULA = re.compile(r"(?!-[0-9]+\Z)(\s*[=+\-@]|[\t\r\n])")
# Where the list separator is a semicolon, as in Russia, Excel starts a new cell after each one.
_FORMULA_AFTER_SPLIT = re.compile(r'[;\t\r\n](?=[ "]*[=+\-@])')


class Format(NamedTuple):
    write: Callable[..., None]  # takes the path and the rows
    is_table: bool = True  # then it also takes `columns`: any that hold text, and then a result row's


class Sheet(NamedTuple):
    columns: Sequence[str]
    rows: Rows


def in_utc(moment: datetime) -> datetime:
    """Convert a time to UTC. One with no zone is UTC already."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def iso_time(moment: datetime) -> str:
    return in_utc(moment).isoformat()[:19] + "Z"  # much faster than strftime


def write_txt(path: Path, rows: Iterable[ResultRow]) -> None:
    """Write a link a line, for tools that take a list of accounts."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{row.profile_url or row.account_id}\n" for row in rows if row.account_id)


def write_jsonl(path: Path, rows: Rows, columns: Sequence[str] = ResultRow._fields) -> None:
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_SERIALIZE_NUMPY
    with path.open("wb") as file:
        records = (dict(zip(columns, row, strict=True)) for row in rows)
        file.writelines(orjson.dumps(record, default=iso_time, option=options) for record in records)


def write_csv(path: Path, rows: Rows, columns: Sequence[str] = ResultRow._fields) -> None:
    # Excel needs a byte-order mark to read UTF-8, and Python's csv leaves that mark in the first
    # column's name. So the first column is a row number, which no script needs by name.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        if columns == ResultRow._fields:
            writer.writerow(["row", *columns])
            writer.writerows([number, *_csv_cells(row)] for number, row in enumerate(rows, 1))
        else:  # the user's columns keep their places
            writer.writerows(map(_csv_cells, chain([columns], rows)))


def _csv_cells(row: Sequence[Any]) -> list[object]:
    return [
        _without_formula(cell)
        if isinstance(cell, str)
        else iso_time(cell)
        if isinstance(cell, datetime)
        else cell
        for cell in row
    ]


@lru_cache(maxsize=1_000)  # most columns repeat a few texts
def _without_formula(text: str) -> str:
    if text.isalnum():
        return text
    if _FORMULA_AFTER_SPLIT.search(text):
        text = _FORMULA_AFTER_SPLIT.sub(r"\g<0>'", text)
    return f"'{text}" if _FORMULA.match(text) else text


def write_parquet(path: Path, rows: Rows, columns: Sequence[str] = ResultRow._fields) -> None:
    import polars as pl

    # Polars cannot append to a file, but it can stream many small ones into one.
    size = max(1, ROWS_A_PARQUET_GROUP * len(ResultRow._fields) // len(columns))
    parts = []
    for number, chunk in enumerate(batched(rows, size, strict=False)):
        parts.append(path.with_name(f"{number}.part"))
        data_frame(chunk, columns).write_parquet(parts[-1])
    whole = pl.scan_parquet(parts, glob=False) if parts else data_frame([], columns).lazy()
    whole.sink_parquet(path, row_group_size=size)


def data_frame(rows: Sequence[Sequence[Any]], columns: Sequence[str] = ResultRow._fields) -> pl.DataFrame:
    import polars as pl

    kinds = {
        "account_id": pl.Int64(),
        "probability": pl.Float64(),
        "probability_alone": pl.Float64(),
        "friends": pl.Int64(),
        "crawled_at": pl.Datetime("us", "UTC"),
    }
    # By place, since the user's own columns may have our names.
    fields = [""] * (len(columns) - len(ResultRow._fields)) + list(ResultRow._fields)
    series = []
    for place, (name, field) in enumerate(zip(columns, fields, strict=True)):
        values = [row[place] for row in rows]
        if field == "crawled_at":
            values = [moment and in_utc(moment) for moment in values]
        series.append(pl.Series(name, values, kinds.get(field, pl.String())))
    return pl.DataFrame(series)


def write_xlsx(path: Path, rows: Rows, columns: Sequence[str] = ResultRow._fields) -> None:
    write_sheets(path, {"Results": Sheet(columns, rows)})


def write_sheets(path: Path, sheets: Mapping[str, Sheet]) -> None:
    """Write a workbook. Rows that do not fit on one sheet go on to the next."""
    import xlsxwriter

    options = {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
    try:
        with xlsxwriter.Workbook(path, options | {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
            for name, sheet in sheets.items():
                _fill_sheets(book, name, sheet)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None  # the OSError inside, such as a full disk


def _fill_sheets(book: Any, name: str, content: Sheet) -> None:
    sheet = _add_sheet(book, name, content.columns)
    for place, row in enumerate(content.rows):
        full, line = divmod(place, ROWS_PER_SHEET)
        if full and not line:
            sheet = _add_sheet(book, f"{name} {full + 1}", content.columns)
        for column, value in enumerate(row):
            _write_cell(sheet, line + 1, column, value)


def _add_sheet(book: Any, name: str, columns: Sequence[str]) -> Any:
    sheet = book.add_worksheet(name)
    bold = book.add_format({"bold": True})
    whole_number = book.add_format({"num_format": "0"})  # or a long id shows as 1.23E+11
    fields = {_(heading): name for name, heading in HEADINGS.items()}
    for column, heading in enumerate(columns):
        field = fields.get(heading, heading)
        sheet.write_string(0, column, _not_markup(heading), bold)
        sheet.set_column(
            column,
            column,
            WIDTHS.get(field, max(14, len(field) + 3)),
            whole_number if field.endswith("account_id") else None,
        )
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, ROWS_PER_SHEET, len(columns) - 1)
    return sheet


def _write_cell(sheet: Any, line: int, column: int, value: Any) -> None:
    if value is None:
        return
    if isinstance(value, datetime):
        sheet.write_datetime(line, column, in_utc(value).replace(tzinfo=None))
    elif isinstance(value, str) or abs(value) >= EXACT_BELOW:
        sheet.write_string(line, column, _not_markup(str(value)))
    else:
        sheet.write_number(line, column, value)


def _not_markup(text: str) -> str:
    """Add a space to text between <r> and </r>, which XlsxWriter would leave unescaped as its own markup."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


FORMATS = {
    ".xlsx": Format(write_xlsx),
    ".csv": Format(write_csv),
    ".jsonl": Format(write_jsonl),
    ".parquet": Format(write_parquet),
    ".txt": Format(write_txt, is_table=False),
}
