"""Features of the six counters that only `sample` and `full` collect, alone and jointly, and the paper's 50.

How many open friends hide a single counter is left out on purpose. In the paper's data it mostly
records failed calls, whose rate differed between the runs that collected bots and humans.
"""

from itertools import combinations

import numpy as np

from friendprint.scorer.features.quick import OLD, friend_rows
from friendprint.scorer.features.statistics import Columns, Rows, Segments, band_shares, bands
from friendprint.scorer.friend_lists import COUNTERS, FOLLOWERS, FriendLists

EDGES = {
    "friends": (20, 60, 150, 400, 1000, 3000, 7000),
    "groups": (1, 10, 40, 150, 500, 1000),
    "subscriptions": (1, 10, 40, 150, 500, 1500),
    "albums": (1, 2, 5, 15),
    "photos": (1, 20, 200, 1000),
    "posts": (1, 3, 15, 100, 600, 3000),
}
GRIDS = (
    {"friends": (50, 200, 1000, 4000), "followers": (10, 60, 300, 2000)},
    {"friends": (100, 400, 2000), "posts": (5, 100, 1000)},
    {"friends": (100, 400, 2000), "subscriptions": (30, 120, 500)},
    {"groups": (20, 100, 400), "subscriptions": (30, 120, 500)},
    {"posts": (5, 100, 1000), "photos": (1, 100)},
)
# The pairs whose ratio tells people from accounts that add, join or follow everything.
TELLING_RATIOS = (
    ("friends", "followers"),
    ("friends", "groups"),
    ("friends", "subscriptions"),
    ("groups", "subscriptions"),
    ("followers", "subscriptions"),
)
LOG_RATIO_LIMIT = 25  # above the logarithm of any counter


def counter_features(lists: FriendLists) -> Columns:
    collected = np.isfinite(np.delete(lists.counters, FOLLOWERS, axis=1)).sum(axis=1) > 0
    rows = friend_rows(lists.with_followers_alone()).where(collected)
    friends = rows.counters["friends"]
    columns = {
        "friends_over_1000": rows.mean(friends > 1000, ~np.isnan(friends)),
        "friends_over_list_length": rows.mean(rows.logs["friends"] - np.log(lists.lengths[rows.owners])),
    }
    for counter in EDGES:
        columns |= _single_counter(rows, counter)
    for grid in GRIDS:
        columns |= rows.shares(*(bands(name, rows.counters[name], edges) for name, edges in grid.items()))
    return columns | _by_selectiveness(rows) | _ratios(rows)


def paper_features(lists: FriendLists) -> Columns:
    owners = lists.owners
    columns = {"list_length": lists.lengths.astype(float)}
    for counter, values in zip(COUNTERS, lists.with_followers_alone().counters.T, strict=True):
        columns |= _paper_statistics(counter, Segments(values, owners, len(lists)))
    return columns


def _paper_statistics(counter: str, shown: Segments) -> Columns:
    return {
        f"{counter}_mean": shown.mean(),
        f"{counter}_q25": shown.quantile(0.25),
        f"{counter}_q50": shown.quantile(0.5),
        f"{counter}_q75": shown.quantile(0.75),
        f"{counter}_shown": shown.count.astype(float),
        f"{counter}_gini": shown.gini(),
        f"{counter}_benford_p": shown.benford_p_value(),
    }


def _single_counter(rows: Rows, counter: str) -> Columns:
    shown, logs = rows.sorted(rows.counters[counter]), rows.logs[counter]
    eras = {"old": rows.age < OLD, "middle": (rows.age >= OLD) & (rows.age < 640), "young": rows.age >= 640}
    return {
        f"{counter}_mean": shown.mean(),
        **{f"{counter}_q{level}": shown.quantile(level / 100) for level in (25, 50, 75)},
        f"{counter}_gini": shown.gini(),
        f"{counter}_log_mean": rows.mean(logs),
        f"{counter}_log_deviation": rows.deviation(logs),
        f"{counter}_age_correlation": rows.correlation(logs, rows.age),
        **{f"{counter}_log_mean_of_{name}": rows.mean(logs, era) for name, era in eras.items()},
        **band_shares(counter, shown, EDGES[counter]),
    }


def _by_selectiveness(rows: Rows) -> Columns:
    """Describe the friends with few friends, who are likely acquaintances, and those who accept anyone."""
    kinds = {"selective": rows.counters["friends"] < 500, "collectors": rows.counters["friends"] >= 1500}
    columns = {}
    for name, kind in kinds.items():
        columns[f"age_mean_of_{name}"] = rows.mean(rows.age, kind)
        for counter, logs in rows.logs.items():
            columns[f"{counter}_log_mean_of_{name}"] = rows.mean(logs, kind)
    return columns


def _ratios(rows: Rows) -> Columns:
    columns = {}
    for first, second in combinations(COUNTERS, 2):
        name, log_ratio = f"{first}_to_{second}", rows.logs[first] - rows.logs[second]
        columns[f"{name}_deviation"] = rows.deviation(log_ratio)
        # Sorting takes whole numbers from 0 up.
        ordered = rows.sorted(np.rint((log_ratio + LOG_RATIO_LIMIT) * 1000))
        for level in (10, 25, 50, 75, 90) if (first, second) in TELLING_RATIOS else (50,):
            columns[f"{name}_q{level}"] = ordered.quantile(level / 100) / 1000 - LOG_RATIO_LIMIT
    return columns
