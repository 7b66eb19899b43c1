"""Histograms of friends, to plot an audience beside the typical human and the typical bot."""

import numpy as np

from friendprint.scorer.arrays import Floats
from friendprint.scorer.features.quick import friend_rows
from friendprint.scorer.features.rows import bands
from friendprint.scorer.features.segments import BENFORD, ratio
from friendprint.scorer.friend_lists import FriendLists

AGE_EDGES = tuple(range(50, 1000, 50))
FOLLOWER_EDGES = (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000)

# What each bar starts at. The last bar of the first two has no upper end.
BARS: dict[str, list[float]] = {
    "id_age": [edge / 1000 for edge in (0, *AGE_EDGES)],
    "followers": [0, *FOLLOWER_EDGES],
    "first_digits": list(range(1, 10)),
}

__all__ = ["BARS", "BENFORD", "as_shares", "histograms"]


def histograms(lists: FriendLists) -> dict[str, Floats]:
    """Bars of the friends' id ages, their followers and the first digits of those.

    Each account adds 1 in all, so a list of thousands cannot drown the others, and the histograms
    of the parts of an audience add up to that of the whole.
    """
    totals = {name: np.zeros(len(bars)) for name, bars in BARS.items()}
    for chunk in lists.chunks():
        rows = friend_rows(chunk.at_depth("quick"))
        followers = rows.counters["followers"]
        for name, values, edges in (
            ("id_age", rows.age, AGE_EDGES),
            ("followers", followers, FOLLOWER_EDGES),
        ):
            totals[name] += np.nansum(list(rows.shares(bands(name, values, edges)).values()), axis=1)
        digits = rows.sorted(followers).first_digit_counts
        totals["first_digits"] += np.nansum(ratio(digits, digits.sum(axis=1, keepdims=True)), axis=0)
    return totals


def as_shares(totals: dict[str, Floats]) -> dict[str, list[float]]:
    """Each histogram scaled to add up to 1, as in `Model.typical`."""
    return {name: (bars / (bars.sum() or 1)).round(5).tolist() for name, bars in totals.items()}
