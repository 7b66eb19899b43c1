"""Character n-grams of what an account says about itself."""

from dataclasses import dataclass

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.learners import Committee, fit_on_posts
from friendprint.scorer.research.stack.signal import BIOS, Reading, Signal, account_means, bios_of
from friendprint.scorer.research.stack.texts import fit_grams, gram_counts


@storable
@dataclass(frozen=True, eq=False)
class Bio:
    committee: Committee

    def read(self, dataset: Dataset) -> Reading:
        bios = bios_of(dataset)
        return Reading(account_means(bios, self.committee.log_odds(gram_counts(bios["text"])), dataset))


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Bio, Floats]:
    bios = bios_of(dataset)
    committee, held_out = fit_on_posts(fit_grams, gram_counts(bios["text"]), bios, dataset, recipe)
    return Bio(committee), held_out


SIGNAL = Signal("wording", BIOS, fit)
