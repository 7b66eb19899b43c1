"""Pianov (2018): a character Bi-GRU makes 500 numbers of a post, which go with its metadata to an SVM."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.svm import SVC

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.extras import number_columns
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.deep.networks import (
    FIRST_TOKEN,
    CharGru,
    Weights,
    in_batches,
    restored,
    taught,
    token_rows,
    vocabulary_of,
    weights_of,
)
from friendprint.scorer.research.stack.classifiers import Classifier, Scale, svm
from friendprint.scorer.research.stack.learners import Committee, cross_fit
from friendprint.scorer.research.stack.signal import (
    POSTS,
    Reading,
    Signal,
    account_means,
    owners_of,
    posts_of,
)
from friendprint.scorer.research.stack.texts import post_inputs, post_metadata

MOST_CHARACTERS, MOST_KNOWN_CHARACTERS = 80, 300
EPOCHS, MOST_STEPS, BATCH = 3, 120, 32
MOST_SVM_POSTS = 600  # of each class
PENALTIES = (0.3, 1, 3)
PCA_CHECKS = (2, 4)


@storable
@dataclass(frozen=True, eq=False)
class Encoding:
    alphabet: list[str]
    weights: Weights
    columns: list[str]

    def __call__(self, posts: pl.DataFrame) -> Floats:
        network = restored(CharGru(FIRST_TOKEN + len(self.alphabet)), self.weights)
        # Posts of like length go together, since the work is that of the longest in a batch.
        tokens = _tokens(posts, self.alphabet)
        order = np.argsort(np.count_nonzero(tokens, axis=1), kind="stable")
        codes = in_batches(network.encode, tokens[order], len(tokens))[np.argsort(order)]
        return np.hstack([codes, post_metadata(posts, self.columns)])


@storable
@dataclass(frozen=True, eq=False)
class GruMember:
    encoding: Encoding
    machine: Classifier
    axes: Floats
    checks: list[Classifier]

    def log_odds(self, posts: pl.DataFrame) -> Floats:
        """A column from the whole encoding, and one for each of PCA_CHECKS."""
        table = self.encoding(posts)
        components = self.machine.scale(table) @ self.axes
        checks = (check.log_odds(components[:, :n]) for n, check in zip(PCA_CHECKS, self.checks, strict=True))
        return np.column_stack([self.machine.log_odds(table), *checks])


@storable
@dataclass(frozen=True, eq=False)
class Gru:
    committee: Committee

    def read(self, dataset: Dataset) -> Reading:
        posts = posts_of(dataset)
        whole, *checks = self.committee.log_odds(posts).T
        views = {f"after PCA to {size}": check for size, check in zip(PCA_CHECKS, checks, strict=True)}
        return Reading(account_means(posts, whole, dataset), {"": whole, **views})


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Gru, Floats]:
    posts = posts_of(dataset)
    member = partial(_member, number_columns(posts))
    committee, held_out = cross_fit(member, posts, dataset.labels, recipe, owners=owners_of(posts), parts=2)
    return Gru(committee), account_means(posts, held_out[:, 0], dataset)


def _member(columns: list[str], posts: pl.DataFrame, is_bot: Bools, seed: int) -> GruMember:
    alphabet = vocabulary_of(_characters(posts), MOST_KNOWN_CHARACTERS)
    tokens, steps = _tokens(posts, alphabet), min(MOST_STEPS, EPOCHS * (len(posts) // BATCH + 1))
    build = partial(CharGru, FIRST_TOKEN + len(alphabet))
    network = taught(build, tokens.__getitem__, is_bot, seed, steps=steps, batch=BATCH, rate=0.004)
    encoding = Encoding(alphabet, weights_of(network), columns)

    random, classes = np.random.default_rng(seed), (np.flatnonzero(is_bot), np.flatnonzero(~is_bot))
    size = min(MOST_SVM_POSTS, *map(len, classes))
    rows = np.concatenate([random.choice(members, size, replace=False) for members in classes])
    table, tuned = encoding(posts[rows]), partial(_tuned_svm, is_bot[rows], owners_of(posts)[rows], seed)
    machine = tuned(table)
    axes = PCA(max(PCA_CHECKS), random_state=seed).fit(machine.scale(table)).components_.T
    return GruMember(encoding, machine, axes, [tuned(machine.scale(table) @ axes[:, :n]) for n in PCA_CHECKS])


def _tuned_svm(is_bot: Bools, owners: Ints, seed: int, table: Floats) -> Classifier:
    scale = Scale.fit(table)
    folds = [
        (train, test)
        for train, test in GroupKFold(min(3, len(set(owners)))).split(table, groups=owners)
        if 0 < is_bot[train].mean() < 1
    ]
    search = GridSearchCV(SVC(gamma="auto"), {"C": PENALTIES}, cv=folds, refit=False)
    penalty = search.fit(scale(table), is_bot).best_params_["C"] if folds else 1
    return Classifier(scale, svm(scale(table), is_bot, seed, penalty))


def _characters(posts: pl.DataFrame) -> pl.Series:
    return posts["text"].str.head(MOST_CHARACTERS).str.extract_all(r"(?s).")


def _tokens(posts: pl.DataFrame, alphabet: list[str]) -> Ints:
    return token_rows(_characters(posts), alphabet, MOST_CHARACTERS)


SIGNAL = Signal("style", POSTS, fit, lambda gru: post_inputs(gru.committee.members[0].encoding.columns))
