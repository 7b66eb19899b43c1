"""Decides which column of a seed file holds the accounts, or says why it cannot."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from friendprint.crawler.seeds import ScreenName, parse_seed
from friendprint.files.inputs.cells import is_damaged_id, restored
from friendprint.files.inputs.headings import names_accounts, names_row_numbers
from friendprint.files.tables import column_name
from friendprint.words import _

ID_DIGITS = 6  # nearly all real ids are at least this long, and most counts are shorter


class Look(Enum):
    NUMBER = auto()  # an id, or a count of something
    ADDRESS = auto()  # a link, a mention or id123: surely meant as a seed
    WORD = auto()  # a screen name, or just a word
    OTHER = auto()


def look_of(cell: str | None) -> Look:
    text = restored(cell or "")
    if text.removeprefix("-").isdigit() or is_damaged_id(text):
        return Look.NUMBER
    seed = parse_seed(text)
    if isinstance(seed, ScreenName) and seed.name == text.lower().strip("\"',;"):
        return Look.WORD
    return Look.OTHER if seed is None else Look.ADDRESS


@dataclass(frozen=True)
class Column:
    key: str  # its number in the file
    heading: str | None  # None where the file has no header
    sample: list[str]  # its first filled cells

    def __str__(self) -> str:
        return (
            repr(self.heading)
            if self.heading
            else _("{number} (starting {cell!r})", number=self.key, cell=self.sample[0][:30])
        )

    @cached_property
    def looks(self) -> list[Look]:
        return [look_of(cell) for cell in self.sample]

    def is_mostly(self, *looks: Look) -> bool:
        return 2 * sum(look in looks for look in self.looks) >= len(self.looks) > 0

    @property
    def counts_rows(self) -> bool:
        if self.heading and names_row_numbers(self.heading):
            return True
        numbers = [restored(cell).rstrip(".)") for cell in self.sample]
        return any(numbers == [str(start + step) for step in range(len(numbers))] for start in (0, 1))

    @property
    def has_long_numbers(self) -> bool:
        return 2 * sum(len(restored(cell)) >= ID_DIGITS for cell in self.sample) > len(self.sample)


def likeliest(columns: list[Column]) -> list[Column]:
    """One column if the choice is safe. Otherwise those to choose from, or none."""
    exact = [column for column in columns if column_name(column.heading or "") == "account_id"]
    if exact or len(columns) == 1:
        return _distinct(exact or columns)

    possible = [column for column in columns if column.is_mostly(Look.NUMBER, Look.ADDRESS, Look.WORD)]
    named = [column for column in columns if names_accounts(column.heading or "")]
    named = [column for column in named if column in possible] or named
    if uncounted := [column for column in named if not column.counts_rows]:
        return _distinct(uncounted)

    possible = [column for column in possible if not column.counts_rows]
    if addresses := [column for column in possible if Look.ADDRESS in column.looks]:
        return _distinct(addresses)
    numbers = [column for column in possible if column.is_mostly(Look.NUMBER)]
    if named:  # an `id` of 1, 2, 3 is believed unless another column looks more like ids
        return named + [column for column in numbers if column.has_long_numbers]
    if columns[0].heading is not None:  # numbers under an unknown heading may be anything
        return []
    if len(numbers) == 1 and (numbers[0] is possible[0] or numbers[0].has_long_numbers):
        return numbers
    return possible


def _distinct(columns: list[Column]) -> list[Column]:
    """An id column and a column of links to the same ids are no choice at all."""
    seeds = {tuple(parse_seed(restored(cell)) for cell in column.sample) for column in columns}
    return columns[:1] if len(seeds) == 1 else columns
