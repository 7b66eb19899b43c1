"""Fits the audience model on mixtures of communities and bought likes, scored out of fold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from friendprint.scorer.arrays import Bools, Floats, Ints, Texts
from friendprint.scorer.audience import evidence
from friendprint.scorer.audience.evidence import ProfileModel, fact_values, listed_members, newness
from friendprint.scorer.audience.judgement import Judgement, judge_audience
from friendprint.scorer.audience.members import FACTS, Members, State
from friendprint.scorer.audience.model import AudienceModel
from friendprint.scorer.audience.share import error_scales
from friendprint.scorer.audience.ties import Circles, find_circles
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.id_scale import TRAINED_FUTURES, UNCHANGED
from friendprint.scorer.training.cards import BOTS_CLEARED, HUMANS_ACCUSED

SHARES = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
AUDIENCE = 300
# These accounts have ordinary friends and no ties, like people who are paid to like. No share can see them.
ORDINARY_PEOPLE = "OLENI_HIGH"

PENALTY = 1e-4  # on the squared weights, for each account
# Whether a profile is closed or filled in points other ways in other data sets, so it counts for half.
DISCOUNT = 0.5
# A few training communities may all be easy ones, so no fit goes under odds of 16 to 1, or under these margins.
LEAST_BOT_THRESHOLD = 2.8
LEAST_MARGIN = {"lists": 0.14, "profiles": 0.35}
# Profiles cannot show old, stolen accounts at all. An interval that allowed for them would always reach 100%.
MISSED_ON_A_SIDE = {"lists": 0.1, "profiles": 0.15}


class OwnIds(NamedTuple):
    """Labelled accounts' own id ages. They are linked to friend lists by their set alone."""

    sets: Texts
    is_bot: Bools
    id_age: Floats


class Profiles(NamedTuple):
    is_bot: Bools
    facts: Floats  # a column for each of FACTS


@dataclass(frozen=True, eq=False)
class Mixture:
    community: str
    seller: str
    planned_share: float
    is_bot: Bools
    members: Members

    @cached_property
    def circles(self) -> Circles:
        return find_circles(self.members, listed_members(self.members))

    @property
    def profiles_only(self) -> Members:
        return Members.of(self.members.ids, self.members.id_age, self.members.state)


def set_names(dataset: Dataset) -> Texts:
    pairs = zip(dataset.groups, dataset.qualities, strict=True)
    return np.array([f"{group}_{quality.upper()}" if quality else group for group, quality in pairs], object)


def drawn_ages(dataset: Dataset, own_ids: OwnIds | None, seed: int) -> Floats:
    """Draw each account an age from its set. Its stand-in id would tell whether another list names it."""
    random, sets, ages = np.random.default_rng(seed), set_names(dataset), np.full(len(dataset), np.nan)
    for name in sorted(set(sets) & set(own_ids.sets)) if own_ids else ():
        assert own_ids
        ages[sets == name] = np.resize(
            random.permutation(own_ids.id_age[own_ids.sets == name]), (sets == name).sum()
        )
    return ages


def members_at(dataset: Dataset, evidence: Floats, id_age: Floats, places: Ints) -> Members:
    lists = dataset.lists.take(places)
    # The data does not say why a list is empty, but for accounts that another list names.
    state = np.where(lists.lengths > 0, State.OPEN, State.CLOSED)
    return Members.of(
        lists.account_ids,
        id_age[places],
        state,
        list_evidence=evidence[places],
        friends=lists.lengths,
        friend_ids=lists.friend_ids,
    )


def mixtures(dataset: Dataset, evidence: Floats, id_age: Floats, seed: int) -> Iterator[Mixture]:
    """Mix every community with every set of bots, at every share. No account is in an audience twice."""
    random, sets, is_bot = np.random.default_rng(seed), set_names(dataset), dataset.is_bot

    for community, seller, share in product(sorted(set(sets[~is_bot])), sorted(set(sets[is_bot])), SHARES):
        humans = random.permutation(np.flatnonzero(~is_bot & (sets == community)))
        bots = random.permutation(np.flatnonzero(is_bot & (sets == seller)))
        size = int(min(AUDIENCE, len(humans) / (1 - share), len(bots) / share if share else AUDIENCE))
        bought = round(size * share)
        places = np.concatenate([humans[: size - bought], bots[:bought]])
        yield Mixture(community, seller, share, is_bot[places], members_at(dataset, evidence, id_age, places))


def fit_audience_model(
    dataset: Dataset, mixtures: Sequence[Mixture], own_ids: OwnIds | None, profiles: Profiles | None = None
) -> AudienceModel:
    """Fit the audience model. `dataset` holds the training accounts, and only their sets' `own_ids` are used."""
    profile = ProfileModel(*_fit_ages(dataset, own_ids), _fit_no_list(dataset), *_fit_facts(profiles))
    model = AudienceModel(
        base_rate=float(dataset.learnable().is_bot.mean()),
        profile=profile,
        weights=_fit_weights([each for each in mixtures if each.planned_share <= 0.5], profile),
        bot_threshold=np.inf,
        human_threshold=-np.inf,
        margins={"lists": [0, 0], "profiles": [0, 0]},
        training={"source": dataset.source, "credit": dataset.credit, "audiences": len(mixtures)},
    )
    judged = [judge_audience(each.members, 0.5, model, each.circles) for each in mixtures]
    by_profiles = [judge_audience(each.profiles_only, 0.5, model) for each in mixtures]
    margins = {
        name: _fit_margins(mixtures, found, name)
        for name, found in (("lists", judged), ("profiles", by_profiles))
    }
    bot_threshold, human_threshold = _fit_thresholds(mixtures, judged)
    return replace(model, bot_threshold=bot_threshold, human_threshold=human_threshold, margins=margins)


def _logistic(columns: Floats, is_bot: Bools, offset: Floats | float = 0.0) -> list[float]:
    """Fit weights that add evidence to `offset`. The share of bots in these rows is no part of them."""
    start = offset + logit((is_bot.sum() + 0.5) / (len(is_bot) + 1))
    size = max(len(is_bot), 1)

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        total = start + columns @ weights
        loss = np.logaddexp(0, np.where(is_bot, -total, total)).sum() / size
        gradient = (expit(total) - is_bot) @ columns / size
        return loss + PENALTY / 2 * weights @ weights, gradient + PENALTY * weights

    return list(map(float, minimize(loss_and_gradient, np.zeros(columns.shape[1]), jac=True).x))


def _fit_ages(dataset: Dataset, own_ids: OwnIds | None) -> tuple[float, float]:
    """Fit what an account's own id age says, in all futures. Half of the rows keep their ages."""
    if not own_ids:
        return 0.0, 0.0
    ours, futures = np.isin(own_ids.sets, set_names(dataset)), [*TRAINED_FUTURES.values(), *[UNCHANGED] * 3]
    new = newness(np.concatenate([future(own_ids.id_age[ours]) for future in futures]))
    old_id, slope = _logistic(np.column_stack([new**0, new]), np.tile(own_ids.is_bot[ours], len(futures)))
    return old_id, slope


def _fit_no_list(dataset: Dataset) -> float:
    empty = dataset.lists.lengths == 0
    bots, humans = ((empty[of].sum() + 1) / (of.sum() + 2) for of in (dataset.is_bot, ~dataset.is_bot))
    return DISCOUNT * float(np.log(bots / humans))


def _fit_facts(profiles: Profiles | None) -> tuple[list[float], list[float]]:
    """Fit each fact's weight and centre. A centre is midway between the classes, so a hidden fact says nothing."""
    if not profiles:
        return [0.0] * len(FACTS), [0.0] * len(FACTS)
    values, is_bot = fact_values(profiles.facts), profiles.is_bot
    centres = (np.nanmean(values[is_bot], axis=0) + np.nanmean(values[~is_bot], axis=0)) / 2
    # Nearly all of these bots are closed. Each state starts from its own share, or the facts would stand for it.
    closed = np.isnan(values[:, 0])
    shares = np.where(closed, *((is_bot[of].sum() + 0.5) / (of.sum() + 1) for of in (closed, ~closed)))
    weights = _logistic(np.nan_to_num(values - centres), is_bot, logit(shares) - logit(is_bot.mean()))
    return [DISCOUNT * weight for weight in weights], centres.tolist()


def _fit_weights(mixtures: Sequence[Mixture], profile: ProfileModel) -> dict[str, float]:
    """Weigh the ties on the members with a list, and then what those say of the others."""
    owns = [evidence.own_evidence(each.members, profile) for each in mixtures]
    is_bot = np.concatenate([each.is_bot for each in mixtures])
    listed = np.concatenate([evidence.has_own_score(each.members) for each in mixtures])
    alone = np.concatenate([np.sum(list(own.values()), axis=0) for own in owns])

    def fitted(terms: Sequence[dict[str, evidence.Term]], rows: Bools) -> dict[str, float]:
        # Kind, then weighted or fixed, then member.
        table = np.concatenate([np.array(list(each.values())) for each in terms], axis=2)[:, :, rows]
        weights = _logistic(table[:, 0].T, is_bot[rows], alone[rows] + table[:, 1].sum(axis=0))
        return dict(zip(terms[0], weights, strict=True))

    ties = [
        evidence.ties_term(each.circles, own["own_list"]) for each, own in zip(mixtures, owns, strict=True)
    ]
    weights = fitted([{"ties": term} for term in ties], listed)
    others = [
        evidence.unlisted_terms(each.members, each.circles, own, term.added(weights["ties"]))[0]
        for each, own, term in zip(mixtures, owns, ties, strict=True)
    ]
    return weights | fitted(others, ~listed)


def _fit_thresholds(mixtures: Sequence[Mixture], judged: Sequence[Judgement]) -> tuple[float, float]:
    """Find thresholds that hold for accounts with a list, both alone and in an audience of up to half bots."""
    pairs = [pair for pair in zip(mixtures, judged, strict=True) if pair[0].planned_share <= 0.5]
    listed = np.concatenate([found.rests_on == "own_list" for _, found in pairs])
    is_bot = np.concatenate([each.is_bot for each, _ in pairs])[listed]
    own, ties = (
        np.concatenate([found.added[kind] for _, found in pairs])[listed] for kind in ("own_list", "ties")
    )
    both = np.stack([own, own + ties])
    accusing = np.quantile(both[:, ~is_bot], 1 - HUMANS_ACCUSED, axis=1).max()
    clearing = np.quantile(both[:, is_bot], BOTS_CLEARED, axis=1).min()
    return max(LEAST_BOT_THRESHOLD, float(accusing)), min(0.0, float(clearing))


def _fit_margins(mixtures: Sequence[Mixture], judged: Sequence[Judgement], name: str) -> list[float]:
    """Find the least margins with which the interval misses that few mixtures on each side."""
    rows = [
        (each.is_bot.mean(), found.share.share, found.share.familiar_low, found.share.familiar_high)
        for each, found in zip(mixtures, judged, strict=True)
        if found.share and each.seller != ORDINARY_PEOPLE
    ]
    if not rows:
        return [1.0, 1.0]
    true, share, low, high = np.array(rows).T
    sides = zip((share - true, true - share), (share - low, high - share), error_scales(share), strict=True)
    needed = (
        np.sqrt((error.clip(min=0) ** 2 - chance**2).clip(min=0)) / scale for error, chance, scale in sides
    )
    return [max(LEAST_MARGIN[name], float(np.quantile(side, 1 - MISSED_ON_A_SIDE[name]))) for side in needed]
