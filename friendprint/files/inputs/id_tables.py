"""Label files and `--friends`: tables in which each row must give an id."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from friendprint.crawler.seeds import AccountId, parse_seed
from friendprint.errors import FileError
from friendprint.files.inputs.account_column import agree, candidates, could_be_accounts, ids_first
from friendprint.files.inputs.cells import NamedRows, damage, quoted, quoted_row, restored, seeds_in
from friendprint.files.inputs.user_table import (
    GROUP,
    LABEL,
    QUALITY,
    Column,
    UserTable,
    listed,
    names_accounts,
    names_friends,
    names_labels,
    read_user_table,
)
from friendprint.files.tables import ROW, column_name, rows_of
from friendprint.files.tables.grid import IS_BOT, MISSING
from friendprint.words import _, plural


def account_columns(table: UserTable, header: str, *, without: list[Column]) -> list[Column]:
    others = [column for column in table.columns if column not in without]
    named = [column for column in others if names_accounts(column.heading)]
    # A lone column under some other heading may hold anything.
    found = candidates(others, headed=True) if len(others) > 1 else named
    if not found:
        raise table.lacks("account_id", header)
    if not agree(found):
        raise FileError(
            _(
                "{file}: it is not clear which column holds the accounts. Rename one to account_id: {columns}.",
                file=table.name,
                columns=listed(found),
            )
        )
    return found


def account_ids(body: pl.DataFrame, columns: list[Column], wrong: NamedRows) -> list[int]:
    """From the first of the columns that has an id in each row. A row with none gets 0, and is `wrong`."""
    ids = []
    for row, *cells in rows_of(body.select(ROW, *(column.key for column in columns))):
        ids.append(next(filter(None, map(_id_in, cells)), 0))
        if not ids[-1]:
            wrong.add(row, _problem(columns[0].heading, cells[0]))
    return ids


def refuse(table: UserTable, wrong: NamedRows) -> None:
    if wrong:
        raise FileError(f"{table.name}, {wrong}.")


def notes_on(table: UserTable, used: pl.DataFrame, columns: list[Column]) -> list[str]:
    notes = [*table.sheet_notes(), _("Read the columns {columns}.", columns=listed(columns))]
    skipped = NamedRows()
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
    return damage(restored(cell)) or _(
        "{column} is {text}, and not an id such as 123 or vk.com/id123", column=heading, text=quoted(cell)
    )


LABELS_HEADER = "account_id,label"


class Label(NamedTuple):
    account_id: int
    is_bot: bool
    group: str | None  # a bot's seller or a human's community
    quality: str | None  # lower-cased


def read_labels(path: str | Path, tell: Callable[[str], object] = lambda note: None) -> list[Label]:
    """One label for each account, in file order. A row with an empty label is not labelled yet."""
    table = read_user_table(path, names_labels)
    if not (label_columns := table.named(LABEL)):
        raise table.lacks("label", LABELS_HEADER)
    if len(table.named((column_name(label_columns[0].heading),))) > 1:
        raise FileError(
            _(
                "{file} has two columns named {name}. Rename or remove one.",
                file=table.name,
                name=label_columns[0],
            )
        )
    words, group_columns = label_columns[0], table.named(GROUP)
    accounts = account_columns(table, LABELS_HEADER, without=[*label_columns, *group_columns])
    body = table.body.filter(~pl.col(words.key).str.to_lowercase().is_in(MISSING))
    # The published lists, joined, have the sellers in one column and the communities in another.
    group, quality = (
        pl.coalesce(*(column.key for column in columns), pl.lit(None, pl.String))
        for columns in (group_columns, table.named(QUALITY))
    )
    rows = body.select(ROW, words.key, group=group, quality=quality.str.to_lowercase()).iter_rows()

    labels: dict[int, Label] = {}
    wrong = NamedRows()
    for account, (row, word, name, grade) in zip(account_ids(body, accounts, wrong), rows, strict=True):
        if (is_bot := IS_BOT.get(restored(word).lower())) is None:
            wrong.add(row, _("the label {label} should be bot or human", label=quoted(word)))
        elif account and labels.setdefault(account, Label(account, is_bot, name, grade)).is_bot != is_bot:
            wrong.add(row, _("account {account} is labelled both bot and human", account=account))
    refuse(table, wrong)
    if not labels:
        raise FileError(_("{file} has no labelled accounts.", file=table.name))
    for note in notes_on(table, body, [accounts[0], words]):
        tell(note)
    return list(labels.values())


FRIENDS_HEADER = "account_id,friend_id"
OWNER = ("account_id", "source", "owner_id")


def read_friend_lists(
    path: str | Path, tell: Callable[[str], object] = lambda note: None
) -> dict[int, list[int]]:
    """Each account's friends in ascending order, without repeats or the account itself."""
    table = read_user_table(path, names_friends)
    named = [column for column in table.columns if names_friends(column.heading)]
    owners = table.named(OWNER)[:1] or account_columns(table, FRIENDS_HEADER, without=named)
    if not agree(friends := table.named(("friend_id",)) or ids_first([*filter(could_be_accounts, named)])):
        raise table.lacks("friend_id", FRIENDS_HEADER)
    body = table.body.filter(pl.any_horizontal(pl.col(column.key).is_not_null() for column in friends))
    wrong = NamedRows()
    pairs = zip(account_ids(body, owners, wrong), account_ids(body, friends, wrong), strict=True)
    refuse(table, wrong)
    lists: defaultdict[int, set[int]] = defaultdict(set)
    for account, friend in pairs:
        if friend != account:
            lists[account].add(friend)
    if not lists:
        raise FileError(_("{file} lists no friends.", file=table.name))
    for note in notes_on(table, body, [owners[0], friends[0]]):
        tell(note)
    return {account: sorted(friends) for account, friends in lists.items()}
