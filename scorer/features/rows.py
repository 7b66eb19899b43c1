"""Per-account averages of anything that can be said of a single friend."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.features.segments import Segments, ratio, segment_sums
from friendprint.scorer.friend_lists import COUNTERS, FriendLists

type Columns = dict[str, Floats]


def bands(name: str, values: Floats, edges: Sequence[int]) -> tuple[list[str], Ints]:
    """Names such as `posts_3_15` (3 to 14) for the bands between edges, and each value's band, or -1."""
    band = np.zeros(len(values), dtype=np.int8)
    for edge in edges:
        band += values >= edge
    return _band_names(name, edges), np.where(np.isnan(values), -1, band).astype(np.int64)


def band_shares(name: str, ordered: Segments, edges: Sequence[int]) -> Columns:
    """The share of values in each of those bands."""
    below = [ordered.share_below(edge) for edge in (0, *edges)]
    return dict(zip(_band_names(name, edges), np.diff([*below, below[0] + 1], axis=0), strict=True))


def _band_names(name: str, edges: Sequence[int]) -> list[str]:
    return [f"{name}_{low}_{high}" for low, high in zip([0, *edges], [*edges, "up"], strict=True)]


class Rows:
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
        """Spares depth `quick` the logarithms of six empty columns."""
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

    def deviation(self, values: Floats, among: Bools | bool = True) -> Floats:
        return np.sqrt(self.mean((values - self.mean(values, among)[self.owners]) ** 2, among))

    def by_band(self, name: str, values: Floats | Bools, axis: tuple[list[str], Ints]) -> Columns:
        """The mean among the friends of each band, named `name` with the band in place of `{}`."""
        names, band = axis
        known = np.flatnonzero((band >= 0) & ~np.isnan(values))
        cells, size = (self.owners * len(names) + band).take(known), len(self.lists) * len(names)
        means = ratio(np.bincount(cells, values.take(known), size), np.bincount(cells, minlength=size))
        return dict(zip(map(name.format, names), means.reshape(-1, len(names)).T, strict=True))

    def spread_by_band(self, name: str, values: Floats, axis: tuple[list[str], Ints]) -> Columns:
        """The mean and the deviation in each band. `name` has a place for the statistic, then for the band."""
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
        """The share of friends in each band of one axis, or in each cell of a grid of several."""
        names = ["_with_".join(cell) for cell in product(*(names for names, _ in axes))]
        cell, known = self.owners, np.ones(len(self.owners), dtype=bool)
        for axis_names, band in axes:
            cell, known = cell * len(axis_names) + band, known & (band >= 0)
        counts = np.bincount(cell[known], minlength=len(self.lists) * len(names)).reshape(-1, len(names))
        return dict(zip(names, ratio(counts, counts.sum(axis=1, keepdims=True)).T, strict=True))
