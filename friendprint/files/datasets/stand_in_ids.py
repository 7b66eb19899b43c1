"""Turns rows that name accounts by any text into friend lists with VK-like ids."""

import numpy as np
import polars as pl

from friendprint.scorer.friend_lists import COUNTERS, FriendLists, offsets_of
from friendprint.scorer.id_scale import IN_2020

IDS_PER_AGE_STEP = IN_2020.issued // 1000


def stand_in_ids(account_names: pl.Series, friends: pl.DataFrame) -> pl.DataFrame:
    """A unique `id` for each `name`, whose age on the scale of 2020 is the one in the rows.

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
    """Followers plus friends, as in VK's `followers_count`. A hidden number of friends adds nothing."""
    total = pl.col("followers") + pl.col("friends").clip(0).fill_null(0)
    return friends.with_columns(followers=pl.when(pl.col("followers") >= 0).then(total))


def friend_lists(account_names: pl.Series, friends: pl.DataFrame, ids: pl.DataFrame) -> FriendLists:
    """`friends` has `owner` (a position in `account_names`), `friend` (a name), `id_age` and COUNTERS."""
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
