"""The two usual shapes of a signal, of posts and of accounts, and the committee that scores out of fold."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

import numpy as np
import polars as pl
from sklearn.model_selection import StratifiedKFold

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.classifiers import fit_classifier
from friendprint.scorer.research.stack.signal import Reading, account_means, owners_of, posts_of

MOST_PARTS = 5


class Member(Protocol):
    def log_odds(self, inputs: Any, /) -> Floats: ...


@storable
@dataclass(frozen=True, eq=False)
class Committee:
    members: list[Member]

    def log_odds(self, inputs: Any) -> Floats:
        return np.asarray(np.mean([member.log_odds(inputs) for member in self.members], axis=0))


def cross_fit(
    fit: Callable[[Any, Bools, int], Member],
    inputs: Any,
    labels: Floats,
    recipe: Recipe,
    *,
    owners: Ints | None = None,
    training_inputs: Any = None,
    parts: int = 3,
) -> tuple[Committee, Floats]:
    """The committee, and each row's log-odds from members that did not learn from its account.

    `inputs` is anything that an array of row numbers can index. `labels` is by account, NaN for none,
    and `owners` has each row's account, unless rows are accounts. Members learn from the rows of
    `training_inputs`, if that takes other inputs than scoring does.
    """
    owners = np.arange(len(labels)) if owners is None else owners
    training_inputs = inputs if training_inputs is None else training_inputs
    accounts = np.unique(owners[~np.isnan(labels[owners])])
    if (fewest := min((labels[accounts] == label).sum() for label in (0, 1))) < MOST_PARTS:
        raise ScorerError(
            f"Training is left with {fewest} accounts of one class, and needs {MOST_PARTS}. "
            "Label more, or hold out smaller groups."
        )
    splits = StratifiedKFold(parts, shuffle=True, random_state=recipe.seed).split(accounts, labels[accounts])
    members, rows, scores = [], [], []
    for part, (train, test) in enumerate(splits):
        recipe.say(f"part {part + 1} of {parts}")
        learned, kept = (np.flatnonzero(np.isin(owners, accounts[side])) for side in (train, test))
        members.append(
            fit(training_inputs[learned], labels[owners[learned]] == 1, recipe.seed * parts + part)
        )
        rows.append(kept)
        scores.append(members[-1].log_odds(inputs[kept]))
    committee = Committee(members)
    if len(unlabelled := np.flatnonzero(np.isnan(labels[owners]))):
        rows.append(unlabelled)
        scores.append(committee.log_odds(inputs[unlabelled]))
    return committee, np.concatenate(scores)[np.argsort(np.concatenate(rows))]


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
