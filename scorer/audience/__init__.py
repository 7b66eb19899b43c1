"""Judges the accounts of one post, community or file together, and scores those that show no friends."""

from friendprint.scorer.audience.judgement import Judgement, judge_audience
from friendprint.scorer.audience.members import FACTS, Members, State, evidence_of
from friendprint.scorer.audience.model import AudienceModel, load_audience_model
from friendprint.scorer.audience.share import sample_interval

__all__ = [
    "FACTS",
    "AudienceModel",
    "Judgement",
    "Members",
    "State",
    "evidence_of",
    "judge_audience",
    "load_audience_model",
    "sample_interval",
]
