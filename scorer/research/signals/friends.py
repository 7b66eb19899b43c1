"""A forest's verdict on the friend list: one column, where its many features would swamp a blend."""

from dataclasses import dataclass

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset, friend_inputs
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.signals import friend_features
from friendprint.scorer.research.stack.learners import Committee, fit_on_accounts, read_accounts
from friendprint.scorer.research.stack.signal import Reading


@storable
@dataclass(frozen=True, eq=False)
class Friends:
    statistics: friend_features.FriendStatistics
    committee: Committee

    def read(self, dataset: Dataset) -> Reading:
        return read_accounts(self.committee, self.statistics.read(dataset).columns)


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Friends, Floats]:
    statistics, table = friend_features.fit(dataset, recipe)
    committee, held_out = fit_on_accounts("forest", table, dataset, recipe)
    return Friends(statistics, committee), held_out


SIGNAL = friend_features.SIGNAL._replace(
    fit=fit, inputs=lambda reader: friend_inputs(reader.statistics.depth)
)
