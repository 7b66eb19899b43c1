"""The friends' ages may clear an account, and never accuse it alone."""

from dataclasses import replace

import numpy as np
import pytest

from friendprint.scorer import load_model
from friendprint.scorer.audience import evidence_of, load_audience_model
from friendprint.scorer.audience.judgement import on_their_own
from friendprint.scorer.training.train import train_model
from tests.scorer.made_up import made_up_dataset


@pytest.fixture(scope="module")
def lists():
    return made_up_dataset(20).lists


@pytest.mark.parametrize(
    ("name", "depth"),
    [("forest", "quick"), ("boosted", "sample"), ("forest", "full"), ("rebuilt", "quick")],
)
def test_a_ceiling_does_not_depend_on_the_friends_ages(lists, name, depth):
    model, old = load_model(name, depth), (lists.id_age / 2).round(3)
    before, after = (model.score(replace(lists, id_age=ages)) for ages in (old, old + 0.5))
    assert np.isfinite(before.ceiling).all()
    np.testing.assert_allclose(before.ceiling, after.ceiling, atol=1e-6)
    assert after.probability.mean() > before.probability.mean()


def test_a_score_is_held_under_its_ceiling_and_labels_come_on_top(lists):
    scores = replace(
        load_model().score(lists.take(np.arange(3))),
        without_labels=np.full(3, 0.99),
        probability=np.array([0.99, 0.99, 0.999]),
        ceiling=np.array([9.0, 1.0, 1.0]),
    )
    held = on_their_own(scores, load_audience_model(), 0.5)
    assert evidence_of(held.probability, 0.5) == pytest.approx([4.595, 1, 3.312], abs=0.001)
    assert held.verdict.tolist() == ["likely_bot", "uncertain", "likely_bot"]
    assert ["young people" in reason for reason in held.reason] == [False, True, False]


def test_a_model_of_other_data_has_no_ceiling(lists, tmp_path):
    train_model(made_up_dataset(40)).save(tmp_path / "own.model")
    assert np.isinf(load_model(tmp_path / "own.model").score(lists).ceiling).all()
