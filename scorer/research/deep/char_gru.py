"""Pianov (2018): a character Bi-GRU makes 500 numbers of a post, which go with its metadata to an SVM."""

from functools import partial
from typing import Self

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
from friendprint.scorer.research import signals
from friendprint.scorer.research.deep import networks
from friendprint.scorer.research.signals import POSTS, Reading, Signal, owners_of, posts_of, signal
from friendprint.scorer.research.signals.texts import post_inputs, post_metadata
from friendprint.scorer.research.stack.classifiers import Classifier, Scale, svm
from friendprint.scorer.research.stack.committees import Committee, cross_fit

MOST_CHARACTERS, MOST_KNOWN_CHARACTERS = 80, 300
EPOCHS, MOST_STEPS, BATCH = 3, 120, 32
MOST_SVM_POSTS = 600  # of each class
PENALTIES = (0.3, 1, 3)
PCA_CHECKS = (2, 4)


@storable
class Encoding:
    alphabet: list[str]
    weights: networks.Weights
    columns: list[str]

    def __call__(self, posts: pl.DataFrame) -> Floats:
        network = networks.restored(networks.CharGru(networks.FIRST_TOKEN + len(self.alphabet)), self.weights)
        # Posts of like length go together, since the work is that of the longest in a batch.
        tokens = _tokens(posts, self.alphabet)
        order = np.argsort(np.count_nonzero(tokens, axis=1), kind="stable")
        codes = networks.in_batches(network.encode, tokens[order], len(tokens))[np.argsort(order)]
        return np.hstack([codes, post_metadata(posts, self.columns)])


@storable
class GruMember:
    encoding: Encoding
    machine: Classifier
    axes: Floats
    checks: list[Classifier]

    def log_odds(self, posts: pl.DataFrame) -> Floats:
        """Give a column from the whole encoding, and one for each of PCA_CHECKS."""
        table = self.encoding(posts)
        components = self.machine.scale(table) @ self.axes
        checks = (check.log_odds(components[:, :n]) for n, check in zip(PCA_CHECKS, self.checks, strict=True))
        return np.column_stack([self.machine.log_odds(table), *checks])


@signal("char-gru", "style", POSTS)
class Gru(Signal):
    committee: Committee

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        posts = posts_of(dataset)
        member = partial(_member, number_columns(posts))
        committee, held_out = cross_fit(
            member, posts, dataset.labels, recipe, owners=owners_of(posts), parts=2
        )
        return cls(committee), signals.account_means(posts, held_out[:, 0], dataset)

    def read(self, dataset: Dataset) -> Reading:
        posts = posts_of(dataset)
        whole, *checks = self.committee.log_odds(posts).T
        views = {f"after PCA to {size}": check for size, check in zip(PCA_CHECKS, checks, strict=True)}
        return Reading(signals.account_means(posts, whole, dataset), {"": whole, **views})

    def inputs(self) -> list[str]:
        member = self.committee.members[0]
        assert isinstance(member, GruMember)
        return post_inputs(member.encoding.columns)


def _member(columns: list[str], posts: pl.DataFrame, is_bot: Bools, seed: int) -> GruMember:
    alphabet = networks.vocabulary_of(_characters(posts), MOST_KNOWN_CHARACTERS)
    tokens, steps = _tokens(posts, alphabet), min(MOST_STEPS, EPOCHS * (len(posts) // BATCH + 1))
    build = partial(networks.CharGru, networks.FIRST_TOKEN + len(alphabet))
    network = networks.train_network(
        build, tokens.__getitem__, is_bot, seed, steps=steps, batch=BATCH, rate=0.004
    )
    encoding = Encoding(alphabet, networks.weights_of(network), columns)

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
    return networks.token_rows(_characters(posts), alphabet, MOST_CHARACTERS)
