"""Signals of an account's own profile and of its friend list."""

from typing import Self

import numpy as np

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.datasets import Dataset, friend_inputs, in_table
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.extras import number_columns, number_matrix
from friendprint.scorer.features import columns_of, compute_features, feature_names
from friendprint.scorer.research import signals
from friendprint.scorer.research.signals import FRIENDS, Reading, Signal, Source, bios_of, profiles_of, signal
from friendprint.scorer.research.signals.texts import fit_grams, gram_counts
from friendprint.scorer.research.stack.committees import Committee


def _known_counts(dataset: Dataset) -> Ints:
    profiles = profiles_of(dataset)
    return np.asarray(np.isfinite(number_matrix(profiles, number_columns(profiles))).sum(axis=1))


COUNTS = Source("accounts.csv with numeric columns", "profile_count", _known_counts)
BIOS = Source("accounts.csv with bio", "bio", lambda dataset: signals.rows_each(bios_of(dataset), dataset))


@signal("profile", "pattern", COUNTS)
class Profile(Signal):
    """The numbers on an account's own profile, handed to the last classifier as they are."""

    columns: list[str]

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        profile = cls(number_columns(profiles_of(dataset)))
        return profile, profile.read(dataset).columns

    def read(self, dataset: Dataset) -> Reading:
        return Reading(number_matrix(profiles_of(dataset), self.columns))

    def inputs(self) -> list[str]:
        return in_table("accounts", self.columns)


@signal("bio", "wording", BIOS)
class Bio(Signal):
    """Character n-grams of what an account says about itself."""

    committee: Committee

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        bios = bios_of(dataset)
        committee, held_out = signals.fit_on_posts(
            fit_grams, gram_counts(bios["text"]), bios, dataset, recipe
        )
        return cls(committee), held_out

    def read(self, dataset: Dataset) -> Reading:
        bios = bios_of(dataset)
        log_odds = self.committee.log_odds(gram_counts(bios["text"]))
        return Reading(signals.account_means(bios, log_odds, dataset))


@signal("friend-features", "make_up", FRIENDS)
class FriendStatistics(Signal):
    """The statistics of the friend list, handed to the last classifier as they are."""

    depth: str
    names: list[str]

    def __post_init__(self) -> None:
        columns_of(self.names, self.depth)  # refuses a model file that reads unknown features

    @classmethod
    def at(cls, depth: str) -> Self:
        return cls(depth, list(feature_names(depth)))

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        statistics = cls.at(recipe.depth)
        return statistics, statistics.read(dataset).columns

    def read(self, dataset: Dataset) -> Reading:
        features = compute_features(dataset.lists, self.depth)[:, columns_of(self.names, self.depth)]
        return Reading(np.where(dataset.lists.lengths[:, None] > 0, features, np.nan))

    def inputs(self) -> list[str]:
        return friend_inputs(self.depth)


@signal("friends", "make_up", FRIENDS)
class Friends(Signal):
    """A forest's verdict on the friend list: one column, where its many features would swamp a blend."""

    statistics: FriendStatistics
    committee: Committee

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        statistics, table = FriendStatistics.fit(dataset, recipe)
        committee, held_out = signals.fit_on_accounts(table, dataset, recipe)
        return cls(statistics, committee), held_out

    def read(self, dataset: Dataset) -> Reading:
        return signals.read_accounts(self.committee, self.statistics.read(dataset).columns)

    def inputs(self) -> list[str]:
        return self.statistics.inputs()
