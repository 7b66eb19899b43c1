"""The classifiers of tables, and self-training around them."""

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.svm import SVC

from friendprint.scorer import Recipe, ScorerError, load_dataset, load_model, train_detector
from friendprint.scorer.research.stack.classifiers import (
    CLASSIFIERS,
    balanced_rows,
    fit_classifier,
    self_train,
)


def blobs(count, bots):
    is_bot = np.arange(count) < bots
    return np.random.default_rng(count).normal(size=(count, 3)) + 2.5 * is_bot[:, None] - 1, is_bot


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_every_classifier_can_self_train(name):
    (table, is_bot), (unlabelled, truth) = blobs(30, 6), blobs(200, 40)
    table[0, 0] = np.nan
    classifier, guesses = self_train(name, table, is_bot, unlabelled, seed=0)
    taken = ~np.isnan(guesses)
    assert 60 < taken.sum() < 80
    assert (guesses[taken] == truth[taken]).mean() > 0.85
    assert ((classifier.log_odds(unlabelled) > 0) == truth).mean() > 0.85


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_a_table_that_says_nothing_gives_everyone_the_same_score(name):
    table = np.ones((12, 2))
    assert len(set(fit_classifier(name, table, np.arange(12) < 4, seed=0).log_odds(table))) == 1


@pytest.mark.parametrize(
    ("name", "original"), [("adaboost", AdaBoostClassifier()), ("svm", SVC(gamma=1 / 3))]
)
def test_the_stored_arrays_score_as_scikit_learn_does(name, original):
    table, is_bot = blobs(300, 100)
    table += np.random.default_rng(1).normal(size=table.shape)
    ours, theirs = CLASSIFIERS[name](table, is_bot, 0), original.fit(table, is_bot)
    assert np.corrcoef(ours.log_odds(table), theirs.decision_function(table))[0, 1] > 0.9999


def test_resampling_keeps_every_row_and_evens_the_classes():
    is_bot = np.arange(20) < 3
    rows = balanced_rows(is_bot, seed=0)
    assert (set(rows), is_bot[rows].sum(), len(rows)) == (set(range(20)), 17, 34)


def test_a_models_own_labels_are_marked_and_count_in_no_figure(tables, tmp_path, friendprint):
    printed = friendprint("train", tables, "--self-train", "--out", tmp_path / "self.model")
    training = load_model(tmp_path / "self.model").card.training
    assert "from 24 bots and 24 humans" in printed
    assert f"{training['model_labelled']['bots']} model-labelled bots" in printed
    assert 0 < sum(training["model_labelled"].values()) <= 12
    found = friendprint(
        "evaluate", tables, "--detector", "table", "--classifier", "lda", "--self-train", "--json"
    )
    assert found["accounts"] == 48


def test_self_training_needs_unlabelled_accounts(tables):
    with pytest.raises(ScorerError, match="needs accounts without a label"):
        train_detector(load_dataset(tables).learnable(), Recipe("table", self_train=True))
