"""Statistics of one value for every account at once. An account with no values gets NaN."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import kolmogorov

from friendprint.scorer.arrays import Floats, Ints

BENFORD = np.log10(1 + 1 / np.arange(1, 10))
VALUE_BITS = 32
LARGEST_VALUE = 2**VALUE_BITS - 1
# The first digit of every number below 100,000, which is quicker to look up than to work out.
FIRST_DIGIT = np.concatenate([[0], *(np.arange(1, 10).repeat(10**power) for power in range(5))]).astype(
    np.int8
)


def ratio(numerator: NDArray[np.number], denominator: NDArray[np.number]) -> Floats:
    return np.asarray(numerator / np.where(denominator == 0, np.nan, denominator), dtype=np.float64)


def segment_sums(values: NDArray[np.number] | NDArray[np.bool_], offsets: Ints) -> Floats:
    """The sum of each `values[offsets[i]:offsets[i + 1]]`."""
    sums = np.zeros(len(offsets) - 1)
    filled = offsets[1:] > offsets[:-1]
    sums[filled] = np.add.reduceat(values, offsets[:-1][filled], dtype=np.float64)
    return sums


class Segments:
    """Whole numbers from 0 up, grouped by account and sorted inside each group. NaN is left out."""

    def __init__(self, values: Floats, owners: Ints, accounts: int) -> None:
        shown = np.flatnonzero(~np.isnan(values))
        # With the owner in the high bits, one plain sort orders every group.
        self._keys = values.take(shown).clip(0, LARGEST_VALUE).astype(np.int64)
        self._keys |= owners.take(shown) << VALUE_BITS
        self._keys.sort()
        self.offsets = np.searchsorted(self._keys, np.arange(accounts + 1) << VALUE_BITS)
        self.count = np.diff(self.offsets)
        self.values = (self._keys & LARGEST_VALUE).astype(np.float64)

    def mean(self, values: Floats | None = None) -> Floats:
        """The mean of the values, or of an array derived from them row by row."""
        return ratio(segment_sums(self.values if values is None else values, self.offsets), self.count)

    def deviation(self, values: Floats) -> Floats:
        return np.sqrt(self.mean((values - np.repeat(self.mean(values), self.count)) ** 2))

    def largest(self, values: Floats) -> Floats:
        """Of an array derived from the values row by row."""
        result, filled = np.full(len(self.count), np.nan), self.count > 0
        result[filled] = np.maximum.reduceat(values, self.offsets[:-1][filled])
        return result

    def quantile(self, level: float) -> Floats:
        result = np.full(len(self.count), np.nan)
        filled = self.count > 0
        position = (self.count[filled] - 1) * level
        below = self.values[self.offsets[:-1][filled] + np.floor(position).astype(np.int64)]
        above = self.values[self.offsets[:-1][filled] + np.ceil(position).astype(np.int64)]
        result[filled] = below + (above - below) * (position % 1)
        return result

    def share_below(self, limit: int) -> Floats:
        accounts = np.arange(len(self.count))
        return ratio(self.count_before(np.full(len(accounts), limit), accounts), self.count)

    def count_before(self, values: Floats | Ints, owners: Ints) -> Ints:
        """For each given value, how many of its owner's are smaller."""
        keys = owners << VALUE_BITS | values.astype(np.int64)
        return np.asarray(np.searchsorted(self._keys, keys) - self.offsets[owners], dtype=np.int64)

    def count_following(self, widths: Sequence[int]) -> list[Ints]:
        """For each width and each sorted value, how many later ones of its owner are less than that above it.

        It makes a table of every number up to the largest value, for each account, so the values must be small.
        """
        values = self._keys & LARGEST_VALUE
        span = values.max(initial=0) + max(widths)
        cells = (self._keys >> VALUE_BITS) * span + values
        steps = np.diff(cells, prepend=-1, append=len(self.count) * span)
        before = np.arange(len(cells) + 1, dtype=np.int32).repeat(steps)
        return [before.take(cells + width) - np.arange(1, len(cells) + 1) for width in widths]

    def gini(self) -> Floats:
        rank = np.arange(1, len(self.values) + 1) - np.repeat(self.offsets[:-1], self.count)
        total = segment_sums(self.values, self.offsets)
        spread = 2 * segment_sums(rank * self.values, self.offsets) - (self.count + 1) * total
        # Friends who all have nothing are all equal.
        return np.where((total == 0) & (self.count > 0), 0.0, ratio(spread, self.count * total))

    @cached_property
    def first_digit_counts(self) -> Ints:
        """How many values start with 1, 2, ... 9. Zero has no first digit."""
        digits = FIRST_DIGIT.take(self._keys & LARGEST_VALUE, mode="clip")
        large = np.flatnonzero(self.values >= len(FIRST_DIGIT))
        digits[large] = FIRST_DIGIT[self.values[large].astype(np.int64) // len(FIRST_DIGIT)]
        cells = (self._keys >> VALUE_BITS) * 10 + digits
        return np.bincount(cells, minlength=10 * len(self.count)).reshape(-1, 10)[:, 1:]

    def benford_distance(self) -> Floats:
        """The Kolmogorov-Smirnov statistic of the first digits against Benford's law."""
        running = self.first_digit_counts.cumsum(axis=1)
        return np.asarray(np.abs(ratio(running, running[:, -1:]) - BENFORD.cumsum()).max(axis=1))

    def benford_p_value(self) -> Floats:
        digits = self.first_digit_counts.sum(axis=1)
        return np.asarray(kolmogorov(np.sqrt(digits) * self.benford_distance()))
