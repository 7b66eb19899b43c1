from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from benchmarks.scorer.accuracy import one_more_friend
from friendprint.scorer import ScorerError, train_model
from friendprint.scorer.research.paper import uncorrelated
from friendprint.scorer.research.protocols import PROTOCOLS, trials
from friendprint.scorer.research.summary import held_out, summarise
from friendprint.scorer.training import cards
from friendprint.scorer.training.altered_lists import known_friends
from friendprint.scorer.training.cards import threshold
from tests.scorer.made_up import made_up_dataset


def test_training_is_repeatable(trained, made_up):
    assert train_model(made_up, classes=True).name == trained.name


@pytest.mark.parametrize(("depth", "detector"), [("sample", "boosted"), ("quick", "rebuilt")])
def test_a_trained_model_tells_new_accounts_apart(made_up, depth, detector):
    fresh = made_up_dataset(20, seed=1)
    probability = train_model(made_up, depth, detector).score(fresh.lists).probability
    assert ((probability > 0.5) == fresh.is_bot).all()


def test_classes_give_a_kind_and_a_confusion_matrix(trained):
    fresh = made_up_dataset(20, seed=1)
    scores = trained.score(fresh.lists)
    assert ((scores.kind == "human") == ~fresh.is_bot).all()
    assert trained.figures["confusion"]["human"] == {"human": 40, "low": 0, "mid": 0, "high": 0}
    assert all("-quality bots" in reason for reason in scores.reason[scores.verdict == "likely_bot"])


def test_labels_that_mean_nothing_are_not_learned():
    folds = list(trials(made_up_dataset(200, telling=False), protocol="unseen"))
    summary = summarise([held_out(fold, references=True) for fold in folds], pool_folds=False)
    low, high = summary["intervals"]["roc_auc"]
    assert low < 0.5 < high
    assert summary["humans_called_bots"] <= 0.05
    assert max(fold.model.figures["roc_auc"] for fold in folds) < 0.7


def test_a_real_fold_is_accurate_calibrated_and_better_with_references(real):
    trial = next(trials(real))
    plain, helped = (summarise([held_out(trial, references=used)]) for used in (False, True))
    assert helped["roc_auc"] - 0.02 > plain["roc_auc"] > 0.89
    assert plain["calibration_error"] < 0.06
    assert plain["humans_called_bots"] < 0.04
    assert plain["by_length"]["1-4"]["likely_bot"] == plain["by_length"]["1-4"]["likely_human"] == 0


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_each_account_is_held_out_once(made_up, protocol):
    assert (np.sum(list(PROTOCOLS[protocol](made_up, 0)), axis=0) == 1).all()


def test_unseen_holds_out_a_seller_with_every_third_community(real):
    tests = [set(real.groups[test]) for test in PROTOCOLS["unseen"](real, 0)]
    assert tests[0] == {"MARSHRUTKA", "BIGFEST", "MCELROY", "TNULL", "VELO"}
    assert sum(map(len, tests)) == len(set.union(*tests)) == 13


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.take(data.is_bot), "only one class: 40 bots and 0 humans"),
        (lambda data: data.take(np.arange(10)), "too few labelled accounts"),
        (lambda data: replace(data, labels=data.labels * np.nan), "no labels"),
        (lambda data: replace(data, lists=data.lists.keep_friends(data.lists.id_age < 0)), "no friend lists"),
        (lambda data: replace(data, qualities=data.groups), "no bot a quality"),
    ],
)
def test_data_that_cannot_be_learned_from_is_refused(made_up, spoil, message):
    with pytest.raises(ScorerError, match=f"the data set .*{message}"):
        train_model(spoil(made_up), classes=True)


def test_unseen_needs_groups(made_up):
    with pytest.raises(ScorerError, match="at least two groups"):
        next(trials(replace(made_up, groups=np.full(80, "", dtype=object)), protocol="unseen"))


def test_a_threshold_keeps_its_promise_on_new_accounts():
    random = np.random.default_rng(0)
    exceeded = np.array([1 - threshold(random.random(1000), 0.02) for _ in range(300)])
    assert (exceeded <= 0.02).mean() >= 0.88
    assert exceeded.mean() > 0.012


def test_known_friends_are_a_few_of_the_open_ones(made_up):
    cut = known_friends(made_up.lists, 5, np.random.default_rng(0))
    assert (cut.lengths == 5).all()
    for whole, part in zip(made_up.lists, cut, strict=True):
        assert set(part.friend_ids) <= set(whole.friend_ids[~whole.hidden])


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5))))
def test_roc_auc_matches_scikit_learn(rows):
    is_bot, scores = map(np.array, zip((True, 2), (False, 2), *rows, strict=True))
    assert cards.roc_auc(is_bot, scores) == pytest.approx(roc_auc_score(is_bot, scores))


def test_recall_and_calibration_error_on_a_worked_example():
    is_bot, scores = np.arange(104) >= 100, np.array([*np.arange(100), 94, 94.5, 98.5, 200])
    assert [cards.recall_at(is_bot, scores, rate) for rate in (0, 0.01, 0.05)] == [0.25, 0.5, 0.75]
    error = cards.calibration_error(np.array([True, False, False, False]), np.array([0.95, 0.95, 0.1, 0.1]))
    assert error == pytest.approx(0.5 * 0.45 + 0.5 * 0.1)


def test_only_the_first_of_correlated_features_is_kept():
    first, second = np.random.default_rng(0).normal(size=(2, 100))
    assert uncorrelated(np.column_stack([first, second, -2 * first, second + 0.1 * first])).tolist() == [0, 1]


def test_no_model_reads_what_one_added_friend_moves_most(trained, forest):
    for model in (trained, forest):
        assert not {"age_q0", "followers_gini"} & set(model.card.features)
        assert {"age_q95", "followers_q50", "list_length"} <= set(model.card.features)


def test_one_added_friend_changes_few_verdicts_on_real_accounts(real):
    found = one_more_friend([next(trials(real.split("development")))])
    assert found["verdicts_changed"] <= 0.05
    assert found["bots_turned_human"] == 0
