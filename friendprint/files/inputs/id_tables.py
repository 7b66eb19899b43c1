"""Reads label files and `--friends`: tables in which each row must give an id."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from friendprint.crawler.seeds import AccountId, parse_seed
from friendprint.errors import FileError
from friendprint.files.inputs.account_column import (
    columns_agree,
    could_be_accounts,
    ids_first,
    likely_columns,
)
from friendprint.files.inputs.cells import RowNotes, as_typed, id_problem, quoted, quoted_row, seeds_in
from friendprint.files.inputs.user_table import (
    GROUP,
    LABEL,
    QUALITY,
    Column,
    UserTable,
    column_list,
    names_accounts,
    names_friends,
    names_labels,
    read_user_table,
)
from friendprint.files.tables.grid import IS_BOT, MISSING, ROW, column_name, rows_of
from friendprint.words import _, plural

LABELS_HEADER = "account_id,label"
FRIENDS_HEADER = "account_id,friend_id"
OWNER = ("account_id", "source", "owner_id")


class FileLabel(NamedTuple):
    account_id: int
    is_bot: bool
    group: str | None  # a bot's seller or a human's community
    quality: str | None  # lower-cased


def read_labels(path: str | Path, tell: Callable[[str], object] = lambda note: None) -> list[FileLabel]:
    """Read one label for each account, in file order. A row with an empty label is not labelled yet."""
    table = read_user_table(path, names_labels)
    if not (label_columns := table.named(LABEL)):
        raise table.missing_column("label", LABELS_HEADER)
    if len(table.named((column_name(label_columns[0].heading),))) > 1:
        raise FileError(
            _(
                "{file} has two columns named {name}. Rename or remove one.",
                file=table.name,
                name=label_columns[0],
            )
        )
    words, group_columns = label_columns[0], table.named(GROUP)
    accounts = _account_columns(table, LABELS_HEADER, without=[*label_columns, *group_columns])
    body = table.body.filter(~pl.col(words.key).str.to_lowercase().is_in(MISSING))
    # The published lists, joined, have the sellers in one column and the communities in another.
    group, quality = (
        pl.coalesce(*(column.key for column in columns), pl.lit(None, pl.String))
        for columns in (group_columns, table.named(QUALITY))
    )
    rows = body.select(ROW, words.key, group=group, quality=quality.str.to_lowercase()).iter_rows()

    labels: dict[int, FileLabel] = {}
    wrong = RowNotes()
    for account, (row, word, name, grade) in zip(_account_ids(body, accounts, wrong), rows, strict=True):
        if (is_bot := IS_BOT.get(as_typed(word).lower())) is None:
            wrong.add(row, _("the label {label} should be bot or human", label=quoted(word)))
        elif account and labels.setdefault(account, FileLabel(account, is_bot, name, grade)).is_bot != is_bot:
            wrong.add(row, _("account {account} is labelled both bot and human", account=account))
    _refuse_rows(table, wrong)
    if not labels:
        raise FileError(_("{file} has no labelled accounts.", file=table.name))
    for note in _reading_notes(table, body, [accounts[0], words]):
        tell(note)
    return list(labels.values())


def read_friend_lists(
    path: str | Path, tell: Callable[[str], object] = lambda note: None
) -> dict[int, list[int]]:
    """Read each account's friends, in ascending order, without repeats or the account itself."""
    table = read_user_table(path, names_friends)
    named = [column for column in table.columns if names_friends(column.heading)]
    owners = table.named(OWNER)[:1] or _account_columns(table, FRIENDS_HEADER, without=named)
    if not columns_agree(
        friends := table.named(("friend_id",)) or ids_first([*filter(could_be_accounts, named)])
    ):
        raise table.missing_column("friend_id", FRIENDS_HEADER)
    body = table.body.filter(pl.any_horizontal(pl.col(column.key).is_not_null() for column in friends))
    wrong = RowNotes()
    pairs = zip(_account_ids(body, owners, wrong), _account_ids(body, friends, wrong), strict=True)
    _refuse_rows(table, wrong)
    lists: defaultdict[int, set[int]] = defaultdict(set)
    for account, friend in pairs:
        if friend != account:
            lists[account].add(friend)
    if not lists:
        raise FileError(_("{file} lists no friends.", file=table.name))
    for note in _reading_notes(table, body, [owners[0], friends[0]]):
        tell(note)
    return {account: sorted(friends) for account, friends in lists.items()}


def _account_columns(table: UserTable, header: str, *, without: list[Column]) -> list[Column]:
    others = [column for column in table.columns if column not in without]
    named = [column for column in others if names_accounts(column.heading)]
    # A lone column under some other heading may hold anything.
    found = likely_columns(others, headed=True) if len(others) > 1 else named
    if not found:
        raise table.missing_column("account_id", header)
    if not columns_agree(found):
        raise FileError(
            _(
                "{file}: it is not clear which column holds the accounts. Rename one to account_id: {columns}.",
                file=table.name,
                columns=column_list(found),
            )
        )
    return found


def _account_ids(body: pl.DataFrame, columns: list[Column], wrong: RowNotes) -> list[int]:
    """Take each row's id from the first of the columns that has one. A row with none gets 0, and is `wrong`."""
    ids = []
    for row, *cells in rows_of(body.select(ROW, *(column.key for column in columns))):
        ids.append(next(filter(None, map(_id_in, cells)), 0))
        if not ids[-1]:
            wrong.add(row, _problem(columns[0].heading, cells[0]))
    return ids


def _refuse_rows(table: UserTable, wrong: RowNotes) -> None:
    if wrong:
        raise FileError(f"{table.name}, {wrong}.")


def _reading_notes(table: UserTable, used: pl.DataFrame, columns: list[Column]) -> list[str]:
    notes = [*table.sheet_notes(), _("Read the columns {columns}.", columns=column_list(columns))]
    skipped = RowNotes()
    for row, *cells in rows_of(table.rows.filter(~pl.col(ROW).is_in(used[ROW].implode()))):
        skipped.add(row, quoted_row(cells))
    if skipped:
        notes.append(
            plural("Skipped {n:,} row ({rows}).", "Skipped {n:,} rows ({rows}).", len(skipped), rows=skipped)
        )
    return notes


def _id_in(cell: str | None) -> int:
    text, *more = seeds_in(cell or "")
    return seed.id if not more and isinstance(seed := parse_seed(text), AccountId) else 0


def _problem(heading: str, cell: str | None) -> str:
    if not cell:
        return _("{column} is empty", column=heading)
    return id_problem(as_typed(cell)) or _(
        "{column} is {text}, and not an id such as 123 or vk.com/id123", column=heading, text=quoted(cell)
    )
