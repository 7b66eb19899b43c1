"""`--file`: the seeds in a list or a table, without its titles, header and row numbers."""

import re
from pathlib import Path

import polars as pl

from friendprint.errors import FileError
from friendprint.files.inputs.cells import seed_texts
from friendprint.files.inputs.headings import ACCOUNT_ID_COLUMNS, is_heading, is_total
from friendprint.files.inputs.seed_column import Column, Look, likeliest, look_of
from friendprint.files.tables import ROW, Grid, column_name, read_grid, shown
from friendprint.words import _

SAMPLE_ROWS = 200
SURE = (Look.NUMBER, Look.ADDRESS)
SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

_MEANT_AS_SEED = re.compile(r"\S*(/|@|\w\.\w)\S*|(id)?\d[\d\s]*")


def read_seeds(path: str | Path, column: str | None = None) -> list[str]:
    """The seed cells in file order, with repeats and with lines that are no account.

    `column` is a heading, a letter or a number from 1. "-" as the path is standard input.
    """
    expected = [column_name(column)] if column else [*ACCOUNT_ID_COLUMNS, "link", "url", "ссылка"]
    grid = read_grid(path, expected)
    if not grid.columns:
        raise FileError(_("{file} is empty.", file=shown(path)))
    if len(grid.cells) == 1 and not column and all(look_of(cell) in SURE for cell in grid.top()[0]):
        grid = Grid.of([cell] for cell in grid.top()[0])  # 123, 456, 789 on one line

    header = _find_header(grid, column)
    table = _without_total(_without_titles(grid) if header is None else grid.below(header))
    headings = [None] * len(grid.columns) if header is None else [cell or "" for cell in grid.top()[header]]
    columns = [
        Column(key, heading, table[key].drop_nulls().head(SAMPLE_ROWS).to_list())
        for key, heading in zip(grid.columns, headings, strict=True)
    ]
    if not (filled := [column for column in columns if column.sample]):
        raise FileError(_("{file} has no accounts, only a header or a title.", file=shown(path)))
    chosen = _asked_for(columns, column, path) if column else _only_fit(filled, path)
    if header is None and (len(filled) > 1 or Path(path).suffix.lower() in SHEET_ENDINGS):
        _check_first_is_no_header(chosen, path)
    texts = seed_texts(table.drop_nulls(chosen.key), chosen.key, path)
    return [seed for text in texts for seed in _addresses_in(text)]


def _addresses_in(cell: str) -> list[str]:
    """A cell may hold several links or mentions. Anything else is one seed, or none."""
    parts = cell.replace(",", " ").replace(";", " ").split()
    return parts if len(parts) > 1 and all(look_of(part) is Look.ADDRESS for part in parts) else [cell]


def _find_header(grid: Grid, column: str | None) -> int | None:
    if grid.keyed:
        return 0
    if column and not re.fullmatch(r"\d+|[A-Za-z]", column):
        return grid.find_row([column_name(column)])
    top = grid.top()
    fullest = max(sum(map(bool, row)) for row in top)
    header, header_size = None, 0
    for place, row in enumerate(top):
        cells = [cell for cell in row if cell]
        if any(look_of(cell) in SURE for cell in cells):
            if len(cells) == fullest:
                break  # the data has begun
        elif any(map(is_heading, cells)) or (header is None and _caps_numbers(grid, place)):
            if len(cells) > header_size or (header == place - 1 and all(map(is_heading, cells))):
                header, header_size = place, len(cells)
        elif header is not None and len(cells) == header_size > 1:
            break
    # A title such as "Accounts" is much narrower than the table under it.
    return header if 2 * header_size > fullest or header_size > 1 else None


def _caps_numbers(grid: Grid, place: int) -> bool:
    """A full row of text above a column of numbers or links is a header, whatever its words."""
    row, *rest = grid.top()[place:]
    if len(row) < 2 or not all(row[1:]) or not rest or any(is_heading(cell or "") for cell in rest[0]):
        return False
    sure = [all(look_of(cell) in SURE for cell in cells if cell) for cells in zip(*rest, strict=True)]
    # A single word there could as well be the only screen name among ids.
    return sum(sure) > 1 or (any(sure) and look_of(row[sure.index(True)]) is Look.OTHER)


def _without_titles(grid: Grid) -> pl.DataFrame:
    for place, row in enumerate(grid.top()):
        cells = [cell for cell in row if cell]
        is_title = len(cells) == 1 and len(row) > 1 and look_of(cells[0]) not in SURE
        is_text = all(look_of(cell) is Look.OTHER and not _MEANT_AS_SEED.fullmatch(cell) for cell in cells)
        is_from_pandas = place == 0 and cells == [str(number) for number in range(len(cells))]
        if not (is_text or is_from_pandas or (is_title and is_heading(cells[0]))):
            return grid.cells.slice(place)
    return grid.cells


def _without_total(table: pl.DataFrame) -> pl.DataFrame:
    last = [cell for row in table.drop(ROW).tail(1).rows() for cell in row if cell]
    return table.head(-1) if last and is_total(last[0]) else table


def _asked_for(columns: list[Column], wanted: str, path: str | Path) -> Column:
    key = str(ord(wanted.upper()) - ord("A") + 1) if re.fullmatch("[A-Za-z]", wanted) else wanted
    by_heading = [column for column in columns if column_name(column.heading or "") == column_name(wanted)]
    matches = by_heading or [column for column in columns if column.key == key]
    if len(matches) == 1 and matches[0].sample:
        return matches[0]
    problem = (
        _("{file} has several columns named {name!r}. Give --column a heading or a number: {columns}.")
        if len(matches) > 1
        else _("{file} has no filled column {name!r}. Give --column a heading or a number: {columns}.")
    )
    raise FileError(problem.format(file=shown(path), name=wanted, columns=_listed(columns)))


def _only_fit(columns: list[Column], path: str | Path) -> Column:
    fits = likeliest(columns)
    if len(fits) == 1:
        return fits[0]
    raise FileError(
        _(
            "{file}: it is not clear which column holds the accounts. Choose one with --column: {columns}.",
            file=shown(path),
            columns=_listed(fits or columns),
        )
    )


def _listed(columns: list[Column]) -> str:
    return ", ".join([str(column) for column in columns if column.sample][:12])


def _check_first_is_no_header(column: Column, path: str | Path) -> None:
    first, *rest = column.looks
    if first is Look.WORD and rest and (set(rest) == {Look.NUMBER} or set(rest) == {Look.ADDRESS}):
        word = column.sample[0]
        raise FileError(
            _(
                "{file} starts with {word!r}, which may be a header or a screen name. "
                "If it is a header, add --column {word}. If it is an account, write it as @{word}.",
                file=shown(path),
                word=word,
            )
        )
