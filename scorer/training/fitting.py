"""Fits the parts of a model of friend lists: ranks, blends, trees, the kernel and the weights of references.

A function that grows trees is named in `friendprint.scorer.detectors`. It gets a table of the training accounts
for each future, the first with the ages as they are.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC
from sklearn.utils import resample

from friendprint.scorer.arrays import Bools, Floats, Ints, Texts
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.models.ensemble import Kernel, Ranks, Trees, support_of, tree_input, vote_log_odds
from friendprint.scorer.models.references import Overlap, References

LEVELS = np.array([0, 0.01, *np.linspace(0.05, 0.95, 19), 0.99, 1])
BLENDS = 8
FEATURES_IN_A_BLEND = 0.45
RIDGE = 100.0

INNER_FOLDS = 5
FOREST_TREES = 400
TREES_A_DRAW = 20
BOOSTED_TREES = 300  # in each inner fold
LEARNING_RATE = 0.045
MOST_IN_A_KERNEL = 4000  # accounts; memory grows with the square

REFERENCE_PENALTY = 10.0
ALL_LABELS_EMPHASIS = 4  # that view has the most to teach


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
    """Fit ridge regressions on random subsets of the features. Also give each account's left-out blends.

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


class Fitted(NamedTuple):
    trees: Trees
    trees_vote: bool
    held_out: Floats  # by future and account: log-odds from trees that never saw the account


def one_future_each(tables: Floats, random: np.random.Generator) -> Floats:
    """Make a table with every account once. Twice as many keep the ages as they are, which are no guess."""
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
    """Fit gradient boosting, averaged over the inner folds."""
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
    """Fit trees that vote for each kind of account. Also give each account's kind out of bag."""
    size = FOREST_TREES // 2
    inputs = tree_input(one_future_each(columns, np.random.default_rng(seed)))
    fitted = _random_forest(seed, n_estimators=size, oob_score=True).fit(inputs, kinds)
    trees = {
        kind: Trees.from_fitted(fitted.estimators_, column=column, scale=1 / size)
        for column, kind in enumerate(fitted.classes_)
    }
    return trees, fitted.classes_[fitted.oob_decision_function_.argmax(axis=1)]


def fit_kernel(ranks: Floats, is_bot: Bools, seed: int) -> tuple[Kernel, Floats]:
    """Fit the support vector machine that is the trees' second opinion. Also give its held-out outputs."""
    held_out, random = np.empty(ranks.shape[:2]), np.random.default_rng(seed)
    for train, test in StratifiedKFold(INNER_FOLDS, shuffle=True, random_state=seed).split(is_bot, is_bot):
        kernel = _kernel(one_future_each(ranks[:, train], random), is_bot[train], seed)
        held_out[:, test] = [kernel.explain(table[test])[0] for table in ranks]
    return _kernel(one_future_each(ranks, random), is_bot, seed), held_out


def fit_reference_weights(dataset: Dataset, log_odds: Floats, random: np.random.Generator) -> Floats:
    """Weigh shared friends by a logistic regression on top of the held-out `log_odds`, with no intercept.

    Each account is shown with all labels, with few, with those of one class, and without those of its
    own seller or community. So the weights do no harm when a user's labels are like that.
    """
    is_bot, references = dataset.is_bot, References(dataset.lists, dataset.labels)
    draw = random.random(len(dataset))
    subsets = [draw < 1, draw < 0.3, draw > 0.95, (draw < 0.5) & is_bot, (draw < 0.5) & ~is_bot]
    of_strangers = [draw < 1, is_bot, ~is_bot]
    groups = np.unique(dataset.groups, return_inverse=True)[1]
    has_groups = min(len(set(groups[is_bot])), len(set(groups[~is_bot]))) > 1

    parts, first = [], 0
    for chunk in dataset.lists.chunks():
        own_odds = log_odds[first : first + len(chunk)]
        view = partial(Overlap(chunk, references).evidence, own_odds, fallible=False)
        views = [view(subset).columns for subset in subsets]
        if has_groups:
            of_another_group = partial(_of_another_group, groups[first:], groups)
            views += [view(among, of_another_group).columns for among in of_strangers]
        parts.append(np.stack(views))
        first += len(chunk)
    evidence = np.concatenate(parts, axis=1)  # view, account, column
    emphasis = np.array([ALL_LABELS_EMPHASIS] + [1] * (len(evidence) - 1))[:, None]

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        total = log_odds + evidence @ weights
        losses = emphasis * np.logaddexp(0, np.where(is_bot, -total, total))
        gradient = np.einsum("va,vac->c", emphasis * (expit(total) - is_bot), evidence)
        return (
            losses.sum() + REFERENCE_PENALTY / 2 * weights @ weights,
            gradient + REFERENCE_PENALTY * weights,
        )

    return np.asarray(minimize(loss_and_gradient, np.zeros(evidence.shape[2]), jac=True).x)


def _of_another_group(account_groups: Ints, groups: Ints, accounts: Ints, references: Ints) -> Bools:
    return np.not_equal(account_groups[accounts], groups[references])


def _kernel(ranks: Floats, is_bot: Bools, seed: int) -> Kernel:
    size = min(len(ranks), MOST_IN_A_KERNEL)
    ranks, is_bot = resample(ranks, is_bot, n_samples=size, replace=False, stratify=is_bot, random_state=seed)
    stored, similarity = support_of(ranks)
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
