"""Turns VK ids into ages: the share of all accounts that registered earlier. Also simulates their futures.

People's friends have stayed mostly old, so their ages fall as new ids are issued. Nobody has measured by
how much, so models are trained and tested on several guesses.
"""

from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.friend_lists import FriendLists

LONG_IDS_START = 200_000_000_000  # VK's second range, which new users get since 2026
GAP_START, GAP_END = 900_000_000, 1_000_000_000  # hardly any of these were issued

# The 10%, 25%, 50%, 75%, 90%, 95% and 99% quantiles of ids, in millions.
FRIENDS_2020 = (2, 18, 134, 279, 444, 513, 572)  # of the humans in the training data
FRIENDS_2024 = (30, 133, 221, 352, 506, 601, 781)  # 88 friend lists from three small circles
MEMBERS_2025 = (11, 59, 206, 394, 589, 737, 868)  # 7,462 members of one community


class IdScale(NamedTuple):
    """The newest id of each of VK's two ranges. An id beyond the end of its range is simply new."""

    newest_id: int
    newest_long_id: int = LONG_IDS_START

    @classmethod
    def of(cls, newest_id: int | None, newest_long_id: int | None = None) -> Self:
        """Build a scale from as much as is known. A lone `newest_id` may be of either range."""
        if newest_id and newest_id < LONG_IDS_START:
            return cls(newest_id, newest_long_id or LONG_IDS_START)
        return cls(TODAY.newest_id, newest_id or newest_long_id or TODAY.newest_long_id)

    @property
    def issued(self) -> int:
        return int(self._places(self.newest_long_id))

    def ages(self, ids: ArrayLike) -> Floats:
        """Give ages from 0 for the first account to 1 for the newest, in the training data's three decimals."""
        return np.round(self._places(ids) / self.issued, 3)

    def _places(self, ids: ArrayLike) -> Ints:
        short = np.minimum(ids, self.newest_id)
        in_gap = np.clip(short, GAP_START, GAP_END) - GAP_START
        long = np.clip(ids, LONG_IDS_START, self.newest_long_id) - LONG_IDS_START
        return np.asarray(short - in_gap + long)


IN_2020 = IdScale(613_500_000)  # when the training data was collected
TODAY = IdScale(1_131_000_000, 200_006_515_840)  # the highest ids in public lists of 2026
GROWTH = TODAY.issued / IN_2020.issued


class Future(NamedTuple):
    """A line through knots, from a friend's id age in the data to its age later."""

    before: tuple[float, ...]
    after: tuple[float, ...]

    def __call__(self, ages: Floats) -> Floats:
        return np.asarray(np.interp(ages, self.before, self.after))


def _like(quantiles: tuple[int, ...], issued: float = TODAY.issued) -> Future:
    """Make the future in which humans' friends have these quantiles, when that many ids have been issued."""
    before, after = np.multiply(FRIENDS_2020, 1e6) / IN_2020.issued, np.multiply(quantiles, 1e6) / issued
    return Future((0, *before, 1), (0, *after, 1))


def _kept_below(age: float) -> Future:
    """Make the future in which older friends keep their ids, and the others spread over all ids since."""
    return Future((0, age, 1), (0, age / GROWTH, 1))


UNCHANGED = Future((0, 1), (0, 1))
TRAINED_FUTURES = {
    "stretched": UNCHANGED,  # every id grows as VK did
    "circles": _like(FRIENDS_2024),
    "community": _like(MEMBERS_2025),
    "old-kept": _kept_below(0.85),
    "frozen": Future((0, 1), (0, 1 / GROWTH)),  # nobody has made a new friend
}
# No model learns from these, so they show how it fares in a future that we did not think of.
UNTRAINED_FUTURES = {
    "circles-in-2024": _like(FRIENDS_2024, 885e6),
    "community-in-2025": _like(MEMBERS_2025, 931e6),
    "community-in-2030": _like(MEMBERS_2025, 1_300e6),
    "half-kept": _kept_below(0.5),
}
FUTURES = TRAINED_FUTURES | UNTRAINED_FUTURES


def aged(lists: FriendLists, future: Future) -> FriendLists:
    """Give the friends the ages of that future."""
    # A true age lies anywhere inside its third decimal. Stretched without that, ages would form bursts.
    inside = lists.friend_ids % 997 / 997 - 0.5 + 1e-4
    return replace(lists, id_age=future(lists.id_age + inside / 1000).round(3))


def aged_at_random(lists: FriendLists, seed: int) -> FriendLists:
    """Put each account in one of the trained futures."""
    ages = np.stack([aged(lists, future).id_age for future in TRAINED_FUTURES.values()])
    drawn = np.random.default_rng(seed).integers(len(ages), size=len(lists))
    return replace(lists, id_age=ages[drawn[lists.owners], np.arange(ages.shape[1])])
