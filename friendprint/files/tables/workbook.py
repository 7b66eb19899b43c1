"""Spreadsheet workbooks: XLSX, and XLS and ODS, which the same library reads."""

import io
import zipfile
from collections.abc import Collection, Iterator
from itertools import repeat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from friendprint.errors import FileError
from friendprint.files.tables.grid import MOST_BYTES, Cells, Grid
from friendprint.words import _

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
EXACT_BELOW = 1e15  # a spreadsheet keeps 15 digits of a number


def read_workbook(content: bytes, expected: Collection[str]) -> Grid:
    try:
        if content.startswith(ZIP) and _unpacked_size(content) > MOST_BYTES:
            raise FileError(
                _("it unpacks to over {most} MB. Save it as CSV, or split it.", most=MOST_BYTES // 10**6)
            )
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            names = [
                sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
            ]
            grids = {
                name: Grid.of(_rows(book.get_sheet_by_name(name, load_merged_cells=False))) for name in names
            }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise FileError(_("it is not a workbook, or is damaged or locked with a password.")) from error
    filled = {name: grid for name, grid in grids.items() if grid.columns}
    fitting = {name: grid for name, grid in filled.items() if grid.find_row(expected) is not None} or filled
    if len(fitting) > 1:
        raise FileError(
            _("several sheets have data ({names}). Save the one to read by itself.", names=", ".join(fitting))
        )
    return next(iter(fitting.values()), Grid.of([]))


def _unpacked_size(content: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(member.file_size for member in archive.infolist())


def _rows(sheet: CalamineSheet) -> Iterator[Cells]:
    if sheet.start is not None:
        # The library gives the empty rows above the data, but not the empty columns to its left.
        margin = list(repeat(None, sheet.start[1]))
        for row in sheet.iter_rows():
            yield [*margin, *map(_text, row)]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < EXACT_BELOW else f"{value:.14E}"
    return str(value)
