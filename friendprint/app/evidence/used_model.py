"""The model behind stored scores, whose file may have gone or changed since, and what moved its score."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import orjson

from friendprint.app.scoring.models import model_for
from friendprint.errors import ScorerError
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import SHIPPED_NAMES
from friendprint.scorer.reasons import word
from friendprint.scorer.trained import Trained
from friendprint.store.batches import Batch


@dataclass(frozen=True)
class Contribution:
    trait: str
    log_odds: float  # above zero is toward a bot


def contributions(model: Trained, account: Dataset) -> list[Contribution]:
    return [Contribution(trait, push) for trait, push in model.contributions(account).items()]


def with_added(of_the_list: list[Contribution], added: str | None) -> list[Contribution]:
    """With those of the profile and the audience, the strongest first."""
    others = [Contribution(word(f"trait_{kind}"), push) for kind, push in orjson.loads(added or "{}").items()]
    return sorted([*of_the_list, *others], key=lambda each: abs(each.log_odds), reverse=True)


def model_of_batch(batch: Batch) -> Trained | None:
    summary = batch.summary or {}
    model = _load(summary.get("model_source"), batch.depth)
    return model if model and model.name == summary.get("model") else None


def shipped_model(names: Collection[str], depths: Collection[str]) -> Trained | None:
    """The shipped model that rows name, if they all name the same."""
    models = (_load(source, depth) for source in SHIPPED_NAMES for depth in depths)
    return next((model for model in models if model and set(names) == {model.name}), None)


def _load(source: str | None, depth: str) -> Trained | None:
    with suppress(ScorerError, OSError):
        return model_for(source, depth)
    return None
