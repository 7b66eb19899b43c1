"""From the members of an audience to their scores, verdicts and reasons, and its share of bots."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import orjson
from scipy.special import expit, logit

from friendprint.scorer.arrays import Bools, Floats, Ints, Texts
from friendprint.scorer.audience import evidence
from friendprint.scorer.audience.members import Members, State, evidence_of
from friendprint.scorer.audience.model import AudienceModel, load_audience_model
from friendprint.scorer.audience.share import Counted, farm_share, share_without_margins, with_margins
from friendprint.scorer.audience.ties import Circles, find_circles
from friendprint.scorer.models.trained import (
    CALIBRATION_DEVIATION,
    LIKELY_BOT,
    UNCERTAIN,
    BotShare,
    Scores,
    Trained,
)
from friendprint.scorer.reasons import Sentence, amount, decode, encode, sentence
from friendprint.scorer.shares import FOUND_FROM, NO_SIGN_UP_TO, conclusion_of

FEWEST_FRIENDS = 5  # for a verdict from an own list
NOTABLE = 1.0  # evidence that counts as support, or as one side of a conflict
INSIDE = 0.1  # how far inside the thresholds a score is held when it rests on too little
MOSTLY_PROFILES = 0.1  # a share with fewer lists behind it gets the margins of depth `profile`
UNSEEN_BY_PROFILES = 0.15  # old, stolen accounts have ordinary profiles, so profiles never clear an audience

# How far all labels together can move a share. So no change of labels moves it by 3 points, whatever its size.
MOST_FROM_LABELS = 0.014

OF_THE_PROFILE = ("id_age", "profile")
OF_THE_AUDIENCE = ("ties", "named", "id_run", "like_ids")
WORTH_A_SENTENCE = NOTABLE / 2
LEAST_DOUBT = 0.25  # log-odds on either side of a half
# Sentences that are written anew each time that an account is judged.
REWRITTEN = ("among_", "unsure_")


@dataclass(frozen=True, eq=False)
class Judgement:
    """What was found of an audience. The arrays have an entry for each member, in order."""

    probability: Floats  # NaN for the deleted and banned
    probability_alone: Floats
    verdict: Texts
    # Of an uncertain verdict, else "": profile_only, few_friends, conflicting or weak_evidence.
    why_uncertain: Texts
    rests_on: Texts  # own_list, rebuilt_list or profile; "" when unscored
    # Log-odds by kind. With those of the base rate they add up to those of `probability`.
    # Its own: own_list, rebuilt_list, id_age, profile, no_list. The audience's: ties, named, id_run, like_ids.
    # `held_back` is what was taken off a score that rests on too little for a verdict.
    added: dict[str, Floats]
    ties: Ints  # members that share friends with it or, if it has no list, that name it
    share: BotShare | None  # of the accounts that still exist; None for too few
    conclusion: str  # bots_found, no_sign or unclear
    only_young: bool  # what points to bots is mostly late ids, so it is left out of the share
    deleted: int
    banned: int


def judge_audience(
    members: Members,
    base_rate: float | None = None,
    model: AudienceModel | None = None,
    circles: Circles | None = None,
    *,
    together: bool = True,
) -> Judgement:
    """Score each member with what the others add, and estimate the share of bots.

    The base rate moves the probabilities, and never the share. Training finds the `circles` only once.
    Members that are not `together` add nothing to one another.
    """
    model = model or load_audience_model()
    rate = model.base_rate if base_rate is None else base_rate
    circles = circles or find_circles(members, evidence.listed_members(members))
    own = evidence.own_evidence(members, model.profile)
    ties = evidence.ties_term(circles, own["own_list"]).added(model.weights["ties"])
    terms, named_by, farm = evidence.unlisted_terms(members, circles, own, ties)
    added = own | {"ties": ties} | {kind: term.added(model.weights[kind]) for kind, term in terms.items()}
    if not together:
        added |= dict.fromkeys(["ties", *terms], np.zeros(len(members)))

    exists, listed = members.state < State.DELETED, evidence.has_own_score(members)
    rebuilt = ~listed & ~np.isnan(members.rebuilt_evidence)
    few = (listed & (members.friends > 0) & (members.friends < FEWEST_FRIENDS)) | (
        rebuilt & (members.rebuilt_friends < evidence.WHOLE_REBUILT_LIST)
    )
    thin = few | ~(listed | rebuilt)
    alone, total = np.sum(list(own.values()), axis=0), np.sum(list(added.values()), axis=0)
    # Only other members' lists can lift the limit: a run of new ids may be a class that signed up together.
    support = added["ties"] + added["named"] + added["like_ids"]
    held = held_back(model, total, thin & (support < NOTABLE), few & listed & (support > -NOTABLE))

    def probability_of(found: Floats) -> Floats:
        probability: Floats = expit(found + logit(rate))
        return np.where(exists, probability.round(6), np.nan)

    probability = probability_of(held)
    verdict = model.verdicts(probability, rate)
    conflicting = (np.max(list(added.values()), axis=0) > NOTABLE) & (
        np.min(list(added.values()), axis=0) < -NOTABLE
    )
    unsure = verdict == UNCERTAIN
    why = {"": ~unsure, "few_friends": few, "profile_only": thin, "conflicting": conflicting}
    counted = np.where(listed, alone, total - added["no_list"] - added["like_ids"])
    youth = evidence.explained_by_youth(members, added, farm)
    share, only_young = _share_beyond_youth(model, members, circles, counted, youth)
    return Judgement(
        probability=probability,
        probability_alone=probability_of(held_back(model, alone, thin, few & listed)),
        verdict=verdict,
        why_uncertain=_first_true(why, "weak_evidence"),
        rests_on=_first_true({"": ~exists, "own_list": listed, "rebuilt_list": rebuilt}, "profile"),
        added={kind: each * exists for kind, each in (added | {"held_back": held - total}).items()},
        ties=circles.ties + named_by,
        share=share,
        conclusion=conclusion_of(share and share.low, share and share.high),
        only_young=only_young,
        deleted=int((members.state == State.DELETED).sum()),
        banned=int((members.state == State.BANNED).sum()),
    )


def judge_labelled(
    members: Members, without_labels: Floats, base_rate: float, model: AudienceModel
) -> Judgement:
    """Judge an audience whose scores used the user's labels, and limit how far those move its share.

    `without_labels` has each member's own probability with no references, or NaN where that is the same.
    The members' scores have all that the labels say. The interval and the conclusion have none of it.
    """
    judgement = judge_audience(members, base_rate, model)
    evidence = np.where(
        np.isnan(without_labels), members.list_evidence, evidence_of(without_labels, base_rate)
    )
    if not judgement.share or np.array_equal(evidence, members.list_evidence, equal_nan=True):
        return judgement
    unlabelled = judge_audience(replace(members, list_evidence=evidence), base_rate, model)
    share = unlabelled.share
    assert share  # of the same accounts
    lowest = max(share.share - MOST_FROM_LABELS, share.familiar_low)
    highest = min(share.share + MOST_FROM_LABELS, share.familiar_high)
    share = share._replace(share=min(max(judgement.share.share, lowest), highest))
    return replace(judgement, share=share, conclusion=unlabelled.conclusion, only_young=unlabelled.only_young)


class MemberResult(NamedTuple):
    verdict: str
    probability: float
    probability_alone: float
    reason: str  # coded
    added: str  # JSON: log-odds by kind of evidence, beside those of its own list


def audience_model_for(model: Trained) -> AudienceModel:
    """Give the shipped audience model, with the model's own thresholds if it learned from other data."""
    shipped, card = load_audience_model(), model.card
    if card.training["source"] == shipped.training["source"]:
        return shipped
    prior = float(logit(card.base_rate))
    # On classes that lie far apart the thresholds cross, and would leave no room for `uncertain`.
    highest, lowest = max(card.bot_threshold, LEAST_DOUBT), min(card.human_threshold, -LEAST_DOUBT)
    return replace(shipped, bot_threshold=highest - prior, human_threshold=lowest - prior)


def on_their_own(scores: Scores, model: AudienceModel, base_rate: float) -> Scores:
    """Put a list model's scores under their ceilings and an audience's limits, so that one probability has one verdict.

    What the user's labels add is no matter of age, so it comes on top of the ceiling.
    """
    own = evidence_of(scores.without_labels, base_rate)
    from_ages = (own - scores.ceiling).clip(min=0)

    def limited(probability: Floats) -> Floats:
        found = evidence_of(probability, base_rate) - from_ages
        held = expit(held_back(model, found, scores.too_few, scores.too_few) + logit(base_rate))
        return np.where(scores.too_few | (from_ages > 0), held.round(6), probability)

    probability, without_labels = limited(scores.probability), limited(scores.without_labels)
    verdict, reason = model.verdicts(probability, base_rate), scores.coded_reason.copy()
    for at in np.flatnonzero((own > NOTABLE) & (from_ages > WORTH_A_SENTENCE) & (verdict != LIKELY_BOT)):
        reason[at] = encode(*decode(reason[at]), sentence("young_friends"))
    for at in np.flatnonzero((verdict == UNCERTAIN) & ~scores.too_few):
        reason[at] = encode(*decode(reason[at]), sentence("unsure_weak_evidence"))
    return replace(
        scores, probability=probability, verdict=verdict, coded_reason=reason, without_labels=without_labels
    )


def results_of(judgement: Judgement, own_reasons: Sequence[str]) -> Iterator[MemberResult | None]:
    """Give each member's result as it is stored, and None for the deleted and banned."""
    kinds = [kind for kind in judgement.added if kind != "own_list"]
    columns = (
        judgement.verdict,
        judgement.probability,
        judgement.probability_alone,
        judgement.why_uncertain,
        judgement.ties,
    )
    every_push = np.column_stack([judgement.added[kind] for kind in kinds]).round(2)
    rows = zip(own_reasons, *(column.tolist() for column in columns), every_push, strict=True)
    for own, verdict, probability, alone, why, ties, pushes in rows:
        if math.isnan(probability):
            yield None
            continue
        added = {kind: push for kind, push in zip(kinds, pushes.tolist(), strict=True) if push}
        reason = [each for each in decode(own) if not each[0].startswith(REWRITTEN)]
        reason += _strongest(added, OF_THE_PROFILE, ties) + _strongest(added, OF_THE_AUDIENCE, ties)
        if why and why != "few_friends":  # which its own reason says
            reason.append(sentence(f"unsure_{why}"))
        yield MemberResult(verdict, probability, alone, encode(*reason), orjson.dumps(added).decode())


def held_back(model: AudienceModel, found: Floats, not_accused: Bools, not_cleared: Bools) -> Floats:
    """Keep scores that rest on too little inside the thresholds, so that one probability never has two verdicts."""
    lowest = np.where(not_cleared, model.human_threshold + INSIDE, -np.inf)
    return found.clip(lowest, np.where(not_accused, model.bot_threshold - INSIDE, np.inf))


def _first_true(cases: dict[str, Bools], otherwise: str) -> Texts:
    chosen = np.select(list(cases.values()), list(range(len(cases))), len(cases))
    first: Texts = np.array([*cases, otherwise], dtype=object).take(chosen)
    return first


def _share_beyond_youth(
    model: AudienceModel, members: Members, circles: Circles, found: Floats, youth: Floats
) -> tuple[BotShare | None, bool]:
    """Estimate the share, and tell whether youth explains most of what points to bots.

    The interval starts at the lower end of the share without `youth`, and reaches the upper end of that with it.
    Youth counts in the share itself only once bots are found without it.
    """
    share = _share(model, members, circles, found)
    without = _share(model, members, circles, found - youth) if youth.any() else share
    if not (share and without) or share.share - without.share < CALIBRATION_DEVIATION:
        return share, False
    low, high = min(share.low, without.low), max(share.high, without.high)
    if low >= FOUND_FROM:
        return share._replace(low=low, high=high), False
    return without._replace(low=low, high=high), share.share - without.share > NO_SIGN_UP_TO


def _share(model: AudienceModel, members: Members, circles: Circles, found: Floats) -> BotShare | None:
    exists = members.state < State.DELETED
    counted = Counted(
        evidence=found[exists],
        listed=evidence.has_own_score(members)[exists],
        hidden=(members.state != State.OPEN)[exists],
        circles=circles.take(exists),
        population=round(members.size * exists.sum() / max(len(members), 1)),
    )
    if not (familiar := share_without_margins(counted)):
        return None
    if counted.listed.mean() >= MOSTLY_PROFILES:
        over, under = model.margins["lists"]
        return with_margins(familiar, over, under, farm_share(counted))
    share = with_margins(familiar, *model.margins["profiles"])
    return share._replace(high=max(share.high, min(1.0, share.share + UNSEEN_BY_PROFILES)))


def _strongest(added: dict[str, float], kinds: Sequence[str], ties: int) -> list[Sentence]:
    kind = max(kinds, key=lambda kind: abs(added.get(kind, 0)))
    if abs(push := added.get(kind, 0)) < WORTH_A_SENTENCE:
        return []
    code = f"{'among' if kind in OF_THE_AUDIENCE else 'own'}_{kind}_{'bot' if push > 0 else 'human'}"
    return [sentence(code, amount=amount("other", ties)) if kind == "ties" else sentence(code)]
