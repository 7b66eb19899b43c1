"""The two usual shapes of a signal: one that scores each post, and one that scores a row for each account."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.stack.classifiers import fit_classifier
from friendprint.scorer.stack.committee import MOST_PARTS, Committee, Member, cross_fit
from friendprint.scorer.stack.signal import Reading
from friendprint.scorer.stack.sources import account_means, owners_of, posts_of


@dataclass(frozen=True, eq=False)
class PostReader(ABC):
    committee: Committee

    @abstractmethod
    def inputs(self, posts: pl.DataFrame) -> Any: ...

    def read(self, dataset: Dataset) -> Reading:
        posts = posts_of(dataset)
        log_odds = self.committee.log_odds(self.inputs(posts))
        return Reading(account_means(posts, log_odds, dataset), {"": log_odds})


def fit_on_posts(
    fit: Callable[[Any, Bools, int], Member],
    inputs: Any,
    posts: pl.DataFrame,
    dataset: Dataset,
    recipe: Recipe,
) -> tuple[Committee, Floats]:
    """Each post takes its account's label, and an account gets the mean of its posts' log-odds."""
    committee, held_out = cross_fit(fit, inputs, dataset.labels, recipe, owners=owners_of(posts))
    return committee, account_means(posts, held_out, dataset)


def fit_on_accounts(
    classifier: str, table: Floats, dataset: Dataset, recipe: Recipe
) -> tuple[Committee, Floats]:
    """An account that lacks the signal has a row of NaN."""
    known, column = _known_rows(table), np.full((len(table), 1), np.nan)
    fit = partial(fit_classifier, classifier)
    committee, column[known, 0] = cross_fit(
        fit, table[known], dataset.labels[known], recipe, parts=MOST_PARTS
    )
    return committee, column


def read_accounts(committee: Committee, table: Floats) -> Reading:
    return Reading(np.where(_known_rows(table), committee.log_odds(table), np.nan)[:, None])


def _known_rows(table: Floats) -> Bools:
    return np.asarray(np.isfinite(table).any(axis=1))
