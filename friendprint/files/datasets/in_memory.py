"""Friend lists that a program hands over, as a data frame or a dict."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from friendprint.errors import FileError
from friendprint.files.datasets.cells import names, refuse_first, require_columns
from friendprint.files.datasets.table_data import dataset_of_tables, friend_rows
from friendprint.files.tables import ROW, column_name
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.id_scale import IdScale

SOURCE = Path("The friends table")  # in messages, where a file's name would stand
ONLY_IDS = (
    "Friends' ids alone cannot be scored: the models also read each friend's followers_count. "
    "Give {account: {friend_id: followers_count}}, or let friendprint.scan fetch them."
)


def dataset_of(lists: Any, depth: str, scale: IdScale) -> Dataset:
    """Make a data set of a frame or a dict. `scale` gives the ages where there is no `id_age`."""
    by_account = isinstance(lists, Mapping) and "friend_id" not in lists
    table = _as_text(_columns_by_account(lists) if by_account else lists)
    require_columns(table, ["account_id", "friend_id"], SOURCE)
    given = _as_text({"account_id": list(lists)}) if by_account else table
    accounts = names(given, "account_id", SOURCE).unique(maintain_order=True)
    if (table := table.drop_nulls("friend_id")).is_empty():
        raise FileError("There is nothing to score: no account has a friend.")
    if has_no_ages := "id_age" not in table.columns:
        ids = names(table, "friend_id", SOURCE).cast(pl.Int64, strict=False)
        refuse_first(table, ids.fill_null(0) <= 0, "friend_id", SOURCE, "should be a VK id")
        table = table.with_columns(id_age=pl.Series(scale.ages(ids.to_numpy())).cast(pl.String))
    friends = friend_rows(table, SOURCE, accounts, depth)
    return dataset_of_tables(
        accounts.to_frame("name"), friends, "the friends table", scale if has_no_ages else None
    )[0]


def _columns_by_account(lists: Mapping[Any, Any]) -> dict[str, list[Any]]:
    rows = [{"account_id": account, **friend} for account in lists for friend in _friends(lists[account])]
    headings = dict.fromkeys(["account_id", "friend_id", *(name for row in rows for name in row)])
    return {name: [row.get(name) for row in rows] for name in headings}


def _friends(friends: Any) -> Iterator[dict[str, Any]]:
    if isinstance(friends, Mapping):
        yield from ({"friend_id": friend, "followers_count": count} for friend, count in friends.items())
        return
    for user in friends if isinstance(friends, Iterable) else [friends]:
        if not isinstance(user, Mapping):
            raise FileError(ONLY_IDS)
        # What a token happens to be allowed to see of a closed profile must not change the score.
        shown = {} if user.get("is_closed") or user.get("deactivated") else dict(user)
        yield shown | {"friend_id": user.get("friend_id", user.get("id"))}


def _as_text(frame: Any) -> pl.DataFrame:
    """Turn every cell into text, as a file's are read, so that one set of rules holds for both."""
    if not isinstance(frame, Mapping) and not hasattr(frame, "columns"):
        raise FileError(f"Friend lists come as a data frame or a dict, not as a {type(frame).__name__}.")
    headings = list(frame if isinstance(frame, Mapping) else frame.columns)
    columns = {column_name(str(name)): _texts(frame[name]) for name in headings}
    if len(set(map(len, columns.values()))) > 1:
        raise FileError("The columns of the friends table differ in length.")
    return pl.DataFrame(columns).with_row_index(ROW, 1)


def _texts(values: Any) -> pl.Series:
    cells = values if isinstance(values, pl.Series) else pl.Series(list(map(str, values)), dtype=pl.String)
    return cells.cast(pl.String).str.strip_chars().replace(["None", "nan", "NaN", "<NA>", ""], None)
