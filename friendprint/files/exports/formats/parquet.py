"""Parquet, with typed columns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import polars as pl

from friendprint.files.exports.values import in_utc
from friendprint.files.result_row import ResultRow

ROWS_AT_ONCE = 20_000
SCHEMA = {
    **dict.fromkeys(ResultRow._fields, pl.String()),
    "account_id": pl.Int64(),
    "probability": pl.Float64(),
    "probability_alone": pl.Float64(),
    "friends": pl.Int64(),
    "crawled_at": pl.Datetime("us", "UTC"),
}


def write(path: Path, rows: Iterable[ResultRow]) -> None:
    # Polars cannot append to a file, but it can stream many small ones into one.
    parts = []
    for number, table in enumerate(_tables(iter(rows))):
        parts.append(path.with_name(f"{number}.part"))
        table.write_parquet(parts[-1])
    whole = pl.scan_parquet(parts, glob=False) if parts else pl.LazyFrame(schema=SCHEMA)
    whole.sink_parquet(path, row_group_size=ROWS_AT_ONCE)


def data_frame(rows: Sequence[ResultRow]) -> pl.DataFrame:
    columns = {name: [row[place] for row in rows] for place, name in enumerate(ResultRow._fields)}
    columns["crawled_at"] = [row.crawled_at and in_utc(row.crawled_at) for row in rows]
    return pl.DataFrame(columns, schema=SCHEMA)


def _tables(rows: Iterator[ResultRow]) -> Iterator[pl.DataFrame]:
    while chunk := list(islice(rows, ROWS_AT_ONCE)):
        yield data_frame(chunk)
