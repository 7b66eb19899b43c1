"""Names for what a model reads and what a data set has, as a user's tables hold it."""

from collections.abc import Iterable

import numpy as np

from friendprint.depths import find_depth
from friendprint.scorer.friend_lists import COUNTERS, FriendLists

FRIEND_LISTS, POSTS = "friends.csv", "posts.csv"


def in_table(table: str, columns: Iterable[str]) -> list[str]:
    return [f"{table}.csv with {column}" for column in columns]


def counters_at(depth: str) -> tuple[str, ...]:
    return COUNTERS if find_depth(depth).most_counted else ("followers",)


def friend_inputs(depth: str) -> list[str]:
    return [FRIEND_LISTS, *in_table("friends", counters_at(depth))]


def inputs_of(lists: FriendLists) -> frozenset[str]:
    shown = [
        name for name, column in zip(COUNTERS, lists.counters.T, strict=True) if np.isfinite(column).any()
    ]
    return frozenset([FRIEND_LISTS, *in_table("friends", shown)] if lists.lengths.any() else [])
