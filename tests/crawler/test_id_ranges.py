"""Ages stand on one scale of issued ids, which a crawl measures and no friend can move."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.app.scoring.stored_inputs import scale_of
from friendprint.crawler.collect.sizing import SHORT_PROBES, highest_in_use
from friendprint.sandbox import Account, handwritten
from friendprint.scorer.id_scale import IN_2020, TODAY, IdScale
from friendprint.store.batches import batches
from tests.harness import crowd, fast_rules

LONG = 200_000_000_000


def scale_of_batch(user, batch=1):
    with user.database() as database, database.read() as connection:
        return scale_of(batches.get(connection, batch))


def test_ages_count_issued_ids_alone():
    scale = IdScale(1_050_000_000, LONG + 50_000_000)
    ids = [1, 450_000_000, 900_000_000, 990_000_000, 1_025_000_000, 1_500_000_000, LONG + 25_000_000, 10**12]
    assert scale.ages(ids).tolist() == [0, 0.45, 0.9, 0.9, 0.925, 0.95, 0.975, 1]
    assert IN_2020.ages([306_750_000, 1_120_000_000, LONG + 1]).tolist() == [0.5, 1, 1]


@given(st.integers(1, 2**63 - 1), st.lists(st.integers(1, 2**63 - 1) | st.integers(1, 2**31), min_size=1))
def test_any_newest_id_gives_ages_from_zero_to_one_in_the_order_of_the_ids(newest, ids):
    ages = IdScale.of(newest).ages(sorted(ids))
    assert 0 <= ages[0] <= ages[-1] <= 1
    assert (np.diff(ages) >= 0).all()


@pytest.mark.parametrize("unknown_ids", ["dropped", "deactivated"])
@pytest.mark.parametrize(
    "ends",
    [
        (613_500_000, LONG),
        (1_050_000_000, LONG),
        (1_131_000_000, LONG + 6_500_000),
        (1_800_000_000, LONG + 10**9),
    ],
)
def test_two_calls_find_the_end_of_each_range_and_serve_later_scans(world, unknown_ids, ends):
    population = handwritten(crowd(2), newest_id=ends[0], newest_long_id=ends[1])
    _, user = world(population, rules=fast_rules(unknown_ids=unknown_ids))
    first, second = user.scan([1]), user.scan([2])
    found = scale_of_batch(user)
    assert found.newest_id == pytest.approx(ends[0], rel=0.004)
    assert found.newest_long_id - LONG == pytest.approx(ends[1] - LONG, rel=0.08)
    assert 1 < first.status.calls - second.status.calls <= 2 + 1  # and the call that introduces the token
    assert scale_of_batch(user, 2) == found


@pytest.mark.parametrize("keep", [0, 0.5])
def test_short_replies_move_no_end_and_retire_no_token(world, keep):
    vk, user = world(handwritten(crowd(1), newest_id=1_500_000_000))
    vk.faults.shorten("users.get", keep=0, times=1)
    vk.faults.shorten("users.get", keep=keep, target=SHORT_PROBES[-1], times=2)
    assert user.scan([1]).scored == [1]
    assert scale_of_batch(user).newest_id == max(each for each in SHORT_PROBES if each <= 1_500_000_000)


def test_a_lone_special_id_is_not_the_newest():
    assert highest_in_use(SHORT_PROBES, {*SHORT_PROBES[:300], SHORT_PROBES[600]}) == SHORT_PROBES[299]
    assert highest_in_use(SHORT_PROBES, set()) is None


def test_without_an_estimate_no_crawled_account_moves_the_scale(world):
    _, user = world({1: Account(friends=[5, 1_800_000_000, LONG + 10**10])})
    user.scan([1])
    assert scale_of_batch(user) == TODAY


@pytest.mark.parametrize(
    ("setting", "scale"), [(613_500_000, IN_2020), (LONG + 10**8, IdScale(TODAY.newest_id, LONG + 10**8))]
)
def test_the_setting_names_the_end_of_either_range(world, setting, scale):
    _, user = world(handwritten(crowd(1), newest_id=1_500_000_000), newest_id=setting)
    user.scan([1])
    assert scale_of_batch(user) == scale


@pytest.mark.parametrize("newcomer", [1_120_000_000, LONG + 1_000_000, 10**12 - 1])
def test_one_new_friend_clears_no_farm(world, newcomer):
    random = np.random.default_rng(0)
    farm = {int(each): Account(followers=int(each) % 4_000) for each in random.integers(1.05e9, 1.1e9, 60)}
    _, user = world(farm | {1: Account(friends=sorted(farm)), 2: Account(friends=[*sorted(farm), newcomer])})
    before, after = user.scan([1, 2]).rows
    assert before.verdict == after.verdict == "likely_bot"
    assert after.probability == pytest.approx(before.probability, abs=0.03)
