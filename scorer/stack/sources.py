"""The kinds of data that signals read, and how much of each an account has."""

import numpy as np
import polars as pl

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.extras import MOST_POSTS, OWNER, number_columns, number_matrix
from friendprint.scorer.stack.signal import Source


def posts_of(dataset: Dataset, most: int = MOST_POSTS) -> pl.DataFrame:
    return dataset.extras.posts_of(dataset.lists.account_ids, most)


def profiles_of(dataset: Dataset) -> pl.DataFrame:
    return dataset.extras.profiles_of(dataset.lists.account_ids)


def bios_of(dataset: Dataset) -> pl.DataFrame:
    """In the shape of posts."""
    return profiles_of(dataset).select(OWNER, text="bio").drop_nulls()


def owners_of(rows: pl.DataFrame) -> Ints:
    return rows[OWNER].to_numpy()


def account_means(rows: pl.DataFrame, values: Floats, dataset: Dataset) -> Floats:
    """One column, with NaN for an account that owns no row."""
    counts = _counts(rows, dataset)
    sums = np.bincount(owners_of(rows), values, len(dataset))
    return np.asarray(sums / np.where(counts, counts, np.nan))[:, None]


def _counts(rows: pl.DataFrame, dataset: Dataset) -> Ints:
    return np.bincount(owners_of(rows), minlength=len(dataset))


def _known_counts(dataset: Dataset) -> Ints:
    profiles = profiles_of(dataset)
    return np.asarray(np.isfinite(number_matrix(profiles, number_columns(profiles))).sum(axis=1))


FRIENDS = Source("friends.csv", "visible_friend", lambda dataset: dataset.lists.lengths)
POSTS = Source("posts.csv", "post", lambda dataset: _counts(posts_of(dataset), dataset))
DATED_POSTS = Source(
    "posts.csv with created_at",
    "dated_post",
    lambda dataset: _counts(posts_of(dataset).drop_nulls("created_at"), dataset),
)
BIOS = Source("accounts.csv with bio", "bio", lambda dataset: _counts(bios_of(dataset), dataset))
COUNTS = Source("accounts.csv with numeric columns", "profile_count", _known_counts)
