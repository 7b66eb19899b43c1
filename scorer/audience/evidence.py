"""The log-odds that each kind of evidence adds to each member: its profile, its ties and close ids."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.audience.members import Members, State
from friendprint.scorer.audience.ties import Circles, count_mentions

OLD = 0.3  # ids older than this are all alike: sellers have old, stolen accounts too
YOUNGER_AUDIENCE = 0.6  # a share takes it off ids and profiles, since young people look the same
MOST_FOLLOWERS = 1000  # more are no sign of a person, since followers can be bought

STEPS = 1000  # id ages have three decimals
RUN, PERIOD = 2, 50  # in steps: a few weeks of registrations, and about a year
# A farm counts in full from this share of the lists, and by half at this many accounts.
FARM_SHARE, FARM_ACCOUNTS = 0.02, 3

WHOLE_REBUILT_LIST = 10  # known friends, from which on the profile adds nothing, as with an own list
# The circle's lists, and the members of like age, tell much of what the account's own list or id told.
REPLACED_BY_CIRCLE, REPLACED_BY_PERIOD = 0.75, 0.6


def newness(id_age: Floats) -> Floats:
    return np.asarray((id_age - OLD).clip(min=0))


def fact_values(facts: Floats) -> Floats:
    return np.column_stack([np.log1p(facts[:, 0].clip(0, MOST_FOLLOWERS)), facts[:, 1:]])


@dataclass(frozen=True)
class ProfileModel:
    old_id: float
    newness: float
    no_list: float
    fact_weights: list[float]  # one for each of FACTS
    fact_centres: list[float]  # the value that says nothing, which an unknown fact takes

    def evidence(self, members: Members) -> dict[str, Floats]:
        facts = np.nan_to_num(fact_values(members.facts) - self.fact_centres)
        return {
            "id_age": np.nan_to_num(self.old_id + self.newness * newness(members.id_age)),
            "profile": facts @ np.array(self.fact_weights),
            "no_list": self.no_list * (members.state != State.OPEN),
        }


def run_strength(id_age: Floats) -> Floats:
    """Measure, as a log, how many times more members have nearly its id than the years around it suggest.

    Chance gives 0. So do old ids, which crowd together among people, and ids beyond the end of the scale.
    """
    everyone = np.ones(len(id_age))
    close, around = (_sums_near(id_age, everyone, width) - 1 for width in (RUN, PERIOD))
    expected = around.clip(min=0) * RUN / PERIOD
    excess = (close - expected - 2 * np.sqrt(expected) - 1).clip(min=0)
    return np.where((id_age > OLD) & (id_age < 1), np.log1p(excess / (expected + 1)), 0)


def farm_presence(suspects: Floats, lists: int) -> float:
    """Measure whether the audience holds a farm: from 0 with no tied suspects, toward 1 with many."""
    count = float(suspects.sum())
    return count / (count + FARM_ACCOUNTS) * min(1, count / (FARM_SHARE * max(lists, 1)))


def period_odds(id_age: Floats, evidence: Floats) -> Floats:
    """Compute the log of bots to humans among the members of about its age whose `evidence` is not NaN."""
    chance = expit(evidence - 1)
    bots, humans = (_sums_near(id_age, np.nan_to_num(each), PERIOD) for each in (chance, 1 - chance))
    return np.asarray(np.log((3 * bots + 1) / (1.5 * humans + 1)))


class Term(NamedTuple):
    """One kind of evidence. It adds `fixed`, and `weighted` times the model's weight for its kind."""

    weighted: Floats
    fixed: Floats

    def added(self, weight: float) -> Floats:
        return weight * self.weighted + self.fixed


def has_own_score(members: Members) -> Bools:
    return ~np.isnan(members.list_evidence) & (members.state < State.DELETED)


def listed_members(members: Members) -> Ints:
    return np.flatnonzero(has_own_score(members) & (members.friends > 0))


def own_evidence(members: Members, profile: ProfileModel) -> dict[str, Floats]:
    """Give each member's own evidence by kind. Where a list is known, its id and profile add nothing."""
    own = has_own_score(members)
    rebuilt = ~own & ~np.isnan(members.rebuilt_evidence)
    left = ~own * (1 - rebuilt * np.minimum(1, members.rebuilt_friends / WHOLE_REBUILT_LIST))
    return {
        "own_list": np.where(own, members.list_evidence, 0),
        "rebuilt_list": np.where(rebuilt, members.rebuilt_evidence, 0),
        **{kind: left * added for kind, added in profile.evidence(members).items()},
    }


def ties_term(circles: Circles, own_list: Floats) -> Term:
    """Give the evidence of each member's circle. Acquaintances' like lists are not held against one another."""
    counted = np.where(circles.lean > 0, circles.strangers, 1)
    return Term(counted * circles.lean, -counted * REPLACED_BY_CIRCLE * circles.trust * own_list)


def unlisted_terms(
    members: Members, circles: Circles, own: dict[str, Floats], ties: Floats
) -> tuple[dict[str, Term], Ints, Floats]:
    """Give the audience's evidence on members without a list, and how many lists name each.

    The last array says, from 0 to 1, how far tied bots show a farm of about each member's age.
    """
    listed, unlisted = listed_members(members), ~has_own_score(members)
    with_ties, nothing = np.where(unlisted, np.nan, own["own_list"] + ties), np.zeros(len(members))
    votes = np.tanh(np.nan_to_num(with_ties) / 2)
    votes *= np.where(votes > 0, circles.strangers, 1)
    named_by, named = count_mentions(members, listed, np.flatnonzero(unlisted), votes)

    suspects = expit(np.nan_to_num(with_ties) - 2) * circles.trust * circles.strangers * (circles.lean > 0)
    farm = farm_presence(suspects, len(listed)) * unlisted
    of_its_age = period_odds(members.id_age, with_ties)
    terms = {
        "named": Term(named / (named_by + 1), nothing),
        "id_run": Term(run_strength(members.id_age) * unlisted, nothing),
        "like_ids": Term(farm * of_its_age, -farm * REPLACED_BY_PERIOD * own["id_age"]),
    }
    return terms, named_by, farm * expit(of_its_age)


def explained_by_youth(members: Members, added: dict[str, Floats], farm: Floats) -> Floats:
    """Give the part of each member's evidence that a young audience would show too.

    That is a late id, unless tied bots show a farm of that age, or the id lies in a run. A run in the audience's
    older half counts for nothing, since any community has a core that came to VK together.
    """
    known = members.id_age[~np.isnan(members.id_age)]
    run = added["id_run"] * (members.id_age >= (np.median(known) if len(known) else 0))
    # Beside lists the share already discounts late ids, and has the lists to go by.
    late = (added["id_age"] - YOUNGER_AUDIENCE * has_own_score(members).sum() / max(len(members), 1)).clip(
        min=0
    )
    return np.asarray((1 - farm) * np.exp(-run) * late + added["id_run"] - run)


def _sums_near(id_age: Floats, values: Floats, width: int) -> Floats:
    """Sum the values under a bell curve around each member's age. Give 0 where the age is unknown."""
    known = ~np.isnan(id_age)
    steps = np.rint(np.nan_to_num(id_age).clip(0, 1) * STEPS).astype(np.int64)
    bell = np.exp(-0.5 * (np.arange(-STEPS, STEPS + 1) / width).clip(-10, 10) ** 2)
    return np.asarray(
        np.convolve(np.bincount(steps, values * known, STEPS + 1), bell, "valid")[steps] * known
    )
