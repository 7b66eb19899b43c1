"""Adapts a shipped model to a user's labels, which correct its log-odds and do not replace them.

The correction is a Gaussian process on the model's own kernel, so it is small with few labels and fades for
accounts unlike them. The labelled accounts join the support vectors, so the result is a model like any other.
"""

from dataclasses import replace

import numpy as np
from scipy.special import expit, logit
from sklearn.model_selection import StratifiedKFold

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.audience.model import load_audience_model
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.models.ensemble import Kernel, support_of
from friendprint.scorer.models.list_model import Model
from friendprint.scorer.models.trained import verdicts
from friendprint.scorer.training.cards import Learned, headline_figures
from friendprint.scorer.training.fitting import INNER_FOLDS

# The variances, before any label, of the correction and of the factor on the shipped log-odds.
CORRECTION, FACTOR = 4.0, 0.05
# That of a shift of all scores. It is fitted and left out: a user's mix of labels is no base rate.
LEVEL = 100.0
MISTAKEN = 0.1  # the share of labels taken to be wrong, which would otherwise make every score timid
ROUNDS = 200


def adapt(shipped: Model, dataset: Dataset, *, seed: int = 0) -> Learned[Model]:
    """Adapt the model to `dataset`, which is what `learnable` gives."""
    shipped.check_data(dataset)
    ensemble, is_bot, features = shipped.ensemble, dataset.is_bot, shipped.features(dataset.lists)
    assert ensemble.kernel  # only models of the first release have none
    log_odds = ensemble.explain(features)[0]
    support, similarity = support_of(ensemble.ranks(features))
    covariance = CORRECTION * similarity + FACTOR * np.outer(log_odds, log_odds)

    held_out = log_odds.copy()
    for train, test in StratifiedKFold(INNER_FOLDS, shuffle=True, random_state=seed).split(is_bot, is_bot):
        weights = _weights(covariance[np.ix_(train, train)], log_odds[train], is_bot[train])
        held_out[test] += covariance[np.ix_(test, train)] @ weights

    weights = _weights(covariance, log_odds, is_bot)
    intercept, of_trees, of_kernel = (1 + FACTOR * log_odds @ weights) * ensemble.calibration
    kernel = Kernel(
        np.vstack([ensemble.kernel.support, support]),
        np.concatenate([of_kernel * ensemble.kernel.weights, CORRECTION * weights]),
        of_kernel * ensemble.kernel.intercept,
    )
    ensemble = replace(ensemble, kernel=kernel, calibration=np.array([intercept, of_trees, 1]))

    # Few labels cannot set limits, so it keeps those that a scan gives the shipped model.
    limits, prior = load_audience_model(), float(logit(shipped.base_rate))
    labels = {"source": dataset.source, "bots": int(is_bot.sum()), "humans": int((~is_bot).sum())}
    card = replace(
        shipped.card,
        training=shipped.card.training | labels | {"seed": seed, "adapted_from": shipped.name},
        bot_threshold=limits.bot_threshold + prior,
        human_threshold=limits.human_threshold + prior,
    )
    verdict = verdicts(card, held_out, expit(held_out), dataset.lists.lengths)
    figures = headline_figures(is_bot, expit(held_out - prior + logit(is_bot.mean())), verdict)
    return Learned(Model(replace(card, figures=figures), ensemble), dataset.lists.account_ids, held_out)


def _weights(covariance: Floats, log_odds: Floats, is_bot: Bools) -> Floats:
    """Find the likeliest correction, which is `covariance @ weights`.

    Newton's steps overshoot where a confident score is wrong, so these use the largest curvature, a quarter.
    """
    solver, correction = np.linalg.inv(covariance + LEVEL + 4 * np.eye(len(is_bot))), np.zeros(len(is_bot))
    of_the_label = np.where(is_bot, -1, 1) * logit(MISTAKEN)
    for _ in range(ROUNDS):
        found = log_odds + correction
        target = correction + 4 * (expit(found + of_the_label) - expit(found))
        weights = solver @ target
        correction = target - 4 * weights
    return np.asarray(weights)
