"""What is known of some friends, as three arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from friendprint.store.tables import ProfileState

type Ints = NDArray[np.int64]
type Bools = NDArray[np.bool_]

# A friend's value is its followers, or its state negated if it is not open, or one of these. They are stored.
NO_FOLLOWERS = -31  # open, and VK did not say how many
NOT_FETCHED = -32


def value_of(state: int, followers: int | None) -> int:
    return -state if state else NO_FOLLOWERS if followers is None else followers


def distinct(ids: ArrayLike) -> Ints:
    """In ascending order. `np.unique` takes several times as long."""
    ordered = np.sort(np.asarray(ids, dtype=np.int64))
    return ordered[_firsts(ordered)]


def find(ids: Ints, among: Ints) -> tuple[Ints, Ints]:
    """The places of the ids that are `among` those, which ascend, and their places there."""
    if np.array_equal(ids, among):
        return np.arange(len(ids)), np.arange(len(ids))
    places = among[:-1].searchsorted(ids)
    found = (among[places] == ids).nonzero()[0] if len(among) else places[:0]
    return found, places[found]


@dataclass(frozen=True, eq=False, slots=True)
class FriendRows:
    ids: Ints  # ascending, each once
    values: NDArray[np.int32]
    times: NDArray[np.float64]  # when VK gave each value; 0 for NOT_FETCHED

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, rows: Ints | Bools) -> Self:
        if rows.dtype == np.bool_ and rows.all():
            return self
        return type(self)(self.ids[rows], self.values[rows], self.times[rows])

    @classmethod
    def unknown(cls, ids: Ints) -> Self:
        return cls(ids, np.full(len(ids), NOT_FETCHED, dtype=np.int32), np.zeros(len(ids)))

    @classmethod
    def fetched(cls, ids: ArrayLike, values: ArrayLike, at: float) -> Self:
        """From ids in any order."""
        given = np.asarray(ids, dtype=np.int64)
        return cls.join([cls(given, np.asarray(values, dtype=np.int32), np.full(len(given), float(at)))])

    @classmethod
    def of_profiles(cls, profiles: Iterable[tuple[int, int, int | None]], at: float) -> Self:
        values = {each: value_of(state, followers) for each, state, followers in profiles}
        return cls.fetched(list(values), list(values.values()), at)

    @classmethod
    def end_to_end(cls, parts: Sequence[Self]) -> Self:
        """Its ids do not ascend, so it is no use for look-ups."""
        parts = parts or [cls.unknown(distinct([]))]
        return cls(
            np.concatenate([part.ids for part in parts]),
            np.concatenate([part.values for part in parts]),
            np.concatenate([part.times for part in parts]),
        )

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """The newest row of each friend."""
        rows = cls.end_to_end(parts)
        # The stable sort is the quicker one for a few parts that are each in order.
        rows = rows[rows.ids.argsort(kind="stable" if len(parts) < 5 else None)]
        if (keep := _firsts(rows.ids)).all():
            return rows
        repeats = np.flatnonzero(~keep | ~np.roll(keep, -1))
        newest_first = repeats[np.lexsort((-rows.times[repeats], rows.ids[repeats]))]
        rows.values[repeats], rows.times[repeats] = rows.values[newest_first], rows.times[newest_first]
        return rows[keep]

    @property
    def is_open(self) -> Bools:
        """Whether each can be read. A masked profile cannot."""
        return np.asarray((self.values >= 0) | (self.values == NO_FOLLOWERS))

    @property
    def states(self) -> Ints:
        """Meaningless where the value is NOT_FETCHED."""
        return np.where(self.is_open, ProfileState.OPEN.value, -self.values.astype(np.int64))

    def lacking(self, fresh_after: float) -> Bools:
        return np.asarray((self.times < fresh_after) | (self.values == NOT_FETCHED))

    def updated(self, *others: Self) -> Self:
        """The same friends, with whatever is newer in the others."""
        values, times = self.values.copy(), self.times.copy()
        for other in others:
            if len(self) <= len(other):  # a search for each of the fewer
                ours, theirs = find(self.ids, other.ids)
            else:
                theirs, ours = find(other.ids, self.ids)
            newer = other.times[theirs] > times[ours]
            ours, theirs = ours[newer], theirs[newer]
            values[ours], times[ours] = other.values[theirs], other.times[theirs]
        return type(self)(self.ids, values, times)


def _firsts(ordered: Ints) -> Bools:
    firsts = np.ones(len(ordered), dtype=np.bool_)
    firsts[1:] = ordered[1:] != ordered[:-1]
    return firsts
