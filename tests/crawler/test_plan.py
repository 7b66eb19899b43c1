import math
from collections import Counter
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.crawler.budget.forecast import (
    calls_an_account,
    calls_by_progress,
    calls_for,
    largest_sample,
    with_rivals,
)
from friendprint.crawler.budget.plan import (
    DAY,
    MONTH_LIMIT,
    OWN_SPEED,
    RATE_LIMIT,
    Capacity,
    PoolToken,
    estimate,
    paper_seconds,
)
from friendprint.crawler.engine.claims import MOST_CLAIMS, InFlight, claim_sizes
from friendprint.crawler.pool.token_leases import TURN_SECONDS, PaceMeter, share_out
from friendprint.crawler.vk.limits import Limits, minute_of, month_start
from friendprint.options import Options
from friendprint.store.service.spending import Spent
from friendprint.words import duration, exact_duration

NOW = datetime(2027, 1, 10, tzinfo=UTC).timestamp()
QUICK, SAMPLE, FULL = (Options(depth=depth) for depth in ("quick", "sample", "full"))
VERIFIED = Limits(monthly_calls=100_000_000)


def capacity(*owners, limits=VERIFIED, **spent):
    return Capacity(limits=limits, tokens=[PoolToken(owner) for owner in owners], **spent)


def test_the_papers_example_to_the_second():
    assert exact_duration(paper_seconds(1_000_000, 5)) == "216 days 2 minutes 14 seconds"


def test_costs_are_those_of_the_design():
    costs = [calls_an_account(options) for options in (QUICK, SAMPLE, FULL)]
    assert costs == pytest.approx([1.35, 150, 900], rel=0.03)


def test_posts_cost_one_more_call_an_account():
    assert calls_for(100, Options(with_posts=True)) == calls_for(100, QUICK) | {"wall.get": 100}


def test_batching_makes_the_rate_the_limit():
    plan = estimate({"friends.get": 7_500}, capacity("a"), NOW)
    assert (plan.seconds, plan.limit) == (pytest.approx(105), RATE_LIMIT)


def test_a_service_token_is_not_batched():
    pool = Capacity(limits=VERIFIED, tokens=[PoolToken("a", is_service=True)])
    assert estimate({"friends.get": 500}, pool, NOW).seconds == pytest.approx(105)


def test_only_a_methods_own_calls_count_toward_its_cap():
    plan = estimate({"wall.get": 12_000, "users.get": 100_000}, capacity("a"), NOW)
    assert plan.limit == "the daily wall.get cap"
    assert 2 * DAY < plan.seconds < 2 * DAY + 600


def test_tokens_of_one_owner_add_no_cap():
    assert estimate({"wall.get": 9_000}, capacity("a", "a"), NOW).seconds > DAY
    assert estimate({"wall.get": 9_000}, capacity("a", "b"), NOW).seconds < 100


def test_what_is_spent_comes_free_a_day_later():
    recent = [Spent("a", "wall.get", minute_of(NOW - 20 * 3_600), 5_000)]
    assert estimate({"wall.get": 10}, capacity("a", recent=recent), NOW).seconds == pytest.approx(
        4 * 3_600, abs=180
    )


def test_a_learned_cap_counts():
    plan = estimate({"friends.get": 1_500}, capacity("a", learned_caps={"friends.get": 1_000}), NOW)
    assert plan.limit == "the daily friends.get cap"


def test_the_budget_pushes_the_end_into_a_later_month():
    plan = estimate({"friends.get": 12_000}, capacity("a", limits=Limits(), month_spent=9_000), NOW)
    assert (plan.limit, plan.fits_month) == (MONTH_LIMIT, False)
    assert NOW + plan.seconds == pytest.approx(datetime(2027, 3, 1, tzinfo=UTC).timestamp() + 14, abs=1)


def test_months_run_over_years_and_past_the_calendar():
    assert month_start(NOW, months_ahead=12) == datetime(2028, 1, 1, tzinfo=UTC).timestamp()
    assert duration(estimate(calls_for(10**9, FULL), capacity("a", limits=Limits()), NOW).seconds).endswith(
        "years"
    )


@given(
    st.integers(1, 10**7),
    st.integers(1, 10**7),
    st.integers(1, 9),
    st.sampled_from([QUICK, SAMPLE, FULL]),
)
def test_more_accounts_never_take_less_and_no_plan_beats_the_rate(accounts, more, tokens, options):
    pool = capacity(*map(str, range(tokens)), limits=Limits(monthly_calls=1_000_000))
    small, large = (estimate(calls_for(count, options), pool, NOW) for count in (accounts, accounts + more))
    assert (small.calls - 1) / (75 * tokens) <= small.seconds <= large.seconds


@given(st.integers(1, 6), st.integers(1, 12), st.integers(0, 10**6))
def test_tokens_are_shared_evenly_and_nobody_starves(crawlers, tokens, start):
    requests = [(f"c{crawler}", f"t{token}", False) for crawler in range(crawlers) for token in range(tokens)]
    turns = [share_out(requests, start + turn * TURN_SECONDS) for turn in range(crawlers)]
    for holders in turns:
        assert len(holders) == tokens
        assert max(Counter(holders.values()).values()) == math.ceil(tokens / crawlers)
    assert len({crawler for holders in turns for crawler in holders.values()}) == crawlers
    assert tokens < crawlers or all(holders == turns[0] for holders in turns)


def test_a_token_goes_only_to_a_crawler_that_has_it():
    assert share_out([("a", "t1", False), ("b", "t1", False), ("a", "t2", False)], 0) == {
        "t1": "b",
        "t2": "a",
    }


def test_a_crawler_slower_than_its_tokens_lengthens_the_estimate():
    meter = PaceMeter()
    for second in range(1, 300):
        pace = meter.measure(calls_sent=35 * second, possible_per_second=70, now=second)
    assert pace == pytest.approx(0.5, abs=0.01)
    assert meter.measure(35 * 299, possible_per_second=0, now=900) is None
    plan = estimate({"friends.get": 7_500}, capacity("a", pace=0.5), NOW)
    assert (plan.seconds, plan.limit) == (pytest.approx(210), OWN_SPEED)


def test_methods_that_ran_ahead_of_a_cap_do_not_inflate_the_calls_to_go():
    spent = calls_for(1_000, SAMPLE) | {"wall.get": calls_for(100, SAMPLE)["wall.get"]}
    to_go = calls_by_progress(SAMPLE, spent, finished=100, half_done=900, untouched=0)
    assert to_go["wall.get"] == pytest.approx(calls_for(900, SAMPLE)["wall.get"])
    assert to_go["groups.get"] == pytest.approx(0)


def test_methods_that_ran_ahead_show_what_the_capped_one_will_cost():
    spent = calls_for(500, SAMPLE) | {"wall.get": 0}
    to_go = calls_by_progress(SAMPLE, spent, finished=300, half_done=700, untouched=9_000)
    assert to_go["wall.get"] == pytest.approx(calls_for(5_000, SAMPLE)["wall.get"], rel=0.01)


def test_a_finished_batch_has_nothing_to_go():
    spent = calls_for(500, SAMPLE) | {"wall.get": 9}
    assert not any(calls_by_progress(SAMPLE, spent, finished=500, half_done=0, untouched=0).values())


def test_a_starved_crawler_gets_a_turn_with_every_token_that_it_has():
    requests = [("a", "t1", False), ("a", "t2", False), ("b", "t2", False)]
    assert {share_out(requests, turn * TURN_SECONDS, starved_at=0)["t2"] for turn in (0, 1)} == {"a", "b"}


def test_another_batchs_cap_does_not_hold_this_one():
    calls = with_rivals(calls_for(1_000, QUICK), [calls_for(1_000, FULL)])
    spent = [Spent("a", "wall.get", minute_of(NOW), 5_000)]
    assert estimate(calls, capacity("a", recent=spent), NOW).seconds == pytest.approx(
        2 * 1_344 / 71.4, rel=0.01
    )


@given(st.sampled_from([QUICK, SAMPLE, FULL]), st.integers(0, MOST_CLAIMS + 5), st.integers(-100, 5_000))
def test_claims_fit_the_budget_and_the_memory_but_an_idle_crawler_always_tries(options, claims, month_left):
    in_flight = InFlight(claims, own_claims=claims, calls=20 * claims)
    sizes = claim_sizes(options, in_flight, 70, month_left=month_left)
    assert sizes or claims
    assert not sizes or claims + len(sizes) <= MOST_CLAIMS
    if sizes and (claims or sizes != [1]):
        assert in_flight.calls + sum(sizes) * calls_an_account(options) <= month_left


def test_the_sample_that_fits_is_taken_from_each_audience():
    alone, shared, beside_a_small_one = (
        largest_sample(sizes, QUICK, 5_000) for sizes in ([10**5], [10**5] * 4, [10**5, 10])
    )
    assert 0.2 * alone < shared <= alone / 4
    assert beside_a_small_one == pytest.approx(alone - 10 - 2, abs=1)  # its count and its page
