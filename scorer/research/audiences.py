"""The `audiences` protocol: the `unseen` folds, mixed into audiences and judged as wholes.

It is nested. A fold's audience model learns from the other folds, each scored by a model that has seen
neither that fold nor the one under test.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats, Texts
from friendprint.scorer.audience import Judgement, Members, evidence_of, judge_audience
from friendprint.scorer.audience.model import AudienceModel
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.id_scale import TODAY, Future, aged
from friendprint.scorer.models.list_model import Model
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN
from friendprint.scorer.research.protocols import unseen_groups
from friendprint.scorer.research.summary import mean_figures, mean_or_zero, share_accuracy
from friendprint.scorer.shares import BOTS_FOUND, NO_SIGN
from friendprint.scorer.training import cards
from friendprint.scorer.training.audience import (
    ORDINARY_PEOPLE,
    Mixture,
    OwnIds,
    drawn_ages,
    fit_audience_model,
    members_at,
    mixtures,
    set_names,
)
from friendprint.scorer.training.train import train_age_free, train_model

POOLED_SHARES = (0.1, 0.2, 0.3, 0.5)  # the figures of single accounts come from these mixtures
BASE_RATE = 0.3  # about their share of bots; one for all folds, so that probabilities can be pooled
PURCHASES = (0.05, 0.1, 0.2, 0.3)


class Strangers(NamedTuple):
    """The evidence of each account's list, by the folds that its model was not trained on."""

    seed: int
    folds: list[Bools]
    evidence: dict[frozenset[int], Floats]
    models: Sequence[Model] = ()  # for each fold, the one that has seen all the others

    def mixed(self, dataset: Dataset, own_ids: OwnIds | None, fold: int, *also_unseen: int) -> list[Mixture]:
        held, found = self.folds[fold], self.evidence[frozenset({fold, *also_unseen})]
        ages = drawn_ages(dataset, own_ids, self.seed)
        return list(mixtures(dataset.take(held), found[held], ages[held], self.seed))


class Run(NamedTuple):
    """One mixture, judged once."""

    seed: int
    mixture: Mixture
    model: AudienceModel
    judgement: Judgement


def score_strangers(
    dataset: Dataset, depth: str, detector: str, seed: int, *, nested: bool = True
) -> Strangers:
    """Score each fold with a model trained without it and, if `nested`, without each other fold too."""
    folds, evidence, models = list(unseen_groups(dataset, seed)), {}, []
    if len(folds) < 3:
        raise ScorerError(
            f"The audiences protocol needs three groups of bots and three of humans. {dataset.source} has fewer."
        )
    for unseen in (*combinations(range(len(folds)), 1), *combinations(range(len(folds) * nested), 2)):
        held = np.any([folds[fold] for fold in unseen], axis=0)
        seen = dataset.take(~held)
        model = train_model(seen, depth, detector, seed=seed)
        models.append(replace(model, age_free=train_age_free(seen, depth, seed=seed)))
        found = np.full(len(held), np.nan)
        found[held] = list_evidence(models[-1], dataset.lists.take(held))
        evidence[frozenset(unseen)] = found
    return Strangers(seed, folds, evidence, models[: len(folds)])


def list_evidence(model: Model, lists: FriendLists) -> Floats:
    """Score lists as a scan does, with each one's evidence under its ceiling."""
    scores = model.score(lists)
    return np.asarray(np.minimum(evidence_of(scores.probability, model.base_rate), scores.ceiling))


def fold_model(dataset: Dataset, strangers: Strangers, own_ids: OwnIds | None, fold: int) -> AudienceModel:
    """Fit an audience model that has seen nothing of this fold."""
    others = [other for other in range(len(strangers.folds)) if other != fold]
    inner = [each for other in others for each in strangers.mixed(dataset, own_ids, other, fold)]
    return fit_audience_model(dataset.take(~strangers.folds[fold]), inner, own_ids)


def judged_folds(dataset: Dataset, strangers: Strangers, own_ids: OwnIds | None) -> Iterator[tuple[Run, Run]]:
    """Judge each mixture with its lists, and by its profiles alone."""
    for fold in range(len(strangers.folds)):
        model = fold_model(dataset, strangers, own_ids, fold)
        for each in strangers.mixed(dataset, own_ids, fold):
            run = Run(strangers.seed, each, model, judge_audience(each.members, BASE_RATE, model))
            yield run, run._replace(judgement=judge_audience(each.profiles_only, BASE_RATE, model))


def summarise_audiences(dataset: Dataset, pairs: Sequence[tuple[Run, Run]]) -> dict[str, Any]:
    """Average the figures of single accounts over the seeds, and take the others over all mixtures."""
    runs, by_profiles = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    seeds = _grouped(runs, lambda run: str(run.seed)).values()
    return {
        "accounts": len(dataset),
        "bots": int(dataset.is_bot.sum()),
        "seeds": len(seeds),
        "audiences": len(runs),
        **mean_figures([_account_figures(of_seed) for of_seed in seeds]),
        **_audience_figures(runs),
        "by_seller": _breakdown(runs, lambda run: run.mixture.seller),
        "by_community": _breakdown(runs, lambda run: run.mixture.community),
        "profiles_only": {
            "roc_auc": _account_figures(by_profiles)["roc_auc_all"],
            **_audience_figures(by_profiles),
        },
        "ordinary_people": ORDINARY_PEOPLE if ORDINARY_PEOPLE in set_names(dataset) else None,
    }


def _grouped(runs: Sequence[Run], key: Callable[[Run], str]) -> dict[str, list[Run]]:
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return dict(sorted(groups.items()))


def _account_columns(run: Run) -> tuple[Bools, Bools, Floats, Floats, Floats, Texts, Texts]:
    found, listed = run.judgement, run.mixture.members.friends > 0
    exact = expit(np.sum(list(found.added.values()), axis=0))  # rounded ones would tie the surest accounts
    alone, verdict_alone = found.probability_alone, run.model.verdicts(found.probability_alone, BASE_RATE)
    return run.mixture.is_bot, listed, exact, found.probability, alone, found.verdict, verdict_alone


def _account_figures(runs: Sequence[Run]) -> dict[str, float]:
    pooled = (_account_columns(run) for run in runs if run.mixture.planned_share in POOLED_SHARES)
    is_bot, listed, probability, given, alone, verdict, verdict_alone = map(
        np.hstack, zip(*pooled, strict=True)
    )
    bots, humans = is_bot & listed, ~is_bot & listed
    return {
        "roc_auc": cards.roc_auc(is_bot[listed], probability[listed]),
        "recall_at_1_percent": cards.recall_at(is_bot[listed], probability[listed], 0.01),
        "roc_auc_all": cards.roc_auc(is_bot, probability),
        "calibration_error": cards.calibration_error(is_bot, given),
        "humans_called_bots": mean_or_zero(verdict[humans] == LIKELY_BOT),
        "bots_called_bots": mean_or_zero(verdict[bots] == LIKELY_BOT),
        "bots_called_humans": mean_or_zero(verdict[bots] == LIKELY_HUMAN),
        "humans_called_humans": mean_or_zero(verdict[humans] == LIKELY_HUMAN),
        "humans_called_bots_all": mean_or_zero(verdict[~is_bot] == LIKELY_BOT),
        "bots_called_bots_all": mean_or_zero(verdict[is_bot] == LIKELY_BOT),
        "roc_auc_alone": cards.roc_auc(is_bot[listed], alone[listed]),
        "recall_at_1_percent_alone": cards.recall_at(is_bot[listed], alone[listed], 0.01),
        "humans_called_bots_alone": mean_or_zero(verdict_alone[humans] == LIKELY_BOT),
        "bots_called_bots_alone": mean_or_zero(verdict_alone[bots] == LIKELY_BOT),
    }


def _audience_figures(runs: Sequence[Run]) -> dict[str, Any]:
    return {
        "organic": _organic_figures(runs),
        "bot_share": _share_figures([run for run in runs if run.mixture.seller != ORDINARY_PEOPLE]),
        "bot_share_all_sellers": _share_figures(runs),
    }


def _organic_figures(runs: Sequence[Run]) -> dict[str, float]:
    """Measure the audiences with no bots. Each community counts once, with the mean of its draws."""
    organic = [run for run in runs if not run.mixture.planned_share]
    rows = [
        [
            mean_or_zero([each.judgement.conclusion == BOTS_FOUND for each in draws]),
            mean_or_zero([each.judgement.conclusion == NO_SIGN for each in draws]),
            mean_or_zero([each.judgement.share.share for each in draws if each.judgement.share]),
            mean_or_zero([each.judgement.share.high for each in draws if each.judgement.share]),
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


def _share_figures(runs: Sequence[Run]) -> dict[str, Any]:
    found = {}
    for size in PURCHASES:
        conclusions = [run.judgement.conclusion for run in runs if run.mixture.planned_share == size]
        found[f"{size:.0%}"] = mean_or_zero([each == BOTS_FOUND for each in conclusions])
    estimates = ((run.mixture.is_bot.mean(), run.judgement.share) for run in runs)
    return share_accuracy(estimates) | {"purchases_found": found}


def _breakdown(runs: Sequence[Run], key: Callable[[Run], str]) -> dict[str, dict[str, Any]]:
    return {
        name: _account_figures(group) | _share_figures(group) | {"organic": _organic_figures(group)}
        for name, group in _grouped(runs, key).items()
    }


YOUNG = float(TODAY.ages(700_000_000))  # the median id of the youngest real friend list that we know
QUANTILES = (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)
CIRCLE = "circle"  # starts the name of a real audience that is one person's friends

type Moved = tuple[str, Judgement]  # with the name of the ids that the audience was given


def made_young(ages: Floats) -> dict[str, Floats]:
    """Move ages to the young median in two ways. Shifting also takes the crowd of VK's first ids there."""
    median = np.median(ages)
    return {
        "stretched to 700 million": np.interp(ages, [0, median, 1], [0, YOUNG, 1]).round(3),
        "shifted to 700 million": (ages + YOUNG - median).clip(0, 1).round(3),
    }


def moved_communities(
    dataset: Dataset,
    strangers: Strangers,
    runs: Sequence[Run],
    own_ids: OwnIds | None,
    real: Mapping[str, Members],
) -> Iterator[Moved]:
    """Judge each held-out community with its own and its friends' ids moved to those of each real circle.

    `runs` has the mixtures of these `strangers`, with the audience model that has not seen each community.
    """
    circles = {name: each.id_age for name, each in real.items() if name.startswith(CIRCLE)}
    if not circles:
        return
    targets = circles | made_young(np.concatenate(list(circles.values())))
    own_ages = drawn_ages(dataset, own_ids, strangers.seed)
    audience_models = {run.mixture.community: run.model for run in runs}
    for held, model in zip(strangers.folds, strangers.models, strict=True):
        for name in sorted(set(dataset.groups[held & ~dataset.is_bot])):
            inside = held & ~dataset.is_bot & (dataset.groups == name)
            community, own = dataset.take(inside), own_ages[inside]
            for ids, ages in targets.items():
                evidence = list_evidence(model, aged(community.lists, _onto(community.lists.id_age, ages)))
                members = members_at(community, evidence, _onto(own, ages)(own).round(3), np.arange(len(own)))
                yield ids, judge_audience(members, BASE_RATE, audience_models[name])


def moved_real_audiences(real: Mapping[str, Members]) -> Iterator[Moved]:
    """Judge the real audiences by their profiles, with the shipped model, which has not seen them."""
    for members in real.values():
        for ids, ages in ({"their own": members.id_age} | made_young(members.id_age)).items():
            yield ids, judge_audience(replace(members, id_age=ages))


def summarise_moved(moved: Sequence[Moved]) -> dict[str, dict[str, Any]]:
    return {ids: _figures([found for its, found in moved if its == ids]) for ids in dict(moved)}


def _figures(judged: Sequence[Judgement]) -> dict[str, Any]:
    accused, conclusions = (
        [each.verdict == LIKELY_BOT for each in judged],
        [each.conclusion for each in judged],
    )
    return {
        "audiences": len(judged),
        BOTS_FOUND: conclusions.count(BOTS_FOUND),
        NO_SIGN: conclusions.count(NO_SIGN),
        "highest_share": max((each.share.share for each in judged if each.share), default=0.0),
        "accused": float(np.concatenate(accused).mean()),
        "most_accused": max(float(each.mean()) for each in accused),
    }


def _onto(ages: Floats, target: Floats) -> Future:
    """Map `ages` to `target`, quantile by quantile."""
    before, after = (np.quantile(np.nan_to_num(each), QUANTILES).tolist() for each in (ages, target))
    return Future((0, *before, 1), (0, *after, 1))
