"""Turns stored posts, likes and follower counts into the tables that the scorer takes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from friendprint.scorer import inputs
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import FriendLists
from friendprint.store import activity
from friendprint.store.database import Connection

if TYPE_CHECKING:
    from friendprint.scorer.extras import Extras

INTERACTION = "interaction"  # the relation from an account to an audited post that it liked
POST_NUMBERS = ("likes", "reposts", "comments", "views", "attachments", "is_repost")
ACCOUNTS_A_READ = 500


def crawl_inputs(depth: str, *, with_posts: bool) -> frozenset[str]:
    """All that a crawl gives a model to read."""
    posts = [inputs.POSTS, *inputs.in_table("posts", ["created_at", *POST_NUMBERS])] if with_posts else []
    of_accounts = [*inputs.in_table("accounts", ["followers"]), *inputs.in_table("edges", [INTERACTION])]
    return frozenset([*inputs.friend_inputs(depth), *of_accounts, *posts])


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
        walls = activity.walls_of(connection, part)
        posts += [{"account_id": owner, **post} for owner, wall in walls.items() for post in wall]
        likes += activity.likes_of(connection, part)
        followers += activity.followers_of(connection, part)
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
