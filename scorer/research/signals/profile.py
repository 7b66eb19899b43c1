"""The numbers on an account's own profile, handed to the last classifier as they are."""

from dataclasses import dataclass

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset, in_table
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.extras import number_columns, number_matrix
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.signal import COUNTS, Reading, Signal, profiles_of


@storable
@dataclass(frozen=True, eq=False)
class Profile:
    columns: list[str]

    def read(self, dataset: Dataset) -> Reading:
        return Reading(number_matrix(profiles_of(dataset), self.columns))


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Profile, Floats]:
    profile = Profile(number_columns(profiles_of(dataset)))
    return profile, profile.read(dataset).columns


SIGNAL = Signal("pattern", COUNTS, fit, lambda profile: in_table("accounts", profile.columns))
