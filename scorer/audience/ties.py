"""Which members share friends, and what the lists of those they share them with look like."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.audience.members import Members

# Lists are compared inside groups of this size. That keeps the cost linear, and chance ties as rare as in training.
GROUP = 1000
FULL_TIE = 0.02  # the cosine overlap of two lists at which their tie has weight 1
FAINT = 0.004  # lighter ties are dropped, since hundreds of them would add up
# A friend of more members than this counts less and less, so a celebrity ties nobody together.
MOST_MENTIONS = 10
HALF_TRUSTED = 1.0  # the weight of ties at which a circle is half believed
MOST_LEAN = 0.5  # a circle never makes an account certain
# Friendships between members for each tie, from which on a circle is just people who know each other.
# Bought likers have about 0.01: they share friends without being friends.
ACQUAINTED = 0.1
DOUBT = 5.0  # a circle starts with this many ties between acquaintances: a few ties with no friendship show little
SIEVE = 2**20
SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Circles(NamedTuple):
    """Each member's circle: the members that it is tied to, and theirs. All is 0 where it has none."""

    ties: Ints  # members that share a friend with it
    trust: Floats  # from 0 to 1, by the weight of its ties
    lean: Floats  # how the circle's lists look: from -trust for human to +trust for bot
    strangers: Floats  # 1 if nobody in the circle is another's friend, down to 0 if they know each other

    def take(self, keep: Bools) -> Circles:
        return Circles(self.ties[keep], self.trust[keep], self.lean[keep], self.strangers[keep])


def find_circles(members: Members, listed: Ints) -> Circles:
    """Find the circles among the `listed`, which are the places of the members that have a scored list."""
    circles = Circles(np.zeros(len(members), dtype=np.int64), *np.zeros((3, len(members))))
    for group in _groups(members, listed):
        for whole, part in zip(circles, _circles_in(members, group), strict=True):
            whole[group] = part
    return circles


def count_mentions(members: Members, listed: Ints, wanted: Ints, values: Floats) -> tuple[Ints, Floats]:
    """Count the `listed` that name each of the `wanted` members, and sum their values."""
    counts, sums = np.zeros(len(members), dtype=np.int64), np.zeros(len(members))
    wanted = wanted[np.argsort(members.ids[wanted])]
    ids = members.ids[wanted]
    for group in _parts(listed) if len(wanted) else ():
        owners, friends = members.lists_of(group)
        rows, places = _matches(friends, ids)
        np.add.at(counts, wanted[places], 1)
        np.add.at(sums, wanted[places], values[group[owners[rows]]])
    return counts, sums


def _parts(places: Ints) -> list[Ints]:
    return np.array_split(places, -(-len(places) // GROUP)) if len(places) else []


def _groups(members: Members, listed: Ints) -> Iterator[Ints]:
    """Split the members into groups by MinHash, so that lists which overlap much tend to stay in one group."""
    keys = np.full(len(members), np.iinfo(np.uint64).max, dtype=np.uint64)
    for part in _parts(listed) if len(listed) > GROUP else ():
        owners, friends = members.lists_of(part)
        np.minimum.at(keys, part[owners], friends.astype(np.uint64) * SCRAMBLE)
    for group in _parts(listed[np.lexsort((members.ids[listed], keys[listed]))]):
        yield group[np.argsort(members.ids[group])]


def _matches(friends: Ints, sorted_ids: Ints) -> tuple[Ints, Ints]:
    """Find the rows that hold one of the ids, and which."""
    sieve = np.zeros(SIEVE, dtype=bool)  # spares most friends a search
    sieve[sorted_ids & (SIEVE - 1)] = True
    rows = np.flatnonzero(sieve[friends & (SIEVE - 1)])
    places = np.searchsorted(sorted_ids[:-1], friends[rows])
    found = sorted_ids[places] == friends[rows]
    return rows[found], places[found]


def _repeated(friends: Ints) -> tuple[Ints, Ints]:
    """Find the ids that occur more than once, and how often."""
    ordered = np.sort(friends)
    ids, repeats = np.unique(ordered[1:][ordered[1:] == ordered[:-1]], return_counts=True)
    return ids, repeats + 1


def _circles_in(members: Members, group: Ints) -> Circles:
    owners, friends = members.lists_of(group)
    shared, counts = _repeated(friends)
    rows, columns = _matches(friends, shared)
    # Two lists multiply these, so a friend's weight falls with the square of the lists that name it.
    worth = np.minimum(1, MOST_MENTIONS / counts[columns]) / np.sqrt(np.bincount(owners))[owners[rows]]
    lists = csr_array((worth, (owners[rows], columns)), shape=(len(group), len(shared)))
    weights = np.minimum(1, (lists @ lists.T).toarray() / FULL_TIE)
    weights[weights < FAINT] = 0
    np.fill_diagonal(weights, 0)
    degree = weights.sum(axis=1)

    near = weights @ np.tanh(members.list_evidence[group] / 2) / (degree + HALF_TRUSTED)
    far = weights @ near / (degree + HALF_TRUSTED)

    rows, places = _matches(friends, members.ids[group])
    known = np.bincount(owners[rows], owners[rows] != places, len(group))
    acquainted = (known + weights @ known + ACQUAINTED * DOUBT) / (degree + weights @ degree + DOUBT)
    return Circles(
        ties=np.count_nonzero(weights, axis=1),
        trust=degree / (degree + HALF_TRUSTED),
        lean=((near + far) / 2).clip(-MOST_LEAN, MOST_LEAN),
        strangers=(1 - acquainted / ACQUAINTED).clip(min=0),
    )
