"""Friends that VK shows to signed-in people only are open, and their counters are unknown."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from friendprint.scorer import FriendLists, load_model
from friendprint.scorer.features import compute_features, feature_names
from friendprint.scorer.friend_lists import COUNTERS, FOLLOWERS
from friendprint.scorer.research.protocols import trials
from friendprint.scorer.training.cards import roc_auc
from tests.scorer.made_up import friends, lists_of
from tests.stored.test_stored import model_and_lists

SHOWN = [5] * 7


def masked(lists, share, seed=0):
    return lists.masked_at_random(share, np.random.default_rng(seed))


def with_masked_rows(lists, rows):
    mask = np.isin(np.arange(len(lists.hidden)), rows)
    return replace(lists, masked=mask, counters=np.where(mask[:, None], np.nan, lists.counters))


def features(lists, feature_set="quick"):
    return dict(zip(feature_names(feature_set), compute_features(lists, feature_set).T, strict=True))


def people(seed, *, accounts, length):
    random = np.random.default_rng(seed)
    return lists_of(*(friends(random, length, farm=False) for _ in range(accounts)))


def test_a_masked_friend_is_neither_closed_nor_without_followers():
    lists = lists_of([(10, [2000] * 7), (20, [100] * 7), (30, SHOWN), (40, None)])
    found = features(with_masked_rows(lists, [2]))
    expected = {
        "list_length": 4,
        "hidden_share": 0.25,
        "followers_q50": 1050,
        "followers_under_20": 0,
        "followers_over_1000": 0.5,
    }
    assert {name: found[name].item() for name in expected} == expected


def test_a_list_counts_for_less_by_the_share_of_its_open_friends_that_are_masked():
    three_open = [(1, SHOWN), (2, SHOWN), (3, SHOWN), (4, None), (5, None), (6, None)]
    lists = with_masked_rows(lists_of(three_open, [], three_open, [(1, None)], [(1, SHOWN)]), [6, 13])
    assert lists.effective_lengths.tolist() == [6, 0, 4, 1, 0]
    assert FriendLists.join([lists[4], lists[2]]).effective_lengths.tolist() == [0, 4]


@pytest.mark.parametrize("seed", range(5))
def test_masking_changes_only_features_of_followers_and_those_are_of_the_other_friends(seed):
    lists = people(seed, accounts=20, length=60)
    some = masked(lists, np.random.default_rng(seed).random(20), seed)
    before, after, of_the_rest = features(lists), features(some), features(some.keep_friends(~some.masked))
    assert some.masked.any()
    for name, column in after.items():
        if "follower" not in name:
            np.testing.assert_array_equal(column, before[name], name)
        elif name.startswith("followers") and not any(
            part in name for part in ("list_length", "quarter", "newest")
        ):
            np.testing.assert_allclose(column, of_the_rest[name], err_msg=name)


@pytest.mark.parametrize("depth", ["quick", "sample", "full"])
@pytest.mark.parametrize("share", [0.25, 0.5])
def test_masking_shifts_no_feature_that_a_model_reads_by_much(depth, share):
    lists = people(1, accounts=150, length=300)
    model = load_model(depth=depth)
    changes = np.ma.masked_invalid(model.features(masked(lists, share)) - model.features(lists))
    chance = 4 * changes.std(axis=0) / changes.count(axis=0).clip(min=1) ** 0.5
    knots = model.ensemble.ranks.knots
    spreads = knots[:, -2] - knots[:, 1]  # of all but 2% of the training accounts
    shifted = abs(changes.mean(axis=0)) > chance + 0.05 * spreads
    assert np.array(model.card.features)[shifted.filled(False)].tolist() == []


def test_a_sample_is_drawn_from_the_friends_that_are_shown():
    lists = with_masked_rows(lists_of([(each, SHOWN) for each in range(1, 101)]), range(0, 100, 2))
    counted = np.isfinite(lists.at_depth("sample").counters[:, COUNTERS.index("posts")])
    assert lists.friend_ids[counted].tolist() == list(range(2, 101, 2))


@pytest.mark.parametrize("depth", ["quick", "sample", "full"])
def test_a_list_whose_open_friends_are_all_masked_has_a_score_but_no_verdict_and_no_warning(made_up, depth):
    scores = load_model(depth=depth).score(masked(made_up.lists, 1))
    assert np.isfinite(scores.probability).all()
    assert set(scores.verdict) == {"uncertain"}
    assert not scores.unusual.any()
    assert all(each.startswith("too many of its friends are shown to signed-in") for each in scores.reason)


def test_followers_that_are_missing_without_masking_still_leave_an_account_unscored(made_up, forest):
    counters = made_up.lists.counters.copy()
    counters[:, FOLLOWERS] = np.nan
    assert set(forest.score(replace(made_up.lists, counters=counters)).verdict) == {"unscored"}


@pytest.mark.parametrize("share", [0.25, 0.5])
def test_a_model_of_an_earlier_release_scores_masked_lists_much_as_whole_ones(share):
    model, lists, probabilities = model_and_lists(Path(__file__).parents[1] / "stored" / "0.2.0")
    assert model.score(masked(lists, share)).probability == pytest.approx(probabilities, abs=0.15)


def test_held_out_accounts_with_a_quarter_masked_are_all_scored_and_ranked_as_well(real):
    model, _, test, *_ = next(trials(real.split("development")))
    whole, some = model.score(test.lists), model.score(masked(test.lists, 0.25))
    assert np.isfinite(some.probability).all()
    assert roc_auc(test.is_bot, some.probability) > roc_auc(test.is_bot, whole.probability) - 0.01
    assert some.unusual.mean() < 0.03
