"""What every trained detector offers: probabilities, verdicts, a share of bots and a sign of unusual accounts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit, ndtr

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats, Ints, Texts
from friendprint.scorer.datasets import POSTS, Dataset
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.models.ensemble import Ranks
from friendprint.scorer.models.model_file import Card, fingerprint, write_model_file
from friendprint.scorer.models.references import References
from friendprint.scorer.reasons import encode, in_words, sentence

# Every share is tried. Spacing them as the arcsine law does is Jeffreys' prior, and is fine near 0 and 1.
SHARES = np.sin(np.linspace(0, np.pi / 2, 802)[1:-1]) ** 2
LOG_RATIO_STEP = 0.05
# A model is calibrated on a few thousand accounts, and no size of batch averages that error away.
CALIBRATION_DEVIATION = 0.015
ANSWERS = np.linspace(0, 1, 1001)

LIKELY_BOT, UNCERTAIN, LIKELY_HUMAN, UNSCORED = "likely_bot", "uncertain", "likely_human", "unscored"

UNUSUAL_IN_TRAINING = 0.02
UNUSUAL_IN_A_STRANGE_BATCH = 0.15
FEWEST_UNUSUAL_TO_WARN = 5
# Short lists are extreme by chance.
FEWEST_TO_BE_UNUSUAL = 20
# Where a list's newest twentieth begins, in thousandths, unless the scale ends far too late or too early.
NEWEST_FRIENDS_RANGE = (120, 1000)

STACKED = "signals"  # the `feature_set` of a stack, whose `features` are the names of its signals


class BotShare(NamedTuple):
    share: float
    low: float  # the 95% interval, wide enough for a seller or a community unlike those in training
    high: float
    familiar_low: float  # the 95% interval if the batch is drawn like the training data
    familiar_high: float


@dataclass(frozen=True, eq=False)
class Scores:
    """A model's answers, with an entry for each account that was asked about, in the same order."""

    probability: Floats  # NaN when unscored
    verdict: Texts
    coded_reason: Texts  # as it is stored
    unusual: Bools  # unlike the training data; `novelty_warning` judges a batch by their number
    kind: Texts  # "human" or a bot's quality from a model trained with classes, else ""
    too_few: Bools  # friends or posts, for a verdict
    without_labels: Floats  # the probability with no references
    ceiling: Floats  # the most evidence that its list bears without the friends' ages; infinite if not known

    @cached_property
    def reason(self) -> Texts:
        return np.array([in_words(each) for each in self.coded_reason], dtype=object)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, each.name) for part in parts]) for each in fields(cls)))


@dataclass(frozen=True, eq=False)
class Trained(ABC):
    """A trained detector of any kind."""

    card: Card

    @abstractmethod
    def score_dataset(
        self, dataset: Dataset, *, references: References | None = None, base_rate: float | None = None
    ) -> Scores:
        """Score accounts. `base_rate` is the share of bots expected beforehand; by default that in training."""

    @abstractmethod
    def contributions(self, account: Dataset) -> dict[str, float]:
        """Measure how far each trait of one account pushed its log-odds toward a bot."""

    @property
    @abstractmethod
    def inputs(self) -> list[str]:
        """All that it was trained on, by the names of `friendprint.scorer.datasets`."""

    def score(
        self, lists: FriendLists, *, references: References | None = None, base_rate: float | None = None
    ) -> Scores:
        """Score accounts from their friend lists alone."""
        return self.score_dataset(Dataset.of(lists), references=references, base_rate=base_rate)

    def check_data(self, dataset: Dataset) -> None:
        """Refuse a data set that lacks any of the inputs: a score would only guess at it."""
        dataset.require(self.inputs, self.name)

    @property
    def reads_posts(self) -> bool:
        return POSTS in self.inputs

    @cached_property
    def name(self) -> str:
        return f"{self.card.detector}-{self.depth}-{fingerprint(self.card, self._parts)}"

    @property
    def depth(self) -> str:
        return self.card.depth

    @property
    def base_rate(self) -> float:
        return self.card.base_rate

    @property
    def figures(self) -> dict[str, Any]:
        return self.card.figures

    @property
    def typical(self) -> dict[str, dict[str, list[float]]]:
        """The histograms of friends for the "human" and "bot" accounts it was trained on."""
        return self.card.typical

    def bot_share(
        self,
        probabilities: ArrayLike,
        counts: ArrayLike | None = None,
        *,
        base_rate: float | None = None,
        population: int | None = None,
    ) -> BotShare | None:
        """Estimate the share of bots among scored accounts, or return None if there are none.

        Give each account's probability, or a histogram as the middles of its bins and their `counts`,
        with the `base_rate` they were scored at. `population` is the size of the audience, if these
        accounts are a uniform sample of it.
        """
        return estimate_share(
            probabilities,
            counts,
            base_rate=checked_base_rate(self.card, base_rate),
            population=population,
            overcount=self.card.share_overcount,
            undercount=self.card.share_undercount,
        )

    def save(self, path: str | Path) -> None:
        write_model_file(Path(path), self.card, self._parts)

    @property
    def _parts(self) -> list[Any]:
        """All that is saved beside the card."""
        return [getattr(self, each.name) for each in fields(self)[1:]]


def checked_base_rate(card: Card, base_rate: float | None) -> float:
    if base_rate is not None and not 0 < base_rate < 1:
        raise ScorerError(f"The base rate is the expected share of bots, between 0 and 1, not {base_rate}.")
    return card.base_rate if base_rate is None else base_rate


def probabilities(card: Card, log_odds: Floats, friends: Ints, base_rate: float) -> Floats:
    probability: Floats = expit(log_odds + logit(base_rate) - logit(card.base_rate))
    # The last bits of a matrix product depend on its shape, and so on the other accounts in the call.
    return np.where(friends < card.fewest_to_score, np.nan, probability.round(6))


def verdicts(card: Card, log_odds: Floats, probability: Floats, friends: Ints | Floats) -> Texts:
    """Give verdicts. Thresholds apply to the evidence, so no base rate gets more humans accused.

    A base rate can only withhold a verdict, where it puts the probability on the other side of a half.
    """
    cases = [
        (np.isnan(probability), UNSCORED),
        (friends < card.fewest_for_verdict, UNCERTAIN),
        ((log_odds > card.bot_threshold) & (probability > 0.5), LIKELY_BOT),
        ((log_odds < card.human_threshold) & (probability < 0.5), LIKELY_HUMAN),
    ]
    return np.select([case for case, _ in cases], [verdict for _, verdict in cases], UNCERTAIN).astype(object)


def estimate_share(
    probabilities: ArrayLike,
    counts: ArrayLike | None = None,
    *,
    base_rate: float,
    population: int | None = None,
    overcount: float = 0.0,
    undercount: float = 0.0,
) -> BotShare | None:
    """Estimate the share of bots from calibrated probabilities. Return None if nothing was scored.

    `overcount` and `undercount` widen the interval, for accounts unlike the training data.
    """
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


def outliers(ranks: Ranks, features: Floats) -> Ints:
    """Count an account's features that are undefined or beyond the outermost knots but one."""
    inside = (features >= ranks.knots[:, 1]) & (features <= ranks.knots[:, -2])
    return np.asarray((~inside).sum(axis=-1))


def unusual_accounts(card: Card, ranks: Ranks, features: Floats, lengths: Floats) -> Bools:
    newest_friends, (lowest, highest) = features[:, card.features.index("age_q95")], NEWEST_FRIENDS_RANGE
    off_scale = (newest_friends < lowest) | (newest_friends >= highest)
    return (off_scale | (outliers(ranks, features) > card.most_outliers)) & (lengths >= FEWEST_TO_BE_UNUSUAL)


def novelty_warning(unusual: int, scored: int) -> str | None:
    """Warn of a batch with too many `Scores.unusual` among its scored accounts, or return None."""
    return (coded := coded_novelty_warning(unusual, scored)) and in_words(coded)


def coded_novelty_warning(unusual: int, scored: int) -> str | None:
    if unusual < max(FEWEST_UNUSUAL_TO_WARN, UNUSUAL_IN_A_STRANGE_BATCH * scored):
        return None
    return encode(sentence("novelty", share=unusual / scored, usual_share=UNUSUAL_IN_TRAINING))


def _likelihood_ratios(
    probabilities: ArrayLike, counts: ArrayLike | None, base_rate: float
) -> tuple[Floats, Floats]:
    """Group like scores, and give how much likelier each is of a bot than of a human, and its count."""
    given = np.asarray(probabilities, dtype=np.float64)
    weights = np.ones(len(given)) if counts is None else np.asarray(counts, dtype=np.float64)
    scored = ~np.isnan(given)
    probability = given[scored].clip(1e-6, 1 - 1e-6)
    log_ratios = np.log(probability / (1 - probability) * (1 - base_rate) / base_rate)
    steps, step_of = np.unique(np.rint(log_ratios / LOG_RATIO_STEP), return_inverse=True)
    return np.exp(steps * LOG_RATIO_STEP), np.bincount(step_of, weights[scored]).astype(np.float64)
