"""Shares, their intervals and their conclusions, in cases that can be worked out by hand."""

import pytest

from friendprint.scorer.models.trained import estimate_share
from friendprint.scorer.shares import Measured, chance_deviation, conclusion_of, share_figures


def of_sure_scores(bots, humans, **options):
    return estimate_share([1.0, 0.0], [bots, humans], base_rate=0.3, **options)


def test_a_census_of_sure_scores_is_unsure_only_by_the_models_calibration():
    found = of_sure_scores(30, 70, overcount=0.1, undercount=0.2)
    # 0.3 ± 1.96 * 0.015, and then 0.1 lower and 0.2 higher.
    assert found == pytest.approx((0.3, 0.1706, 0.5294, 0.2706, 0.3294), abs=0.0002)
    assert of_sure_scores(30, 70, overcount=0.5, undercount=0.9)[1:3] == (0, 1)


@pytest.mark.parametrize(
    ("population", "margin"),
    [
        (10**9, 0.0570),  # 1.96 * sqrt(0.25 / 402 + 0.015²), since Jeffreys' prior gives Beta(200.5, 200.5)
        (800, 0.0454),  # half are known: 1.96 * sqrt((0.25 / 402 + 0.25 / 400) / 2² + 0.015²)
        (100, 0.0294),  # fewer than were scored, so a census
    ],
)
def test_a_sample_is_unsure_about_those_outside_it(population, margin):
    found = of_sure_scores(200, 200, population=population)
    assert found[:3] == pytest.approx((0.5, 0.5 - margin, 0.5 + margin), abs=0.0002)


def test_a_few_scores_move_jeffreys_prior():
    assert of_sure_scores(1, 8, population=10**9).share == pytest.approx(1.5 / 10, abs=0.001)
    # A score of 0.5 at a base rate of 0.25 is 3 times likelier of a bot. The prior has E[s] = 1/2 and
    # E[s²] = 3/8, so the share is E[s(1 + 2s)] / E[1 + 2s] = 1.25 / 2.
    assert estimate_share([0.5], base_rate=0.25, population=10**9).share == pytest.approx(0.625, abs=0.001)


@pytest.mark.parametrize(
    ("low", "high", "conclusion"),
    [
        (0.03, 0.05, "bots_found"),
        (0.5, 0.9, "bots_found"),
        (0.0299, 0.1, "no_sign"),
        (0.0, 0.02, "no_sign"),
        (0.0299, 0.1001, "unclear"),
        (None, None, "unclear"),
    ],
)
def test_bots_are_found_from_3_percent_and_there_is_no_sign_up_to_10(low, high, conclusion):
    assert conclusion_of(low, high) == conclusion


def test_a_shares_figures_have_four_decimals():
    assert (share_figures([1 / 3] * 5)["bot_share"], share_figures(None)) == (0.3333, {})


def test_chance_rests_on_the_pooled_share_and_on_the_accounts_that_differ():
    # Pooled, 100 of 400 are bots, so the variance is 0.1 + 2 * 0.25 * 0.75 = 0.475. The drift adds 0.01².
    first, second = Measured(0.4, 100), Measured(0.2, 300)
    assert chance_deviation(first, second) ** 2 == pytest.approx(0.475 * 4 / 300 + 0.0001)
    assert chance_deviation(first, second, in_both=50) ** 2 == pytest.approx(0.475 * 3 / 300 + 0.0001)
    assert chance_deviation(first, first, in_both=100) == pytest.approx(0.01)
