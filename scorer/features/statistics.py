"""Statistics of a value of the friends, for every account at once. An account with no values gets NaN."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.special import kolmogorov

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.friend_lists import COUNTERS, FriendLists

BENFORD = np.log10(1 + 1 / np.arange(1, 10))
VALUE_BITS = 32
LARGEST_VALUE = 2**VALUE_BITS - 1
# The first digit of every number below 100,000, which is quicker to look up than to work out.
FIRST_DIGIT = np.concatenate([[0], *(np.arange(1, 10).repeat(10**power) for power in range(5))]).astype(
    np.int8
)

type Columns = dict[str, Floats]


def ratio(numerator: NDArray[np.number], denominator: NDArray[np.number]) -> Floats:
    return np.asarray(numerator / np.where(denominator == 0, np.nan, denominator), dtype=np.float64)


def segment_sums(values: NDArray[np.number] | NDArray[np.bool_], offsets: Ints) -> Floats:
    """Sum each `values[offsets[i]:offsets[i + 1]]`."""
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
        """Average the values, or an array derived from them row by row."""
        return ratio(segment_sums(self.values if values is None else values, self.offsets), self.count)

    def deviation(self, values: Floats) -> Floats:
        return np.sqrt(self.mean((values - np.repeat(self.mean(values), self.count)) ** 2))

    def largest(self, values: Floats) -> Floats:
        """Take each account's maximum of an array derived from the values row by row."""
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
        """Count, for each given value, its owner's smaller ones."""
        keys = owners << VALUE_BITS | values.astype(np.int64)
        return np.asarray(np.searchsorted(self._keys, keys) - self.offsets[owners], dtype=np.int64)

    def count_following(self, widths: Sequence[int]) -> list[Ints]:
        """Count, for each width and sorted value, its owner's later ones that are less than that above it.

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
        """Compute the Kolmogorov-Smirnov statistic of the first digits against Benford's law."""
        running = self.first_digit_counts.cumsum(axis=1)
        return np.asarray(np.abs(ratio(running, running[:, -1:]) - BENFORD.cumsum()).max(axis=1))

    def benford_p_value(self) -> Floats:
        digits = self.first_digit_counts.sum(axis=1)
        return np.asarray(kolmogorov(np.sqrt(digits) * self.benford_distance()))


def bands(name: str, values: Floats, edges: Sequence[int]) -> tuple[list[str], Ints]:
    """Name the bands between edges, such as `posts_3_15` (3 to 14), and give each value its band, or -1."""
    band = np.zeros(len(values), dtype=np.int8)
    for edge in edges:
        band += values >= edge
    return _band_names(name, edges), np.where(np.isnan(values), -1, band).astype(np.int64)


def band_shares(name: str, ordered: Segments, edges: Sequence[int]) -> Columns:
    """Compute the share of values in each band between edges."""
    below = [ordered.share_below(edge) for edge in (0, *edges)]
    return dict(zip(_band_names(name, edges), np.diff([*below, below[0] + 1], axis=0), strict=True))


def _band_names(name: str, edges: Sequence[int]) -> list[str]:
    return [f"{name}_{low}_{high}" for low, high in zip([0, *edges], [*edges, "up"], strict=True)]


class Rows:
    """The friend rows of many accounts, with statistics by account that need no sorting."""

    def __init__(self, lists: FriendLists, age: Floats) -> None:
        self.lists = lists
        self.age = age  # in thousandths
        self.owners = lists.owners
        self.counters = dict(zip(COUNTERS, lists.counters.T, strict=True))

    @cached_property
    def logs(self) -> Columns:
        return {counter: np.log1p(values) for counter, values in self.counters.items()}

    @cached_property
    def follower_logs(self) -> Floats:
        """One of `logs`, which spares depth `quick` the logarithms of six empty columns."""
        return np.asarray(np.log1p(self.counters["followers"]))

    @cached_property
    def ages(self) -> Segments:
        return self.sorted(self.age)

    def where(self, keep: Bools) -> Rows:
        return Rows(self.lists.keep_friends(keep), self.age[keep])

    def sorted(self, values: Floats) -> Segments:
        return Segments(values, self.owners, len(self.lists))

    def mean(self, values: Floats | Bools, among: Bools | bool = True) -> Floats:
        counted = ~np.isnan(values) & among
        offsets = self.lists.offsets
        if counted.all():
            return ratio(segment_sums(values, offsets), self.lists.lengths)
        return ratio(segment_sums(np.where(counted, values, 0), offsets), segment_sums(counted, offsets))

    def deviation(self, values: Floats) -> Floats:
        return np.sqrt(self.mean((values - self.mean(values)[self.owners]) ** 2))

    def by_band(self, name: str, values: Floats | Bools, axis: tuple[list[str], Ints]) -> Columns:
        """Average among the friends of each band. `name` has `{}` in the place of the band."""
        names, band = axis
        known = np.flatnonzero((band >= 0) & ~np.isnan(values))
        cells, size = (self.owners * len(names) + band).take(known), len(self.lists) * len(names)
        means = ratio(np.bincount(cells, values.take(known), size), np.bincount(cells, minlength=size))
        return dict(zip(map(name.format, names), means.reshape(-1, len(names)).T, strict=True))

    def spread_by_band(self, name: str, values: Floats, axis: tuple[list[str], Ints]) -> Columns:
        """Compute each band's mean and deviation. `name` has a place for the statistic, then for the band."""
        means = self.by_band(name.format("mean", "{}"), values, axis)
        squares = self.by_band(name.format("deviation", "{}"), values**2, axis)
        # Rounding leaves a trace of spread in values that are all the same.
        pairs = zip(squares.items(), means.values(), strict=True)
        return means | {key: np.sqrt((square - mean**2).round(9).clip(0)) for (key, square), mean in pairs}

    def correlation(self, first: Floats, second: Floats) -> Floats:
        both = ~np.isnan(first + second)
        first, second = (values - self.mean(values, both)[self.owners] for values in (first, second))
        spread = np.sqrt(self.mean(first**2, both) * self.mean(second**2, both))
        # Rounding leaves a trace of spread in values that are all the same.
        return ratio(self.mean(first * second), np.where(spread > 1e-9, spread, 0))

    def shares(self, *axes: tuple[list[str], Ints]) -> Columns:
        """Compute the share of friends in each band of one axis, or in each cell of a grid of several."""
        names = ["_with_".join(cell) for cell in product(*(names for names, _ in axes))]
        cell, known = self.owners, np.ones(len(self.owners), dtype=bool)
        for axis_names, band in axes:
            cell, known = cell * len(axis_names) + band, known & (band >= 0)
        counts = np.bincount(cell[known], minlength=len(self.lists) * len(names)).reshape(-1, len(names))
        return dict(zip(names, ratio(counts, counts.sum(axis=1, keepdims=True)).T, strict=True))
