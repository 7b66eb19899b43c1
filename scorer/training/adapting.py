"""Learns from a user's labels: adapts a shipped model, and weighs friends shared with labelled accounts."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.model_selection import StratifiedKFold

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.audience.model import load_audience_model
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.models.ensemble import SUPPORT_SCALE, Kernel, distances
from friendprint.scorer.models.list_model import Model
from friendprint.scorer.models.references import Overlap, References
from friendprint.scorer.models.trained import verdicts
from friendprint.scorer.training.cards import Learned, headline_figures
from friendprint.scorer.training.fitting import INNER_FOLDS

# Adapts a shipped model to a user's labels, which correct its log-odds and do not replace them.
#
# The correction is a Gaussian process on the model's own kernel, so it is small with few labels and fades for
# accounts unlike them. The labelled accounts join the support vectors, so the result is a model like any other.

# The variances, before any label, of the correction and of the factor on the shipped log-odds.
CORRECTION, FACTOR = 4.0, 0.05
# That of a shift of all scores. It is fitted and left out: a user's mix of labels is no base rate.
LEVEL = 100.0
MISTAKEN = 0.1  # the share of labels taken to be wrong, which would otherwise make every score timid
ROUNDS = 200


def adapt(shipped: Model, dataset: Dataset, *, seed: int = 0) -> Learned[Model]:
    """`dataset` is what `learnable` gives."""
    shipped.check_data(dataset)
    ensemble, is_bot, features = shipped.ensemble, dataset.is_bot, shipped.features(dataset.lists)
    assert ensemble.kernel  # only models of the first release have none
    log_odds = ensemble.explain(features)[0]
    support = np.rint(ensemble.ranks(features) * SUPPORT_SCALE).astype(np.int8)
    similarity = np.exp(-distances(support / SUPPORT_SCALE, support / SUPPORT_SCALE))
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
    """The likeliest correction is `covariance @ weights`.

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


PENALTY = 10.0
ALL_LABELS_EMPHASIS = 4  # that view has the most to teach


def fit_reference_weights(dataset: Dataset, log_odds: Floats, random: np.random.Generator) -> Floats:
    """A logistic regression on top of the held-out `log_odds`, with no intercept.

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
        return losses.sum() + PENALTY / 2 * weights @ weights, gradient + PENALTY * weights

    return np.asarray(minimize(loss_and_gradient, np.zeros(evidence.shape[2]), jac=True).x)


def _of_another_group(account_groups: Ints, groups: Ints, accounts: Ints, references: Ints) -> Bools:
    return np.not_equal(account_groups[accounts], groups[references])
