from dataclasses import replace

import numpy as np
import pytest

from friendprint.scorer.audience import Members, State, choose_sample, judge_audience, sample_interval
from tests.audience.made_up import closed, farm, members_of, people, school_class


def judge(accounts, **more):
    return judge_audience(members_of(accounts, **more))


def width(found):
    return found.share.high - found.share.low


def test_an_organic_audience_shows_no_sign(random):
    found = judge(people(random, 220) + closed(random, 80))
    assert (found.conclusion, found.share.low) == ("no_sign", 0)


def test_a_young_audience_is_not_taken_for_a_purchase(random):
    found = judge(
        people(random, 170, evidence=0.3) + school_class(random, 30, 1) + closed(random, 80, 0.2, 0.8)
    )
    assert found.conclusion != "bots_found"


@pytest.mark.parametrize(
    "bought",
    [
        lambda random, count: farm(random, count),
        lambda random, count: people(random, count, evidence=4.5),
        lambda random, count: school_class(random, count, evidence=5),
        lambda random, count: (
            closed(random, count * 2 // 3, 0.94, 0.955) + closed(random, count // 3, 0.3, 0.94)
        ),
    ],
    ids=["tied", "untied", "friends of each other", "closed"],
)
@pytest.mark.parametrize("count", [60, 150, 270])
def test_the_interval_holds_the_share_of_a_purchase(random, bought, count):
    humans = 300 - count
    found = judge(bought(random, count) + people(random, humans * 4 // 5) + closed(random, humans // 5))
    share = found.share
    assert share.low <= share.familiar_low <= share.share <= share.familiar_high <= share.high
    assert share.low <= count / 300 <= share.high
    assert found.conclusion == "bots_found"


def test_too_few_accounts_give_no_share(random):
    found = judge(farm(random, 19, evidence=5))
    assert (found.share, found.conclusion) == (None, "unclear")


def test_profiles_alone_never_clear_an_audience(random):
    found = judge(closed(random, 500, 0, 0.3))
    assert found.share.share < 0.02
    assert found.conclusion == "unclear"


def test_a_sample_is_less_precise_than_everybody_and_about_as_precise_as_promised(random):
    accounts = people(random, 20, evidence=5) + people(random, 80)
    sampled = judge(accounts, size=50_000)
    low, high = sample_interval(100, 50_000, 0.2)
    assert width(sampled) > width(judge(accounts))
    assert width(sampled) == pytest.approx(high - low, abs=0.03)


def test_a_larger_sample_buys_less_and_less():
    widths = [np.ptp(sample_interval(sample, 100_000)) for sample in (30, 300, 3000, 100_000, 200_000)]
    assert widths[0] > widths[1] > widths[2] > widths[3] == widths[4] > 0.1


def test_a_weighted_sample_gives_the_share_of_the_whole_audience(random):
    accounts = (
        farm(random, 900, 3) + people(random, 3000) + closed(random, 600) + closed(random, 500, 0.93, 0.96)
    )
    weights = choose_sample(members_of(accounts), 300)
    assert (weights[:3900] > 0).sum() == 300
    assert weights[:3900].sum() == pytest.approx(3900)
    assert set(weights[3900:]) == {1}
    assert (weights[:900] > 0).mean() > (weights[900:3900] > 0).mean()

    fetched = [
        each if weight else each._replace(friends=(), evidence=np.nan)
        for each, weight in zip(accounts, weights, strict=True)
    ]
    found = judge_audience(replace(members_of(fetched), weights=weights))
    assert found.share.share == pytest.approx(judge(accounts).share.share, abs=0.02)
    assert found.share.low < 1400 / 5000 < found.share.high
    assert not np.isnan(found.probability).any()


def test_a_sample_depends_on_its_seed_and_not_on_the_order():
    ids = np.arange(1, 1001)
    first, other = (choose_sample(Members.of(ids), 50, seed) for seed in (1, 2))
    assert np.array_equal(first, choose_sample(Members.of(ids[::-1]), 50, 1)[::-1])
    assert not np.array_equal(first, other)
    assert choose_sample(Members.of([1, 2], state=[State.OPEN, State.CLOSED]), 50).tolist() == [1, 1]
