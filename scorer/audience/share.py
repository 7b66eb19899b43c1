"""The share of bots in an audience, its range, and the precision that a sample buys.

Each seller's scores are shifted as a group, and so are each community's. Counting scores as they are turns
that shift into bots. So the lists are fitted with two classes whose centres are free, and the ties tell which
class is which. The members without a list then start from the share that the lists gave.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.audience.evidence import YOUNGER_AUDIENCE
from friendprint.scorer.audience.model import load_audience_model
from friendprint.scorer.audience.ties import Circles
from friendprint.scorer.models.trained import CALIBRATION_DEVIATION, BotShare, estimate_share
from friendprint.scorer.shares import FEWEST_FOR_A_SHARE

# No size of audience outweighs the priors more than the audiences of training did.
MOST_FITTED, MOST_BESIDE_LISTS = 250, 40
ROUNDS = 40
# The lists' evidence in each class follows Student's t. Each prior is a value and its worth in accounts.
SPREAD, FREEDOM = 1.7, 4
HUMAN_CENTRE, BOT_CENTRE = (-1.2, 10), (3.0, 2)
HIGHEST_HUMAN_CENTRE, LEAST_GAP = 0.3, 1.0
# A circle that leans this far toward bots, or twice as far toward humans, takes that side.
TAKES_A_SIDE = 0.05
BOTS_WITH_BOTS, HUMANS_WITH_HUMANS = (0.75, 40), (0.25, 4)
HUMANS_WITH_BOTS, BOTS_WITH_HUMANS = 0.02, 0.05

# The log-odds of a bot among the members without a list, less those among the members with one.
MORE_WITHOUT_A_LIST, MORE_DEVIATION = 0.7, 0.7
LOG_ODDS = np.linspace(-6, 6, 121)

# An account's class is itself unsure, so a sample varies this much more than a count of known bots would.
BLUR = 1.3


class Counted(NamedTuple):
    """The members that count toward the share."""

    evidence: Floats  # of its own list; for the others, what does not repeat the share of the lists
    listed: Bools
    hidden: Bools  # closed, or with no friends to show
    circles: Circles
    population: int


def share_without_margins(counted: Counted) -> BotShare | None:
    """Estimate the share of bots, allowing for chance only. Return None below 20 accounts."""
    listed = counted.listed
    if len(listed) < FEWEST_FOR_A_SHARE:
        return None
    chances, prior = np.zeros(len(listed)), np.log(expit(LOG_ODDS) * expit(-LOG_ODDS)) / 2
    if listed.any():
        circles = counted.circles.take(listed)
        chances[listed] = _listed_chances(
            counted.evidence[listed], circles, _weights(int(listed.sum()), MOST_FITTED)
        )
    if not listed.all():
        if listed.any():
            of_lists = chances[listed].mean().clip(0.005, 0.995)
            more = MORE_WITHOUT_A_LIST * counted.hidden[~listed].mean()
            deviation = np.hypot(MORE_DEVIATION, 3 / np.sqrt(listed.sum()))
            prior = -2.5 * np.log1p(((LOG_ODDS - logit(of_lists) - more) / deviation) ** 2 / 4)
        fitted = _weights(int((~listed).sum()), MOST_BESIDE_LISTS if listed.any() else MOST_FITTED)
        chances[~listed] = _unlisted_chances(counted.evidence[~listed] - YOUNGER_AUDIENCE, fitted, prior)
    share = float(chances.mean().clip(1e-4, 1 - 1e-4))
    found = estimate_share(chances, base_rate=share, population=counted.population)
    assert found
    low, high = min(found.low, share), max(found.high, share)
    return BotShare(share, low, high, low, high)


def error_scales(share: Floats | float) -> tuple[Floats, Floats]:
    """Give the scales of the two errors at this share: of humans taken for bots, and of bots that are missed.

    Few are missed where none are seen.
    """
    return np.sqrt(1 - np.asarray(share)), np.asarray((share + 0.01) / (share + 0.05))


def with_margins(familiar: BotShare, over: float, under: float, at_least: float = 0.0) -> BotShare:
    """Widen the interval by the error on unseen groups. It is independent of chance, so their squares add."""
    share, (humans, bots) = familiar.share, error_scales(familiar.share)
    low = float(share - np.hypot(share - familiar.familiar_low, over * humans))
    return familiar._replace(
        low=max(0.0, low, min(at_least, familiar.familiar_low)),
        high=min(1.0, float(share + np.hypot(familiar.familiar_high - share, under * bots))),
    )


def farm_share(counted: Counted) -> float:
    """Estimate the share in circles of bot-like strangers, which no audience has just by being young."""
    circles = counted.circles
    farmed = circles.trust * circles.strangers * (circles.lean > TAKES_A_SIDE)
    # A few lists among many members must not speak for them all.
    return float(farmed.sum() / max(int(counted.listed.sum()), len(farmed) / 2)) - HUMANS_WITH_BOTS


def sample_interval(sample: int, size: int, share: float = 0.2) -> tuple[float, float]:
    """Predict the interval that `sample` accounts with lists give, of an audience of `size` with that share."""
    sample = max(1, min(sample, size))
    variance = share * (1 - share) * (BLUR / sample - 1 / max(size, sample))
    half = 1.96 * float(np.hypot(np.sqrt(variance), CALIBRATION_DEVIATION))
    margins = load_audience_model().margins["lists"]
    found = with_margins(BotShare(share, 0, 1, share - half, share + half), *margins)
    return found.low, found.high


def _weights(accounts: int, most: int) -> Floats:
    return np.full(accounts, min(1, most / accounts))


def _mean(values: Floats | Bools, weights: Floats, prior: tuple[float, float]) -> float:
    return float((values @ weights + prior[0] * prior[1]) / (weights.sum() + prior[1]))


def _listed_chances(evidence: Floats, circles: Circles, weights: Floats) -> Floats:
    """Fit each member's chance by expectation-maximisation, from its list's evidence and its circle's side."""
    with_bots = circles.lean * circles.strangers > TAKES_A_SIDE
    with_humans = circles.lean < -2 * TAKES_A_SIDE
    # A circle of acquaintances with bot-like lists may be a class or a farm, so it says nothing.
    told = (circles.lean <= TAKES_A_SIDE) | with_bots

    def distance(centre: float) -> Floats:
        return 1 + ((evidence - centre) / SPREAD) ** 2 / FREEDOM

    chances, human, bot = expit(evidence + 3 * with_bots - 2), HUMAN_CENTRE[0], BOT_CENTRE[0]
    for _ in range(ROUNDS):
        bots, humans = weights * chances, weights * (1 - chances)
        human = min(HIGHEST_HUMAN_CENTRE, _mean(evidence, humans / distance(human), HUMAN_CENTRE))
        bot = max(human + LEAST_GAP, _mean(evidence, bots / distance(bot), BOT_CENTRE))
        bots_tied = _mean(with_bots, bots * told, BOTS_WITH_BOTS)
        humans_tied = _mean(with_humans, humans * told, HUMANS_WITH_HUMANS)
        sides = np.select(
            [~told, with_bots, with_humans],
            [1, bots_tied / HUMANS_WITH_BOTS, BOTS_WITH_HUMANS / humans_tied],
            (1 - bots_tied) / (1 - humans_tied),
        )
        odds = (bots.sum() + 0.01) / (humans.sum() + 0.01)
        chances = expit(np.log(odds * sides) + (FREEDOM + 1) / 2 * np.log(distance(human) / distance(bot)))
    return np.asarray(chances)


def _unlisted_chances(evidence: Floats, weights: Floats, log_prior: Floats) -> Floats:
    """Average each member's chance over every share that they may have, with like evidence taken together."""
    steps, step_of = np.unique(evidence.round(1), return_inverse=True)
    log_odds = LOG_ODDS[:, None] + steps
    log_likelihood = np.logaddexp(0, log_odds) - np.logaddexp(0, LOG_ODDS)[:, None]
    log_posterior = log_prior + log_likelihood @ np.bincount(step_of, weights)
    posterior = np.exp(log_posterior - log_posterior.max())
    return np.asarray(posterior @ expit(log_odds) / posterior.sum())[step_of]
