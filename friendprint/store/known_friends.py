"""A bounded table, in memory, of what VK last said about friends. The database has that only inside lists."""

import mmap
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from friendprint.store.friend_rows import NO_FOLLOWERS, NOT_FETCHED, FriendRows, Ints

MOST_FRIENDS = 4_000_000  # 80 MB, and what the default budget fetches in six weeks
LONGEST_RUN = 250_000  # bounds the time and the memory of a merge
SIEVE_BYTES = 2**22


class KnownFriends:
    """A few sorted runs, the oldest first. Short ones merge, and the oldest make room."""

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
        """Only while there is room."""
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
    """The friends of as many of the lists as `most` allows, in the order of the lists."""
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


def _run_of(lists: list[FriendRows], fetched_after: float) -> FriendRows:
    run = _worth_sharing(FriendRows.join(lists))
    return _to_keep(run[run.times >= fetched_after])


def _in_the_sieve(ids: Ints) -> tuple[Ints, NDArray[np.uint8]]:
    """Each id's byte, and its bit in that."""
    return (ids >> 3) & (SIEVE_BYTES - 1), np.left_shift(1, ids.astype(np.uint8) & 7)


def _to_keep(run: FriendRows) -> FriendRows:
    """A long run moves off the heap, which would keep its memory when the crawl is over."""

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
