"""The part of the `audiences` protocol that gives honest audiences younger ids, and counts who is then accused."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from friendprint.scorer.arrays import Floats
from friendprint.scorer.audience import Judgement, Members, judge_audience
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.id_scale import TODAY, Future, aged
from friendprint.scorer.models.trained import LIKELY_BOT
from friendprint.scorer.research.audiences import BASE_RATE, Run, Strangers, list_evidence
from friendprint.scorer.shares import BOTS_FOUND, NO_SIGN
from friendprint.scorer.training.audience import OwnIds, drawn_ages, members_at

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
