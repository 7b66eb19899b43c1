"""What a signal is, and the kinds of data that it can read. Each file of `signals` defines one as SIGNAL."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NamedTuple, Protocol

import numpy as np
import polars as pl

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import SIGNALS, Recipe
from friendprint.scorer.extras import MOST_POSTS, OWNER, number_columns, number_matrix

# What a signal is. Each file of `friendprint.scorer.research.signals` defines one, as its SIGNAL.

DEEP_PACKAGES = ("torch", "torch_geometric", "transformers")
INSTALL_DEEP = 'pip install ".[deep]"'


@dataclass(frozen=True, eq=False)
class Reading:
    columns: Floats  # a row for each account; NaN where it lacks what the signal reads
    posts: Mapping[str, Floats] = field(default_factory=dict)  # log-odds of each post, for `evaluate`


class Reader(Protocol):
    """A fitted signal: a `storable` dataclass."""

    def read(self, dataset: Dataset) -> Reading: ...


class Source(NamedTuple):
    table: str  # where a data set keeps it
    noun: str  # the code of an amount of it in `reasons.WORDS`
    amount: Callable[[Dataset], Ints]  # that each account has

    @property
    def things(self) -> str:
        return f"{self.noun}s"


class Signal(NamedTuple):
    aspect: str  # what it looks at, as a code of `reasons.WORDS`
    source: Source
    # Also gives the training accounts' columns, each from parts that never saw the account's label.
    fit: Callable[[Dataset, Recipe], tuple[Reader, Floats]]
    # The inputs of a fitted reader, where they are more than its source's table.
    inputs: Callable[[Any], list[str]] | None = None

    def inputs_of(self, reader: Reader) -> list[str]:
        return self.inputs(reader) if self.inputs else [self.source.table]


def find_signal(name: str) -> Signal:
    if name not in SIGNALS:
        raise ScorerError(f"There is no signal {name!r}. Choose from {', '.join(SIGNALS)}.")
    try:
        signal: Signal = import_module(f"friendprint.scorer.research.signals.{name.replace('-', '_')}").SIGNAL
    except ModuleNotFoundError as error:
        if error.name not in DEEP_PACKAGES:
            raise
        raise ScorerError(
            f"The {name} signal needs PyTorch. In Friendprint's folder, run: {INSTALL_DEEP}"
        ) from error
    return signal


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
