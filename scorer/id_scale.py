"""Turns VK ids into ages: the share of all accounts that registered earlier."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from friendprint.scorer.arrays import Floats, Ints

LONG_IDS_START = 200_000_000_000  # VK's second range, which new users get since 2026
GAP_START, GAP_END = 900_000_000, 1_000_000_000  # hardly any of these were issued


class IdScale(NamedTuple):
    """The newest id of each of VK's two ranges. An id beyond the end of its range is simply new."""

    newest_id: int
    newest_long_id: int = LONG_IDS_START

    @classmethod
    def of(cls, newest_id: int | None, newest_long_id: int | None = None) -> Self:
        """From as much as is known. A lone `newest_id` may be of either range."""
        if newest_id and newest_id < LONG_IDS_START:
            return cls(newest_id, newest_long_id or LONG_IDS_START)
        return cls(TODAY.newest_id, newest_id or newest_long_id or TODAY.newest_long_id)

    @property
    def issued(self) -> int:
        return int(self._places(self.newest_long_id))

    def ages(self, ids: ArrayLike) -> Floats:
        """From 0 for the first account to 1 for the newest, in the three decimals of the training data."""
        return np.round(self._places(ids) / self.issued, 3)

    def _places(self, ids: ArrayLike) -> Ints:
        short = np.minimum(ids, self.newest_id)
        in_gap = np.clip(short, GAP_START, GAP_END) - GAP_START
        long = np.clip(ids, LONG_IDS_START, self.newest_long_id) - LONG_IDS_START
        return np.asarray(short - in_gap + long)


IN_2020 = IdScale(613_500_000)  # when the training data was collected
TODAY = IdScale(1_131_000_000, 200_006_515_840)  # the highest ids in public lists of 2026
