"""Fits the trees, the kernel and their blends, on the features that one added friend cannot move much."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC
from sklearn.utils import resample

from friendprint.scorer.arrays import Bools, Floats, Texts
from friendprint.scorer.features import compute_features, feature_names
from friendprint.scorer.friend_lists import COUNTERS, FOLLOWERS, FriendLists, offsets_of
from friendprint.scorer.id_scale import aged_at_random
from friendprint.scorer.models.ensemble import (
    SUPPORT_SCALE,
    Kernel,
    Ranks,
    Trees,
    distances,
    tree_input,
    vote_log_odds,
)

LEVELS = np.array([0, 0.01, *np.linspace(0.05, 0.95, 19), 0.99, 1])
BLENDS = 8
FEATURES_IN_A_BLEND = 0.45
RIDGE = 100.0


def fit_ranks(features: Floats) -> Ranks:
    knots, levels = [], []
    for column in features.T:
        values = np.sort(column[~np.isnan(column)]) if not np.isnan(column).all() else np.zeros(1)
        knots.append(np.quantile(values, LEVELS))
        # Equal values share the middle of their ranks.
        below, up_to = (np.searchsorted(values, knots[-1], side) for side in ("left", "right"))
        levels.append((below + up_to) / (2 * len(values)))
    return Ranks(np.array(knots), np.array(levels))


def fit_blends(ranks: Floats, is_bot: Bools, random: np.random.Generator) -> tuple[Floats, Floats]:
    """Ridge regressions on random subsets of the features, and each account's blends had it been left out.

    Trees must learn from the latter: a blend that has seen an account's label flatters it.
    `ranks` has a table for each future, and an account is left out of all of them at once.
    """
    futures, accounts, features = ranks.shape
    target = (is_bot - is_bot.mean())[:, None]
    weights, left_out = np.zeros((features, BLENDS)), np.empty((futures, accounts, BLENDS))
    for blend in range(BLENDS):
        chosen = random.permutation(features)[: round(FEATURES_IN_A_BLEND * features)]
        inputs = ranks[:, :, chosen].swapaxes(0, 1)
        rows = inputs.reshape(-1, len(chosen))
        solver = inputs @ np.linalg.inv(rows.T @ rows + futures * RIDGE * np.eye(len(chosen)))
        weights[chosen, blend] = target[:, 0] @ solver.sum(axis=1)
        leverage, errors = solver @ inputs.swapaxes(1, 2), target - inputs @ weights[chosen, blend]
        errors_if_left_out = np.linalg.solve(np.eye(futures) - leverage, errors[:, :, None])[:, :, 0]
        left_out[:, :, blend] = (target - errors_if_left_out).T
    return weights, left_out


# Finds the features that one added friend moves most. A seller could steer those, so no model reads them.

# A friend that a seller might add: its id age, and its followers or None for a hidden one.
ADDED_FRIENDS = [(age, followers) for age in (0, 0.5, 1) for followers in (None, 0, 400, 10_000_000)]
FEWEST_FRIENDS, LISTS_TRIED = 20, 200
SHARE_LEFT_OUT = 1 / 3
# The novelty warning and the check for a missing counter read these.
ALWAYS_KEPT = {"age_q95", "followers_q50"}


def steady_features(lists: FriendLists, feature_set: str, seed: int) -> list[str]:
    long_enough = np.flatnonzero(lists.lengths >= FEWEST_FRIENDS)
    tried = np.random.default_rng(seed).permutation(long_enough)[:LISTS_TRIED]
    unsteady = _unsteady(aged_at_random(lists.take(tried), seed)) if len(tried) else set()
    return [name for name in feature_names(feature_set) if name not in unsteady]


def with_friend(lists: FriendLists, age: float, followers: int | None) -> FriendLists:
    at = lists.offsets[:-1] + np.bincount(lists.owners, lists.id_age < age, len(lists)).astype(int)
    counters = np.where(np.arange(len(COUNTERS)) == FOLLOWERS, np.array(followers, float), np.nan)
    return replace(
        lists,
        offsets=offsets_of(lists.lengths + 1),
        friend_ids=np.insert(lists.friend_ids, at, 1),
        id_age=np.insert(lists.id_age, at, age),
        hidden=np.insert(lists.hidden, at, followers is None),
        counters=np.insert(lists.counters, at, counters, axis=0),
        masked=np.insert(lists.masked, at, False),
    )


def _unsteady(lists: FriendLists) -> set[str]:
    features = compute_features(lists, "quick")
    ranks = fit_ranks(features)
    moved = [ranks(compute_features(with_friend(lists, *friend), "quick")) for friend in ADDED_FRIENDS]
    swing = np.abs(moved - ranks(features)).mean(axis=1).max(axis=0)
    names = np.array(feature_names("quick"))
    return set(names[swing > np.quantile(swing, 1 - SHARE_LEFT_OUT)].tolist()) - ALWAYS_KEPT


# Fits trees and the kernel. A function that grows trees is named in `friendprint.scorer.detectors`.
#
# Each gets a table of the training accounts for each future, the first with the ages as they are.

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
