"""What a signal is, the data that it can read, and its two usual shapes: of posts and of accounts.

A class marked `@signal` in this folder, or in `deep` if it needs PyTorch, is at once a `--detector` and one of
`--signals`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

import numpy as np
import polars as pl

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import SIGNAL_MODULES, Recipe
from friendprint.scorer.extras import MOST_POSTS, OWNER
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.classifiers import fit_classifier
from friendprint.scorer.research.stack.committees import MOST_PARTS, Committee, Member, cross_fit

DEEP_PACKAGES = ("torch", "torch_geometric", "transformers")
INSTALL_DEEP = 'pip install ".[deep]"'


@dataclass(frozen=True, eq=False)
class Reading:
    columns: Floats  # a row for each account; NaN where it lacks what the signal reads
    posts: Mapping[str, Floats] = field(default_factory=dict)  # log-odds of each post, for `evaluate`


class Source(NamedTuple):
    """A kind of data that a signal reads."""

    table: str  # where a data set keeps it
    noun: str  # the code of an amount of it in `reasons.WORDS`
    amount: Callable[[Dataset], Ints]  # that each account has

    @property
    def things(self) -> str:
        return f"{self.noun}s"


FRIENDS = Source("friends.csv", "visible_friend", lambda dataset: dataset.lists.lengths)
POSTS = Source("posts.csv", "post", lambda dataset: rows_each(posts_of(dataset), dataset))


class Signal(ABC):
    """One kind of evidence, fitted. A subclass's name and fields are stored in model files."""

    aspect: ClassVar[str]  # what it looks at, as a code of `reasons.WORDS`
    source: ClassVar[Source]

    @classmethod
    @abstractmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        """Fit it, and give the training accounts' columns, each from parts that never saw the account's label."""

    @abstractmethod
    def read(self, dataset: Dataset) -> Reading: ...

    def inputs(self) -> list[str]:
        """List the tables and columns that it was trained on."""
        return [self.source.table]


_SIGNALS: dict[str, type[Signal]] = {}


@dataclass_transform(frozen_default=True, eq_default=False)
def signal[Class: type[Signal]](name: str, aspect: str, source: Source) -> Callable[[Class], Class]:
    """Make a class `storable`, and the signal of this name."""

    def register(cls: Class) -> Class:
        cls.aspect, cls.source, _SIGNALS[name] = aspect, source, cls
        return storable(cls)

    return register


def find_signal(name: str) -> type[Signal]:
    if name not in SIGNAL_MODULES:
        raise ScorerError(f"There is no signal {name!r}. Choose from {', '.join(SIGNAL_MODULES)}.")
    try:
        import_module(SIGNAL_MODULES[name])
    except ModuleNotFoundError as error:
        if error.name not in DEEP_PACKAGES:
            raise
        raise ScorerError(
            f"The {name} signal needs PyTorch. In Friendprint's folder, run: {INSTALL_DEEP}"
        ) from error
    return _SIGNALS[name]


class PostSignal(Signal):
    """Scores each post. An account gets the mean of its posts' log-odds."""

    @abstractmethod
    def score_posts(self, posts: pl.DataFrame) -> Floats: ...

    def read(self, dataset: Dataset) -> Reading:
        posts = posts_of(dataset)
        log_odds = self.score_posts(posts)
        return Reading(account_means(posts, log_odds, dataset), {"": log_odds})


def fit_on_posts(
    fit: Callable[[Any, Bools, int], Member],
    inputs: Any,
    posts: pl.DataFrame,
    dataset: Dataset,
    recipe: Recipe,
) -> tuple[Committee, Floats]:
    """Fit a committee on posts, each with its account's label. Also give each account's held-out mean."""
    committee, held_out = cross_fit(fit, inputs, dataset.labels, recipe, owners=owners_of(posts))
    return committee, account_means(posts, held_out, dataset)


@dataclass(frozen=True, eq=False)
class AccountSignal(Signal):
    """Scores a row of numbers for each account with a forest."""

    committee: Committee

    @staticmethod
    @abstractmethod
    def table(dataset: Dataset) -> Floats:
        """Compute a row for each account, all NaN for one that lacks the data."""

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        committee, held_out = fit_on_accounts(cls.table(dataset), dataset, recipe)
        return cls(committee), held_out

    def read(self, dataset: Dataset) -> Reading:
        return read_accounts(self.committee, self.table(dataset))


def fit_on_accounts(table: Floats, dataset: Dataset, recipe: Recipe) -> tuple[Committee, Floats]:
    """Fit a committee of forests on the rows that are not all NaN. Also give their held-out log-odds."""
    known, column = np.isfinite(table).any(axis=1), np.full((len(table), 1), np.nan)
    fit, labels = partial(fit_classifier, "forest"), dataset.labels[known]
    committee, column[known, 0] = cross_fit(fit, table[known], labels, recipe, parts=MOST_PARTS)
    return committee, column


def read_accounts(committee: Committee, table: Floats) -> Reading:
    return Reading(np.where(np.isfinite(table).any(axis=1), committee.log_odds(table), np.nan)[:, None])


def posts_of(dataset: Dataset, most: int = MOST_POSTS) -> pl.DataFrame:
    return dataset.extras.posts_of(dataset.lists.account_ids, most)


def profiles_of(dataset: Dataset) -> pl.DataFrame:
    return dataset.extras.profiles_of(dataset.lists.account_ids)


def bios_of(dataset: Dataset) -> pl.DataFrame:
    """List the accounts' bios in the shape of posts."""
    return profiles_of(dataset).select(OWNER, text="bio").drop_nulls()


def owners_of(rows: pl.DataFrame) -> Ints:
    return rows[OWNER].to_numpy()


def account_means(rows: pl.DataFrame, values: Floats, dataset: Dataset) -> Floats:
    """Average the values of each account's rows into one column, with NaN where it has none."""
    counts = rows_each(rows, dataset)
    sums = np.bincount(owners_of(rows), values, len(dataset))
    return np.asarray(sums / np.where(counts, counts, np.nan))[:, None]


def rows_each(rows: pl.DataFrame, dataset: Dataset) -> Ints:
    return np.bincount(owners_of(rows), minlength=len(dataset))
