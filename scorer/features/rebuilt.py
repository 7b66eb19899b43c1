"""Features of a partial list of open friends, whose length and hidden share mean nothing."""

from friendprint.scorer.features.quick import age_features, follower_features, friend_rows
from friendprint.scorer.features.rows import Columns
from friendprint.scorer.friend_lists import FriendLists


def rebuilt_features(lists: FriendLists) -> Columns:
    rows = friend_rows(lists).where(~lists.hidden)
    return {
        "known_friends": rows.lists.lengths.astype(float),  # how far the rest can be trusted
        "age_q100": rows.ages.quantile(1),
        **age_features(rows),
        **follower_features(rows),
    }
