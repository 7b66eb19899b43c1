"""Data sets from tables: a folder with `accounts` and `friends`, or a data frame or dict from a program."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from friendprint.errors import FileError
from friendprint.files.datasets.cells import (
    friend_lists,
    labels,
    names,
    numbers,
    refuse_first,
    require_columns,
    stand_in_ids,
    with_followers_summed,
)
from friendprint.files.datasets.extra_tables import read_extras
from friendprint.files.tables import ROW, column_name, read_table
from friendprint.scorer.datasets import Dataset, counters_at
from friendprint.scorer.friend_lists import COUNTERS
from friendprint.scorer.id_scale import IN_2020, TODAY, IdScale

ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".json", ".jsonl", ".ndjson")
OLDEST_TO_NEWEST = (0, 2_000)  # room for a long id over the newest short one, but not for an id in its place
NO_FRIENDS = {"owner": pl.Int64, "friend": pl.String, **dict.fromkeys(("id_age", *COUNTERS), pl.Float64)}


def find_table(folder: Path, name: str) -> Path | None:
    found = [
        file for file in folder.iterdir() if file.stem.lower() == name and file.suffix.lower() in ENDINGS
    ]
    return min(found, key=lambda file: ENDINGS.index(file.suffix.lower()), default=None)


def read_table_data(accounts_file: Path, depth: str) -> Dataset:
    accounts = _accounts(accounts_file)
    friends_file = find_table(accounts_file.parent, "friends")
    friends = pl.DataFrame(schema=NO_FRIENDS)
    if friends_file:
        table = read_table(friends_file, ("account_id", "friend_id"))
        friends = friend_rows(table, friends_file, accounts["name"], depth)
    dataset, ids = dataset_of_tables(accounts, friends, str(accounts_file))
    posts, edges = (find_table(accounts_file.parent, name) for name in ("posts", "edges"))
    return dataset.with_extras(lambda: read_extras(accounts_file, posts, edges, ids))


def dataset_of_tables(
    accounts: pl.DataFrame, friends: pl.DataFrame, source: str, scale: IdScale | None = None
) -> tuple[Dataset, pl.DataFrame]:
    """Build the data set, and give each `name`'s `id` in its lists. A `scale` says that the ids are VK's."""
    real = _real_ids(accounts["name"], friends, scale)
    ids, scale = real or (stand_in_ids(accounts["name"], friends), IN_2020)
    lists = friend_lists(accounts["name"], friends, ids)
    known = {name: accounts[name].to_list() for name in accounts.columns}
    dataset = Dataset.of(
        replace(lists, id_age=scale.ages(lists.friend_ids)) if real else lists,
        known.get("label"),
        groups=known.get("group"),
        qualities=known.get("quality"),
        names=known["name"],
        scale=scale,
        source=source,
    )
    return dataset, ids


def _accounts(file: Path) -> pl.DataFrame:
    table = read_table(file, ("account_id",))
    require_columns(table, ["account_id"], file)
    if table.is_empty():
        raise FileError(f"{file} has no accounts.")
    absent = [name for name in ("label", "group", "quality") if name not in table.columns]
    table = table.with_columns(pl.lit(None, pl.String).alias(name) for name in absent)
    accounts = table.select(
        "group",
        pl.col("quality").str.to_lowercase(),
        name=names(table, "account_id", file),
        label=labels(table, file),
    )
    contested = accounts.select(pl.col("label").min().over("name") != pl.col("label")).to_series()
    refuse_first(table, contested, "account_id", file, "is labelled both bot and human")
    accounts = accounts.with_columns(pl.col("label").min().over("name"))
    return accounts.unique("name", keep="first", maintain_order=True)


def friend_rows(table: pl.DataFrame, file: Path, account_names: pl.Series, depth: str) -> pl.DataFrame:
    """Read the listed accounts' friends. Other rows are left out, so a data set is easy to cut down."""
    if already_summed := "followers_count" in table.columns:
        table = table.with_columns(followers="followers_count")
    needed = counters_at(depth)
    require_columns(table, ["account_id", "friend_id", "id_age", *needed], file)
    ages = numbers(table, "id_age", file, whole=False)
    outside = ~ages.is_between(*OLDEST_TO_NEWEST).fill_null(False)
    refuse_first(
        table, outside, "id_age", file, "should be the friend's id over the newest id, such as 0.412"
    )
    friends = pl.DataFrame(
        {"name": names(table, "account_id", file), "friend": names(table, "friend_id", file), "id_age": ages}
    ).with_columns(
        (numbers(table, counter, file) if counter in table.columns else pl.lit(None, pl.Float64)).alias(
            counter
        )
        for counter in COUNTERS
    )
    owners = account_names.to_frame("name").with_row_index("owner")
    friends = friends.join(owners, on="name", maintain_order="left").drop("name")
    if friends.is_empty() and not table.is_empty():
        raise FileError(f"No account_id in {file} is in the accounts table beside it.")
    if not table.is_empty() and (empty := [name for name in needed if not (friends[name] >= 0).any()]):
        raise FileError(f"{file} has no value in the column {', '.join(empty)}, which depth {depth} needs.")
    friends = friends.with_columns(id_age=pl.Series(np.round(friends["id_age"].to_numpy(), 3)))
    return friends if already_summed else with_followers_summed(friends)


def _real_ids(
    account_names: pl.Series, friends: pl.DataFrame, scale: IdScale | None
) -> tuple[pl.DataFrame, IdScale] | None:
    """Give the table's own ids and their scale, if some newest id turns them into the table's ages."""
    every = pl.concat([account_names, friends["friend"]])
    if friends.is_empty() or not every.str.contains(r"^[1-9][0-9]{0,17}$").all():
        return None
    ids, ages = friends["friend"].cast(pl.Int64).to_numpy(), friends["id_age"].to_numpy()
    own = every.unique().to_frame("name").with_columns(id=pl.col("name").cast(pl.Int64))
    if scale:
        return own, scale
    if not ages.any():
        return None
    least, most = (ids / (ages + 0.0005)).max(), (ids[ages > 0] / (ages[ages > 0] - 0.0005)).min()
    for newest_id in (IN_2020.newest_id, max(1, round((least + most) / 2))):
        if np.array_equal(np.round(ids / newest_id, 3), ages):
            # Over a long id, three decimals say nothing of where either range ends.
            return own, IdScale(newest_id) if newest_id < 2**31 else TODAY
    return None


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
