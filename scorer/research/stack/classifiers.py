"""Classifiers of a table of numbers, fitted by scikit-learn and kept as plain arrays."""

from collections.abc import Callable
from dataclasses import replace
from typing import Self

import numpy as np
from imblearn.over_sampling import RandomOverSampler
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.models.ensemble import Trees, tree_input, vote_log_odds
from friendprint.scorer.models.model_file import storable

FARTHEST = 6  # standard deviations
FOREST_TREES = 100
KERNEL_ROWS = 2_000  # at once, which bounds the memory
SELF_TRAINING_ROUNDS = 4
SHARE_A_ROUND = 0.1  # of the accounts that the classifier takes for each class


@storable
class Scale:
    """Tames long tails and standardises. An unknown value becomes the mean, which favours neither class."""

    mean: Floats
    deviation: Floats

    @classmethod
    def fit(cls, table: Floats) -> Self:
        known = np.ma.masked_invalid(np.arcsinh(table))
        deviation = known.std(axis=0).filled(0)
        return cls(known.mean(axis=0).filled(0), np.where(deviation > 1e-9, deviation, np.inf))

    def __call__(self, table: Floats) -> Floats:
        scaled = np.nan_to_num((np.arcsinh(table) - self.mean) / self.deviation)
        return np.asarray(scaled.clip(-FARTHEST, FARTHEST))


@storable
class Linear:
    weights: Floats
    intercept: float

    def log_odds(self, table: Floats) -> Floats:
        return np.asarray(table @ self.weights + self.intercept)


@storable
class TreeClassifier:
    stored_as = "Grove"

    trees: Trees
    width: int
    votes: bool

    def __post_init__(self) -> None:
        if not self.trees.is_sound(self.width):
            raise ValueError("its trees are broken")

    def log_odds(self, table: Floats) -> Floats:
        output = self.trees.predict(table)
        return vote_log_odds(output) if self.votes else output


@storable
class SupportVectorMachine:
    stored_as = "Machine"

    support: Floats
    gamma: float
    vote: Linear

    def log_odds(self, table: Floats) -> Floats:
        log_odds = np.empty(len(table))
        for start in range(0, len(table), KERNEL_ROWS):
            rows = slice(start, start + KERNEL_ROWS)
            log_odds[rows] = self.vote.log_odds(rbf_kernel(table[rows], self.support, self.gamma))
        return log_odds


@storable
class Classifier:
    scale: Scale
    core: Linear | TreeClassifier | SupportVectorMachine

    def log_odds(self, table: Floats) -> Floats:
        """Give uncalibrated log-odds. Above zero is a bot."""
        return self.core.log_odds(self.scale(table))


def _tree(table: Floats, is_bot: Bools, seed: int) -> TreeClassifier:
    tree = DecisionTreeClassifier(max_depth=6, min_samples_leaf=2, random_state=seed)
    trees = Trees.from_fitted([tree.fit(tree_input(table), is_bot)], column=1, scale=1)
    return TreeClassifier(trees, table.shape[1], votes=True)


def _forest(table: Floats, is_bot: Bools, seed: int) -> TreeClassifier:
    forest = RandomForestClassifier(FOREST_TREES, criterion="entropy", min_samples_leaf=2, random_state=seed)
    trees = Trees.from_fitted(
        forest.fit(tree_input(table), is_bot).estimators_, column=1, scale=1 / FOREST_TREES
    )
    return TreeClassifier(trees, table.shape[1], votes=True)


def _boosted(table: Floats, is_bot: Bools, seed: int) -> TreeClassifier:
    boosted = GradientBoostingClassifier(subsample=0.6, max_features="sqrt", init="zero", random_state=seed)
    boosted.fit(tree_input(table), is_bot)
    trees = Trees.from_fitted(boosted.estimators_[:, 0], column=0, scale=boosted.learning_rate)
    return TreeClassifier(trees, table.shape[1], votes=False)


def _adaboost(table: Floats, is_bot: Bools, seed: int) -> TreeClassifier | Linear:
    if not table.any():  # AdaBoost refuses a table that no stump can split
        return Linear(np.zeros(table.shape[1]), 0.0)
    stump = DecisionTreeClassifier(max_depth=1, max_features=min(table.shape[1], 20))
    boosted = AdaBoostClassifier(stump, random_state=seed).fit(tree_input(table), is_bot)
    trees = Trees.from_fitted(boosted.estimators_, column=1, scale=1)
    sizes = [each.tree_.node_count for each in boosted.estimators_]
    say = np.repeat(boosted.estimator_weights_[: len(sizes)], sizes)
    votes = np.where(trees.value > 0.5, say, -say).astype(np.float32)
    return TreeClassifier(replace(trees, value=votes), table.shape[1], votes=False)


def _logistic(table: Floats, is_bot: Bools, seed: int) -> Linear:
    fitted = LogisticRegression(C=0.1, max_iter=1_000).fit(table, is_bot)
    return Linear(fitted.coef_[0], float(fitted.intercept_[0]))


def _lda(table: Floats, is_bot: Bools, seed: int) -> Linear:
    fitted = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.1).fit(table, is_bot)
    return Linear(fitted.coef_[0], float(fitted.intercept_[0]))


def svm(table: Floats, is_bot: Bools, seed: int, penalty: float = 1.0) -> SupportVectorMachine:
    fitted = SVC(C=penalty, gamma=1 / table.shape[1]).fit(table, is_bot)
    vote = Linear(fitted.dual_coef_[0], float(fitted.intercept_[0]))
    return SupportVectorMachine(fitted.support_vectors_, fitted.gamma, vote)


CLASSIFIERS: dict[str, Callable[[Floats, Bools, int], Linear | TreeClassifier | SupportVectorMachine]] = {
    "tree": _tree,
    "forest": _forest,
    "boosted": _boosted,
    "adaboost": _adaboost,
    "logistic": _logistic,
    "lda": _lda,
    "svm": svm,
}


def balanced_rows(is_bot: Bools, seed: int) -> Ints:
    """List every row, and repeats of the rarer class until there are as many of it."""
    rows = np.arange(len(is_bot))[:, None]
    return np.asarray(RandomOverSampler(random_state=seed).fit_resample(rows, is_bot)[0][:, 0])


def fit_classifier(name: str, table: Floats, is_bot: Bools, seed: int, *, balance: bool = True) -> Classifier:
    rows = balanced_rows(is_bot, seed) if balance else np.arange(len(is_bot))
    scale = Scale.fit(table[rows])
    return Classifier(scale, CLASSIFIERS[name](scale(table[rows]), is_bot[rows], seed))


def self_train(
    name: str, table: Floats, is_bot: Bools, unlabelled: Floats, seed: int
) -> tuple[Classifier, Floats]:
    """Self-train after Zeng et al. (2022): balance, train, add the surest unlabelled rows, and repeat.

    Return the last classifier, and the label that it was taught for each unlabelled row, or NaN.
    """
    classifier = fit_classifier(name, table, is_bot, seed)
    guesses = np.full(len(unlabelled), np.nan)
    # A tree gives many accounts the same score, and their order in the data must not pick among them.
    order = np.random.default_rng(seed).permutation(len(unlabelled))
    for _ in range(SELF_TRAINING_ROUNDS):
        if not len(left := order[np.isnan(guesses[order])]):
            break
        log_odds = classifier.log_odds(unlabelled[left])
        for label, sureness in ((1, log_odds), (0, -log_odds)):
            count = int(np.ceil(SHARE_A_ROUND * (sureness > 0).sum()))
            guesses[left[np.argsort(-sureness, kind="stable")[:count]]] = label
        taken = ~np.isnan(guesses)
        rows, labels = np.vstack([table, unlabelled[taken]]), np.concatenate([is_bot, guesses[taken] == 1])
        classifier = fit_classifier(name, rows, labels, seed)
    return classifier, guesses
