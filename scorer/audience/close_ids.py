"""What the members who registered at about the same time say of one that has no list."""

import numpy as np
from scipy.special import expit

from friendprint.scorer.arrays import Floats
from friendprint.scorer.audience.profile import OLD

STEPS = 1000  # id ages have three decimals
RUN, PERIOD = 2, 50  # in steps: a few weeks of registrations, and about a year
# A farm counts in full from this share of the lists, and by half at this many accounts.
FARM_SHARE, FARM_ACCOUNTS = 0.02, 3


def run_strength(id_age: Floats) -> Floats:
    """The log of how many times more members have nearly its id than the years around it lead one to expect.

    Chance gives 0. So do old ids, which crowd together among people, and ids beyond the end of the scale.
    """
    everyone = np.ones(len(id_age))
    close, around = (_sums_near(id_age, everyone, width) - 1 for width in (RUN, PERIOD))
    expected = around.clip(min=0) * RUN / PERIOD
    excess = (close - expected - 2 * np.sqrt(expected) - 1).clip(min=0)
    return np.where((id_age > OLD) & (id_age < 1), np.log1p(excess / (expected + 1)), 0)


def farm_presence(suspects: Floats, lists: int) -> float:
    """From 0 with no tied suspects in the audience, toward 1 with many."""
    count = float(suspects.sum())
    return count / (count + FARM_ACCOUNTS) * min(1, count / (FARM_SHARE * max(lists, 1)))


def period_odds(id_age: Floats, evidence: Floats) -> Floats:
    """The log of bots to humans among the members of about its age whose `evidence` is not NaN."""
    chance = expit(evidence - 1)
    bots, humans = (_sums_near(id_age, np.nan_to_num(each), PERIOD) for each in (chance, 1 - chance))
    return np.asarray(np.log((3 * bots + 1) / (1.5 * humans + 1)))


def _sums_near(id_age: Floats, values: Floats, width: int) -> Floats:
    """For each member, the sum of the values under a bell curve around its age. 0 if its age is unknown."""
    known = ~np.isnan(id_age)
    steps = np.rint(np.nan_to_num(id_age).clip(0, 1) * STEPS).astype(np.int64)
    bell = np.exp(-0.5 * (np.arange(-STEPS, STEPS + 1) / width).clip(-10, 10) ** 2)
    return np.asarray(
        np.convolve(np.bincount(steps, values * known, STEPS + 1), bell, "valid")[steps] * known
    )
