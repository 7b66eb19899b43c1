import numpy as np
import pytest
from scipy.special import expit, logit

from friendprint.scorer.models.trained import estimate_share

BASE_RATE = 0.3


def audience(random, size, share):
    """Exactly calibrated probabilities of a detector whose two classes are bell curves 2 apart."""
    bots = round(size * share)
    signal = np.concatenate([random.normal(1, 1, bots), random.normal(-1, 1, size - bots)])
    return expit(2 * signal + logit(BASE_RATE))


@pytest.mark.parametrize("share", [0.02, 0.3, 0.9])
def test_the_share_corrects_for_errors_that_counting_keeps(share):
    probabilities = audience(np.random.default_rng(0), 20_000, share)
    assert estimate_share(probabilities, base_rate=BASE_RATE).share == pytest.approx(share, abs=0.01)
    assert abs((probabilities > 0.5).mean() - share) > 0.03


def test_the_interval_covers_a_census_and_the_population_of_a_sample():
    random, census, sample = np.random.default_rng(0), [], []
    for share in np.tile([0.1, 0.5, 0.8], 40):
        found = estimate_share(audience(random, 200, share), base_rate=BASE_RATE)
        census.append(found.low <= share <= found.high)
        drawn = random.choice(audience(random, 10_000, share), 200, replace=False)
        found = estimate_share(drawn, base_rate=BASE_RATE, population=10_000)
        sample.append(found.low <= share <= found.high)
    assert 0.9 <= np.mean(census) < 1
    assert 0.9 <= np.mean(sample) < 1


def test_a_sample_has_a_wider_interval_than_a_census():
    probabilities = audience(np.random.default_rng(0), 300, 0.4)
    census, sample = (
        estimate_share(probabilities, base_rate=BASE_RATE, population=size) for size in (300, 10**6)
    )
    assert sample.low < census.low < census.high < sample.high


def test_a_histogram_gives_what_the_probabilities_give(forest):
    probabilities = audience(np.random.default_rng(0), 5000, 0.2)
    counts, edges = np.histogram(probabilities, 200, (0, 1))
    binned = forest.bot_share(edges[:-1] + 0.0025, counts, base_rate=BASE_RATE)
    assert binned == pytest.approx(forest.bot_share(probabilities, base_rate=BASE_RATE), abs=0.003)


def test_the_share_does_not_depend_on_the_base_rate(forest, made_up):
    usual, rare = (
        forest.bot_share(forest.score(made_up.lists, base_rate=rate).probability, base_rate=rate)
        for rate in (None, 0.02)
    )
    assert usual == pytest.approx(rare, abs=0.005)


@pytest.mark.parametrize("probabilities", [[0.0], [1.0], [0.5, np.nan], [0.0] * 10**5, [1.0] * 10**5])
def test_extreme_batches_give_an_ordered_interval(forest, probabilities):
    found = forest.bot_share(probabilities)
    assert 0 <= found.low <= found.familiar_low <= found.share <= found.familiar_high <= found.high <= 1


def test_nothing_scored_has_no_share(forest):
    assert forest.bot_share([]) is forest.bot_share([np.nan]) is forest.bot_share([0.5], [0]) is None
