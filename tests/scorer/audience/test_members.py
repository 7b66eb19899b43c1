import tracemalloc

import numpy as np
import pytest
from scipy.special import expit, logit

from friendprint.scorer.audience import Members, State, evidence_of, judge_audience, load_audience_model
from friendprint.scorer.id_scale import FUTURES
from tests.scorer.audience.made_up import Account, anybody, closed, farm, members_of, people, school_class

THIN, RICH = [0, 0, 0, 0, 0], [400, 1, 1, 1, 0]


def judge(accounts, base_rate=None, **more):
    return judge_audience(members_of(accounts, **more), base_rate)


def test_one_account_keeps_the_probability_of_its_model(random):
    account = people(random, 1)[0]._replace(evidence=evidence_of(0.71, 0.4))
    found = judge([account], 0.4)
    assert found.probability.tolist() == found.probability_alone.tolist() == [0.71]
    assert (found.share, found.conclusion) == (None, "unclear")


def test_nobody_is_no_error():
    found = judge_audience(Members.of([]))
    assert (len(found.probability), found.share) == (0, None)


def test_unrelated_accounts_keep_their_own_scores(random):
    found = judge(people(random, 100) + people(random, 100, evidence=4) + closed(random, 60, 0, 1))
    assert np.array_equal(found.probability, found.probability_alone)


def test_a_farm_is_accused_together_and_the_people_beside_it_are_left_alone(random):
    found = judge(farm(random, 60) + people(random, 200))
    alone = load_audience_model().verdicts(found.probability_alone, load_audience_model().base_rate)
    assert (alone[:60] == "likely_bot").mean() < 0.1 < 0.9 < (found.verdict[:60] == "likely_bot").mean()
    assert np.array_equal(found.probability[60:], found.probability_alone[60:])
    assert found.ties[:60].min() > 0 == found.ties[60:].max()


@pytest.mark.parametrize(("pupils", "others"), [(12, 0), (30, 0), (30, 200), (150, 50)])
def test_a_class_of_young_people_who_know_each_other_is_not_accused_together(random, pupils, others):
    hidden = closed(random, 10, 0.95, 0.952)
    pupil_lists = school_class(random, pupils)
    named = [each._replace(friends=(*each.friends, *(one.id for one in hidden))) for each in pupil_lists]
    found = judge(hidden + named + people(random, others))
    assert "likely_bot" not in found.verdict[:10]
    assert np.array_equal(found.probability[10:], found.probability_alone[10:])
    assert found.added["named"].max() <= 0


def test_the_order_of_the_members_changes_nothing(random):
    accounts = farm(random, 300) + people(random, 1200) + closed(random, 100, 0, 1)
    forward, backward = judge(accounts), judge(accounts[::-1])
    assert forward.probability == pytest.approx(backward.probability[::-1], abs=2e-6)
    assert forward.share == pytest.approx(backward.share)


def test_a_celebrity_among_everyones_friends_ties_nobody_to_the_bots(random):
    accounts = people(random, 150) + farm(random, 150, evidence=5)
    found = judge([each._replace(friends=(*each.friends, 1)) for each in accounts])
    assert not found.added["ties"][:150].any()
    assert "likely_bot" not in found.verdict[:150]


@pytest.mark.parametrize("base_rate", [0.02, None, 0.9])
def test_thin_new_profiles_are_never_accused_even_in_a_run(base_rate):
    found = judge_audience(Members.of(range(1, 201), 0.99, State.CLOSED, facts=THIN), base_rate)
    assert set(found.verdict) == {"uncertain"}
    assert (set(found.why_uncertain), set(found.rests_on)) == ({"profile_only"}, {"profile"})
    assert found.added["id_run"].min() > 0
    assert found.conclusion == "bots_found"


def test_closed_accounts_that_registered_with_a_farm_are_accused_with_it(random):
    found = judge(
        closed(random, 40, 0.93, 0.935) + closed(random, 40) + farm(random, 60) + people(random, 150)
    )
    assert set(found.verdict[:40]) == {"likely_bot"}
    assert "likely_bot" not in found.verdict[40:80]


def test_a_closed_account_takes_after_the_members_that_name_it(random):
    by_bots, by_people = closed(random, 2, 0.5, 0.5)
    bots = [each._replace(friends=(*each.friends, by_bots.id)) for each in farm(random, 40)]
    humans = [each._replace(friends=(*each.friends, by_people.id)) for each in people(random, 5)]
    found = judge([by_bots, by_people, *bots, *humans])
    assert found.verdict[:2].tolist() == ["likely_bot", "likely_human"]
    assert found.ties[:2].tolist() == [40, 5]


def test_a_rebuilt_list_gives_a_verdict_from_ten_friends():
    members = Members.of([1, 2], [0.5, 0.9], State.CLOSED, rebuilt_evidence=4, rebuilt_friends=[4, 10])
    found = judge_audience(members, 0.5)
    assert found.verdict.tolist() == ["uncertain", "likely_bot"]
    assert found.why_uncertain.tolist() == ["few_friends", ""]
    assert set(found.rests_on) == {"rebuilt_list"}
    assert found.probability[1] == pytest.approx(expit(4), abs=1e-6)


@pytest.mark.parametrize("future", FUTURES)
def test_a_newer_or_thinner_profile_scores_higher_in_every_future(future):
    ages = FUTURES[future](np.array([0.2, 0.2, 0.2, 0.95]))
    facts = [RICH, [np.nan] * 5, THIN, THIN]
    found = judge_audience(Members.of([1, 2, 3, 4], ages, facts=facts))
    assert (np.diff(found.probability) > 0).all()
    assert found.probability[0] < 0.15 < 0.7 < found.probability[3]


@pytest.mark.parametrize("base_rate", [0.01, 0.35, 0.95])
def test_verdicts_follow_the_probability_and_the_evidence_adds_up_to_it(random, base_rate):
    short = [Account(id, tuple(anybody(random, 2)), evidence) for id, evidence in ((1, 6), (2, -6))]
    accounts = short + farm(random, 40) + people(random, 100) + closed(random, 60, 0, 1)
    found, usual = judge(accounts, base_rate), judge(accounts)
    rank = {"likely_human": 0, "uncertain": 1, "likely_bot": 2}
    assert (np.diff([rank[each] for each in found.verdict[np.argsort(found.probability)]]) >= 0).all()
    assert found.probability == pytest.approx(expit(sum(found.added.values()) + logit(base_rate)), abs=1e-6)
    assert found.why_uncertain[:2].tolist() == ["few_friends"] * 2
    assert np.array_equal(found.why_uncertain != "", found.verdict == "uncertain")
    assert set(usual.verdict[found.verdict == "likely_bot"]) <= {"likely_bot"}
    assert found.share == usual.share


def test_the_deleted_and_banned_are_unscored_and_counted_apart(random):
    living = people(random, 50)
    gone = [Account(1, state=State.DELETED), Account(2, state=State.BANNED), Account(3, state=State.BANNED)]
    found = judge(gone + living)
    assert found.verdict[:3].tolist() == ["unscored"] * 3
    assert np.isnan(found.probability[:3]).all()
    assert (found.deleted, found.banned, found.share) == (1, 2, judge(living).share)


def test_lists_and_their_lengths_must_agree():
    with pytest.raises(ValueError, match="3 friends"):
        Members.of([1], friends=3, friend_ids=[5, 6])


def test_memory_does_not_grow_with_the_pairs_that_celebrities_make(random):
    count = 20_000
    friends = np.column_stack([np.tile([1, 2, 3], (count, 1)), random.integers(10, 10**7, (count, 30))])
    members = Members.of(anybody(random, count), list_evidence=-2, friends=33, friend_ids=friends.ravel())
    tracemalloc.start()
    found = judge_audience(members)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
    assert set(found.verdict) == {"likely_human"}
