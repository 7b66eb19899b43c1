"""Measures a model on held-out scores, and fills its card. Bots are the positive class."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit
from scipy.stats import binom

from friendprint.scorer.arrays import Bools, Floats, Ints, Texts
from friendprint.scorer.datasets import QUALITIES, Dataset
from friendprint.scorer.models.explainer import as_shares, histograms
from friendprint.scorer.models.model_file import Card
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN, estimate_share, verdicts

CALIBRATION_BINS = 10
PAIRED_BOOTSTRAPS = 1000

HUMANS_ACCUSED = 0.02
BOTS_CLEARED = 0.10
CONFIDENCE = 0.9
HUMANS_FOR_A_THRESHOLD = 120  # with fewer, even their highest score does not give that confidence
FEWEST_IN_A_GROUP = 30
# Held-out scores still come from a model that knows the group. In the paper's data, models that had
# never seen a seller and its audience's communities were off by about this much.
LEAST_OVERCOUNT, LEAST_UNDERCOUNT = 0.1, 0.2


def roc_auc(is_bot: Bools, scores: Floats) -> float:
    """Compute the chance that a bot outscores a human, ties as halves, fast enough for bootstraps."""
    humans, bots = np.sort(scores[~is_bot]), scores[is_bot]
    beaten = np.searchsorted(humans, bots, "left") + np.searchsorted(humans, bots, "right")
    return float(beaten.mean() / (2 * len(humans)))


def bootstrap_rows(is_bot: Bools, random: np.random.Generator) -> Ints:
    """Draw as many rows of each class as it has, with replacement."""
    return np.concatenate([random.choice(np.flatnonzero(of), of.sum()) for of in (is_bot, ~is_bot)])


def auc_gain_interval(is_bot: Bools, new: Floats, old: Floats) -> tuple[float, float]:
    """Bootstrap the 95% interval of how much higher the ROC AUC of `new` is, on the same accounts."""
    random, gains = np.random.default_rng(0), []
    for _ in range(PAIRED_BOOTSTRAPS):
        drawn = bootstrap_rows(is_bot, random)
        gains.append(roc_auc(is_bot[drawn], new[drawn]) - roc_auc(is_bot[drawn], old[drawn]))
    low, high = np.quantile(gains, [0.025, 0.975]).tolist()
    return low, high


def recall_at(is_bot: Bools, scores: Floats, false_positives: float) -> float:
    humans = np.sort(scores[~is_bot])
    return float((scores[is_bot] > humans[-1 - int(false_positives * len(humans))]).mean())


def calibration_error(is_bot: Bools, probability: Floats) -> float:
    """Average the gap between probability and outcome over ten equal bins, weighted by their accounts."""
    bins = np.minimum(probability * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(np.int64)
    return float(np.abs(np.bincount(bins, probability - is_bot)).sum() / len(is_bot))


def headline_figures(is_bot: Bools, probability: Floats, verdict: Texts) -> dict[str, float]:
    return {
        "roc_auc": roc_auc(is_bot, probability),
        "accuracy": float(((probability > 0.5) == is_bot).mean()),
        "recall_at_1_percent": recall_at(is_bot, probability, 0.01),
        "recall_at_5_percent": recall_at(is_bot, probability, 0.05),
        "calibration_error": calibration_error(is_bot, probability),
        "bots_called_bots": float((verdict[is_bot] == LIKELY_BOT).mean()),
        "bots_called_humans": float((verdict[is_bot] == LIKELY_HUMAN).mean()),
        "humans_called_bots": float((verdict[~is_bot] == LIKELY_BOT).mean()),
        "humans_called_humans": float((verdict[~is_bot] == LIKELY_HUMAN).mean()),
    }


def confusion(true: Texts, guessed: Texts) -> dict[str, dict[str, int]]:
    """Count the accounts of each kind that were taken for each kind."""
    kinds = [kind for kind in ("human", *QUALITIES) if kind in true or kind in guessed]
    return {kind: {guess: int((guessed[true == kind] == guess).sum()) for guess in kinds} for kind in kinds}


def threshold(scores: Floats, share: float) -> float:
    """Find the score that, with CONFIDENCE, at most this share of new accounts like these will exceed."""
    allowed = max(int(binom.ppf(1 - CONFIDENCE, len(scores), share)) - 1, 0)
    return float(np.sort(scores)[-1 - allowed])


def share_margins(dataset: Dataset, log_odds: Floats) -> tuple[float, float]:
    """Measure how far the bot share overcounts a suspect community, and undercounts the hardest seller."""
    base_rate = float(dataset.is_bot.mean())

    def shares(of_bots: bool) -> list[float]:
        of_class = dataset.is_bot == of_bots
        groups = [of_class & (dataset.groups == group) for group in set(dataset.groups[of_class])]
        large = [group for group in groups if group.sum() >= FEWEST_IN_A_GROUP] or [of_class]
        estimates = (estimate_share(expit(log_odds[group]), base_rate=base_rate) for group in large)
        return [estimate.share for estimate in estimates if estimate]

    overcount, undercount = float(np.quantile(shares(of_bots=False), 0.9)), 1 - min(shares(of_bots=True))
    return max(LEAST_OVERCOUNT, overcount), max(LEAST_UNDERCOUNT, undercount)


@dataclass(frozen=True, eq=False)
class Learned[Kind]:
    """A new model, with the scores behind its card's figures."""

    model: Kind
    account_ids: Ints
    held_out: Floats  # log-odds from parts of the model that never saw the account


def measured_card(
    dataset: Dataset,
    log_odds: Floats,
    evidence: Ints,
    *,
    fewest: tuple[int, int],
    detector: str,
    depth: str,
    seed: int,
) -> Card:
    """Set a model's thresholds and measure its figures, on held-out log-odds.

    `log_odds` has a row for each future. The thresholds hold in all, and the figures are of the first.
    `evidence` is each account's number of friends or posts. A probability and a verdict need the `fewest`.
    """
    is_bot, (fewest_to_score, fewest_for_verdict) = dataset.is_bot, fewest
    # Thresholds are set on the accounts that have enough for a verdict.
    judged = evidence >= fewest_for_verdict
    humans, bots = (log_odds[:, of & judged if (of & judged).any() else of] for of in (~is_bot, is_bot))
    overcount, undercount = share_margins(dataset, log_odds[0])
    classes = {"human": ~is_bot, "bot": is_bot} if dataset.lists.lengths.any() else {}
    card = Card(
        detector=detector,
        depth=depth,
        feature_set="",
        features=[],
        training={
            "source": dataset.source,
            "credit": dataset.credit,
            "bots": int(is_bot.sum()),
            "humans": int((~is_bot).sum()),
            "seed": seed,
        },
        figures={},
        base_rate=float(is_bot.mean()),
        bot_threshold=max(threshold(row, HUMANS_ACCUSED) for row in humans),
        human_threshold=-max(threshold(-row, BOTS_CLEARED) for row in bots),
        fewest_to_score=fewest_to_score,
        fewest_for_verdict=fewest_for_verdict,
        reference_weights=[],
        share_overcount=overcount,
        share_undercount=undercount,
        usual={},
        most_outliers=0,
        typical={name: as_shares(histograms(dataset.lists.take(of))) for name, of in classes.items()},
    )
    probability = expit(log_odds[0])
    verdict = verdicts(card, log_odds[0], probability, evidence)
    return replace(card, figures=headline_figures(is_bot, probability, verdict))
