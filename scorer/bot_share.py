"""The share of bots behind a batch of probabilities, corrected for the detector's errors."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from friendprint.scorer.arrays import Floats

# Every share is tried. Spacing them as the arcsine law does is Jeffreys' prior, and is fine near 0 and 1.
SHARES = np.sin(np.linspace(0, np.pi / 2, 802)[1:-1]) ** 2
LOG_RATIO_STEP = 0.05
# A model is calibrated on a few thousand accounts, and no size of batch averages that error away.
CALIBRATION_DEVIATION = 0.015
ANSWERS = np.linspace(0, 1, 1001)


class BotShare(NamedTuple):
    share: float
    low: float  # the 95% interval, wide enough for a seller or a community unlike those in training
    high: float
    familiar_low: float  # the 95% interval if the batch is drawn like the training data
    familiar_high: float


def estimate_share(
    probabilities: ArrayLike,
    counts: ArrayLike | None = None,
    *,
    base_rate: float,
    population: int | None = None,
    overcount: float = 0.0,
    undercount: float = 0.0,
) -> BotShare | None:
    """None if nothing was scored. Unfamiliar accounts may be counted too high or too low by that much."""
    ratios, weights = _likelihood_ratios(probabilities, counts, base_rate)
    if not (scored := weights.sum()):
        return None
    mixed = SHARES[:, None] * ratios + (1 - SHARES[:, None])
    log_likelihood = np.log(mixed) @ weights
    posterior = np.exp(log_likelihood - log_likelihood.max())
    likely = posterior > 1e-6
    posterior, shares = posterior[likely] / posterior[likely].sum(), SHARES[likely]

    # Given a share, each scored account is a bot with its own chance, and each other one with that share.
    chances = shares[:, None] * ratios / mixed[likely]
    total = max(population or 0, scored)
    unseen = total - scored
    means = (chances @ weights + unseen * shares) / total
    deviations = np.sqrt((chances * (1 - chances)) @ weights + unseen * shares * (1 - shares)) / total
    below = ndtr((ANSWERS[:, None] - means) / np.hypot(deviations, CALIBRATION_DEVIATION)) @ posterior
    share = float(means @ posterior)
    low, high = np.interp([0.025, 0.975], below, ANSWERS).tolist()
    low, high = min(low, share), max(high, share)
    return BotShare(share, max(0.0, low - overcount), min(1.0, high + undercount), low, high)


def _likelihood_ratios(
    probabilities: ArrayLike, counts: ArrayLike | None, base_rate: float
) -> tuple[Floats, Floats]:
    """How much likelier each score is of a bot than of a human, with like scores taken together."""
    given = np.asarray(probabilities, dtype=np.float64)
    weights = np.ones(len(given)) if counts is None else np.asarray(counts, dtype=np.float64)
    scored = ~np.isnan(given)
    probability = given[scored].clip(1e-6, 1 - 1e-6)
    log_ratios = np.log(probability / (1 - probability) * (1 - base_rate) / base_rate)
    steps, step_of = np.unique(np.rint(log_ratios / LOG_RATIO_STEP), return_inverse=True)
    return np.exp(steps * LOG_RATIO_STEP), np.bincount(step_of, weights[scored]).astype(np.float64)
