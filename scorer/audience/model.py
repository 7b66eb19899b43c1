"""The fitted numbers that judge an audience. They are kept in a small JSON file."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit, logit

from friendprint.scorer.arrays import Floats, Texts
from friendprint.scorer.audience.evidence import ProfileModel
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN, UNCERTAIN, UNSCORED

SHIPPED_FILE = Path(__file__).parents[1] / "shipped" / "audience.json"


@dataclass(frozen=True)
class AudienceModel:
    base_rate: float  # which probabilities assume by default
    profile: ProfileModel
    weights: dict[str, float]  # by the kind of evidence that an audience adds
    bot_threshold: float  # evidence: log-odds, less those of the base rate
    human_threshold: float
    margins: dict[str, list[float]]  # for "lists" and "profiles": how far too high and too low a share may be
    training: dict[str, Any]

    @property
    def name(self) -> str:
        return f"audience-{hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()[:8]}"

    def limits(self, base_rate: float) -> tuple[float, float]:
        """Give the probabilities between which an account is uncertain.

        They move with the base rate, so none gets more accounts accused. They never cross a half.
        """
        low, high = expit(np.array([self.human_threshold, self.bot_threshold]) + logit(base_rate)).tolist()
        return min(low, 0.5), max(high, 0.5)

    def verdicts(self, probability: Floats, base_rate: float) -> Texts:
        low, high = self.limits(base_rate)
        chosen = np.select([np.isnan(probability), probability > high, probability < low], [1, 2, 3])
        verdicts: Texts = np.array([UNCERTAIN, UNSCORED, LIKELY_BOT, LIKELY_HUMAN], dtype=object).take(chosen)
        return verdicts

    def save(self, path: Path) -> None:
        rounded = json.loads(json.dumps(asdict(self)), parse_float=lambda text: round(float(text), 4))
        path.write_text(json.dumps(rounded, indent=2) + "\n", encoding="utf-8")


@cache
def load_audience_model() -> AudienceModel:
    fields = json.loads(SHIPPED_FILE.read_text(encoding="utf-8"))
    return AudienceModel(**fields | {"profile": ProfileModel(**fields["profile"])})


def shipped_figures() -> dict[str, Any]:
    """Read what `evaluate --protocol audiences --json` measured for the shipped models."""
    return dict(json.loads(SHIPPED_FILE.with_name("audience-figures.json").read_text(encoding="utf-8")))
