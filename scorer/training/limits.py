"""What held-out scores say of how far a model can be trusted: thresholds, and the bot share's margins."""

import numpy as np
from scipy.special import expit
from scipy.stats import binom

from friendprint.scorer.arrays import Floats
from friendprint.scorer.bot_share import estimate_share
from friendprint.scorer.datasets import Dataset

HUMANS_ACCUSED = 0.02
BOTS_CLEARED = 0.10
CONFIDENCE = 0.9
HUMANS_FOR_A_THRESHOLD = 120  # with fewer, even their highest score does not give that confidence
FEWEST_IN_A_GROUP = 30
# Held-out scores still come from a model that knows the group. In the paper's data, models that had
# never seen a seller and its audience's communities were off by about this much.
LEAST_OVERCOUNT, LEAST_UNDERCOUNT = 0.1, 0.2


def threshold(scores: Floats, share: float) -> float:
    """The score that, with CONFIDENCE, at most this share of new accounts like these will exceed."""
    allowed = max(int(binom.ppf(1 - CONFIDENCE, len(scores), share)) - 1, 0)
    return float(np.sort(scores)[-1 - allowed])


def share_margins(dataset: Dataset, log_odds: Floats) -> tuple[float, float]:
    """How far the bot share overcounts a suspect community, and undercounts the hardest seller."""
    base_rate = float(dataset.is_bot.mean())

    def shares(of_bots: bool) -> list[float]:
        of_class = dataset.is_bot == of_bots
        groups = [of_class & (dataset.groups == group) for group in set(dataset.groups[of_class])]
        large = [group for group in groups if group.sum() >= FEWEST_IN_A_GROUP] or [of_class]
        estimates = (estimate_share(expit(log_odds[group]), base_rate=base_rate) for group in large)
        return [estimate.share for estimate in estimates if estimate]

    overcount, undercount = float(np.quantile(shares(of_bots=False), 0.9)), 1 - min(shares(of_bots=True))
    return max(LEAST_OVERCOUNT, overcount), max(LEAST_UNDERCOUNT, undercount)
