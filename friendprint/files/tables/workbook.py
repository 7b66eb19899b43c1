"""Reads a spreadsheet workbook, and chooses the sheet that is meant."""

import io
import json
import re
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import IO, cast
from xml.parsers.expat import ExpatError

from friendprint.errors import FileError
from friendprint.files.tables.grid import (
    LONGEST_ROW,
    MOST_BYTES,
    Grid,
    IsHeading,
    MemoryBudget,
    Sheet,
    number_text,
)
from friendprint.files.tables.xlsx import Xlsx
from friendprint.words import _

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ZIP_ENTRY, MOST_ENTRIES = b"PK\x01\x02", 20_000
LEAST_UNPACKED, MOST_PACKING = 30_000_000, 50  # honest sheets shrink by 5 to 20 times
DAMAGE_ERRORS = (zipfile.BadZipFile, zlib.error, ExpatError, ValueError, LookupError, EOFError, RuntimeError)

_DATA = re.compile(r"-?\d+|.*vk\.(?:com|ru)/.*")


def read_workbook(content: bytes, is_heading: IsHeading, memory: MemoryBudget) -> Grid:
    try:
        grids = {name: Grid.of_sparse(rows, memory) for name, rows in _sheets(content, memory)}
    except DAMAGE_ERRORS as error:
        raise FileError(_("it is not a workbook, or is damaged or locked with a password.")) from error
    fit = {name: _fitness(grid, is_heading) for name, grid in grids.items() if grid.columns}
    best = [name for name in fit if fit[name] == max(fit.values())]
    if len(best) > 1:
        raise FileError(
            _("several sheets have data ({names}). Save the one to read by itself.", names=", ".join(best))
        )
    if not best:
        return Grid.of([], memory)
    return replace(grids[best[0]], sheet=best[0], other_sheets=[name for name in fit if name != best[0]])


def _fitness(grid: Grid, is_heading: IsHeading) -> tuple[bool, bool]:
    """Rank a sheet: whether it has a header, which `Link | vk.com/club1` on a cover is not, and whether data."""
    has_data = [any(_DATA.fullmatch(cell[:200]) for cell in row if cell) for row in grid.top()]
    header = grid.find_row(is_heading)
    return header is not None and len(has_data) > 1 and not has_data[header], any(has_data)


def _sheets(content: bytes, memory: MemoryBudget) -> Iterator[Sheet]:
    if not content.startswith(ZIP):
        return _other_sheets(content)
    if content.count(ZIP_ENTRY) > MOST_ENTRIES:
        raise ValueError("too many parts")
    archive = zipfile.ZipFile(io.BytesIO(content))
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.filelist):
        raise ValueError("no other method is unpacked a piece at a time")
    most = min(MOST_BYTES, max(LEAST_UNPACKED, MOST_PACKING * len(content)))
    if sum(part.file_size for part in archive.filelist) > most:
        raise FileError(_("it unpacks to over {most} MB. Save it as CSV, or split it.", most=most // 10**6))
    is_xlsx = "xl/workbook.xml" in (name.lower().replace("\\", "/") for name in archive.namelist())
    return Xlsx(archive, memory).sheets() if is_xlsx else _other_sheets(content)


def _other_sheets(content: bytes) -> Iterator[Sheet]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("other_workbooks.py"))]
    with tempfile.TemporaryFile() as given:
        given.write(content)
        given.seek(0)
        with subprocess.Popen(
            command, stdin=given, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            output = cast(IO[bytes], child.stdout)
            lines = map(json.loads, iter(lambda: output.readline(10 * LONGEST_ROW), b""))
            name = ""
            for are_names, group in groupby(lines, key=lambda line: isinstance(line, str)):
                if are_names:
                    *_empty, name = group
                else:
                    yield name, ((row, {at: _text(cell) for at, cell in cells}) for row, cells in group)
    if child.returncode:
        raise FileError(
            _(
                "it is not a workbook, or is damaged, locked with a password or too large. Save it as XLSX or CSV."
            )
        )


def _text(value: object) -> str:
    return number_text(value) if isinstance(value, float) else str(value)
