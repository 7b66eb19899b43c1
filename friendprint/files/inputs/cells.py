"""Undoes what spreadsheets and word processors do to an id."""

import re
from decimal import Decimal
from pathlib import Path

import polars as pl

from friendprint.crawler.seeds import AccountId, parse_seed
from friendprint.errors import FileError
from friendprint.files.tables import ROW, shown
from friendprint.words import _

SPREADSHEET_DIGITS = 15

_WRAPPING = re.compile(r"""(?:\d{1,7}[.)]\s+|[-–—•*]\s+|'(?!.*'$))(.+)|="(.*)\"""")  # 1. x, • x, 'x, ="x"
_ZERO_FRACTION = re.compile(r"(.*\d)[.,](?:0|00|0{4,})")  # not 123.000, which may be 123 thousand
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:(?:[\xa0\u202f\u2009'’]\d{3})+|([ ,.])\d{3}(?:\1\d{3})+)")
# 123.456 may be a fraction, and 123 456 789 three ids.
_AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}[ ,.]\d{3}|\d{3}(?: \d{3})+")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+[eE]\+?|[eE]\+)\d{1,3}")


def restored(cell: str) -> str:
    """The cell as it was typed, where that can be known: `123.0` and `'123` are `123`."""
    if cell.isdigit():
        return cell
    if wrapped := _WRAPPING.fullmatch(cell):
        cell = wrapped[1] or wrapped[2]
    fraction = _ZERO_FRACTION.fullmatch(cell)
    number = fraction[1] if fraction else cell
    if number.removeprefix("-").isdigit() or (
        _GROUPED.fullmatch(number) and not _AMBIGUOUS.fullmatch(number)
    ):
        return re.sub(r"[^-\d]", "", number)
    if _EXPONENT.fullmatch(cell):
        value = Decimal(cell.replace(",", "."))
        if value.as_tuple().exponent in range(-20, 1) and value.adjusted() < SPREADSHEET_DIGITS:
            return str(int(value)) if value == int(value) else cell
    return cell


def is_damaged_id(cell: str) -> bool:
    return bool(_EXPONENT.fullmatch(cell) or _AMBIGUOUS.fullmatch(cell))


def seed_texts(table: pl.DataFrame, column: str, path: str | Path) -> list[str]:
    """The restored cells of a column that has no empty ones. A damaged id stops the reading."""
    texts: list[str] = table[column].to_list()
    for place in table[column].str.contains(r"\D").arg_true():
        text = texts[place] = restored(texts[place])
        if is_damaged_id(text):
            problem = (
                _("{file}, row {row}: the id {id} was rounded by a spreadsheet.")
                if "e" in text.lower()
                else _("{file}, row {row}: the id {id} can be read in several ways.")
            ).format(file=shown(path), row=table[ROW][place], id=text)
            advice = _("Format the column as text and paste the ids again as plain digits, one a row.")
            raise FileError(f"{problem} {advice}")
    return texts


def account_ids(table: pl.DataFrame, column: str, path: str | Path) -> list[int]:
    """Every cell must give an id without asking VK, so a screen name will not do."""
    ids = []
    texts = seed_texts(table.select(ROW, pl.col(column).fill_null("")), column, path)
    for row, text in zip(table[ROW], texts, strict=True):
        if not isinstance(seed := parse_seed(text), AccountId):
            problem = (
                _("{file}, row {row}: {column} is {text!r}.")
                if text
                else _("{file}, row {row}: {column} is empty.")
            ).format(file=shown(path), row=row, column=column, text=text)
            advice = _("It should be an account's id, such as 123, id123 or vk.com/id123.")
            raise FileError(f"{problem} {advice}")
        ids.append(seed.id)
    return ids


def find_column(table: pl.DataFrame, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if name in table.columns), None)


def require_column(table: pl.DataFrame, names: tuple[str, ...], path: str | Path) -> str:
    if column := find_column(table, names):
        return column
    found = ", ".join(table.columns[1:11]) or _("nothing")
    raise FileError(
        _(
            "{file} needs a header with the column {column}. Its header has: {found}.",
            file=shown(path),
            column=names[0],
            found=found,
        )
    )
