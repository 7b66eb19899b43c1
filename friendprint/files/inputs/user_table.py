"""Finds a user's table in a file's cells: its header, by the headings that people write, and its rows of data."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import mode

import polars as pl

from friendprint.errors import FileError
from friendprint.files.inputs.cells import SEED_KINDS, CellKind, as_typed, cell_kind, quoted
from friendprint.files.tables import file_name, read_grid
from friendprint.files.tables.grid import ROW, Grid, IsHeading, column_name
from friendprint.words import _

SAMPLE_ROWS = 200
ID_DIGITS = 6  # nearly all real ids are at least this long, and most counts are shorter
COLUMNS_LISTED = 12

_MEANT_AS_SEED = re.compile(r"\S*(/|@|#|\w\.\w)\S*|(id)?\d[\d\s]*")

# The words that people put above a column, in English and Russian. Every kind of file uses these.
_ACCOUNT = re.compile(
    r"(?:vk|user|account|profile)?(?:id|uid|url|link)s?|(?:account|user|profile|page|seed|handle|login)s?"
    r"|(?:user|screen|nick)names?|screen|domain|vk|vkontakte|input|(?:liker|member|suspect)s?"
    r"|ид|айди|вк|вконтакте|ник|логин|домен|подписчика"
    r"|(?:идентификатор|ссылк|аккаунт|профил|пользовател|страниц|участник|лайкнувш)[а-я]*"
)
_FILLER = re.compile(r"name|list|to|of|the|check|на|в|список|номер|адрес")
_AUTHOR = re.compile(r"(?:from|author)_id|(?:id|ид|ссылка_на)_автора")
_FRIEND = re.compile(r"friend|target|друга?")
_ID = re.compile(r"id|ид|айди|идентификатор")
# Beside one of these, a bare `id` is the number of a post, a comment or a community.
_POST_DATA = re.compile(
    r"(?:post|owner|comment|from|author|signer|item|video|topic|message)_?id|reply_to_.*"
    r"|text|message|author|reposts|views|members_count|is_member|автор|сообщение"
    r"|(?:id|ид)_(?:поста|записи|комментария|автора|владельца)|текст(?:_.*)?"
)
_ROW_NUMBER = re.compile(r"|n|no|nr|num|number|row|line|index|idx|unnamed_0|номер|п_п|n_п_п|пп")
_OTHER = re.compile(r"(?:first|last|full)_name|comment|note|date|имя|фамилия|фио|комментарий|дата")

# The earlier name wins where a table has several.
LABEL = ("label", "is_bot", "метка", "разметка", "bot", "бот", "это_бот", "class", "класс")
GROUP = ("group", "bot_trader", "community", "seller", "группа", "продавец", "сообщество")
QUALITY = ("quality", "bot_quality", "качество")


def names_accounts(heading: str) -> bool:
    """True of `VK ID` and `Ссылка на профиль`, and not of `post_id`."""
    words = _words(heading)
    return (bool(words) and all(map(_ACCOUNT.fullmatch, words))) or bool(
        _AUTHOR.fullmatch(column_name(heading))
    )


def names_friends(heading: str) -> bool:
    """True of `friend_id` and `Ссылка на друга`, and not of `friends`, which is a count."""
    others = [word for word in _words(heading) if not _ACCOUNT.fullmatch(word)]
    return len(others) == 1 and bool(_FRIEND.fullmatch(others[0]))


def names_labels(heading: str) -> bool:
    return column_name(heading) in LABEL


def names_ids(heading: str) -> bool:
    """True of a heading that has the word `id`. Unlike `user` or `vk`, it is never a cell of data."""
    return names_accounts(heading) and any(map(_ID.fullmatch, _words(heading)))


def is_bare_id(heading: str) -> bool:
    """True of `id` alone, which does not say whose id it is."""
    return bool(_ID.fullmatch(column_name(heading)))


def names_post_data(heading: str) -> bool:
    return bool(_POST_DATA.fullmatch(column_name(heading)))


def names_row_numbers(heading: str) -> bool:
    """True of `No`, `#`, `№` and no heading at all."""
    return bool(_ROW_NUMBER.fullmatch(column_name(heading)))


def is_heading(cell: str) -> bool:
    name = column_name(cell)
    is_known = (
        names_accounts(cell) or names_friends(cell) or _FILLER.fullmatch(name) or _OTHER.fullmatch(name)
    )
    return bool(is_known) or name in ("label", "метка") or cell in ("#", "№")


def _words(heading: str) -> list[str]:
    return [word for word in column_name(heading).split("_") if not _FILLER.fullmatch(word)]


@dataclass(frozen=True, eq=False)
class Column:
    cells: pl.Series  # named by its number in the file
    heading: str  # as written; empty where there is none

    @property
    def key(self) -> str:
        return self.cells.name

    def __str__(self) -> str:
        if self.heading or not self.sample:
            return quoted(self.heading)
        return _("{number} (starting {cell})", number=self.key, cell=quoted(self.sample[0]))

    @cached_property
    def sample(self) -> list[str]:
        """The first filled cells."""
        return [as_typed(cell) for cell in self.cells.drop_nulls().head(SAMPLE_ROWS).str.head(300)]

    @cached_property
    def kinds(self) -> list[CellKind]:
        return [cell_kind(cell) for cell in self.sample]

    def is_mostly(self, *kinds: CellKind) -> bool:
        return 2 * sum(kind in kinds for kind in self.kinds) >= len(self.kinds) > 0

    @property
    def counts_rows(self) -> bool:
        if self.heading and names_row_numbers(self.heading):
            return True
        numbers = [cell.rstrip(".)") for cell in self.sample]
        return any(numbers == [str(start + step) for step in range(len(numbers))] for start in (0, 1))

    @property
    def has_long_numbers(self) -> bool:
        return 2 * sum(cell.isdigit() and len(cell) >= ID_DIGITS for cell in self.sample) > len(self.sample)


@dataclass(frozen=True)
class UserTable:
    name: str  # of the file, for messages
    grid: Grid
    header: int | None  # its place in the grid
    body: pl.DataFrame

    @cached_property
    def columns(self) -> list[Column]:
        keys = self.grid.columns
        headings = [None] * len(keys) if self.header is None else self.grid.top()[self.header]
        return [Column(self.body[key], heading or "") for key, heading in zip(keys, headings, strict=True)]

    @property
    def rows(self) -> pl.DataFrame:
        """All the rows but the header."""
        cells = self.grid.cells
        return cells if self.header is None else cells.head(self.header).vstack(cells.slice(self.header + 1))

    def named(self, names: tuple[str, ...]) -> list[Column]:
        """Find the columns with these names, in the order of the names."""
        return [column for name in names for column in self.columns if column_name(column.heading) == name]

    def sheet_notes(self) -> list[str]:
        if not self.grid.other_sheets:
            return []
        others = ", ".join(map(quoted, self.grid.other_sheets[:COLUMNS_LISTED]))
        return [_("Read the sheet {sheet}, and not {others}.", sheet=quoted(self.grid.sheet), others=others)]

    def missing_column(self, column: str, header: str) -> FileError:
        if self.header is None:
            problem = _("{file} has no header. It needs one such as {header}, with the column {column}.")
        else:
            problem = _(
                "{file} needs a header such as {header}, with the column {column}. Its header has: {found}."
            )
        found = column_list([each for each in self.columns if each.heading])
        return FileError(problem.format(file=self.name, header=header, column=column, found=found))


def column_list(columns: list[Column]) -> str:
    return ", ".join(map(str, columns[:COLUMNS_LISTED])) + ", …" * (len(columns) > COLUMNS_LISTED)


def read_user_table(
    path: str | Path, is_wanted: IsHeading, *, surely_headed: bool = False, uploaded: bool = False
) -> UserTable:
    """Read a file and find its header.

    `is_wanted` tells the heading of the column that matters. If `surely_headed`, its row is the header.
    """
    grid = read_grid(path, is_wanted, uploaded=uploaded)
    if not grid.columns:
        raise FileError(_("{file} is empty.", file=file_name(path)))
    header = 0 if grid.keyed else grid.find_row(is_wanted) if surely_headed else None
    if header is None:
        header = _find_header(grid)
    body = grid.below(header)
    return UserTable(file_name(path), grid, header, _without_titles(body) if header is None else body)


def _find_header(grid: Grid) -> int | None:
    """Find the fullest row above the data that has a known heading, or is text right above numbers or links."""
    rows = [[cell for cell in row if cell] for row in grid.top()]
    usual = mode(map(len, reversed(rows)))
    is_text = [
        any(map(names_ids, row)) or all(cell_kind(cell) not in SEED_KINDS for cell in row) for row in rows
    ]
    data = next((at for at, row in enumerate(rows) if not is_text[at] and len(row) >= usual), None)
    fit = {}
    for place, row in enumerate(rows[:data]):
        known = sum(map(is_heading, row))
        is_wide = len(row) > 1 or usual == 1  # "Accounts" above a wider table is its title
        caps_data = min(len(row), usual) > 1 and is_text[place + 1 : place + 2] == [False]
        if is_text[place] and is_wide and (known or caps_data):
            fit[place] = (
                known > 0 and len(row) >= usual,
                len(row) if usual > 1 else 0,
                any(map(names_ids, row)),
            )
    return max(fit, key=fit.__getitem__, default=None)


def _without_titles(rows: pl.DataFrame) -> pl.DataFrame:
    for place, row in enumerate(rows.drop(ROW).head(SAMPLE_ROWS).rows()):
        cells = [cell for cell in row if cell]
        is_from_pandas = place == 0 and cells == [str(number) for number in range(len(cells))]
        is_text = not any(map(_may_be_a_seed, cells)) or (len(row) > len(cells) == 1 and is_heading(cells[0]))
        if not (is_text or is_from_pandas):
            return rows.slice(place)
    return rows


def _may_be_a_seed(cell: str) -> bool:
    return cell_kind(cell) is not CellKind.OTHER or bool(_MEANT_AS_SEED.fullmatch(cell[:300]))
