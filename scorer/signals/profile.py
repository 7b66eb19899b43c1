"""The numbers on an account's own profile, handed to the last classifier as they are."""

from dataclasses import dataclass

from scorer.arrays import Floats
from scorer.datasets import Dataset
from scorer.extras import number_columns, number_matrix
from scorer.inputs import in_table
from scorer.stack.packing import storable
from scorer.stack.recipe import Recipe
from scorer.stack.signal import Reading, Signal
from scorer.stack.sources import COUNTS, profiles_of


@storable
@dataclass(frozen=True, eq=False)
class Profile:
    columns: list[str]

    def read(self, dataset: Dataset) -> Reading:
        return Reading(number_matrix(profiles_of(dataset), self.columns))


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Profile, Floats]:
    profile = Profile(number_columns(profiles_of(dataset)))
    return profile, profile.read(dataset).columns


SIGNAL = Signal("the pattern", COUNTS, fit, lambda profile: in_table("accounts", profile.columns))
