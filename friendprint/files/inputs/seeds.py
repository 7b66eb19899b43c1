"""Reads `--file`: the seeds in a list or a table. Each other line is named in a note."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

import polars as pl

from friendprint.crawler.audiences import Audience
from friendprint.crawler.seeds import LONG_ID, parse_seed
from friendprint.errors import FileError
from friendprint.files.inputs.account_column import (
    columns_agree,
    could_be_accounts,
    find_column,
    likely_columns,
)
from friendprint.files.inputs.cells import (
    PLAIN_ACCOUNT,
    SEED_KINDS,
    CellKind,
    RowNotes,
    as_typed,
    cell_kind,
    id_problem,
    quoted,
    quoted_row,
    seeds_in,
)
from friendprint.files.inputs.user_table import (
    ID_DIGITS,
    Column,
    UserTable,
    column_list,
    names_accounts,
    read_user_table,
)
from friendprint.files.tables.grid import MISSING, MOST_ROWS, ROW, TOP_ROWS, Cells, column_name, rows_of
from friendprint.words import N_, _, plural

EVERY_COLUMN = "all"
MOST_UPLOADED = 2_000_000  # seeds; a row can hold many
SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
HEADER_OR_NAME = N_(
    "{file} starts with {word!r}, which may be a header or a screen name. "
    "If it is a header, add --column {word}. If it is an account, write it as @{word}."
)


@dataclass(frozen=True)
class SeedFile:
    table: UserTable
    seeds: list[str]  # in file order, with repeats and with cells that are no account
    rows: array[int]  # the number of each one's row
    notes: list[str]  # what was guessed or left out, to be shown before the scan


def read_upload(path: Path, column: str | None) -> tuple[list[str], list[str]]:
    """Read an upload's seeds and notes, without the table."""
    read = read_seed_file(path, column, uploaded=True)
    return read.seeds, read.notes


def read_seed_file(path: str | Path, column: str | None = None, *, uploaded: bool = False) -> SeedFile:
    """Read the seeds of a file, or of standard input for "-".

    `column` is a heading, a letter, a number from 1 or EVERY_COLUMN.
    """
    heading = column and not re.fullmatch(rf"\d+|[A-Za-z]|{EVERY_COLUMN}", column) and column_name(column)
    is_wanted = (lambda cell: column_name(cell) == heading) if heading else names_accounts
    table = read_user_table(path, is_wanted, surely_headed=bool(heading), uploaded=uploaded)
    notes = table.sheet_notes()
    if column == EVERY_COLUMN or (not column and _is_a_list_in_rows(table)):
        chosen: list[Column] = []
        notes += [] if column else [_("Read every cell as a seed.")]
    else:
        chosen = [find_column(table, column)] if column else _account_columns(table)
        if table.header is None and (word := _doubtful_first_word(chosen[0])):
            if len(table.columns) > 1 or Path(path).suffix.lower() in SHEET_ENDINGS:
                raise FileError(_(HEADER_OR_NAME, file=table.name, word=word))
            notes.append(_("Read the first line, {word!r}, as a screen name and not as a title.", word=word))
        if chosen[0].heading != column and (table.header is not None or len(table.columns) > 1):
            notes.append(_("Read the column {column}.", column=chosen[0]))
    reading = _SeedReader(table, MOST_UPLOADED if uploaded else MOST_ROWS)
    reading.read(chosen)
    return SeedFile(table, reading.seeds, reading.rows, notes + list(reading.notes()))


def _is_a_list_in_rows(table: UserTable) -> bool:
    """Tell whether there are only seeds, on one line or on lines of unequal length, and no column of counts."""
    if table.header is not None or len(table.columns) == 1:
        return False
    rows = [[cell for cell in row if cell] for row in table.body.drop(ROW).head(TOP_ROWS).rows()]
    if len(rows) == 1:
        return all(cell_kind(cell) in SEED_KINDS or LONG_ID.search(cell) for cell in rows[0])
    return len(set(map(len, rows))) > 1 and _are_all_seeds([cell for row in rows for cell in row])


def _account_columns(table: UserTable) -> list[Column]:
    if not (filled := [column for column in table.columns if column.sample]):
        raise FileError(_("{file} has no accounts, only a header or a title.", file=table.name))
    headed = table.header is not None
    found = likely_columns(table.columns if headed else filled, headed=headed)
    if columns_agree(found):
        _check_rows_line_up(table, found[0])
        return found
    problem = (
        _("{file}: it is not clear which column holds the accounts. Choose one with --column: {columns}.")
        if found or any(could_be_accounts(column) and not column.counts_rows for column in filled)
        else _(
            "{file} has no column of accounts, as it seems. If it has, choose it with --column: {columns}."
        )
    ).format(file=table.name, columns=column_list(found or filled))
    if not headed and all(column.is_mostly(*SEED_KINDS) for column in filled):
        problem += " " + _("If every cell is a seed, give --column {word}.", word=EVERY_COLUMN)
    raise FileError(problem)


def _check_rows_line_up(table: UserTable, column: Column) -> None:
    """Refuse a table where an unquoted delimiter has pushed the accounts of some rows to the right."""
    if not column.heading or table.columns[-1].heading or column is table.columns[0]:
        return
    shifted = RowNotes()
    spare = [each.key for each in table.columns[table.columns.index(column) + 1 :]]
    too_wide = table.body.filter(pl.col(spare[-1]).is_not_null()).select(ROW, column.key, *spare)
    for row, own, *later in rows_of(too_wide):
        if own and not _is_surely_a_seed(own) and any(map(_is_surely_a_seed, filter(None, later))):
            shifted.add(row, quoted_row([own, *later]))
    if shifted:
        raise FileError(
            _(
                "{file} has rows with more cells than its header, so the column {column} may hold something else "
                "there ({rows}). Put their text in quotes, or confirm the column with --column.",
                file=table.name,
                column=column,
                rows=shifted,
            )
        )


def _is_surely_a_seed(cell: str) -> bool:
    return bool(LONG_ID.fullmatch(cell)) or cell_kind(cell) is CellKind.ADDRESS


def _doubtful_first_word(column: Column) -> str | None:
    first, *rest = column.kinds
    return (
        column.sample[0]
        if first is CellKind.WORD and set(rest) in ({CellKind.NUMBER}, {CellKind.ADDRESS})
        else None
    )


class _SeedReader:
    """Collects a table's seeds, and notes the rows that it skips or guesses at."""

    def __init__(self, table: UserTable, most: int) -> None:
        self._table, self._most = table, most
        self.seeds: list[str] = []
        self.rows = array("q")
        self._skipped, self._unusable, self._trimmed = RowNotes(), RowNotes(), RowNotes()
        self._elsewhere, self._audiences, self._damaged = RowNotes(), RowNotes(), RowNotes()

    def read(self, chosen: list[Column]) -> None:
        """Read the first column, or the later ones where it is empty or #N/A. With none, read every cell."""
        table = self._table
        filled = pl.sum_horizontal(pl.exclude(ROW).is_not_null())
        # With no header to go by, a row of more seeds than most have is a list of its own.
        counts = (
            sum(cell_kind(cell) in SEED_KINDS for cell in row if cell) for row in reversed(table.grid.top())
        )
        usual = max(1, mode(counts)) if table.header is None else len(table.columns)
        is_data = pl.col(ROW).is_in(table.body[ROW].implode())
        given = [pl.col(column.key) for column in chosen]
        known = [pl.when(~each.str.to_lowercase().is_in(MISSING)).then(each) for each in given if given[1:]]
        own = pl.when(is_data).then(pl.coalesce(*known, *given, pl.lit(None, pl.String)))
        # Nearly every row of a long list is a plain account, and its other cells are never looked at.
        is_plain = (own.str.contains(PLAIN_ACCOUNT) & (filled <= usual)).fill_null(False)
        marks = table.rows.select(ROW, own=own, plain=is_plain, data=is_data)
        for part, its_marks in zip(table.rows.iter_slices(), marks.iter_slices(), strict=True):
            others = rows_of(part.filter(~its_marks["plain"]).drop(ROW))
            for row, cell, plain, data in rows_of(its_marks):
                if plain:
                    self.seeds.append(cell)
                    self.rows.append(row)
                    continue
                cells = [each for each in next(others) if each]
                is_list = data and (not chosen or (len(cells) > usual and _are_all_seeds(cells)))
                meant = cells if is_list else self._seed_cells(cell, cells, is_data=data)
                if chosen and meant and meant != [cell]:
                    self._elsewhere.add(row, quoted_row(meant))
                self._add(row, cells, meant)
        if self._damaged:
            advice = _("Format the column as text and paste the ids again as plain digits, one a row.")
            raise FileError(f"{table.name}, {self._damaged}. {advice}")

    def _seed_cells(self, own: str | None, cells: list[str], *, is_data: bool) -> list[str]:
        """Pick a row's cells that are meant as seeds. A row with a link or with only seeds is never a title."""
        if own and (len(cells) == 1 or cell_kind(own) is not CellKind.OTHER):
            return [own]
        if is_data and self._table.header is not None:
            return [own] if own else []
        if not is_data and _are_all_seeds(cells) and (len(cells) > 1 or len(self._table.columns) == 1):
            return cells
        meant = [cell for cell in cells if cell_kind(cell) is CellKind.ADDRESS or len(seeds_in(cell)) > 1]
        return meant or ([own] if own else [])

    def _add(self, row: int, cells: Cells, meant: list[str]) -> None:
        if not meant:
            self._skipped.add(row, quoted_row(cells))
        for cell in meant:
            if problem := id_problem(as_typed(cell)):
                self._damaged.add(row, problem)
            texts = seeds_in(cell)
            if texts != [cell] and sum(map(_letters, texts)) < _letters(as_typed(cell)):
                self._trimmed.add(row, quoted(cell))
            for text in texts:
                if (seed := parse_seed(text)) is None:
                    self._unusable.add(row, quoted(text))
                elif isinstance(seed, Audience):
                    self._audiences.add(row, quoted(text))
            self.seeds += texts
            self.rows.extend([row] * len(texts))
        if len(self.seeds) > self._most:
            raise FileError(
                _(
                    "{file} has over {most:,} seeds. Split it into smaller files.",
                    file=self._table.name,
                    most=self._most,
                )
            )

    def notes(self) -> Iterator[str]:
        if rows := self._skipped:
            yield plural(
                "Skipped {n:,} row with no account ({rows}).",
                "Skipped {n:,} rows with no account ({rows}).",
                len(rows),
                rows=rows,
            )
        if rows := self._unusable:
            yield plural(
                "{n:,} entry is no VK id, name or link, and will stay unscored ({rows}).",
                "{n:,} entries are no VK id, name or link, and will stay unscored ({rows}).",
                len(rows),
                rows=rows,
            )
        if rows := self._elsewhere:
            yield _("Also read the seeds that stand outside the column ({rows}).", rows=rows)
        if rows := self._trimmed:
            yield plural(
                "Left out the text beside the id or link in {n:,} row ({rows}).",
                "Left out the text beside the ids or links in {n:,} rows ({rows}).",
                len(rows),
                rows=rows,
            )
        if (rows := self._audiences) and len(self.seeds) > len(rows) + len(self._unusable):
            yield plural(
                "Among the accounts is {n:,} community or post ({rows}). Its whole audience is scanned too.",
                "Among the accounts are {n:,} communities or posts ({rows}). Their whole audiences are scanned too.",
                len(rows),
                rows=rows,
            )


def _are_all_seeds(cells: list[str]) -> bool:
    """Tell whether every cell is a seed. A count is told from the ids beside it by its length."""
    digits = {min(len(cell), ID_DIGITS) for cell in cells if cell.isdigit()}
    return len(digits) <= 1 and all(cell_kind(cell) in SEED_KINDS and as_typed(cell) != "0" for cell in cells)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
