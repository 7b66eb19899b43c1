"""Which traits of an account pushed its score, and how hard."""

from dataclasses import dataclass

from friendprint.scorer.datasets import Dataset
from friendprint.scorer.trained import Trained


@dataclass(frozen=True)
class Contribution:
    trait: str
    log_odds: float  # above zero is toward a bot


def contributions(model: Trained, account: Dataset) -> list[Contribution]:
    """The strongest first."""
    found = [Contribution(trait, push) for trait, push in model.contributions(account).items()]
    return sorted(found, key=lambda each: abs(each.log_odds), reverse=True)
