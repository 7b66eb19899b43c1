import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import logit

from friendprint.options import list_depths
from friendprint.scorer import ScorerError, load_model
from friendprint.scorer.friend_lists import COUNTERS, FOLLOWERS
from friendprint.scorer.id_scale import FUTURES, aged
from friendprint.scorer.models.explainer import BARS, as_shares, histograms
from friendprint.scorer.models.list_model import SHIPPED
from friendprint.scorer.models.trained import novelty_warning
from tests.scorer.made_up import friends, lists_of

SHIPPED_MODELS = [(name, depth) for name in ("forest", "boosted") for depth in list_depths()] + [
    ("rebuilt", "quick")
]


def farm(count):
    return friends(np.random.default_rng(1), count, farm=True)


def open_farm(count):
    return [row for row in farm(100) if row[1]][:count]


@pytest.mark.parametrize(("name", "depth"), SHIPPED_MODELS)
def test_a_shipped_model_is_small_credited_and_scores_each_account_alone(name, depth, made_up):
    model, lists = load_model(name, depth), made_up.lists
    assert (SHIPPED / f"{name}-{depth}.model").stat().st_size < 3_000_000
    assert "Kolomeets" in model.card.training["credit"]
    assert model.figures["humans_called_bots"] <= 0.02
    scores = model.score(lists)
    assert scores.probability[made_up.is_bot].mean() > 0.5 > scores.probability[~made_up.is_bot].mean()
    for account in (0, 1, 79):
        alone = model.score(lists[account])
        assert (alone.probability[0], alone.reason[0]) == (
            scores.probability[account],
            scores.reason[account],
        )


def test_scoring_imports_no_training_library():
    code = (
        "import sys; from friendprint import scorer; assert 'numpy' not in sys.modules; scorer.load_model('boosted');"
        "assert not {'sklearn', 'polars', 'matplotlib'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_empty_and_short_lists_get_no_verdict(forest):
    scores = forest.score(lists_of([], farm(4), farm(60), [(5, None)]))
    assert scores.verdict.tolist() == ["unscored", "uncertain", "likely_bot", "uncertain"]
    assert np.isnan(scores.probability).tolist() == [True, False, False, False]
    assert scores.reason[0] == "no visible friends"
    assert scores.reason[1].startswith("only 4 visible friends")


@pytest.mark.parametrize(
    ("depth", "counter"), [("quick", "followers"), ("sample", "photos"), ("full", "posts")]
)
def test_a_list_without_a_counter_that_the_model_reads_is_not_scored(made_up, depth, counter):
    lists = made_up.lists.take([0, 1])
    lists.counters[lists.owners == 1, COUNTERS.index(counter)] = np.nan
    scores = load_model(None, depth).score(lists)
    assert np.isnan(scores.probability).tolist() == [False, True]
    assert scores.verdict[1] == "unscored"
    assert counter in scores.reason[1]


def test_no_accounts_give_no_scores(forest):
    assert forest.score(lists_of()).verdict.tolist() == []


def test_a_reason_quotes_the_accounts_own_numbers(forest):
    random = np.random.default_rng(2)
    lists = lists_of(friends(random, 70, farm=True) + friends(random, 30, farm=False))
    old, usual = (lists.id_age < 0.22).mean(), forest.card.usual["age_old"]["human"][1]
    assert f"{old:.0%} of friends are old accounts; {usual:.0%} is usual" in forest.score(lists).reason[0]


def test_a_reason_quotes_nothing_that_points_the_other_way(forest, real):
    scores = forest.score(real.learnable().lists.take(np.arange(0, 2700, 9)))
    for trait, bots_have_more in (
        ("are old accounts", False),
        ("closed or deactivated", True),
        ("1,000 .*?", True),
    ):
        quoted = re.findall(
            rf"(\d+)% of [a-z ]*?{trait}; (\d+)% is usual for humans", "\n".join(scores.reason)
        )
        assert {int(own) > int(usual) for own, usual in quoted} == {bots_have_more}


def test_old_friends_are_never_called_recent(forest):
    lists = lists_of(farm(60))
    reason = forest.score(replace(lists, id_age=lists.id_age / 2)).reason[0]
    assert "recent" not in reason


def test_the_base_rate_shifts_the_odds_and_accuses_nobody_more(forest, made_up):
    usual, rare, common = (forest.score(made_up.lists, base_rate=rate) for rate in (None, 0.05, 0.9))
    shift = logit(0.05) - logit(forest.base_rate)
    np.testing.assert_allclose(logit(rare.probability) - logit(usual.probability), shift, atol=0.01)
    for scores in (rare, common):
        assert not ((scores.verdict == "likely_bot") & (usual.verdict != "likely_bot")).any()
        assert (scores.probability[scores.verdict == "likely_bot"] > 0.5).all()
        assert (scores.probability[scores.verdict == "likely_human"] < 0.5).all()


@pytest.mark.parametrize("rate", [0, 1, 35, np.nan])
def test_an_impossible_base_rate_is_refused(forest, made_up, rate):
    with pytest.raises(ScorerError, match="between 0 and 1"):
        forest.score(made_up.lists, base_rate=rate)


def test_a_rebuilt_list_needs_evidence_and_its_reason_gives_nobody_away():
    hidden = [(friend, None) for friend in range(1, 30)]
    lists = lists_of(open_farm(2) + hidden, open_farm(9), open_farm(12), open_farm(12) + hidden)
    scores = load_model("rebuilt").score(lists)
    assert scores.verdict.tolist() == ["unscored", "uncertain", "likely_bot", "likely_bot"]
    assert scores.probability[2] == scores.probability[3]
    for reason, known in zip(scores.reason, ("2", "9", "12", "12"), strict=True):
        assert "".join(filter(str.isdigit, reason)) == known


def test_a_batch_unlike_the_training_data_gets_a_warning(forest, real):
    lists = real.learnable().lists.take(np.arange(0, 2700, 9))
    famous = lists.counters.copy()
    famous[:, FOLLOWERS] *= 100

    def warning(lists):
        return novelty_warning(int(forest.score(lists).unusual.sum()), len(lists))

    assert warning(lists) is None
    assert "unlike those that the model learnt from" in warning(replace(lists, counters=famous))
    assert warning(replace(lists, id_age=lists.id_age * 1.5))
    assert warning(replace(lists, id_age=lists.id_age * 0.2))
    for future in FUTURES.values():
        assert warning(aged(lists, future)) is None


def test_a_few_odd_accounts_are_no_cause_for_a_warning():
    assert novelty_warning(3, 3) is novelty_warning(0, 0) is novelty_warning(20, 1000) is None


def test_histograms_weigh_accounts_equally(forest):
    many = [(friend, [0, 0, 25, 0, 0, 0, 0]) for friend in range(1, 100)]
    shares = as_shares(histograms(lists_of(many, [(899_000_000, [0, 0, 900, 0, 0, 0, 0])], [])))
    assert shares["id_age"] == [0.5, *[0] * 18, 0.5]
    assert [bar for bar, share in zip(BARS["followers"], shares["followers"], strict=True) if share] == [
        10,
        300,
    ]
    assert shares["first_digits"] == [0, 0.5, 0, 0, 0, 0, 0, 0, 0.5]
    for typical in forest.typical.values():
        assert {name: len(bars) for name, bars in typical.items()} == {name: len(BARS[name]) for name in BARS}
