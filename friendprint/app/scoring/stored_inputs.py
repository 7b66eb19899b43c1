"""Turns stored friends, posts and likes into the arrays and tables that the scorer takes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from friendprint.depths import DEPTHS
from friendprint.scorer import datasets
from friendprint.scorer.arrays import Bools
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import COUNTERS, FriendLists, offsets_of
from friendprint.scorer.id_scale import TODAY, IdScale
from friendprint.store.accounts import friend_data, profiles
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import ProfileState
from friendprint.store.scores.scores import Current

if TYPE_CHECKING:
    from friendprint.scorer.extras import Extras


def scale_of(scored: Batch | Current) -> IdScale:
    return IdScale.of(scored.newest_id, scored.newest_long_id)


def read_lists(
    connection: Connection,
    source: friend_data.Source,
    account_ids: Sequence[int],
    *,
    depth: str,
    scale: IdScale = TODAY,
) -> tuple[FriendLists, Bools]:
    """The accounts' lists, and for each whether all that the depth collects is stored."""
    with_counters = bool(DEPTHS[depth].most_counted)
    lengths, columns = friend_data.read(connection, source, account_ids, with_counters=with_counters)
    counters = np.full((len(columns["id"]), len(COUNTERS)), np.nan, order="F")
    for index, name in enumerate(COUNTERS):
        if name in columns:
            counters[:, index] = np.where(columns[name] == friend_data.UNKNOWN, np.nan, columns[name])
    masked = columns["state"] == ProfileState.MASKED
    lists = FriendLists(
        account_ids=np.array(account_ids, dtype=np.int64),
        offsets=offsets_of(lengths),
        friend_ids=columns["id"],
        id_age=scale.ages(columns["id"]),
        hidden=(columns["state"] != ProfileState.OPEN) & ~masked,
        counters=counters,
        masked=masked,
    )
    missing = columns["state"] == friend_data.UNKNOWN
    if with_counters:
        missing |= _counted_at(lists, depth) & (columns["counted"] != 1)
    return lists, np.bincount(lists.owners[missing], minlength=len(lists)) == 0


def _counted_at(lists: FriendLists, depth: str) -> Bools:
    """The friend rows whose counters the depth collects."""
    every_counter = replace(lists, counters=np.ones_like(lists.counters))
    return np.isfinite(every_counter.at_depth(depth).counters[:, COUNTERS.index("posts")])


INTERACTION = "interaction"  # the relation from an account to an audited post that it liked
POST_NUMBERS = ("likes", "reposts", "comments", "views", "attachments", "is_repost")
ACCOUNTS_A_READ = 500


def crawl_inputs(depth: str, *, with_posts: bool) -> frozenset[str]:
    """All that a crawl gives a model to read."""
    posts = [datasets.POSTS, *datasets.in_table("posts", ["created_at", *POST_NUMBERS])] if with_posts else []
    of_accounts = [*datasets.in_table("accounts", ["followers"]), *datasets.in_table("edges", [INTERACTION])]
    return frozenset([*datasets.friend_inputs(depth), *of_accounts, *posts])


def stored_dataset(connection: Connection, lists: FriendLists) -> Dataset:
    """It must be scored while the connection is open. A forest never asks for the extras."""
    # The model was checked against the crawl. These few accounts may well have no post or like.
    dataset = replace(Dataset.of(lists), inputs=crawl_inputs("full", with_posts=True))
    return dataset.with_extras(lambda: read_extras(connection, lists.account_ids.tolist()))


def read_extras(connection: Connection, account_ids: Sequence[int]) -> Extras:
    import polars as pl

    from friendprint.scorer.extras import EDGES, POSTS, PROFILES, Extras, hashed_keys

    parts = [
        account_ids[start : start + ACCOUNTS_A_READ] for start in range(0, len(account_ids), ACCOUNTS_A_READ)
    ]
    posts, likes, followers = [], [], []
    for part in parts:
        walls = profiles.walls_of(connection, part)
        posts += [{"account_id": owner, **post} for owner, wall in walls.items() for post in wall]
        likes += profiles.likes_of(connection, part)
        followers += profiles.followers_of(connection, part)
    liked = hashed_keys(item for _, item in likes)
    return Extras(
        profiles=pl.DataFrame(
            [(account_id, None, count) for account_id, count in followers],
            schema={**PROFILES, "followers": pl.Float64},
            orient="row",
        ),
        posts=pl.DataFrame(posts, schema={**POSTS, **dict.fromkeys(POST_NUMBERS, pl.Float64)}),
        edges=pl.DataFrame(
            {
                "source": [liker for liker, _ in likes],
                "target": liked,
                "relation": [INTERACTION] * len(likes),
            },
            schema=EDGES,
        ),
    )
