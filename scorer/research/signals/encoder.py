"""A logistic regression on what a pretrained encoder makes of an account's latest posts."""

from dataclasses import dataclass
from functools import partial

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.deep.embeddings import embed, encoder_name
from friendprint.scorer.research.stack.classifiers import fit_classifier
from friendprint.scorer.research.stack.learners import Committee, fit_on_posts
from friendprint.scorer.research.stack.signal import POSTS, Reading, Signal, account_means, posts_of

LATEST_POSTS = 10  # encoding is by far the dearest step


@storable
@dataclass(frozen=True, eq=False)
class Encoder:
    name: str
    committee: Committee

    def read(self, dataset: Dataset) -> Reading:
        posts = posts_of(dataset, LATEST_POSTS)
        log_odds = self.committee.log_odds(embed(posts["text"].to_list(), self.name))
        return Reading(account_means(posts, log_odds, dataset))


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Encoder, Floats]:
    posts, name = posts_of(dataset, LATEST_POSTS), encoder_name(recipe)
    vectors = embed(posts["text"].to_list(), name, recipe.say)
    committee, held_out = fit_on_posts(partial(fit_classifier, "logistic"), vectors, posts, dataset, recipe)
    return Encoder(name, committee), held_out


SIGNAL = Signal("content", POSTS, fit)
