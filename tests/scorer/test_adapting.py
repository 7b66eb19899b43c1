from dataclasses import replace

import numpy as np
import pytest

from friendprint.scorer import load_model
from friendprint.scorer.audience import load_audience_model
from friendprint.scorer.audience.judgement import audience_model_for
from friendprint.scorer.training.adapting import adapt
from friendprint.scorer.training.cards import auc_gain_interval, roc_auc


def test_an_adapted_model_learns_what_the_shipped_one_has_wrong_and_opens_again(forest, made_up, tmp_path):
    reversed_ = replace(made_up, labels=1 - made_up.labels).learnable()
    known, new = (
        reversed_.take(np.arange(0, len(reversed_), 3)),
        reversed_.take(np.arange(1, len(reversed_), 3)),
    )
    adapted = adapt(forest, known).model
    adapted.save(tmp_path / "adapted.model")
    opened = load_model(tmp_path / "adapted.model")

    before, after = (model.score(new.lists).probability for model in (forest, opened))
    assert roc_auc(new.is_bot, after) > roc_auc(new.is_bot, before) + 0.3
    assert opened.name == adapted.name != forest.name
    np.testing.assert_array_equal(after, adapted.score(new.lists).probability)
    assert audience_model_for(opened).limits(0.3) == pytest.approx(load_audience_model().limits(0.3))


def test_the_figures_of_an_adapted_model_are_held_out(forest, made_up):
    dataset = made_up.learnable()
    dataset = replace(dataset, labels=np.random.default_rng(0).permutation(dataset.labels))
    adapted = adapt(forest, dataset).model
    seen = roc_auc(dataset.is_bot, adapted.score(dataset.lists).probability)
    assert adapted.figures["roc_auc"] < min(0.65, seen - 0.15)


def test_the_interval_of_a_gain_is_paired():
    random, is_bot = np.random.default_rng(0), np.arange(200) < 80
    weak = is_bot + random.normal(size=200)
    assert auc_gain_interval(is_bot, weak, 2 * weak) == (0, 0)
    low, high = auc_gain_interval(is_bot, weak + is_bot / 4, weak)
    assert 0 < low < roc_auc(is_bot, weak + is_bot / 4) - roc_auc(is_bot, weak) < high < 0.1
