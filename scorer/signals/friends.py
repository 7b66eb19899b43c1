"""A forest's verdict on the friend list: one column, where its many features would swamp a blend."""

from dataclasses import dataclass

from scorer.arrays import Floats
from scorer.datasets import Dataset
from scorer.inputs import friend_inputs
from scorer.signals import friend_features
from scorer.stack.committee import Committee
from scorer.stack.learners import fit_on_accounts, read_accounts
from scorer.stack.packing import storable
from scorer.stack.recipe import Recipe
from scorer.stack.signal import Reading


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
