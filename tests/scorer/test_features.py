from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from friendprint.scorer import FriendFeatures
from friendprint.scorer.features import FEATURE_SETS, compute_features, feature_names
from friendprint.scorer.friend_lists import COUNTERS
from friendprint.scorer.models.ensemble import UNDEFINED
from tests.scorer.made_up import NEWEST_ID, lists_of

counter = st.none() | st.integers(0, 12) | st.integers(0, 4_000_000_000) | st.sampled_from([999, 1000, 10**5])
friend = st.none() | st.lists(counter, min_size=7, max_size=7)
account = st.dictionaries(st.integers(1, NEWEST_ID), friend, max_size=12).map(
    lambda found: list(found.items())
)
accounts = st.lists(account, min_size=1, max_size=4).map(lambda drawn: lists_of(*drawn))


def named_rows(lists, feature_set):
    rows = compute_features(lists, feature_set)
    return [dict(zip(feature_names(feature_set), row, strict=True)) for row in rows]


def close(value):
    return pytest.approx(value, nan_ok=True, rel=1e-6, abs=1e-9)


def shown(values):
    return values[~np.isnan(values)]


def benford_p_value(values):
    digits = np.array([int(str(int(value))[0]) for value in values if value])
    if not len(digits):
        return np.nan
    distance = max(abs((digits <= digit).mean() - np.log10(digit + 1)) for digit in range(1, 10))
    return stats.kstwobign.sf(distance * len(digits) ** 0.5)


@given(accounts)
def test_the_papers_features_match_their_definitions(lists):
    for one, row in zip(lists, named_rows(lists, "paper"), strict=True):
        assert len(row) == 50
        assert row["list_length"] == len(one.friend_ids)
        columns = dict(zip(COUNTERS, one.counters.T, strict=True))
        columns["followers"] = (columns["followers"] - np.nan_to_num(columns["friends"])).clip(0)
        for name, column in columns.items():
            values = shown(column)
            assert row[f"{name}_shown"] == len(values)
            assert row[f"{name}_benford_p"] == close(benford_p_value(values))
            if not len(values):
                assert np.isnan([row[f"{name}_{kind}"] for kind in ("mean", "q50", "gini")]).all()
                continue
            assert row[f"{name}_mean"] == close(values.mean())
            for level in (25, 50, 75):
                assert row[f"{name}_q{level}"] == close(stats.scoreatpercentile(values, level))
            mean_difference = np.abs(values[:, None] - values).mean()
            assert row[f"{name}_gini"] == close(mean_difference / (2 * values.mean() or 1))


@settings(max_examples=30)
@given(accounts)
def test_richer_features_match_their_definitions(lists):
    for one, row in zip(lists, named_rows(lists, "full"), strict=True):
        if not len(one.friend_ids):
            continue
        ages = np.rint(1000 * one.id_age)
        assert row["hidden_share"] == close(one.hidden.mean())
        assert row["age_q90"] == close(np.percentile(ages, 90))
        assert row["age_deviation"] == close(ages.std())
        assert row["age_recent"] == close((ages >= 875).mean())
        assert row["age_220_290"] == close(((ages >= 220) & (ages < 290)).mean())
        crowd = max(((ages >= age) & (ages < age + 25)).sum() for age in ages)
        assert row["burst_largest_25"] == close(crowd / len(ages))
        if len(ages) > 1:
            near = np.abs(ages[:, None] - ages) < 5
            assert row["burst_pairs_5"] == close(near[np.triu_indices(len(ages), 1)].mean())

        friends, followers, posts = one.counters[:, [0, 2, 6]].T
        if len(shown(followers)):
            assert row["followers_log_deviation"] == close(np.log1p(shown(followers)).std())
            cell = (followers < 10) & (ages >= 875)
            assert row["followers_0_10_with_age_875_up"] == close(cell.sum() / len(shown(followers)))
        if len(ratios := shown(np.log1p(friends) - np.log1p((followers - friends).clip(0)))):
            assert row["friends_to_followers_q50"] == pytest.approx(np.median(ratios), abs=1e-3)
        logs, their_ages = np.log1p(shown(posts)), ages[~np.isnan(posts)]
        if len(logs) > 1 and logs.std() > 1e-3 and their_ages.std() > 0:
            assert row["posts_age_correlation"] == close(stats.pearsonr(logs, their_ages).statistic)


@pytest.mark.parametrize("feature_set", FEATURE_SETS)
@settings(max_examples=15)
@given(lists=accounts)
def test_features_do_not_depend_on_the_other_accounts(feature_set, lists):
    together = compute_features(lists, feature_set)
    np.testing.assert_array_equal(together, np.vstack([compute_features(one, feature_set) for one in lists]))
    assert not np.isinf(together).any()


@pytest.mark.parametrize("feature_set", FEATURE_SETS)
def test_features_use_no_ids(made_up, feature_set):
    lists = made_up.lists
    renamed = replace(lists, account_ids=lists.account_ids[::-1], friend_ids=np.arange(len(lists.friend_ids)))
    np.testing.assert_array_equal(
        compute_features(lists, feature_set), compute_features(renamed, feature_set)
    )


@pytest.mark.parametrize("feature_set", FEATURE_SETS)
def test_an_age_beyond_the_scale_is_simply_new(made_up, feature_set):
    ages = made_up.lists.id_age
    newest, beyond = (replace(made_up.lists, id_age=np.where(ages > 0.95, age, ages)) for age in (1, 180))
    np.testing.assert_array_equal(
        compute_features(newest, feature_set), compute_features(beyond, feature_set)
    )


@pytest.mark.parametrize("depth", ["quick", "sample"])
def test_counters_from_a_deeper_crawl_change_nothing(made_up, depth):
    collected = made_up.lists.at_depth(depth)
    np.testing.assert_array_equal(compute_features(made_up.lists, depth), compute_features(collected, depth))


def test_undefined_is_below_every_real_feature(real):
    assert np.nanmin(compute_features(real.lists.take(np.arange(0, len(real), 3)), "full")) > UNDEFINED


def test_the_transformer_cross_validates_in_a_pipeline(made_up):
    pipeline = make_pipeline(FriendFeatures("paper"), RandomForestClassifier(10, random_state=0))
    assert cross_val_score(pipeline, made_up.lists, made_up.is_bot, cv=3).min() > 0.9


def test_the_transformer_names_its_outputs(made_up):
    frame = clone(FriendFeatures("sample")).set_output(transform="polars").fit_transform(made_up.lists)
    assert frame.columns == list(feature_names("sample"))
    assert frame["list_length"].to_list() == made_up.lists.lengths.tolist()
