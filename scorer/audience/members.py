"""What is known of the accounts of one audience."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.friend_lists import offsets_of, ranges

# `followers` is VK's `followers_count`. The others are 1 or 0: whether the profile has one.
FACTS = ("followers", "status", "city", "occupation", "site")


class State(IntEnum):
    OPEN = 0  # with a list, or with one that was not fetched
    NO_FRIENDS = 1  # open, and shows no friends
    CLOSED = 2
    DELETED = 3
    BANNED = 4


def evidence_of(probability: ArrayLike, base_rate: float) -> Floats:
    """Turn probabilities into evidence: their log-odds, less those of the base rate that they assume."""
    return np.asarray(logit(np.clip(probability, 1e-6, 1 - 1e-6)) - logit(base_rate))


@dataclass(frozen=True, eq=False)
class Members:
    """An audience, with an entry for each distinct account. NaN is unknown."""

    ids: Ints
    id_age: Floats
    state: Ints
    facts: Floats  # a column for each of FACTS
    list_evidence: Floats  # from its own list, by any model
    offsets: Ints  # member `i` has the friends `friend_ids[offsets[i]:offsets[i + 1]]`
    friend_ids: Ints
    rebuilt_evidence: Floats  # from the stored lists that name it, by the `rebuilt` model
    rebuilt_friends: Ints  # how many lists those are
    size: int  # of the whole audience, if the members are a uniform sample of it
    # In place of `friend_ids`, where they are too many to hold: the lists of the accounts with these ids.
    read_lists: Callable[[Ints], Sequence[Ints]] | None = None

    @classmethod
    def of(
        cls,
        ids: ArrayLike,
        id_age: ArrayLike = np.nan,
        state: ArrayLike = State.OPEN,
        *,
        facts: ArrayLike = np.nan,
        list_evidence: ArrayLike = np.nan,
        friends: ArrayLike = 0,
        friend_ids: ArrayLike = (),
        rebuilt_evidence: ArrayLike = np.nan,
        rebuilt_friends: ArrayLike = 0,
        size: int | None = None,
    ) -> Self:
        """Fill in what is not given. `friends` has the length of each list, and `friend_ids` the lists end to end."""
        ids, friend_ids = np.asarray(ids, dtype=np.int64), np.asarray(friend_ids, dtype=np.int64)

        def floats(values: ArrayLike) -> Floats:
            return np.broadcast_to(np.asarray(values, dtype=np.float64), len(ids))

        def ints(values: ArrayLike) -> Ints:
            return np.broadcast_to(np.asarray(values, dtype=np.int64), len(ids))

        offsets = offsets_of(ints(friends))
        if offsets[-1] != len(friend_ids):
            raise ValueError(f"The lists have {offsets[-1]} friends, but there are {len(friend_ids)} ids.")
        return cls(
            ids=ids,
            id_age=floats(id_age),
            state=ints(state),
            facts=np.broadcast_to(np.asarray(facts, dtype=np.float64), (len(ids), len(FACTS))),
            list_evidence=floats(list_evidence),
            offsets=offsets,
            friend_ids=friend_ids,
            rebuilt_evidence=floats(rebuilt_evidence),
            rebuilt_friends=ints(rebuilt_friends),
            size=max(size or 0, len(ids)),
        )

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        names = {each.name for each in fields(cls)} - {"offsets", "size", "read_lists"}
        return cls(
            **{name: np.concatenate([getattr(part, name) for part in parts]) for name in names},
            offsets=offsets_of(np.concatenate([part.friends for part in parts])),
            size=sum(part.size for part in parts),
            read_lists=None,
        )

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def friends(self) -> Ints:
        return np.diff(self.offsets)

    def lists_of(self, members: Ints) -> tuple[Ints, Ints]:
        """List every friend of these members, as its owner's place among them and its id."""
        if self.read_lists:
            lists = self.read_lists(self.ids[members])
            return np.repeat(np.arange(len(members)), [len(each) for each in lists]), np.concatenate(lists)
        lengths = self.offsets[members + 1] - self.offsets[members]
        rows = ranges(self.offsets[members], lengths)
        return np.repeat(np.arange(len(members)), lengths), self.friend_ids[rows]
