"""JSON Lines: an object for each row."""

from collections.abc import Iterable
from pathlib import Path

import orjson

from friendprint.files.exports.values import iso_time
from friendprint.files.result_row import ResultRow

_OPTIONS = orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_SERIALIZE_NUMPY


def write(path: Path, rows: Iterable[ResultRow]) -> None:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(row._asdict(), default=iso_time, option=_OPTIONS) for row in rows)
