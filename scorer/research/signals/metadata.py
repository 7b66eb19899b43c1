"""AdaBoost on each post's metadata, as in the blend of Mehta and Bansal."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.extras import number_columns
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.classifiers import fit_classifier
from friendprint.scorer.research.stack.learners import PostReader, fit_on_posts
from friendprint.scorer.research.stack.signal import POSTS, Signal, posts_of
from friendprint.scorer.research.stack.texts import post_inputs, post_metadata


@storable
@dataclass(frozen=True, eq=False)
class Metadata(PostReader):
    columns: list[str]

    def inputs(self, posts: pl.DataFrame) -> Floats:
        return post_metadata(posts, self.columns)


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Metadata, Floats]:
    posts = posts_of(dataset)
    columns, adaboost = number_columns(posts), partial(fit_classifier, "adaboost")
    committee, held_out = fit_on_posts(adaboost, post_metadata(posts, columns), posts, dataset, recipe)
    return Metadata(committee, columns), held_out


SIGNAL = Signal("metadata", POSTS, fit, lambda reader: post_inputs(reader.columns))
