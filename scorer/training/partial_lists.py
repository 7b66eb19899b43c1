"""Whole lists cut down to what is known of a closed account: a few of its open friends."""

import numpy as np
from numpy.typing import ArrayLike

from friendprint.scorer.friend_lists import FriendLists

MOST_KNOWN_IN_TRAINING = 60


def known_friends(lists: FriendLists, sizes: ArrayLike, random: np.random.Generator) -> FriendLists:
    """Up to `sizes` open friends of each account, chosen at random."""
    lists = lists.keep_friends(~lists.hidden)
    owners = lists.owners
    turn = np.empty(len(owners), dtype=np.int64)
    turn[np.lexsort((random.random(len(owners)), owners))] = np.arange(len(owners)) - lists.offsets[owners]
    return lists.keep_friends(turn < np.broadcast_to(np.asarray(sizes), len(lists))[owners])


def training_lists(lists: FriendLists, fewest: int, random: np.random.Generator) -> FriendLists:
    """Lists of every size from `fewest`, the short ones most often."""
    sizes = np.exp(random.uniform(np.log(fewest), np.log(MOST_KNOWN_IN_TRAINING + 1), len(lists)))
    return known_friends(lists, sizes.astype(np.int64), random)
