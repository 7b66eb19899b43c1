"""Finds the features that one added friend moves most. A seller could steer those, so no model reads them."""

from dataclasses import replace

import numpy as np

from friendprint.scorer.features import compute_features, feature_names
from friendprint.scorer.friend_lists import COUNTERS, FOLLOWERS, FriendLists, offsets_of
from friendprint.scorer.futures import aged_at_random
from friendprint.scorer.training.blends import fit_ranks

# A friend that a seller might add: its id age, and its followers or None for a hidden one.
ADDED_FRIENDS = [(age, followers) for age in (0, 0.5, 1) for followers in (None, 0, 400, 10_000_000)]
FEWEST_FRIENDS, LISTS_TRIED = 20, 200
SHARE_LEFT_OUT = 1 / 3
# The novelty warning and the check for a missing counter read these.
ALWAYS_KEPT = {"age_q95", "followers_q50"}


def steady_features(lists: FriendLists, feature_set: str, seed: int) -> list[str]:
    long_enough = np.flatnonzero(lists.lengths >= FEWEST_FRIENDS)
    tried = np.random.default_rng(seed).permutation(long_enough)[:LISTS_TRIED]
    unsteady = _unsteady(aged_at_random(lists.take(tried), seed)) if len(tried) else set()
    return [name for name in feature_names(feature_set) if name not in unsteady]


def with_friend(lists: FriendLists, age: float, followers: int | None) -> FriendLists:
    at = lists.offsets[:-1] + np.bincount(lists.owners, lists.id_age < age, len(lists)).astype(int)
    counters = np.where(np.arange(len(COUNTERS)) == FOLLOWERS, np.array(followers, float), np.nan)
    return replace(
        lists,
        offsets=offsets_of(lists.lengths + 1),
        friend_ids=np.insert(lists.friend_ids, at, 1),
        id_age=np.insert(lists.id_age, at, age),
        hidden=np.insert(lists.hidden, at, followers is None),
        counters=np.insert(lists.counters, at, counters, axis=0),
        masked=np.insert(lists.masked, at, False),
    )


def _unsteady(lists: FriendLists) -> set[str]:
    features = compute_features(lists, "quick")
    ranks = fit_ranks(features)
    moved = [ranks(compute_features(with_friend(lists, *friend), "quick")) for friend in ADDED_FRIENDS]
    swing = np.abs(moved - ranks(features)).mean(axis=1).max(axis=0)
    names = np.array(feature_names("quick"))
    return set(names[swing > np.quantile(swing, 1 - SHARE_LEFT_OUT)].tolist()) - ALWAYS_KEPT
