"""Friend lists altered as time or a seller would alter them, so that models are trained to withstand that."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from friendprint.scorer.features import compute_features, feature_names
from friendprint.scorer.friend_lists import COUNTERS, FOLLOWERS, FriendLists, offsets_of
from friendprint.scorer.id_scale import TRAINED_FUTURES, aged, aged_at_random
from friendprint.scorer.training.fitting import fit_ranks

MOST_KNOWN_IN_TRAINING = 60

# A friend that a seller might add: its id age, and its followers or None for a hidden one.
ADDED_FRIENDS = [(age, followers) for age in (0, 0.5, 1) for followers in (None, 0, 400, 10_000_000)]
FEWEST_FRIENDS, LISTS_TRIED = 20, 200
SHARE_LEFT_OUT = 1 / 3
# The novelty warning and the check for a missing counter read these.
ALWAYS_KEPT = {"age_q95", "followers_q50"}


def known_friends(lists: FriendLists, sizes: ArrayLike, random: np.random.Generator) -> FriendLists:
    """Keep up to `sizes` open friends of each account, chosen at random."""
    lists = lists.keep_friends(~lists.hidden)
    owners = lists.owners
    turn = np.empty(len(owners), dtype=np.int64)
    turn[np.lexsort((random.random(len(owners)), owners))] = np.arange(len(owners)) - lists.offsets[owners]
    return lists.keep_friends(turn < np.broadcast_to(np.asarray(sizes), len(lists))[owners])


def partial_lists(lists: FriendLists, fewest: int, random: np.random.Generator) -> FriendLists:
    """Cut lists to every size from `fewest`, the short ones most often."""
    sizes = np.exp(random.uniform(np.log(fewest), np.log(MOST_KNOWN_IN_TRAINING + 1), len(lists)))
    return known_friends(lists, sizes.astype(np.int64), random)


def training_variants(
    lists: FriendLists, random: np.random.Generator, *, masked: bool
) -> Iterator[FriendLists]:
    """Give the lists in each trained future, and once more with any share of their open friends masked.

    Training takes the last for one more future, so the thresholds hold there too. Rebuilt lists need no
    such variant: they hold only accounts whose own lists were read.
    """
    for future in TRAINED_FUTURES.values():
        yield aged(lists, future)
    if masked:
        yield lists.masked_at_random(random.random(len(lists)), random)


def steady_features(lists: FriendLists, feature_set: str, seed: int) -> list[str]:
    """List the features but for those that one added friend moves most, which a seller could steer."""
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
