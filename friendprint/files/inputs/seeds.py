"""`--file`: the seeds in a list or a table. Each other line is named in a note."""

import re
from array import array
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from friendprint.crawler.seeds import LONG_ID
from friendprint.errors import FileError
from friendprint.files.inputs.account_column import agree, asked_for, candidates, could_be_accounts
from friendprint.files.inputs.cells import SURE, Look, look_of
from friendprint.files.inputs.headings import names_accounts
from friendprint.files.inputs.named_rows import NamedRows, quoted_row
from friendprint.files.inputs.seed_rows import SeedRows, are_listed
from friendprint.files.inputs.user_table import Column, UserTable, listed, read_user_table
from friendprint.files.tables import ROW, column_name, rows_of
from friendprint.files.tables.grid import TOP_ROWS
from friendprint.files.tables.room import MOST_ROWS
from friendprint.words import N_, _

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


def read_seeds(path: str | Path, column: str | None = None) -> list[str]:
    return read_seed_file(path, column).seeds


def read_upload(path: Path, column: str | None) -> tuple[list[str], list[str]]:
    """The seeds and the notes, without the table."""
    read = read_seed_file(path, column, uploaded=True)
    return read.seeds, read.notes


def read_seed_file(path: str | Path, column: str | None = None, *, uploaded: bool = False) -> SeedFile:
    """`column` is a heading, a letter, a number from 1 or EVERY_COLUMN. "-" as the path is standard input."""
    heading = column and not re.fullmatch(rf"\d+|[A-Za-z]|{EVERY_COLUMN}", column) and column_name(column)
    is_wanted = (lambda cell: column_name(cell) == heading) if heading else names_accounts
    table = read_user_table(path, is_wanted, surely_headed=bool(heading), uploaded=uploaded)
    notes = table.sheet_notes()
    if column == EVERY_COLUMN or (not column and _is_a_list_in_rows(table)):
        chosen: list[Column] = []
        notes += [] if column else [_("Read every cell as a seed.")]
    else:
        chosen = [asked_for(table, column)] if column else _account_columns(table)
        if table.header is None and (word := _doubtful_first_word(chosen[0])):
            if len(table.columns) > 1 or Path(path).suffix.lower() in SHEET_ENDINGS:
                raise FileError(_(HEADER_OR_NAME, file=table.name, word=word))
            notes.append(_("Read the first line, {word!r}, as a screen name and not as a title.", word=word))
        if chosen[0].heading != column and (table.header is not None or len(table.columns) > 1):
            notes.append(_("Read the column {column}.", column=chosen[0]))
    reading = SeedRows(table, MOST_UPLOADED if uploaded else MOST_ROWS)
    reading.read(chosen)
    return SeedFile(table, reading.seeds, reading.rows, notes + list(reading.notes()))


def _is_a_list_in_rows(table: UserTable) -> bool:
    """Nothing but seeds, on one line or on lines of unequal length, and no column of counts among them."""
    if table.header is not None or len(table.columns) == 1:
        return False
    rows = [[cell for cell in row if cell] for row in table.body.drop(ROW).head(TOP_ROWS).rows()]
    if len(rows) == 1:
        return all(look_of(cell) in SURE or LONG_ID.search(cell) for cell in rows[0])
    return len(set(map(len, rows))) > 1 and are_listed([cell for row in rows for cell in row])


def _account_columns(table: UserTable) -> list[Column]:
    if not (filled := [column for column in table.columns if column.sample]):
        raise FileError(_("{file} has no accounts, only a header or a title.", file=table.name))
    headed = table.header is not None
    found = candidates(table.columns if headed else filled, headed=headed)
    if agree(found):
        _check_rows_line_up(table, found[0])
        return found
    problem = (
        _("{file}: it is not clear which column holds the accounts. Choose one with --column: {columns}.")
        if found or any(could_be_accounts(column) and not column.counts_rows for column in filled)
        else _(
            "{file} has no column of accounts, as it seems. If it has, choose it with --column: {columns}."
        )
    ).format(file=table.name, columns=listed(found or filled))
    if not headed and all(column.is_mostly(*SURE) for column in filled):
        problem += " " + _("If every cell is a seed, give --column {word}.", word=EVERY_COLUMN)
    raise FileError(problem)


def _check_rows_line_up(table: UserTable, column: Column) -> None:
    """An unquoted delimiter in a name or a text pushes the rest of its row to the right."""
    if not column.heading or table.columns[-1].heading or column is table.columns[0]:
        return
    shifted = NamedRows()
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
    return bool(LONG_ID.fullmatch(cell)) or look_of(cell) is Look.ADDRESS


def _doubtful_first_word(column: Column) -> str | None:
    first, *rest = column.looks
    return column.sample[0] if first is Look.WORD and set(rest) in ({Look.NUMBER}, {Look.ADDRESS}) else None
