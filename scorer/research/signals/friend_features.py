"""The statistics of the friend list, handed to the last classifier as they are."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset, friend_inputs
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.features import columns_of, compute_features, feature_names
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.signal import FRIENDS, Reading, Signal


@storable
@dataclass(frozen=True, eq=False)
class FriendStatistics:
    depth: str
    names: list[str]

    @classmethod
    def at(cls, depth: str) -> Self:
        return cls(depth, list(feature_names(depth)))

    def __post_init__(self) -> None:
        columns_of(self.names, self.depth)

    def read(self, dataset: Dataset) -> Reading:
        features = compute_features(dataset.lists, self.depth)[:, columns_of(self.names, self.depth)]
        return Reading(np.where(dataset.lists.lengths[:, None] > 0, features, np.nan))


def fit(dataset: Dataset, recipe: Recipe) -> tuple[FriendStatistics, Floats]:
    statistics = FriendStatistics.at(recipe.depth)
    return statistics, statistics.read(dataset).columns


SIGNAL = Signal("make_up", FRIENDS, fit, lambda statistics: friend_inputs(statistics.depth))
