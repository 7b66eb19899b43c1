"""Tells accounts, and batches, that are unlike anything the model was trained on."""

import numpy as np

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.card import Card
from friendprint.scorer.ensemble import Ranks
from friendprint.scorer.reasons import encode, in_words, sentence

UNUSUAL_IN_TRAINING = 0.02
UNUSUAL_IN_A_STRANGE_BATCH = 0.15
FEWEST_UNUSUAL_TO_WARN = 5
# Short lists are extreme by chance.
FEWEST_FRIENDS = 20
# Where a list's newest twentieth begins, in thousandths, unless the scale ends far too late or too early.
NEWEST_FRIENDS_RANGE = (120, 1000)


def outliers(ranks: Ranks, features: Floats) -> Ints:
    """How many of an account's features are undefined or beyond the outermost knots but one."""
    inside = (features >= ranks.knots[:, 1]) & (features <= ranks.knots[:, -2])
    return np.asarray((~inside).sum(axis=-1))


def unusual_accounts(card: Card, ranks: Ranks, features: Floats, lengths: Floats) -> Bools:
    newest_friends, (lowest, highest) = features[:, card.features.index("age_q95")], NEWEST_FRIENDS_RANGE
    off_scale = (newest_friends < lowest) | (newest_friends >= highest)
    return (off_scale | (outliers(ranks, features) > card.most_outliers)) & (lengths >= FEWEST_FRIENDS)


def novelty_warning(unusual: int, scored: int) -> str | None:
    """What to tell the user of a batch with this many `Scores.unusual` among its scored accounts."""
    return (coded := coded_novelty_warning(unusual, scored)) and in_words(coded)


def coded_novelty_warning(unusual: int, scored: int) -> str | None:
    if unusual < max(FEWEST_UNUSUAL_TO_WARN, UNUSUAL_IN_A_STRANGE_BATCH * scored):
        return None
    return encode(sentence("novelty", share=unusual / scored, usual_share=UNUSUAL_IN_TRAINING))
