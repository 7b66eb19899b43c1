"""`--friends`: friend lists that the user supplies, a row for each account and friend."""

from collections import defaultdict
from pathlib import Path

from friendprint.errors import FileError
from friendprint.files.inputs.cells import account_ids, require_column
from friendprint.files.inputs.headings import ACCOUNT_ID_COLUMNS
from friendprint.files.tables import read_table, shown
from friendprint.words import _

ACCOUNT_COLUMNS = (*ACCOUNT_ID_COLUMNS, "source", "аккаунт")
FRIEND_COLUMNS = ("friend_id", "friend", "target", "друг")


def read_friend_lists(path: str | Path) -> dict[int, list[int]]:
    """Each account's friends in ascending order, without repeats or the account itself."""
    table = read_table(path, FRIEND_COLUMNS)
    account_column = require_column(table, ACCOUNT_COLUMNS, path)
    friend_column = require_column(table, FRIEND_COLUMNS, path)
    table = table.drop_nulls(friend_column)
    lists: defaultdict[int, set[int]] = defaultdict(set)
    accounts, friends = (account_ids(table, column, path) for column in (account_column, friend_column))
    for account, friend in zip(accounts, friends, strict=True):
        if friend != account:
            lists[account].add(friend)
    if not lists:
        raise FileError(_("{file} lists no friends.", file=shown(path)))
    return {account: sorted(friends) for account, friends in lists.items()}
