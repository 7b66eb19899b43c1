"""Fits trees and the kernel. A function that grows trees is named in `friendprint.scorer.detectors`.

Each gets a table of the training accounts for each future, the first with the ages as they are.
"""

from typing import NamedTuple

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC
from sklearn.utils import resample

from friendprint.scorer.arrays import Bools, Floats, Texts
from friendprint.scorer.ensemble import SUPPORT_SCALE, Kernel, distances, vote_log_odds
from friendprint.scorer.trees import Trees, tree_input

INNER_FOLDS = 5
FOREST_TREES = 400
TREES_A_DRAW = 20
BOOSTED_TREES = 300  # in each inner fold
LEARNING_RATE = 0.045
MOST_IN_A_KERNEL = 4000  # accounts; memory grows with the square


class Fitted(NamedTuple):
    trees: Trees
    trees_vote: bool
    held_out: Floats  # by future and account: log-odds from trees that never saw the account


def one_future_each(tables: Floats, random: np.random.Generator) -> Floats:
    """A table with every account once. Twice as many keep the ages as they are, which are no guess."""
    futures, accounts = tables.shape[:2]
    return np.asarray(tables[random.integers(-1, futures, size=accounts).clip(0), np.arange(accounts)])


def forest(columns: Floats, is_bot: Bools, seed: int) -> Fitted:
    fitted, random = _random_forest(seed, warm_start=True), np.random.default_rng(seed)
    for size in range(TREES_A_DRAW, FOREST_TREES + 1, TREES_A_DRAW):
        fitted.set_params(n_estimators=size).fit(tree_input(one_future_each(columns, random)), is_bot)
    inputs, votes, voters = tree_input(columns), np.zeros(columns.shape[:2]), np.zeros(len(is_bot))
    for tree, bag in zip(fitted.estimators_, fitted.estimators_samples_, strict=True):
        out_of_bag = np.bincount(bag, minlength=len(is_bot)) == 0
        shares = tree.predict_proba(inputs.reshape(-1, inputs.shape[2]), check_input=False)[:, 1]
        votes += shares.reshape(votes.shape) * out_of_bag
        voters += out_of_bag
    trees = Trees.from_fitted(fitted.estimators_, column=1, scale=1 / FOREST_TREES)
    return Fitted(trees, True, vote_log_odds(votes / voters))


def boosted(columns: Floats, is_bot: Bools, seed: int) -> Fitted:
    """Gradient boosting, averaged over the inner folds."""
    held_out, estimators, random = np.empty(columns.shape[:2]), [], np.random.default_rng(seed)
    folds = StratifiedKFold(INNER_FOLDS, shuffle=True, random_state=seed)
    for fold, (train, test) in enumerate(folds.split(is_bot, is_bot)):
        member = GradientBoostingClassifier(
            n_estimators=BOOSTED_TREES,
            learning_rate=LEARNING_RATE,
            max_depth=3,
            min_samples_leaf=int(np.clip(len(train) // 20, 1, 15)),
            subsample=0.6,
            max_features=0.07,
            init="zero",
            random_state=seed * INNER_FOLDS + fold,
        ).fit(tree_input(one_future_each(columns[:, train], random)), is_bot[train])
        estimators += list(member.estimators_[:, 0])
        for future in range(len(columns)):
            held_out[future, test] = member.decision_function(tree_input(columns[future, test]))
    trees = Trees.from_fitted(estimators, column=0, scale=LEARNING_RATE / INNER_FOLDS)
    return Fitted(trees, False, held_out)


def kind_forest(columns: Floats, kinds: Texts, seed: int) -> tuple[dict[str, Trees], Texts]:
    """The votes for each kind of account, and the kind that each training account gets out of bag."""
    size = FOREST_TREES // 2
    inputs = tree_input(one_future_each(columns, np.random.default_rng(seed)))
    fitted = _random_forest(seed, n_estimators=size, oob_score=True).fit(inputs, kinds)
    trees = {
        kind: Trees.from_fitted(fitted.estimators_, column=column, scale=1 / size)
        for column, kind in enumerate(fitted.classes_)
    }
    return trees, fitted.classes_[fitted.oob_decision_function_.argmax(axis=1)]


def fit_kernel(ranks: Floats, is_bot: Bools, seed: int) -> tuple[Kernel, Floats]:
    """The support vector machine that gives the trees a second opinion, and its held-out outputs."""
    held_out, random = np.empty(ranks.shape[:2]), np.random.default_rng(seed)
    for train, test in StratifiedKFold(INNER_FOLDS, shuffle=True, random_state=seed).split(is_bot, is_bot):
        kernel = _kernel(one_future_each(ranks[:, train], random), is_bot[train], seed)
        held_out[:, test] = [kernel.explain(table[test])[0] for table in ranks]
    return _kernel(one_future_each(ranks, random), is_bot, seed), held_out


def _kernel(ranks: Floats, is_bot: Bools, seed: int) -> Kernel:
    size = min(len(ranks), MOST_IN_A_KERNEL)
    ranks, is_bot = resample(ranks, is_bot, n_samples=size, replace=False, stratify=is_bot, random_state=seed)
    stored = np.rint(ranks * SUPPORT_SCALE).astype(np.int8)
    similarity = np.exp(-distances(stored / SUPPORT_SCALE, stored / SUPPORT_SCALE))
    machine = SVC(C=5, kernel="precomputed").fit(similarity, is_bot)
    return Kernel(stored[machine.support_], machine.dual_coef_[0], machine.intercept_)


def _random_forest(seed: int, **options: int) -> RandomForestClassifier:
    return RandomForestClassifier(
        criterion="entropy",
        max_features=0.05,
        min_samples_leaf=3,
        max_depth=16,
        random_state=seed,
        **options,
    )
