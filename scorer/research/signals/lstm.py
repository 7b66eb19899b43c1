"""An LSTM of 32 units on the words of each post, as in the blend of Mehta and Bansal."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.deep.networks import (
    Weights,
    WordLstm,
    in_batches,
    restored,
    taught,
    token_rows,
    vocabulary_of,
    weights_of,
)
from friendprint.scorer.research.stack.learners import PostReader, fit_on_posts
from friendprint.scorer.research.stack.signal import POSTS, Signal, posts_of
from friendprint.scorer.research.stack.texts import MARKS, read_glove

MOST_WORDS, MOST_KNOWN_WORDS = 40, 10_000
LEARNED_WIDTH = 32
EPOCHS, MOST_STEPS, BATCH = 4, 500, 64


@storable
@dataclass(frozen=True, eq=False)
class LstmMember:
    weights: Weights

    def log_odds(self, tokens: Ints) -> Floats:
        network = restored(WordLstm(*self.weights["embedding.weight"].shape), self.weights)
        return in_batches(network, tokens, len(tokens))


@storable
@dataclass(frozen=True, eq=False)
class Lstm(PostReader):
    vocabulary: list[str]

    def inputs(self, posts: pl.DataFrame) -> Ints:
        return token_rows(words_of(posts["text"]), self.vocabulary, MOST_WORDS)


def words_of(texts: pl.Series) -> pl.Series:
    """Links, mentions, hashtags and RT become tokens of their own."""
    for name, pattern in MARKS.items():
        texts = texts.str.replace_all(pattern, f" <{name}> ")
    return texts.str.to_lowercase().str.extract_all(r"<\w+>|\w+|[^\w\s]")


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Lstm, Floats]:
    posts = posts_of(dataset)
    words = words_of(posts["text"])
    vocabulary = vocabulary_of(words, MOST_KNOWN_WORDS)
    vectors = read_glove(recipe.glove, vocabulary) if recipe.glove else {}
    tokens = token_rows(words, vocabulary, MOST_WORDS)
    committee, held_out = fit_on_posts(partial(_member, vocabulary, vectors), tokens, posts, dataset, recipe)
    return Lstm(committee, vocabulary), held_out


def _member(
    vocabulary: list[str], vectors: Mapping[str, Floats], tokens: Ints, is_bot: Bools, seed: int
) -> LstmMember:
    width = len(next(iter(vectors.values()), np.empty(LEARNED_WIDTH)))
    build = partial(WordLstm.starting_from, vocabulary, vectors, width)
    steps = min(MOST_STEPS, EPOCHS * (len(tokens) // BATCH + 1))
    return LstmMember(weights_of(taught(build, tokens.__getitem__, is_bot, seed, steps=steps, batch=BATCH)))


SIGNAL = Signal("wording", POSTS, fit)
