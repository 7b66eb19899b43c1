"""The sandbox's accounts: which ids are issued, their random numbers, and the plain way to hold them."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Ids = NDArray[np.int64]
type Floats = NDArray[np.float64]

LONG_IDS = 200_000_000_000
COUNTERS = ("friends", "groups", "followers", "subscriptions", "albums", "photos", "posts")
DETAILS = ("status", "city", "occupation", "site")


@dataclass(frozen=True)
class IdRanges:
    """The ids that VK has issued: its first range with the gap, and then the long ids."""

    newest_id: int
    newest_long_id: int = 0

    def __len__(self) -> int:
        return sum(map(len, self._blocks))

    def places(self, ids: Ids) -> Ids:
        """Count the ids issued before each of these. One that has not been issued gets -1."""
        places, before = np.full(len(ids), -1), 0
        for block in self._blocks:
            places = np.where((ids >= block.start) & (ids < block.stop), ids - block.start + before, places)
            before += len(block)
        return places

    def ids(self, places: Ids) -> Ids:
        ids, before = np.zeros(len(places), dtype=np.int64), 0
        for block in self._blocks:
            ids = np.where(places >= before, places - before + block.start, ids)
            before += len(block)
        return ids

    @cached_property
    def _blocks(self) -> list[range]:
        blocks = (
            range(1, min(self.newest_id, 900_000_000) + 1),
            range(1_000_000_001, self.newest_id + 1),
            range(LONG_IDS + 1, self.newest_long_id + 1),
        )
        return list(filter(None, blocks))


TODAY = IdRanges(1_131_000_000, 200_006_500_000)


class State(IntEnum):
    UNKNOWN = 0
    OPEN = 1
    CLOSED = 2
    CLOSED_BUT_READABLE = 3  # as a closed profile looks to its friends
    DELETED = 4
    BANNED = 5
    HIDDEN = 6  # open, but shown to signed-in people only: it comes with `hidden: 1`


class Accounts(Protocol):
    def states(self, ids: Ids) -> Ids: ...

    def followers_count(self, ids: Ids) -> Floats:
        """Followers plus friends, as VK counts them. NaN where hidden."""

    def counters(self, account_id: int) -> Floats:
        """In the order of COUNTERS, NaN where hidden."""

    def details(self, ids: Ids) -> Floats:
        """A column for each of DETAILS: 1 if the profile has it and 0 if not."""

    def friends(self, account_id: int) -> Ids: ...


class AccountTable:
    """Listed accounts. The other `issued` ids are blank open accounts, as VK's ids have few gaps."""

    def __init__(
        self,
        ids: Ids,
        states: Ids,
        counters: Floats,
        lists: Mapping[int, Ids],
        issued: IdRanges,
        details: Floats,
    ) -> None:
        order = np.argsort(ids)
        # The extra last row is the blank account, and keeps every search inside the arrays.
        self._ids = np.append(ids[order], np.iinfo(np.int64).max)
        self._states = np.append(states[order], State.UNKNOWN)
        self._counters = np.vstack([counters[order], np.zeros(len(COUNTERS))])
        self._details = np.vstack([details[order], np.zeros(len(DETAILS))])
        self._lists = lists
        self._issued = issued

    def states(self, ids: Ids) -> Ids:
        states: Ids = self._states[self._rows(ids)]
        states[(states == State.UNKNOWN) & (self._issued.places(ids) >= 0)] = State.OPEN
        return states

    def followers_count(self, ids: Ids) -> Floats:
        counters = dict(zip(COUNTERS, self._counters[self._rows(ids)].T, strict=True))
        return np.asarray(counters["followers"] + np.nan_to_num(counters["friends"]))

    def counters(self, account_id: int) -> Floats:
        row: Floats = self._counters[self._rows(np.array([account_id]))[0]]
        return row

    def details(self, ids: Ids) -> Floats:
        return self._details[self._rows(ids)]

    def friends(self, account_id: int) -> Ids:
        return self._lists.get(account_id, self._ids[:0])

    def _rows(self, ids: Ids) -> Ids:
        rows = np.searchsorted(self._ids, ids)
        return np.where(self._ids[rows] == ids, rows, -1)


def distinct(ids: ArrayLike) -> Ids:
    """Sort ids and drop repeats. NumPy is several times as fast at it when asked for the counts too."""
    return np.unique(np.asarray(ids, dtype=np.int64), return_counts=True)[0]


def random_by_id(ids: Ids, purpose: str, seed: int = 0) -> Floats:
    """Draw a fixed number between 0 and 1 for each id, independent from one purpose or seed to the next."""
    bits = ids.astype(np.uint64) ^ np.uint64(zlib.crc32(f"{seed} {purpose}".encode()) << 32)
    for _ in range(3):
        bits *= np.uint64(0x9E3779B97F4A7C15)
        bits ^= bits >> np.uint64(31)
    return ((bits >> np.uint64(12)) + 0.5) / 2**52


def long_tailed(rolls: Floats, median: Floats | float, spread: float) -> Floats:
    """Turn such numbers into counts with a bell-shaped logarithm. The top quarter starts near median * 3 ** spread."""
    return np.floor(median * (rolls / (1 - rolls)) ** spread)
