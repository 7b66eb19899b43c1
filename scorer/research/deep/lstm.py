"""An LSTM of 32 units on the words of each post, as in the blend of Mehta and Bansal."""

from collections.abc import Mapping
from functools import partial
from typing import Self

import numpy as np
import polars as pl

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.deep import networks
from friendprint.scorer.research.signals import POSTS, PostSignal, fit_on_posts, posts_of, signal
from friendprint.scorer.research.signals.texts import MARKS, read_glove
from friendprint.scorer.research.stack.committees import Committee

MOST_WORDS, MOST_KNOWN_WORDS = 40, 10_000
LEARNED_WIDTH = 32
EPOCHS, MOST_STEPS, BATCH = 4, 500, 64


@storable
class LstmMember:
    weights: networks.Weights

    def log_odds(self, tokens: Ints) -> Floats:
        network = networks.restored(networks.WordLstm(*self.weights["embedding.weight"].shape), self.weights)
        return networks.in_batches(network, tokens, len(tokens))


@signal("lstm", "wording", POSTS)
class Lstm(PostSignal):
    committee: Committee
    vocabulary: list[str]

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        posts = posts_of(dataset)
        words = words_of(posts["text"])
        vocabulary = networks.vocabulary_of(words, MOST_KNOWN_WORDS)
        vectors = read_glove(recipe.glove, vocabulary) if recipe.glove else {}
        tokens = networks.token_rows(words, vocabulary, MOST_WORDS)
        member = partial(_member, vocabulary, vectors)
        committee, held_out = fit_on_posts(member, tokens, posts, dataset, recipe)
        return cls(committee, vocabulary), held_out

    def score_posts(self, posts: pl.DataFrame) -> Floats:
        tokens = networks.token_rows(words_of(posts["text"]), self.vocabulary, MOST_WORDS)
        return self.committee.log_odds(tokens)


def words_of(texts: pl.Series) -> pl.Series:
    """Split texts into words. Links, mentions, hashtags and RT become tokens of their own."""
    for name, pattern in MARKS.items():
        texts = texts.str.replace_all(pattern, f" <{name}> ")
    return texts.str.to_lowercase().str.extract_all(r"<\w+>|\w+|[^\w\s]")


def _member(
    vocabulary: list[str], vectors: Mapping[str, Floats], tokens: Ints, is_bot: Bools, seed: int
) -> LstmMember:
    width = len(next(iter(vectors.values()), np.empty(LEARNED_WIDTH)))
    build = partial(networks.WordLstm.starting_from, vocabulary, vectors, width)
    steps = min(MOST_STEPS, EPOCHS * (len(tokens) // BATCH + 1))
    network = networks.train_network(build, tokens.__getitem__, is_bot, seed, steps=steps, batch=BATCH)
    return LstmMember(networks.weights_of(network))
