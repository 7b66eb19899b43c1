"""The `audiences` protocol: the `unseen` folds, mixed into audiences and judged as wholes.

It is nested. A fold's audience model learns from the other folds, each scored by a model that has seen
neither that fold nor the one under test.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.audience import Judgement, evidence_of, judge_audience
from friendprint.scorer.audience.model import AudienceModel
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN
from friendprint.scorer.research.protocols import unseen_groups
from friendprint.scorer.shares import BOTS_FOUND, NO_SIGN
from friendprint.scorer.training import cards, train_model
from friendprint.scorer.training.audience import (
    ORDINARY_PEOPLE,
    Mixture,
    OwnIds,
    drawn_ages,
    fit_audience_model,
    mixtures,
    set_names,
)

POOLED_SHARES = (0.1, 0.2, 0.3, 0.5)  # the figures of single accounts come from these mixtures
BASE_RATE = 0.3  # about their share of bots; one for all folds, so that probabilities can be pooled
PURCHASES = (0.05, 0.1, 0.2, 0.3)


class Strangers(NamedTuple):
    """The evidence of each account's list, by the folds that its model was not trained on."""

    seed: int
    folds: list[Bools]
    evidence: dict[frozenset[int], Floats]

    def mixed(self, dataset: Dataset, own_ids: OwnIds | None, fold: int, *also_unseen: int) -> list[Mixture]:
        held, found = self.folds[fold], self.evidence[frozenset({fold, *also_unseen})]
        ages = drawn_ages(dataset, own_ids, self.seed)
        return list(mixtures(dataset.take(held), found[held], ages[held], self.seed))


class Judged(NamedTuple):
    seed: int
    mixture: Mixture
    model: AudienceModel
    judgement: Judgement


def score_strangers(
    dataset: Dataset, depth: str, detector: str, seed: int, *, nested: bool = True
) -> Strangers:
    """Models are trained without each fold and, if `nested`, without each pair of folds."""
    folds, evidence = list(unseen_groups(dataset, seed)), {}
    if len(folds) < 3:
        raise ScorerError(
            f"The audiences protocol needs three groups of bots and three of humans. {dataset.source} has fewer."
        )
    for unseen in (*combinations(range(len(folds)), 1), *combinations(range(len(folds) * nested), 2)):
        held = np.any([folds[fold] for fold in unseen], axis=0)
        model, found = (
            train_model(dataset.take(~held), depth, detector, seed=seed),
            np.full(len(held), np.nan),
        )
        found[held] = evidence_of(model.score(dataset.lists.take(held)).probability, model.base_rate)
        evidence[frozenset(unseen)] = found
    return Strangers(seed, folds, evidence)


def fold_model(dataset: Dataset, strangers: Strangers, own_ids: OwnIds | None, fold: int) -> AudienceModel:
    """One that has seen nothing of this fold."""
    others = [other for other in range(len(strangers.folds)) if other != fold]
    inner = [each for other in others for each in strangers.mixed(dataset, own_ids, other, fold)]
    return fit_audience_model(dataset.take(~strangers.folds[fold]), inner, own_ids)


def judged_folds(
    dataset: Dataset, strangers: Strangers, own_ids: OwnIds | None
) -> Iterator[tuple[Judged, Judged]]:
    """Each mixture judged with its lists, and by its profiles alone."""
    for fold in range(len(strangers.folds)):
        model = fold_model(dataset, strangers, own_ids, fold)
        for each in strangers.mixed(dataset, own_ids, fold):
            with_lists, without = (
                judge_audience(of, BASE_RATE, model) for of in (each.members, each.profiles_only)
            )
            yield (
                Judged(strangers.seed, each, model, with_lists),
                Judged(strangers.seed, each, model, without),
            )


def summarise_audiences(dataset: Dataset, pairs: Sequence[tuple[Judged, Judged]]) -> dict[str, Any]:
    """Figures of single accounts are means over the seeds. The others are over all mixtures."""
    runs, by_profiles = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    seeds = _grouped(runs, lambda run: str(run.seed)).values()
    rows = [_account_figures(of_seed) for of_seed in seeds]
    return {
        "accounts": len(dataset),
        "bots": int(dataset.is_bot.sum()),
        "seeds": len(seeds),
        "audiences": len(runs),
        **{name: float(np.mean([row[name] for row in rows])) for name in rows[0]},
        **_audience_figures(runs),
        "by_seller": _breakdown(runs, lambda run: run.mixture.seller),
        "by_community": _breakdown(runs, lambda run: run.mixture.community),
        "profiles_only": {
            "roc_auc": _account_figures(by_profiles)["roc_auc_all"],
            **_audience_figures(by_profiles),
        },
        "ordinary_people": ORDINARY_PEOPLE if ORDINARY_PEOPLE in set_names(dataset) else None,
    }


def _grouped(runs: Sequence[Judged], key: Callable[[Judged], str]) -> dict[str, list[Judged]]:
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return dict(sorted(groups.items()))


def _mean(values: Any) -> float:
    return float(np.mean(values)) if len(values) else 0.0


def _account_figures(runs: Sequence[Judged]) -> dict[str, float]:
    pooled = [run for run in runs if run.mixture.planned_share in POOLED_SHARES]

    def joined(part: Callable[[Judged], Any]) -> Any:
        return np.concatenate([part(run) for run in pooled])

    is_bot, listed = (
        joined(lambda run: run.mixture.is_bot),
        joined(lambda run: run.mixture.members.friends > 0),
    )
    # Rounded probabilities would tie the surest accounts.
    probability = expit(joined(lambda run: np.sum(list(run.judgement.added.values()), axis=0)))
    given, alone = (
        joined(lambda run: run.judgement.probability),
        joined(lambda run: run.judgement.probability_alone),
    )
    verdict = joined(lambda run: run.judgement.verdict)
    verdict_alone = joined(lambda run: run.model.verdicts(run.judgement.probability_alone, BASE_RATE))
    bots, humans = is_bot & listed, ~is_bot & listed
    return {
        "roc_auc": cards.roc_auc(is_bot[listed], probability[listed]),
        "recall_at_1_percent": cards.recall_at(is_bot[listed], probability[listed], 0.01),
        "roc_auc_all": cards.roc_auc(is_bot, probability),
        "calibration_error": cards.calibration_error(is_bot, given),
        "humans_called_bots": _mean(verdict[humans] == LIKELY_BOT),
        "bots_called_bots": _mean(verdict[bots] == LIKELY_BOT),
        "bots_called_humans": _mean(verdict[bots] == LIKELY_HUMAN),
        "humans_called_humans": _mean(verdict[humans] == LIKELY_HUMAN),
        "humans_called_bots_all": _mean(verdict[~is_bot] == LIKELY_BOT),
        "bots_called_bots_all": _mean(verdict[is_bot] == LIKELY_BOT),
        "roc_auc_alone": cards.roc_auc(is_bot[listed], alone[listed]),
        "recall_at_1_percent_alone": cards.recall_at(is_bot[listed], alone[listed], 0.01),
        "humans_called_bots_alone": _mean(verdict_alone[humans] == LIKELY_BOT),
        "bots_called_bots_alone": _mean(verdict_alone[bots] == LIKELY_BOT),
    }


def _audience_figures(runs: Sequence[Judged]) -> dict[str, Any]:
    return {
        "organic": _organic_figures(runs),
        "bot_share": _share_figures([run for run in runs if run.mixture.seller != ORDINARY_PEOPLE]),
        "bot_share_all_sellers": _share_figures(runs),
    }


def _organic_figures(runs: Sequence[Judged]) -> dict[str, float]:
    """Each community counts once, with the mean of its draws."""
    organic = [run for run in runs if not run.mixture.planned_share]
    rows = [
        [
            _mean([each.judgement.conclusion == BOTS_FOUND for each in draws]),
            _mean([each.judgement.conclusion == NO_SIGN for each in draws]),
            _mean([each.judgement.share.share for each in draws if each.judgement.share]),
            _mean([each.judgement.share.high for each in draws if each.judgement.share]),
        ]
        for draws in _grouped(organic, lambda run: run.mixture.community).values()
    ]
    found, no_sign, share, high = np.array(rows).T
    return {
        "communities": len(rows),
        BOTS_FOUND: float(found.sum()),
        NO_SIGN: float(no_sign.sum()),
        "highest_share": float(share.max()),
        "mean_upper_bound": float(high.mean()),
    }


def _share_figures(runs: Sequence[Judged]) -> dict[str, Any]:
    rows = [(run.mixture.is_bot.mean(), *run.judgement.share) for run in runs if run.judgement.share]
    true, share, low, high, familiar_low, familiar_high = np.array(rows).reshape(-1, 6).T
    return {
        "mean_error": _mean(np.abs(share - true)),
        "coverage": _mean((low <= true) & (true <= high)),
        "mean_width": _mean(high - low),
        "familiar_coverage": _mean((familiar_low <= true) & (true <= familiar_high)),
        "familiar_mean_width": _mean(familiar_high - familiar_low),
        "purchases_found": {
            f"{size:.0%}": _mean(
                [run.judgement.conclusion == BOTS_FOUND for run in runs if run.mixture.planned_share == size]
            )
            for size in PURCHASES
        },
    }


def _breakdown(runs: Sequence[Judged], key: Callable[[Judged], str]) -> dict[str, dict[str, Any]]:
    return {
        name: _account_figures(group) | _share_figures(group) | {"organic": _organic_figures(group)}
        for name, group in _grouped(runs, key).items()
    }
