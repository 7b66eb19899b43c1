"""What an account's own id and profile say of it, with no friend list."""

from dataclasses import dataclass

import numpy as np

from friendprint.scorer.arrays import Floats
from friendprint.scorer.audience.members import Members, State

OLD = 0.3  # ids older than this are all alike: sellers have old, stolen accounts too
MOST_FOLLOWERS = 1000  # more are no sign of a person, since followers can be bought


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
