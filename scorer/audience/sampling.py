"""Whose friend lists to fetch in a large audience, and what precision so many buy."""

import numpy as np
from scipy.special import expit

from friendprint.scorer.arrays import Floats
from friendprint.scorer.audience.members import Members, State
from friendprint.scorer.audience.model import AudienceModel, load_audience_model
from friendprint.scorer.audience.share import with_margins
from friendprint.scorer.bot_share import CALIBRATION_DEVIATION, BotShare

# Profiles miss the better bots, so no open member is less than about half as likely to be chosen as another.
LEAST_SPREAD = 0.25
# An account's class is itself unsure, so a sample varies this much more than a count of known bots would.
BLUR = 1.3


def choose_sample(members: Members, lists: int, seed: int = 0, model: AudienceModel | None = None) -> Floats:
    """The `weights` of members whose profiles are known. Fetch the list of each open one with a weight over 0.

    Those whose profiles leave most doubt are chosen most often (Neyman's allocation), at even steps from the
    least to the most bot-like profile. Members with no list to fetch all count, and stand for themselves.
    """
    model = model or load_audience_model()
    weights, is_open = np.ones(len(members)), np.flatnonzero(members.state == State.OPEN)
    if lists >= len(is_open):
        return weights
    random = np.random.default_rng(seed)
    evidence = np.sum(list(model.profile.evidence(members).values()), axis=0)
    order = random.permutation(is_open[np.argsort(members.ids[is_open])])
    order = order[np.argsort(evidence[order], kind="stable")]
    chance = expit(evidence[order] - 1)
    spread = np.sqrt(chance * (1 - chance)).clip(min=LEAST_SPREAD)
    rates = spread * lists / spread.sum()
    if rates.max() > 1:
        rates = np.full(len(order), lists / len(order))
    chosen = np.searchsorted(rates.cumsum(), np.arange(lists) + random.random()).clip(max=len(order) - 1)
    weights[order] = 0
    weights[order[chosen]] = len(order) / (1 / rates[chosen]).sum() / rates[chosen]
    return weights


def sample_interval(
    sample: int, size: int, share: float = 0.2, model: AudienceModel | None = None
) -> tuple[float, float]:
    """About the interval that `sample` accounts with their lists give, if the audience of `size` has that share."""
    sample = max(1, min(sample, size))
    variance = share * (1 - share) * (BLUR / sample - 1 / max(size, sample))
    half = 1.96 * float(np.hypot(np.sqrt(variance), CALIBRATION_DEVIATION))
    margins = (model or load_audience_model()).margins["lists"]
    found = with_margins(BotShare(share, 0, 1, share - half, share + half), *margins)
    return found.low, found.high
