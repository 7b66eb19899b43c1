"""The friend lists of many accounts as flat arrays, and what each depth knows of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from friendprint.options import Depth, find_depth
from friendprint.scorer.arrays import Bools, Floats, Ints

COUNTERS = ("friends", "groups", "followers", "subscriptions", "albums", "photos", "posts")
FRIENDS, FOLLOWERS = COUNTERS.index("friends"), COUNTERS.index("followers")


def offsets_of(lengths: ArrayLike) -> Ints:
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """List the positions start, start + 1, ... of every range, end to end."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


@dataclass(frozen=True, eq=False)
class FriendLists:
    """Many friend lists. Account `i` has the rows `offsets[i]:offsets[i + 1]`, in ascending order of id."""

    account_ids: Ints
    offsets: Ints
    friend_ids: Ints
    id_age: Floats
    hidden: Bools  # closed or deactivated
    # A column for each of COUNTERS; NaN is hidden or not collected.
    # Followers are VK's `followers_count`, which is followers plus friends.
    counters: Floats
    # Open, but shown to signed-in people only, so that no counter is known. By default nobody is.
    masked: Bools = field(default_factory=lambda: np.zeros(0, dtype=bool))

    def __post_init__(self) -> None:
        if not len(self.masked):
            object.__setattr__(self, "masked", np.zeros(len(self.hidden), dtype=bool))

    def __len__(self) -> int:
        return len(self.account_ids)

    def __getitem__(self, account: int) -> Self:
        """Take one account, which is how scikit-learn takes the accounts of a fold."""
        return self.take([account])

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(
            account_ids=np.concatenate([part.account_ids for part in parts]),
            offsets=offsets_of(np.concatenate([part.lengths for part in parts])),
            friend_ids=np.concatenate([part.friend_ids for part in parts]),
            id_age=np.concatenate([part.id_age for part in parts]),
            hidden=np.concatenate([part.hidden for part in parts]),
            counters=np.concatenate([part.counters for part in parts]),
            masked=np.concatenate([part.masked for part in parts]),
        )

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def effective_lengths(self) -> Floats:
        """Each list's length, times the share of its open friends that are not masked.

        An unmasked list of that length shows as many counters, so its features are as exact.
        """
        masked, is_open = (
            np.diff(np.searchsorted(np.flatnonzero(rows), self.offsets))
            for rows in (self.masked, ~self.hidden)
        )
        return np.asarray(self.lengths - self.lengths * masked / is_open.clip(min=1))

    @property
    def owners(self) -> Ints:
        """For each friend row, the position of the account that lists it."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def take(self, indices: ArrayLike) -> Self:
        """Take the accounts at these positions, or where this mask is true."""
        wanted = np.asarray(indices)
        accounts = np.flatnonzero(wanted) if wanted.dtype == bool else wanted.astype(np.int64)
        starts = self.offsets[:-1][accounts]
        lengths = self.offsets[1:][accounts] - starts
        return self._with_rows(self.account_ids[accounts], lengths, ranges(starts, lengths))

    def keep_friends(self, keep: Bools) -> Self:
        """Keep only the friend rows where `keep` is true."""
        lengths = np.bincount(self.owners[keep], minlength=len(self))
        return self._with_rows(self.account_ids, lengths, np.flatnonzero(keep))

    def chunks(self, rows: int = 100_000) -> Iterator[Self]:
        """Split into consecutive parts of about this many rows, which bound the memory of work on them."""
        # An account weighs as much as a few dozen friends, since each gets a row of features.
        weight = self.offsets[:-1] + 30 * np.arange(len(self))
        cuts = np.flatnonzero(np.diff(weight // rows)) + 1
        for first, end in pairwise([0, *cuts, len(self)]):
            offsets = self.offsets[first : end + 1]
            yield self._with_rows(
                self.account_ids[first:end], np.diff(offsets), slice(offsets[0], offsets[-1])
            )

    def at_depth(self, depth: str) -> Self:
        """Blank every counter that a crawl at `depth` would not have collected."""
        collected, unseen = find_depth(depth), self.hidden | self.masked
        if collected.most_counted == np.inf:
            counters = self.counters.astype(np.float64, order="F")  # features read a counter at a time
            counters[np.flatnonzero(unseen)] = np.nan
            return replace(self, counters=counters)
        counters = np.full(self.counters.shape, np.nan, order="F")
        counters[:, FOLLOWERS] = np.where(unseen, np.nan, self.counters[:, FOLLOWERS])
        if collected.most_counted:
            sampled = self._sampled_rows(collected)
            counters[sampled] = self.counters[sampled]
        return replace(self, counters=counters)

    def with_followers_alone(self) -> Self:
        """Take friends out of the followers, where the number of friends is known."""
        counters = self.counters.copy(order="F")
        counters[:, FOLLOWERS] = (counters[:, FOLLOWERS] - np.nan_to_num(counters[:, FRIENDS])).clip(min=0)
        return replace(self, counters=counters)

    def masked_at_random(self, share: ArrayLike, random: np.random.Generator) -> Self:
        """Mask about this share of the open friends. Each list may have its own share."""
        drawn = random.random(len(self.hidden)) < np.broadcast_to(np.asarray(share), len(self))[self.owners]
        masked = self.masked | (drawn & ~self.hidden)
        return replace(self, masked=masked, counters=np.where(masked[:, None], np.nan, self.counters))

    def _sampled_rows(self, depth: Depth) -> list[int]:
        open_rows = np.flatnonzero(~(self.hidden | self.masked))
        per_account = np.split(open_rows, np.searchsorted(open_rows, self.offsets[1:-1]))
        return [row for rows in per_account for row in depth.friends_to_count(rows.tolist())]

    def _with_rows(self, account_ids: Ints, lengths: Ints, rows: Ints | slice) -> Self:
        return type(self)(
            account_ids=account_ids,
            offsets=offsets_of(lengths),
            friend_ids=self.friend_ids[rows],
            id_age=self.id_age[rows],
            hidden=self.hidden[rows],
            counters=self.counters[rows],
            masked=self.masked[rows],
        )
