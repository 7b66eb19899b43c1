"""Replaces the model's share of bots with one that a test can work out by hand."""

from dataclasses import replace
from statistics import mean

from friendprint.app.scoring import audience_judge
from friendprint.scorer.audience.judgement import judge_labelled
from friendprint.scorer.models.trained import BotShare


def use_known_shares(monkeypatch, chances, margin=0.05):
    """An audience's share becomes the mean of its accounts' `chances` (0 if left out), give or take `margin`."""

    def judge(members, *others):
        judgement = judge_labelled(members, *others)
        if judgement.share is None:  # too few accounts
            return judgement
        share = mean(chances.get(each, 0.0) for each in members.ids.tolist())
        low, high = max(0.0, share - margin), min(1.0, share + margin)
        return replace(judgement, share=BotShare(share, low, high, low, high))

    monkeypatch.setattr(audience_judge, "judge_labelled", judge)
