"""From log-odds to a probability at some base rate, and to a verdict."""

import numpy as np
from scipy.special import expit, logit

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Floats, Ints, Texts
from friendprint.scorer.card import Card

LIKELY_BOT, UNCERTAIN, LIKELY_HUMAN, UNSCORED = "likely_bot", "uncertain", "likely_human", "unscored"


def checked_base_rate(card: Card, base_rate: float | None) -> float:
    if base_rate is not None and not 0 < base_rate < 1:
        raise ScorerError(f"The base rate is the expected share of bots, between 0 and 1, not {base_rate}.")
    return card.base_rate if base_rate is None else base_rate


def probabilities(card: Card, log_odds: Floats, friends: Ints, base_rate: float) -> Floats:
    probability: Floats = expit(log_odds + logit(base_rate) - logit(card.base_rate))
    # The last bits of a matrix product depend on its shape, and so on the other accounts in the call.
    return np.where(friends < card.fewest_to_score, np.nan, probability.round(6))


def verdicts(card: Card, log_odds: Floats, probability: Floats, friends: Ints | Floats) -> Texts:
    """Thresholds apply to the evidence, so no base rate gets more humans accused.

    A base rate can only withhold a verdict, where it puts the probability on the other side of a half.
    """
    cases = [
        (np.isnan(probability), UNSCORED),
        (friends < card.fewest_for_verdict, UNCERTAIN),
        ((log_odds > card.bot_threshold) & (probability > 0.5), LIKELY_BOT),
        ((log_odds < card.human_threshold) & (probability < 0.5), LIKELY_HUMAN),
    ]
    return np.select([case for case, _ in cases], [verdict for _, verdict in cases], UNCERTAIN).astype(object)
