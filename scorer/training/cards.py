"""The part of a model's card that every detector works out alike, from its held-out scores."""

from dataclasses import dataclass, replace

from scipy.special import expit

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.card import Card
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.metrics import headline_figures
from friendprint.scorer.training import limits
from friendprint.scorer.typical import as_shares, histograms
from friendprint.scorer.verdicts import verdicts


@dataclass(frozen=True, eq=False)
class Learned[Detector_co]:
    """A new model, with the scores behind its card's figures."""

    model: Detector_co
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
    """`log_odds` has a row for each future. The thresholds hold in all, and the figures are of the first.

    `evidence` is each account's number of friends or posts. A probability and a verdict need the `fewest`.
    """
    is_bot, (fewest_to_score, fewest_for_verdict) = dataset.is_bot, fewest
    # Thresholds are set on the accounts that have enough for a verdict.
    judged = evidence >= fewest_for_verdict
    humans, bots = (log_odds[:, of & judged if (of & judged).any() else of] for of in (~is_bot, is_bot))
    overcount, undercount = limits.share_margins(dataset, log_odds[0])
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
        bot_threshold=max(limits.threshold(row, limits.HUMANS_ACCUSED) for row in humans),
        human_threshold=-max(limits.threshold(-row, limits.BOTS_CLEARED) for row in bots),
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
