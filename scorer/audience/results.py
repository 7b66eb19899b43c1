"""Gives each account its verdict and its reason, first on its own and then among its audience."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import orjson
from scipy.special import expit, logit

from friendprint.scorer.arrays import Floats
from friendprint.scorer.audience.judgement import NOTABLE, Judgement, held_back
from friendprint.scorer.audience.members import evidence_of
from friendprint.scorer.audience.model import AudienceModel, load_audience_model
from friendprint.scorer.reasons import Sentence, amount, decode, encode, sentence
from friendprint.scorer.trained import Scores, Trained
from friendprint.scorer.verdicts import UNCERTAIN

OF_THE_PROFILE = ("id_age", "profile")
OF_THE_AUDIENCE = ("ties", "named", "id_run", "like_ids")
WORTH_A_SENTENCE = NOTABLE / 2
LEAST_DOUBT = 0.25  # log-odds on either side of a half
# Sentences that are written anew each time that an account is judged.
REWRITTEN = ("among_", "unsure_")


class Judged(NamedTuple):
    verdict: str
    probability: float
    probability_alone: float
    reason: str  # coded
    added: str  # JSON: log-odds by kind of evidence, beside those of its own list


def audience_model_for(model: Trained) -> AudienceModel:
    """The shipped thresholds hold for the data that they were set on. A user's model keeps its own."""
    shipped, card = load_audience_model(), model.card
    if card.training["source"] == shipped.training["source"]:
        return shipped
    prior = float(logit(card.base_rate))
    # On classes that lie far apart the thresholds cross, and would leave no room for `uncertain`.
    highest, lowest = max(card.bot_threshold, LEAST_DOUBT), min(card.human_threshold, -LEAST_DOUBT)
    return replace(shipped, bot_threshold=highest - prior, human_threshold=lowest - prior)


def on_their_own(scores: Scores, model: AudienceModel, base_rate: float) -> Scores:
    """A list model's scores under the limits that an audience has too, so one probability has one verdict."""

    def limited(probability: Floats) -> Floats:
        held = held_back(model, evidence_of(probability, base_rate), scores.too_few, scores.too_few)
        return np.where(scores.too_few, expit(held + logit(base_rate)).round(6), probability)

    probability, without_labels = limited(scores.probability), limited(scores.without_labels)
    verdict, reason = model.verdicts(probability, base_rate), scores.coded_reason.copy()
    for at in np.flatnonzero((verdict == UNCERTAIN) & ~scores.too_few):
        reason[at] = encode(*decode(reason[at]), sentence("unsure_weak_evidence"))
    return replace(
        scores, probability=probability, verdict=verdict, coded_reason=reason, without_labels=without_labels
    )


def results_of(judgement: Judgement, own_reasons: Sequence[str]) -> Iterator[Judged | None]:
    """None for the deleted and banned."""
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
        yield Judged(verdict, probability, alone, encode(*reason), orjson.dumps(added).decode())


def _strongest(added: dict[str, float], kinds: Sequence[str], ties: int) -> list[Sentence]:
    kind = max(kinds, key=lambda kind: abs(added.get(kind, 0)))
    if abs(push := added.get(kind, 0)) < WORTH_A_SENTENCE:
        return []
    code = f"{'among' if kind in OF_THE_AUDIENCE else 'own'}_{kind}_{'bot' if push > 0 else 'human'}"
    return [sentence(code, amount=amount("other", ties)) if kind == "ties" else sentence(code)]
