"""Evidence from shared friends: with labelled accounts, and among suspects."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.features.statistics import segment_sums
from friendprint.scorer.friend_lists import FOLLOWERS, FriendLists, ranges

# Sharing a celebrity or a collector of friends says little.
MOST_FOLLOWERS_OF_AN_ACQUAINTANCE = 500
# Labels are fallible. The overlap with one class counts only where it exceeds this share of that with the other.
MISTAKEN = 0.25
# In log-odds: how far one label can move another account, and more than any data can vouch for.
SHIFT_A_LABEL, LARGEST_SHIFT = 1.0, 6.0

LEAST_OVERLAP = 0.03  # the mean cosine similarity at which two groups become one
LEAST_SHARED = 3  # two short lists can overlap that much through one popular friend
LEAST_MEMBERS = 3


class References:
    """Labelled accounts, any number and of either class. True or 1 is a bot; None or NaN is left out."""

    def __init__(self, lists: FriendLists, labels: ArrayLike) -> None:
        known = np.asarray(labels, dtype=np.float64)
        if known.shape != (len(lists),):
            raise ValueError(f"{len(lists)} accounts need {len(lists)} labels, not {known.size}.")
        labelled = ~np.isnan(known)
        lists = lists if labelled.all() else lists.take(labelled)
        self.account_ids = lists.account_ids
        self.is_bot = known[labelled] == 1
        # Each counts as a member of its own list, so being its friend is a shared friend too.
        self.sizes = lists.lengths + 1
        members = np.concatenate([lists.friend_ids, lists.account_ids])
        order = np.argsort(members, kind="stable")
        self._members = members[order]
        self._lists = np.concatenate([lists.owners, np.arange(len(lists))])[order]

    def __len__(self) -> int:
        return len(self.account_ids)

    def matches(self, lists: FriendLists) -> tuple[Ints, Ints]:
        """List a friend row and a reference for every time that both have the same friend."""
        first = np.searchsorted(self._members, lists.friend_ids, side="left")
        counts = np.searchsorted(self._members, lists.friend_ids, side="right") - first
        rows, references = np.repeat(np.arange(len(counts)), counts), self._lists[ranges(first, counts)]
        # No account ever sees its own label.
        other = self.account_ids[references] != lists.account_ids[lists.owners[rows]]
        return rows[other], references[other]


class SharedFriends(NamedTuple):
    columns: Floats  # all 0 for an account that shares nobody, which leaves its score as it was
    bots: Ints  # how many labelled bots share a friend
    humans: Ints

    def shift(self, weights: Sequence[float]) -> Floats:
        """Compute what they add to the log-odds."""
        found = (self.columns @ np.array(weights)).clip(-LARGEST_SHIFT, LARGEST_SHIFT)
        return np.asarray(found.clip(-SHIFT_A_LABEL * self.humans, SHIFT_A_LABEL * self.bots))


class Overlap:
    """Which of these accounts share friends with which references."""

    def __init__(self, lists: FriendLists, references: References) -> None:
        self._lists, self._references = lists, references
        self._rows, matched = references.matches(lists)
        size = max(len(references), 1)
        pairs, self._pair_of_match, shared = np.unique(
            lists.owners[self._rows] * size + matched, return_inverse=True, return_counts=True
        )
        self._account, self._reference = np.divmod(pairs, size)
        self._cosine = shared / np.sqrt(lists.lengths[self._account] * references.sizes[self._reference])

    def evidence(
        self,
        log_odds: Floats,
        among: Bools | None = None,
        visible: Callable[[Ints, Ints], Any] | None = None,
        *,
        fallible: bool = True,
    ) -> SharedFriends:
        """Measure what each account shares with each class. `log_odds` are those from the features alone.

        Training hides references: all but those `among`, and pairs that are not `visible`. It learns what right
        labels are worth, so it does not take them as `fallible`.
        """
        is_bot = self._references.is_bot
        among = np.ones(len(is_bot), dtype=bool) if among is None else among
        seen = among[self._reference] & (visible(self._account, self._reference) if visible else True)
        bots, humans = (self._measures(seen & (is_bot[self._reference] == label)) for label in (True, False))
        sharing = bots[:, 0].astype(np.int64), humans[:, 0].astype(np.int64)
        if fallible:
            bots, humans = _discounted(bots, against=humans), _discounted(humans, against=bots)
        columns = np.log1p(np.hstack([bots, humans]))

        # A match with a bot means less where most labels are bots. The account's own label is left out.
        own_ids = self._lists.account_ids
        bot_count, human_count = (
            len(ids) - np.isin(own_ids, ids)
            for ids in (self._references.account_ids[among & (is_bot == label)] for label in (True, False))
        )
        lean = (bot_count + 0.5) / (bot_count + human_count + 1) - 0.5
        # The more an account shares, the less is left for the features to say.
        overlap = np.tanh(np.log1p(np.column_stack([bots[:, 0], humans[:, 0]])) / 3)
        columns = np.hstack([columns, columns * lean[:, None], overlap * log_odds[:, None]])
        return SharedFriends(columns, *sharing)

    def _measures(self, pairs: Bools) -> Floats:
        """Count sharing references, shared friends and acquaintances, and take the top and summed cosine."""
        lists, account, cosine = self._lists, self._account[pairs], self._cosine[pairs]
        shared = np.zeros(len(lists.friend_ids), dtype=bool)
        shared[self._rows[pairs[self._pair_of_match]]] = True
        famous = (lists.counters[:, FOLLOWERS] > MOST_FOLLOWERS_OF_AN_ACQUAINTANCE) & ~lists.hidden
        friends, acquaintances = (segment_sums(rows, lists.offsets) for rows in (shared, shared & ~famous))
        largest = np.zeros(len(lists))
        np.maximum.at(largest, account, cosine)
        return np.column_stack(
            [
                np.bincount(account, minlength=len(lists)),
                100 * friends / np.maximum(lists.lengths, 1),
                100 * acquaintances / np.maximum(lists.lengths, 1),
                100 * largest,
                100 * np.bincount(account, cosine, len(lists)),
            ]
        )


class Group(NamedTuple):
    """Accounts that share friends. It names none: that could give away a closed account's hidden list."""

    account_ids: list[int]
    shared_by_a_pair: float  # friends that two members have in common, on average
    shared_part: float  # of the members' friendships, those with a friend of another member


def find_groups(lists: FriendLists) -> list[Group]:
    """Cluster the accounts by the friends that they share, the largest group first."""
    if len(lists) < LEAST_MEMBERS:
        return []
    # Here, since these are slow to import and a scan of a few accounts needs none of them.
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.sparse import csr_array
    from scipy.spatial.distance import squareform

    _, columns = np.unique(lists.friend_ids, return_inverse=True)
    friendships = csr_array((np.ones(len(columns)), columns, lists.offsets))
    shared = (friendships @ friendships.T).toarray()
    overlap = np.where(shared < LEAST_SHARED, 0, shared / np.sqrt(np.outer(lists.lengths, lists.lengths)))
    # Average linkage, since one account that overlaps two groups must not chain them together.
    tree = linkage(squareform(1 - overlap, checks=False), method="average")
    labels = fcluster(tree, 1 - LEAST_OVERLAP, criterion="distance")
    clusters = (np.flatnonzero(labels == label) for label in np.unique(labels))
    groups = [_describe(lists, members, shared) for members in clusters if len(members) >= LEAST_MEMBERS]
    return sorted(groups, key=lambda group: len(group.account_ids), reverse=True)


def _discounted(measures: Floats, *, against: Floats) -> Floats:
    """Discount overlap by that with the other class, so that one wrong "human" cannot clear a farm."""
    summed_cosine = np.maximum(measures[:, -1:], 1e-9)
    return np.asarray(measures * (1 - MISTAKEN * against[:, -1:] / summed_cosine).clip(min=0))


def _describe(lists: FriendLists, members: Ints, shared: Floats) -> Group:
    _, times_named = np.unique(lists.take(members).friend_ids, return_counts=True)
    return Group(
        account_ids=lists.account_ids[members].tolist(),
        shared_by_a_pair=float(shared[np.ix_(members, members)][np.triu_indices(len(members), 1)].mean()),
        shared_part=float(times_named[times_named > 1].sum() / times_named.sum()),
    )
