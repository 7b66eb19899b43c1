"""The plain baseline for text: TF-IDF of 1 to 4 characters and a logistic regression."""

from dataclasses import dataclass

import polars as pl
from scipy.sparse import csr_array

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.learners import PostReader, fit_on_posts
from friendprint.scorer.research.stack.signal import POSTS, Signal, posts_of
from friendprint.scorer.research.stack.texts import fit_grams, gram_counts


@storable
@dataclass(frozen=True, eq=False)
class Ngram(PostReader):
    def inputs(self, posts: pl.DataFrame) -> csr_array:
        return gram_counts(posts["text"])


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Ngram, Floats]:
    posts = posts_of(dataset)
    committee, held_out = fit_on_posts(fit_grams, gram_counts(posts["text"]), posts, dataset, recipe)
    return Ngram(committee), held_out


SIGNAL = Signal("spelling", POSTS, fit)
