"""Undoes what spreadsheets and word processors do to an id, and tells what a cell looks like."""

import re
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum, auto
from heapq import nsmallest

from friendprint.crawler.seeds import is_address, parse_seed, split_seeds
from friendprint.words import _, plural

SPREADSHEET_DIGITS = 15
MOST_NOTES = 5  # rows that one message names
PLAIN_ACCOUNT = r"^(?:(?:(?:https?://)?vk\.(?:com|ru)/)?id)?[1-9][0-9]{0,17}$"

_WRAPPING = re.compile(r"""(?:\d{1,7}[.)]\s+|[-–—•*]\s+|'(?!.*'$))(.+)|="(.*)\"""")  # 1. x, • x, 'x, ="x"
_PREFIXED = re.compile(r"VK[_:](\d+)|vk[_:](\d{6,})")  # as in a database of several networks
_ZERO_FRACTION = re.compile(r"(.*\d)[.,](?:0|00|0{4,})")  # not 123.000, which may be 123 thousand
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:(?:[\xa0\u202f\u2009'’]\d{3})+|([ ,.])\d{3}(?:\1\d{3})+)")
# 123.456 may be a fraction, and 123 456 789 three ids.
_AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}[ ,.]\d{3}|\d{3}(?: \d{3})+")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+[eE]\+?|[eE]\+)\d{1,3}")


class CellKind(Enum):
    NUMBER = auto()  # an id, or a count of something
    ADDRESS = auto()  # a link, a mention or id123: surely meant as a seed
    WORD = auto()  # a screen name, or just a word
    OTHER = auto()


SEED_KINDS = (CellKind.NUMBER, CellKind.ADDRESS)


def as_typed(cell: str) -> str:
    """Undo a spreadsheet's changes to a cell, where they can be known: `123.0` and `'123` give `123`."""
    if cell.isdigit():
        return cell
    if wrapped := _WRAPPING.fullmatch(cell):
        cell = wrapped[1] or wrapped[2] or cell
    if prefixed := _PREFIXED.fullmatch(cell):
        return prefixed[1] or prefixed[2]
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


def id_problem(text: str) -> str:
    """Say why a cell that `as_typed` gave cannot be trusted as an id, or return ""."""
    if _EXPONENT.fullmatch(text):
        return _("the id {id} was rounded by a spreadsheet", id=text[:60])
    return _("the id {id} can be read in several ways", id=text[:60]) if _AMBIGUOUS.fullmatch(text) else ""


def seeds_in(cell: str) -> list[str]:
    """Split a cell into the texts of its seeds. There is at least one, which need not be a seed."""
    text = as_typed(cell)
    return [text] if text.isdigit() or id_problem(text) else split_seeds(text)


def cell_kind(cell: str) -> CellKind:
    texts = seeds_in(cell[:2_000])
    if any(map(is_address, texts)):
        return CellKind.ADDRESS
    if texts[0].removeprefix("-").isdigit() or id_problem(texts[0]):
        return CellKind.NUMBER
    return CellKind.WORD if parse_seed(texts[0]) else CellKind.OTHER


class RowNotes:
    """Counts rows for a message, and keeps what is said of the first few."""

    def __init__(self) -> None:
        self._count = 0
        self._first: list[tuple[int, str]] = []

    def add(self, row: int, text: str) -> None:
        self._count += 1
        if len(self._first) < MOST_NOTES or row < self._first[-1][0]:
            self._first = nsmallest(MOST_NOTES, [*self._first, (row, text)])

    def __len__(self) -> int:
        return self._count

    def __str__(self) -> str:
        named = "; ".join(_("row {row}: {text}", row=row, text=text) for row, text in self._first)
        if more := self._count - len(self._first):
            return plural("{named}; and {n:,} more", "{named}; and {n:,} more", more, named=named)
        return named


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def quoted_row(cells: Iterable[str | None]) -> str:
    return quoted(", ".join(cell[:61] for cell in cells if cell))
