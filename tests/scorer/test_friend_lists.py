import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.options import DEPTHS
from friendprint.scorer import FriendLists, ScorerError
from friendprint.scorer.friend_lists import FOLLOWERS
from tests.scorer.made_up import lists_of


def assert_same(first, second):
    for name, array in vars(first).items():
        np.testing.assert_array_equal(array, getattr(second, name))


@given(st.sets(st.integers(1, 2**62), max_size=200))
def test_the_sample_is_up_to_fifty_distinct_friends(ids):
    sample = DEPTHS["sample"].friends_to_count(sorted(ids))
    assert len(set(sample)) == len(sample) == min(len(ids), 50)
    assert set(sample) <= ids


def test_the_sample_spans_the_list():
    assert DEPTHS["sample"].friends_to_count(range(1000)) == list(range(10, 1000, 20))


def test_each_depth_keeps_what_its_crawl_collects(made_up):
    lists = made_up.lists
    quick, sample, full = (lists.at_depth(depth) for depth in ("quick", "sample", "full"))
    assert np.isnan(np.delete(quick.counters, FOLLOWERS, axis=1)).all()
    np.testing.assert_array_equal(full.counters, lists.counters)
    for depth in (quick, sample):
        np.testing.assert_array_equal(depth.counters[:, FOLLOWERS], lists.counters[:, FOLLOWERS])
    assert max((~one.hidden).sum() for one in sample) > 50
    for one in sample:
        assert one.friend_ids[~np.isnan(one.counters[:, 0])].tolist() == DEPTHS["sample"].friends_to_count(
            one.friend_ids[~one.hidden]
        )


@pytest.mark.parametrize("depth", ["quick", "sample", "full"])
def test_counters_left_from_before_a_friend_closed_are_dropped(depth):
    lists = lists_of([(5, [1] * 7)])
    lists.hidden[0] = True
    assert np.isnan(lists.at_depth(depth).counters).all()
    assert not np.isnan(lists.counters).any()


def test_an_unknown_depth_is_refused(made_up):
    with pytest.raises(ScorerError, match="quick, sample, full"):
        made_up.lists.at_depth("deep")


def test_chunks_join_into_the_whole(made_up):
    chunks = list(made_up.lists.chunks(rows=500))
    assert len(chunks) > 5
    assert_same(FriendLists.join(chunks), made_up.lists)


def test_take_follows_positions_or_a_mask():
    lists = lists_of([(7, None)], [], [(8, None), (9, None)])
    assert lists.take([2, 0, 2]).friend_ids.tolist() == [8, 9, 7, 8, 9]
    assert_same(lists.take([False, True, True]), lists.take([1, 2]))
    assert len(lists.take([])) == 0
