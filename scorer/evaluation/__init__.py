"""Measures detectors on accounts that they were not trained on."""

from friendprint.scorer.evaluation.protocols import PROTOCOLS, Trial, trials
from friendprint.scorer.evaluation.summary import HeldOut, held_out, summarise

__all__ = ["PROTOCOLS", "HeldOut", "Trial", "held_out", "summarise", "trials"]
