"""Features of what every depth collects: the friends' id ages, who is hidden, and followers.

"Followers" are VK's `followers_count`, which counts friends too.

A feature's name starts with its topic, by which reasons are grouped.
"""

import numpy as np

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.features.statistics import Columns, Rows, band_shares, bands, ratio
from friendprint.scorer.friend_lists import FriendLists

# Fine at both ends: the first ids went to a narrow circle, and farms are registered at the newest.
AGE_EDGES = (3, 10, 30, 70, 135, 220, 290, 390, 515, 640, 760, 875, 950)
ERA_EDGES = (30, 220, 410, 640, 875)
OLD, RECENT = 220, 875
BURST_WIDTHS = (5, 25)
FOLLOWER_EDGES = (1, 5, 20, 50, 100, 200, 400, 1000, 3000, 10_000)
# Those who accept every request pile up below VK's limit of 10,000 friends.
LARGE_FOLLOWER_LIMITS = (250, 600, 2000, 5000, 7500, 12_000)
CIRCLE_EDGES = (100, 700, 3000)
COARSE_FOLLOWER_EDGES = (10, 60, 300, 1500)


def friend_rows(lists: FriendLists) -> Rows:
    return Rows(lists, np.rint(1000 * lists.id_age.clip(max=1)))


def quick_features(lists: FriendLists) -> Columns:
    rows = friend_rows(lists)
    length = lists.lengths.astype(float)
    return {
        "list_length": length,
        **age_features(rows),
        **_burst_features(rows),
        **follower_features(rows),
        "followers_over_list_length": rows.mean(rows.follower_logs - np.log(length[rows.owners])),
        **_hidden_features(rows),
        **_features_by_rank(rows),
        **_shape_features(rows),
        **_neighbour_features(rows),
    }


def age_features(rows: Rows) -> Columns:
    ages = rows.ages
    return {
        **{f"age_q{level}": ages.quantile(level / 100) for level in (0, 5, 10, 25, 50, 75, 90, 95)},
        "age_mean": ages.mean(),
        "age_log_mean": ages.mean(np.log1p(ages.values)),
        "age_deviation": ages.deviation(ages.values),
        "age_middle_half": ages.quantile(0.75) - ages.quantile(0.25),
        "age_old": ages.share_below(OLD),
        "age_recent": 1 - ages.share_below(RECENT),
        **{f"age_below_{limit}": ages.share_below(limit) for limit in (10, 70, 515)},
        **band_shares("age", ages, AGE_EDGES),
    }


def follower_features(rows: Rows) -> Columns:
    values, logs = rows.counters["followers"], rows.follower_logs
    followers = rows.sorted(values)
    eras = bands("age", rows.age, ERA_EDGES)
    return {
        **{f"followers_q{level}": followers.quantile(level / 100) for level in (5, 10, 25, 50, 75, 90, 95)},
        "followers_log_mean": rows.mean(logs),
        "followers_log_deviation": rows.deviation(logs),
        "followers_middle_half": np.log1p(followers.quantile(0.75)) - np.log1p(followers.quantile(0.25)),
        "followers_gini": followers.gini(),
        "followers_benford_distance": followers.benford_distance(),
        "followers_under_20": followers.share_below(20),
        **{
            f"followers_over_{limit}": 1 - followers.share_below(limit + 1)
            for limit in (1000, *LARGE_FOLLOWER_LIMITS)
        },
        **band_shares("followers", followers, FOLLOWER_EDGES),
        **rows.shares(bands("followers", values, COARSE_FOLLOWER_EDGES), eras),
        **rows.by_band("followers_log_mean_of_{}", logs, eras),
    }


def rebuilt_features(lists: FriendLists) -> Columns:
    rows = friend_rows(lists).where(~lists.hidden)
    return {
        "known_friends": rows.lists.lengths.astype(float),  # how far the rest can be trusted
        "age_q100": rows.ages.quantile(1),
        **age_features(rows),
        **follower_features(rows),
    }


def _burst_features(rows: Rows) -> Columns:
    """Count friends with nearly the same id, since farms register accounts in batches."""
    ages = rows.ages
    columns = {}
    for width, following in zip(BURST_WIDTHS, ages.count_following(BURST_WIDTHS), strict=True):
        later = following.astype(float)
        crowd = ages.largest(later) + 1
        columns[f"burst_pairs_{width}"] = ratio(2 * ages.mean(later), ages.count - 1)
        columns[f"burst_largest_{width}"] = ratio(crowd, ages.count)
        columns[f"burst_late_pairs_{width}"] = ratio(rows.mean(later, ages.values > 300), ages.count)
    return columns


def _hidden_features(rows: Rows) -> Columns:
    hidden, eras = rows.lists.hidden, bands("age", rows.age, ERA_EDGES)
    of_era = rows.by_band("hidden_share_of_{}", hidden, eras)
    pairs = zip(band_shares("age", rows.ages, ERA_EDGES).items(), of_era.values(), strict=True)
    return {
        "hidden_share": rows.mean(hidden),
        **of_era,
        **{f"hidden_with_{era}": share * np.nan_to_num(inside) for (era, share), inside in pairs},
    }


def _features_by_rank(rows: Rows) -> Columns:
    """Describe the oldest to the newest quarter of the list, whenever those friends registered."""
    # Friends of one age share a rank, so their order inside the list cannot matter.
    rank = rows.ages.count_before(rows.age, rows.owners) / rows.ages.count[rows.owners]
    quarters = [f"quarter_{at + 1}" for at in range(4)], (rank * 4).astype(np.int64)
    columns: Columns = {}
    for parts in (quarters, (["newest"], np.where(rank >= 0.9, 0, -1))):
        columns |= rows.by_band("hidden_share_of_{}", rows.lists.hidden, parts)
        columns |= rows.spread_by_band("followers_log_{}_of_{}", rows.follower_logs, parts)
    return columns


def _shape_features(rows: Rows) -> Columns:
    """Measure ages against the list's own ninth decile, which holds when VK's growth presses all ages down."""
    decile = np.maximum(rows.ages.quantile(0.9), 1)
    shape = Rows(rows.lists, np.rint(1000 * np.minimum(rows.age / decile[rows.owners], 1.3)))
    columns = age_features(shape) | _burst_features(shape)
    names, band = bands("followers", rows.counters["followers"], CIRCLE_EDGES)
    circles = [*names, "hidden"], np.where(rows.lists.hidden, len(names), band)
    columns |= shape.spread_by_band("age_{}_of_{}", shape.age, circles)
    columns |= shape.by_band("age_log_mean_of_{}", np.log1p(shape.age), circles)
    return {f"{name}_in_list": column for name, column in columns.items()}


def _neighbour_features(rows: Rows) -> Columns:
    """Compare friends that are next to each other by id, since a farm's batch is alike in any future."""
    logs, hidden = rows.follower_logs, rows.lists.hidden.astype(float)
    shown, steps = np.flatnonzero(~np.isnan(logs)), np.full(len(logs), np.nan)
    steps[shown] = np.abs(_following(logs[shown], rows.owners[shown]) - logs[shown])
    return {
        "burst_follower_steps": rows.mean(steps) / (rows.deviation(logs) + 0.1),
        "burst_hidden_runs": rows.correlation(hidden, _following(hidden, rows.owners)),
    }


def _following(values: Floats, owners: Ints) -> Floats:
    """Give the value of each friend's next on the same list, and NaN for the last."""
    return np.where(np.diff(owners, append=-1) == 0, np.roll(values, -1), np.nan)
