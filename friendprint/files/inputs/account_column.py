"""Decides which column holds the accounts, or says why it cannot."""

import re

from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.errors import FileError
from friendprint.files.inputs.cells import CellKind, quoted, seeds_in
from friendprint.files.inputs.user_table import (
    SAMPLE_ROWS,
    Column,
    UserTable,
    column_list,
    is_bare_id,
    names_accounts,
    names_post_data,
)
from friendprint.files.tables import column_name
from friendprint.words import _


def find_column(table: UserTable, wanted: str) -> Column:
    """Find the column that `--column` names: by its heading as written or nearly so, its letter or its number."""
    key = str(ord(wanted.upper()) - ord("A") + 1) if re.fullmatch("[A-Za-z]", wanted) else wanted
    matches = (
        [column for column in table.columns if column.heading == wanted]
        or [column for column in table.columns if column.heading.lower() == wanted.lower()]
        or [column for column in table.named((column_name(wanted),)) if column_name(wanted)]
        or [column for column in table.columns if column.key == key]
    )
    if len(matches) == 1 and matches[0].sample:
        return matches[0]
    problem = (
        _("{file} has several columns named {name}. Give --column a heading or a number: {columns}.")
        if len(matches) > 1
        else _("{file} has no filled column {name}. Give --column a heading or a number: {columns}.")
    )
    filled = [column for column in table.columns if column.sample]
    raise FileError(problem.format(file=table.name, name=quoted(wanted), columns=column_list(filled)))


def likely_columns(columns: list[Column], *, headed: bool) -> list[Column]:
    """List the columns that may hold the accounts, the best first. Read them only if `columns_agree`."""
    filled = [column for column in columns if column.sample]
    if exact := [column for column in filled if column_name(column.heading) == "account_id"]:
        return exact
    if len(columns) == 1:
        return filled
    fit = [column for column in filled if could_be_accounts(column)]
    named = [column for column in fit if names_accounts(column.heading)]
    numbers = [column for column in fit if column.is_mostly(CellKind.NUMBER) and not column.counts_rows]
    if named and any(names_post_data(column.heading) for column in columns):
        named = [column for column in named if not is_bare_id(column.heading)]
    elif all(is_bare_id(column.heading) for column in named):  # any table has ids of its own
        named += [column for column in fit if _is_surely_of_vk(column) and column not in named]
    if believed := [column for column in named if not _is_own_numbering(column, named)]:
        return ids_first(believed)
    if named:  # an `id` of 1, 2, 3 is believed unless another column looks more like ids
        return named + [column for column in numbers if column.has_long_numbers]
    if headed:  # numbers under an unknown heading may be anything
        return []
    fit = [column for column in fit if not column.counts_rows]
    return numbers if len(numbers) == 1 and (numbers[0] is fit[0] or numbers[0].has_long_numbers) else []


def ids_first(columns: list[Column]) -> list[Column]:
    """Put columns of ids first. Ids cost no call to resolve, and outlast a change of name."""
    return sorted(columns, key=lambda column: not column.is_mostly(CellKind.NUMBER))


def columns_agree(columns: list[Column]) -> bool:
    """Tell whether the columns name the same accounts. An id and a screen name pass, since only VK can tell."""
    return bool(columns) and all(
        first == second or {type(first), type(second)} == {AccountId, ScreenName}
        for other in columns[1:]
        for first, second in _side_by_side(columns[0], other)
    )


def could_be_accounts(column: Column) -> bool:
    if len(column.sample) > 1 and set(column.sample) <= {"0", "1"}:
        return False  # a flag
    return column.is_mostly(CellKind.NUMBER, CellKind.ADDRESS) or (
        column.is_mostly(CellKind.NUMBER, CellKind.ADDRESS, CellKind.WORD) and not is_bare_id(column.heading)
    )


def _is_own_numbering(column: Column, others: list[Column]) -> bool:
    """Tell whether a column counts the rows, or is a short `id` beside links of which none holds an id."""
    if column.counts_rows:
        return True
    links = [other for other in others if other is not column and _are_profile_links(other)]
    if not (links and is_bare_id(column.heading)) or column.has_long_numbers:
        return False
    return all(isinstance(seed, ScreenName) for other in links for _id, seed in _side_by_side(column, other))


def _is_surely_of_vk(column: Column) -> bool:
    """Tell whether a column holds VK's addresses. Under an unknown heading, `@name` may be from any network."""
    only_names = all(re.fullmatch(r"@(?!id\d+$)[\w.]+", cell) for cell in column.sample)
    return column.is_mostly(CellKind.ADDRESS) and not (column.heading and only_names)


def _are_profile_links(column: Column) -> bool:
    return names_accounts(column.heading) and column.is_mostly(CellKind.ADDRESS)


def _side_by_side(first: Column, second: Column) -> list[tuple[object, ...]]:
    """Pair the seeds of the first rows that have one in both columns."""
    both = first.cells.to_frame().with_columns(second.cells).drop_nulls().head(SAMPLE_ROWS)
    pairs = (tuple(parse_seed(seeds_in(cell[:300])[0]) for cell in row) for row in both.rows())
    return [pair for pair in pairs if all(pair)]
