"""Reads columns of text as ids, numbers and labels, and builds friend lists from them.

A cell that cannot be read gets a message with its file and row.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from friendprint.errors import FileError
from friendprint.files.tables import ROW
from friendprint.files.tables.grid import IS_BOT, MISSING
from friendprint.scorer.friend_lists import COUNTERS, FriendLists, offsets_of
from friendprint.scorer.id_scale import IN_2020

ROWS_NAMED = 5
THOUSANDS = r"^-?[1-9]\d{0,2}([,.]\d{3})+$"

IDS_PER_AGE_STEP = IN_2020.issued // 1000


def require_columns(table: pl.DataFrame, columns: Sequence[str], file: Path) -> None:
    if missing := [column for column in columns if column not in table.columns]:
        found = ", ".join(column for column in table.columns if column != ROW)
        raise FileError(f"{file} has no column {', '.join(missing)}. Its columns are: {found}.")


def refuse_first(table: pl.DataFrame, wrong: pl.Series, column: str, file: Path, complaint: str) -> None:
    if wrong.any():
        (row, cell), *others = table.filter(wrong).select(ROW, column).head(ROWS_NAMED).rows()
        shown = repr(cell[:60]) if cell else "(empty)"
        rows = ", ".join(str(other) for other, _cell in others)
        also = f" In all, {wrong.sum():,} rows are like that, also {rows}." if others else ""
        raise FileError(f"{file}, row {row}: {column} {shown} {complaint}.{also}")


def names(table: pl.DataFrame, column: str, file: Path) -> pl.Series:
    cells = table[column]
    refuse_first(table, cells.is_null(), column, file, "should name an account")
    rounded = cells.str.contains(r"^\d[.,]\d+[eE]\+\d+$")
    refuse_first(table, rounded, column, file, "was rounded by a spreadsheet. Save the ids as text")
    return cells.str.replace(r"^(\d+)[.,]0+$", "$1")


def numbers(table: pl.DataFrame, column: str, file: Path, *, whole: bool = True) -> pl.Series:
    """Read numbers, null where empty. Takes a decimal comma, and in `whole` ones any mark between thousands."""
    cells = table[column]
    values = cells.cast(pl.Float64, strict=False)
    if not (values.is_null() & cells.is_not_null() | ~values.is_finite() | whole & (values % 1 != 0)).any():
        return values
    cell = pl.col(column).str.replace_all(r"\s", "")
    grouped = pl.when(cell.str.contains(THOUSANDS) & whole).then(cell.str.replace_all("[,.]", ""))
    tidied = pl.when(~cell.str.to_lowercase().is_in(MISSING)).then(
        grouped.otherwise(cell.str.replace(",", "."))
    )
    cells = table.select(tidied).to_series()
    values = cells.cast(pl.Float64, strict=False)
    refuse_first(
        table, cells.is_not_null() & ~values.is_finite().fill_null(False), column, file, "is not a number"
    )
    return values


def labels(table: pl.DataFrame, file: Path) -> pl.Series:
    words = table["label"].str.to_lowercase()
    refuse_first(table, ~words.is_in([*IS_BOT, *MISSING]), "label", file, "should be bot or human")
    return words.replace_strict(IS_BOT, default=None).cast(pl.Float64)


def stand_in_ids(account_names: pl.Series, friends: pl.DataFrame) -> pl.DataFrame:
    """Make a unique `id` for each `name`, whose age on the scale of 2020 is the one in the rows.

    Inside one age the ids follow the order of the names, so a list has the same order, and the same
    friends are sampled from it, whatever other accounts the data set holds.
    """
    named = friends.select(name="friend", step=(pl.col("id_age") * 1000).round().cast(pl.Int64))
    # The age of an account that no list names is unknown and never used: spread those evenly.
    unnamed = account_names.to_frame("name").with_columns(step=pl.int_range(pl.len()) * 617 % 1000)
    return (
        pl.concat([named, unnamed])
        .filter(pl.col("name").is_first_distinct())
        .sort("step", "name")
        .select("name", id=pl.col("step") * IDS_PER_AGE_STEP + pl.int_range(1, pl.len() + 1).over("step"))
    )


def with_followers_summed(friends: pl.DataFrame) -> pl.DataFrame:
    """Add friends to followers, as in VK's `followers_count`. A hidden number of friends adds nothing."""
    total = pl.col("followers") + pl.col("friends").clip(0).fill_null(0)
    return friends.with_columns(followers=pl.when(pl.col("followers") >= 0).then(total))


def friend_lists(account_names: pl.Series, friends: pl.DataFrame, ids: pl.DataFrame) -> FriendLists:
    """Build lists from rows of `owner` (a place in `account_names`), `friend` (a name), `id_age` and COUNTERS."""
    # Only the order is worked out in the table, so that the counters are copied once.
    rows = (
        friends.select("owner", "friend")
        .with_row_index()
        .join(ids, left_on="friend", right_on="name", maintain_order="left")
        .drop("friend")
        .sort("owner", "id", "index")
        .filter((pl.col("id").diff().ne_missing(0)) | (pl.col("owner").diff() != 0))
    )
    order = rows["index"].to_numpy()
    accounts = account_names.to_frame("name").join(ids, on="name", maintain_order="left")
    counters = np.empty((len(rows), len(COUNTERS)))
    for column, counter in enumerate(COUNTERS):
        counters[:, column] = friends[counter].to_numpy()[order]
    counters[counters < 0] = np.nan
    return FriendLists(
        account_ids=accounts["id"].to_numpy(),
        offsets=offsets_of(np.bincount(rows["owner"].to_numpy(), minlength=len(accounts))),
        friend_ids=rows["id"].to_numpy(),
        id_age=np.round(friends["id_age"].to_numpy()[order], 3),
        hidden=np.asarray(np.isnan(counters).all(axis=1)),
        counters=counters,
    )
