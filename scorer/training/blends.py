"""Fits the ranks and the blends that `friendprint.scorer.ensemble` applies."""

import numpy as np

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.ensemble import Ranks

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
