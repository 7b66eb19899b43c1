"""AdaBoost on each post's metadata, as in the blend of Mehta and Bansal."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from scorer.arrays import Floats
from scorer.datasets import Dataset
from scorer.extras import number_columns
from scorer.stack.classifiers import fit_classifier
from scorer.stack.learners import PostReader, fit_on_posts
from scorer.stack.packing import storable
from scorer.stack.post_metadata import post_inputs, post_metadata
from scorer.stack.recipe import Recipe
from scorer.stack.signal import Signal
from scorer.stack.sources import POSTS, posts_of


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


SIGNAL = Signal("the metadata", POSTS, fit, lambda reader: post_inputs(reader.columns))
