"""A sample is chosen from the profiles of everyone, or of many more than it holds."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.crawler.collect import sampling
from friendprint.options import Options
from friendprint.sandbox import Account, State, handwritten


@given(st.integers(1, 30_000), st.integers(1, 100), st.data())
def test_there_are_enough_candidates_and_each_call_fits_a_page(size, run, data):
    wanted = data.draw(st.integers(1, size))
    groups = sampling.pages_to_list(size, wanted, run, "seed")
    places = [place for group in groups for place in group]
    assert wanted <= len(set(places)) == len(places) <= wanted * run
    assert all(0 <= place < size for place in places)
    assert all(group[-1] - group[0] < 1_000 for group in groups)


@pytest.mark.parametrize("run", [1, 20])
def test_every_part_of_an_audience_is_equally_likely(run):
    groups = (group for seed in range(200) for group in sampling.pages_to_list(10_000, 50, run, str(seed)))
    tenths = Counter(place // 1_000 for group in groups for place in group)
    assert list(tenths.values()) == pytest.approx([1_000 * run] * 10, rel=0.12)


@pytest.mark.parametrize(("size", "wanted"), [(5_000, 300), (10**6, 300), (10**6, 4_200)])
def test_the_listing_costs_what_was_planned(size, wanted):
    run = sampling.candidates_an_account(wanted, Options())
    calls = len(sampling.pages_to_list(size, wanted, run, "seed"))
    assert sampling.calls_to_list(size, wanted, Options()) == pytest.approx(calls, rel=0.1)


@given(st.lists(st.integers(0, 4), min_size=2, max_size=300), st.data())
def test_each_kind_has_its_share_of_the_sample(states, data):
    kinds = {each: (state, 0) for each, state in enumerate(states)}
    wanted = data.draw(st.integers(1, len(kinds) - 1))
    chosen = sampling.choose(kinds, wanted, str(data.draw(st.integers())))
    assert len(set(chosen)) == wanted
    for state, members in Counter(states).items():
        assert abs(sum(states[each] == state for each in chosen) - wanted * members / len(states)) < 1


def test_every_candidate_is_equally_likely():
    kinds = {each: (each % 3, 0) for each in range(10)}
    times = Counter(each for seed in range(2_000) for each in sampling.choose(kinds, 3, str(seed)))
    assert list(times.values()) == pytest.approx([600] * 10, rel=0.12)


def mixed_town():
    """Of 2,000 members, a fifth are closed and a tenth banned."""
    states = [State.CLOSED, State.CLOSED, State.BANNED, *[State.OPEN] * 7]
    accounts = {each: Account(state=states[each % 10], friends=[]) for each in range(1, 2_001)}
    return handwritten(accounts, members={7: list(accounts)})


@pytest.mark.parametrize("seeds", [["club7"], range(1, 2_001)], ids=["a community", "a file"])
def test_a_scan_looks_at_every_profile_and_fetches_the_lists_of_the_sample_only(world, seeds):
    vk, user = world(mixed_town())
    result = user.scan(seeds, sample_size=50)
    last_digits = Counter(row.account_id % 10 for row in result.rows)
    assert (len(result.rows), last_digits[0] + last_digits[1], last_digits[2]) == (50, 10, 5)
    assert vk.stats.calls_by_method["friends.get"] <= 35 + 1  # and a probe
    assert vk.stats.calls <= 35 + 15
    assert [row.account_id for row in user.scan(seeds, sample_size=50).rows] == [
        row.account_id for row in result.rows
    ]


def test_a_sample_keeps_its_size_when_it_is_listed_in_parts_and_cut_by_the_budget(world, monkeypatch):
    monkeypatch.setattr("friendprint.crawler.collect.listing.CALLS_A_WRITE", 1)
    _, user = world(mixed_town(), monthly_calls=7)
    assert user.scan(["club7"], sample_size=25).status.pending == 25
    result = user.scan(["club7"], sample_size=25, settings={"monthly_calls": 100})
    assert (result.status.batch, result.status.state, len(result.rows)) == (1, "done", 25)
    assert sum(row.account_id <= 1_000 for row in result.rows) == 12
