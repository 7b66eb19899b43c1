"""The log-odds that each kind of evidence adds to each member: first its own, then its audience's."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.audience.close_ids import farm_presence, period_odds, run_strength
from friendprint.scorer.audience.members import Members, State
from friendprint.scorer.audience.profile import ProfileModel
from friendprint.scorer.audience.ties import Circles, namers

WHOLE_REBUILT_LIST = 10  # known friends, from which on the profile adds nothing, as with an own list
# The circle's lists, and the members of like age, tell much of what the account's own list or id told.
REPLACED_BY_CIRCLE, REPLACED_BY_PERIOD = 0.75, 0.6


class Term(NamedTuple):
    """It adds `fixed`, and `weighted` times the model's weight for its kind."""

    weighted: Floats
    fixed: Floats

    def added(self, weight: float) -> Floats:
        return weight * self.weighted + self.fixed


def has_own_score(members: Members) -> Bools:
    return ~np.isnan(members.list_evidence) & (members.state < State.DELETED)


def listed_members(members: Members) -> Ints:
    return np.flatnonzero(has_own_score(members) & (members.friends > 0))


def own_evidence(members: Members, profile: ProfileModel) -> dict[str, Floats]:
    """Where a list is known, the account's own id adds nothing to it."""
    own = has_own_score(members)
    rebuilt = ~own & ~np.isnan(members.rebuilt_evidence)
    left = ~own * (1 - rebuilt * np.minimum(1, members.rebuilt_friends / WHOLE_REBUILT_LIST))
    return {
        "own_list": np.where(own, members.list_evidence, 0),
        "rebuilt_list": np.where(rebuilt, members.rebuilt_evidence, 0),
        **{kind: left * added for kind, added in profile.evidence(members).items()},
    }


def ties_term(circles: Circles, own_list: Floats) -> Term:
    """People who know each other have like lists for that reason, so theirs are not held against one another."""
    counted = np.where(circles.lean > 0, circles.strangers, 1)
    return Term(counted * circles.lean, -counted * REPLACED_BY_CIRCLE * circles.trust * own_list)


def unlisted_terms(
    members: Members, circles: Circles, own: dict[str, Floats], ties: Floats
) -> tuple[dict[str, Term], Ints]:
    """For the members without a list; and how many members' lists name each of them."""
    listed, unlisted = listed_members(members), ~has_own_score(members)
    with_ties, nothing = np.where(unlisted, np.nan, own["own_list"] + ties), np.zeros(len(members))
    votes = np.tanh(np.nan_to_num(with_ties) / 2)
    votes *= np.where(votes > 0, circles.strangers, 1)
    named_by, named = namers(members, listed, np.flatnonzero(unlisted), votes)

    suspects = expit(np.nan_to_num(with_ties) - 2) * circles.trust * circles.strangers * (circles.lean > 0)
    farm = farm_presence(suspects, len(listed)) * unlisted
    terms = {
        "named": Term(named / (named_by + 1), nothing),
        "id_run": Term(run_strength(members.id_age) * unlisted, nothing),
        "like_ids": Term(
            farm * period_odds(members.id_age, with_ties), -farm * REPLACED_BY_PERIOD * own["id_age"]
        ),
    }
    return terms, named_by
