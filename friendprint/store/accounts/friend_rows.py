"""What is known of some friends, as arrays, and a bounded table of it in memory."""

import mmap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from friendprint.store.db.tables import ProfileState

type Ints = NDArray[np.int64]
type Bools = NDArray[np.bool_]

# A friend's value is its followers, or its state negated if it is not open, or one of these. They are stored.
NO_FOLLOWERS = -31  # open, and VK did not say how many
NOT_FETCHED = -32

MOST_FRIENDS = 4_000_000  # 80 MB, and what the default budget fetches in six weeks
LONGEST_RUN = 250_000  # bounds the time and the memory of a merge
SIEVE_BYTES = 2**22


def value_of(state: int, followers: int | None) -> int:
    return -state if state else NO_FOLLOWERS if followers is None else followers


def distinct(ids: ArrayLike) -> Ints:
    """Sort the ids and drop repeats. `np.unique` takes several times as long."""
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
        """Make rows from ids in any order."""
        given = np.asarray(ids, dtype=np.int64)
        return cls.join([cls(given, np.asarray(values, dtype=np.int32), np.full(len(given), float(at)))])

    @classmethod
    def of_profiles(cls, profiles: Iterable[tuple[int, int, int | None]], at: float) -> Self:
        values = {each: value_of(state, followers) for each, state, followers in profiles}
        return cls.fetched(list(values), list(values.values()), at)

    @classmethod
    def end_to_end(cls, parts: Sequence[Self]) -> Self:
        """Concatenate the parts. The ids then do not ascend, so the result is no use for look-ups."""
        parts = parts or [cls.unknown(distinct([]))]
        return cls(
            np.concatenate([part.ids for part in parts]),
            np.concatenate([part.values for part in parts]),
            np.concatenate([part.times for part in parts]),
        )

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """Merge the parts, keeping the newest row of each friend."""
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
        """Each one's ProfileState. Meaningless where the value is NOT_FETCHED."""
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


class KnownFriends:
    """A bounded table, in memory, of what VK last said about friends. The database has that only inside lists.

    It is a few sorted runs, the oldest first. Short ones merge, and the oldest make room.
    """

    def __init__(self) -> None:
        self._runs: list[FriendRows] = []
        self._sieve = np.zeros(SIEVE_BYTES, dtype=np.uint8)  # spares most strangers a search of every run
        self._dropped = 0  # friends that are gone, and still in the sieve

    def __len__(self) -> int:
        return sum(map(len, self._runs))

    @property
    def room(self) -> int:
        return MOST_FRIENDS - len(self)

    def update(self, rows: FriendRows) -> FriendRows:
        """The same friends, with whatever is newer here."""
        return rows.updated(rows[self._likely_among(rows.ids)].updated(*self._runs))

    def contradicted(self, rows: FriendRows) -> Ints:
        """The places of the rows for which it has a newer and different value. They may repeat, in any order."""
        places = self._likely_among(rows.ids)
        ids, at = np.unique(rows.ids[places], return_inverse=True)
        held, known = rows[places], FriendRows.unknown(ids).updated(*self._runs)[at]
        return places[np.flatnonzero((known.times > held.times) & (known.values != held.values))]

    def add(self, rows: FriendRows) -> None:
        run = _worth_sharing(rows)
        self._mark(run)
        while self._runs and len(self._runs[-1]) <= min(2 * len(run), LONGEST_RUN - len(run)):
            run = FriendRows.join([self._runs.pop(), run])
        if len(run):
            self._runs.append(_to_keep(run))
        while self.room < 0:
            self._dropped += len(self._runs.pop(0))
        if self._dropped > MOST_FRIENDS / 2:
            self._sieve[:] = self._dropped = 0
            self._mark(*self._runs)

    def add_older(self, newest_first: Iterable[FriendRows]) -> None:
        """Add older runs while there is room."""
        for run in newest_first:
            if len(run) <= self.room:
                self._runs.insert(0, run)
                self._mark(run)

    def _likely_among(self, ids: Ints) -> Ints:
        places, bits = _in_the_sieve(ids)
        return np.flatnonzero(self._sieve[places] & bits)

    def _mark(self, *runs: FriendRows) -> None:
        for run in runs:
            np.bitwise_or.at(self._sieve, *_in_the_sieve(run.ids))


def runs_of(lists: Iterable[FriendRows], *, fetched_after: float, most: int) -> list[FriendRows]:
    """Merge the friends of as many of the lists as `most` allows into runs, in the order of the lists."""
    runs: list[FriendRows] = []
    gathered: list[FriendRows] = []
    size = 0
    for rows in lists:
        if (most := most - len(rows)) < 0:
            break
        gathered.append(rows)
        if (size := size + len(rows)) >= LONGEST_RUN:
            runs.append(_run_of(gathered, fetched_after))
            gathered, size = [], 0
    return [run for run in [*runs, _run_of(gathered, fetched_after)] if len(run)]


def _firsts(ordered: Ints) -> Bools:
    firsts = np.ones(len(ordered), dtype=np.bool_)
    firsts[1:] = ordered[1:] != ordered[:-1]
    return firsts


def _run_of(lists: list[FriendRows], fetched_after: float) -> FriendRows:
    run = _worth_sharing(FriendRows.join(lists))
    return _to_keep(run[run.times >= fetched_after])


def _in_the_sieve(ids: Ints) -> tuple[Ints, NDArray[np.uint8]]:
    """Each id's byte, and its bit in that."""
    return (ids >> 3) & (SIEVE_BYTES - 1), np.left_shift(1, ids.astype(np.uint8) & 7)


def _to_keep(run: FriendRows) -> FriendRows:
    """Move a long run off the heap, which would keep its memory when the crawl is over."""

    def moved(column: NDArray[Any]) -> NDArray[Any]:
        pages = np.frombuffer(mmap.mmap(-1, column.nbytes), column.dtype)
        pages[:] = column
        return pages

    if len(run) < LONGEST_RUN / 2:
        return run
    return FriendRows(moved(run.ids), moved(run.values), moved(run.times))


def _worth_sharing(rows: FriendRows) -> FriendRows:
    # Followers that VK left out may be a short reply. Each list has to find that credible for itself.
    return rows[(rows.values != NOT_FETCHED) & (rows.values != NO_FOLLOWERS)]
