"""Fits a committee whose members each leave out some accounts, so that all get a held-out score."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from sklearn.model_selection import StratifiedKFold

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable

MOST_PARTS = 5


class Member(Protocol):
    def log_odds(self, inputs: Any, /) -> Floats: ...


@storable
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
    """Fit the committee, and give each row's log-odds from members that did not learn from its account.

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
