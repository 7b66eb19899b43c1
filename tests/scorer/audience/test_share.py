from dataclasses import replace

import numpy as np
import pytest

from friendprint.files.datasets.own_profiles import read_audiences
from friendprint.scorer.audience import judge_audience, sample_interval
from friendprint.scorer.research.audiences import moved_real_audiences
from tests.scorer.audience.made_up import closed, farm, members_of, people, school_class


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


@pytest.mark.parametrize(
    ("old", "young", "with_lists"), [(0, 79, 0), (0, 2000, 0), (400, 600, 0), (0, 200, 60)]
)
def test_late_ids_alone_are_no_share_of_bots(random, old, young, with_lists):
    found = judge(closed(random, old, 0, 0.3) + closed(random, young, 0.6, 0.99) + people(random, with_lists))
    assert (found.conclusion, found.only_young, found.share.low) == ("unclear", True, 0)
    assert found.share.share < 0.1
    assert found.share.high > 0.5
    assert "likely_bot" not in found.verdict


def test_late_ids_with_empty_profiles_are_bots(random):
    young = members_of(closed(random, 200, 0.6, 0.99))
    found = judge_audience(replace(young, facts=np.zeros_like(young.facts)))
    assert (found.conclusion, found.only_young) == ("bots_found", False)


def test_no_real_audience_is_accused_however_young_its_ids(real_archive):
    moved = list(moved_real_audiences(read_audiences(real_archive.parent)))
    assert len(moved) == 3 * 19
    assert {found.conclusion for _, found in moved} == {"unclear"}
    assert max(found.share.share for _, found in moved) < 0.05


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
