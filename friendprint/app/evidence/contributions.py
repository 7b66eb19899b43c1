"""Everything that moved a score, as log-odds that add up to it, by the model that gave it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import orjson
from scipy.special import logit

from friendprint.app.scoring.models import model_for
from friendprint.errors import ScorerError
from friendprint.scorer.audience import evidence_of, load_audience_model
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import SHIPPED_NAMES
from friendprint.scorer.models.trained import Trained
from friendprint.scorer.reasons import word
from friendprint.store.batches.batches import Batch
from friendprint.store.scores.findings import Result
from friendprint.store.scores.results import PROFILE_MODELS
from friendprint.words import exact_percent


def model_of_batch(batch: Batch) -> Trained | None:
    model = _load(batch.summary.model_source, batch.depth)
    return model if model and model.name == batch.summary.model else None


def shipped_model(names: Collection[str], depths: Collection[str]) -> Trained | None:
    """Find the shipped model that rows name, if they all name the same."""
    models = (_load(source, depth) for source in SHIPPED_NAMES for depth in depths)
    return next((model for model in models if model and set(names) == {model.name}), None)


def _load(source: str | None, depth: str) -> Trained | None:
    with suppress(ScorerError, OSError):
        return model_for(source, depth)
    return None


@dataclass(frozen=True)
class Contribution:
    trait: str
    log_odds: float  # above zero is toward a bot


@dataclass(frozen=True)
class Traits:
    """What a model makes of one account, with no labels."""

    pushes: dict[str, float]
    before_holding: (
        float | None
    )  # its evidence, if it may have been held back for too few friends or their youth

    @classmethod
    def of(cls, model: Trained, account: Dataset) -> Traits:
        scores = model.score_dataset(account)
        evidence = float(evidence_of(scores.probability[0], model.base_rate))
        held_back = scores.too_few[0] or evidence > scores.ceiling[0]
        return cls(model.contributions(account), evidence if held_back else None)


def contributions(result: Result, batch: Batch, traits: Traits | None) -> list[Contribution]:
    """List what moved a score, the strongest first. Without `traits`, the model's own score is one contribution."""
    row = result.entry
    assert row.probability is not None
    rate = batch.summary.base_rate or batch.options.base_rate or load_audience_model().base_rate

    def evidence(probability: float | None, otherwise: float) -> float:
        return otherwise if probability is None else float(evidence_of(probability, rate))

    total, added = evidence(row.probability, 0), orjson.loads(result.added or "{}")
    if not result.rebuilt and not str(row.model).startswith(PROFILE_MODELS):
        alone = evidence(row.probability_alone, total)
        unlabelled = evidence(result.without_labels, alone)
        own = unlabelled if traits is None or traits.before_holding is None else traits.before_holding
        added["labels"] = alone - unlabelled
        added["held_back"] = added.get("held_back", 0) + unlabelled - own
        added |= {"start": own - sum(traits.pushes.values())} if traits else {"own_list": own}
    elif not added:  # its audience is not judged yet, which stores the parts
        added = {"rebuilt_list" if result.rebuilt else "profile": total}
    pushes = {word(f"trait_{kind}"): push for kind, push in added.items() if round(push, 2)}
    pushes = _adding_up(pushes | (traits.pushes if traits else {}), total)
    pushes[word("trait_base_rate", rate=exact_percent(rate))] = float(logit(rate))
    return sorted((Contribution(*each) for each in pushes.items()), key=lambda each: -abs(each.log_odds))


def _adding_up(pushes: dict[str, float], total: float) -> dict[str, float]:
    """Make the pushes, which are stored rounded, add up to the total. Each takes a part by its size."""
    part = (total - sum(pushes.values())) / (sum(map(abs, pushes.values())) or 1)
    return {trait: push + part * abs(push) for trait, push in pushes.items()}
