"""What may be known of accounts beyond their friend lists: profiles, posts and ties of other kinds."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from friendprint.scorer import datasets
from friendprint.scorer.arrays import Floats, Ints

OWNER = "#owner"  # no column of a user's table can have this name
MOST_POSTS = 300  # of one account, so that a prolific one cannot drown the others

PROFILES = pl.Schema({"account_id": pl.Int64, "bio": pl.String})
POSTS = pl.Schema({"account_id": pl.Int64, "text": pl.String, "created_at": pl.Float64})
EDGES = pl.Schema({"source": pl.Int64, "target": pl.Int64, "relation": pl.String})
KEYS = pl.Schema({"id": pl.Int64, "key": pl.Int64})


@dataclass(frozen=True, eq=False)
class Extras:
    """Tables of profiles, posts and edges. Profiles and posts may have more columns, all numbers."""

    profiles: pl.DataFrame = field(default_factory=PROFILES.to_frame)
    posts: pl.DataFrame = field(default_factory=POSTS.to_frame)  # `created_at` is in seconds since 1970
    edges: pl.DataFrame = field(default_factory=EDGES.to_frame)  # between keys
    # A stand-in id means another account in another data set. Its key means the same one everywhere.
    keys: pl.DataFrame = field(default_factory=KEYS.to_frame)

    @cached_property
    def inputs(self) -> set[str]:
        def filled(table: pl.DataFrame) -> list[str]:
            return [name for name in table.columns if table[name].is_not_null().any()]

        return {
            *datasets.in_table("accounts", filled(self.profiles)),
            *datasets.in_table("posts", filled(self.posts)),
            *datasets.in_table("edges", self.edges["relation"].unique()),
            *[datasets.POSTS] * bool(len(self.posts)),
        }

    def keys_of(self, ids: Ints) -> Ints:
        found = pl.DataFrame({"id": ids}).join(self.keys, on="id", how="left", maintain_order="left")
        return found["key"].fill_null(found["id"]).to_numpy()

    def profiles_of(self, account_ids: Ints) -> pl.DataFrame:
        """Give a row for each account, in their order."""
        return _owners(account_ids).join(self.profiles, on="account_id", how="left", maintain_order="left")

    def posts_of(self, account_ids: Ints, most: int = MOST_POSTS) -> pl.DataFrame:
        """Give each account's latest posts, oldest first. OWNER is the account's position."""
        posts = _owners(account_ids).join(self.posts, on="account_id", maintain_order="left_right")
        posts = posts.sort(OWNER, "created_at", maintain_order=True)
        return posts.filter(pl.int_range(pl.len()).reverse().over(OWNER) < most)


def hashed_keys(names: Iterable[str]) -> Ints:
    """Make keys for what has no VK id. They are negative, so none can be taken for one."""
    digests = b"".join(hashlib.blake2b(name.encode(), digest_size=8).digest() for name in names)
    return np.asarray(np.frombuffer(digests, dtype="<i8") | np.int64(-(2**63)))


def number_columns(table: pl.DataFrame) -> list[str]:
    """List the columns that the user added to profiles or posts, as far as they hold anything."""
    added = [name for name in table.columns if name not in (OWNER, *PROFILES, *POSTS)]
    return [name for name in added if table[name].is_not_null().any()]


def number_matrix(table: pl.DataFrame, columns: Sequence[str]) -> Floats:
    """Copy these columns into an array, with NaN for empty cells and missing columns."""
    matrix = np.full((len(table), len(columns)), np.nan)
    for place, name in enumerate(columns):
        if name in table.columns:
            matrix[:, place] = table[name].cast(pl.Float64).to_numpy()
    return matrix


def _owners(account_ids: Ints) -> pl.DataFrame:
    return pl.DataFrame({OWNER: np.arange(len(account_ids)), "account_id": account_ids})
