"""The graph that the graph detectors read, as plain arrays: ties, the training graph and neighbourhoods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import COUNTERS, FriendLists, ranges
from friendprint.scorer.models.model_file import storable

FRIENDS = "friends"  # the relation of the friend lists
INPUTS = len(COUNTERS) + 4
MOST_ACCOUNTS_OF_A_NEIGHBOUR = 50  # a celebrity or a viral post would tie everyone to everyone
MOST_NEIGHBOURS, MOST_BEYOND_EACH = 24, 4
MIXER = np.uint64(0x9E3779B97F4A7C15)
NO_GROUP = -1


class Ties(NamedTuple):
    """Links from accounts to their neighbours, in the order of the accounts."""

    owners: Ints  # positions in the data set
    neighbours: Ints  # keys
    kinds: Ints  # twice the relation's number, and one more where the owner is the edge's target
    inputs: NDArray[np.float32]  # what a friend list says of the neighbour; zeros for other relations

    def take(self, rows: Ints) -> Ties:
        return Ties(self.owners[rows], self.neighbours[rows], self.kinds[rows], self.inputs[rows])


def relations_of(dataset: Dataset, wanted: Sequence[str] = ()) -> list[str]:
    """List the relations that are `wanted`, or else all that the data has."""
    present = {*[FRIENDS] * bool(dataset.lists.lengths.any()), *dataset.extras.edges["relation"].unique()}
    if missing := [relation for relation in wanted if relation not in present]:
        table = "friends.csv" if missing[0] == FRIENDS else "edges.csv"
        raise ScorerError(
            f"{dataset.source} has no relation {missing[0]!r}, which would come from {table}. "
            f"It has: {', '.join(sorted(present)) or 'none'}."
        )
    return sorted(set(wanted) or present)


def account_keys(dataset: Dataset) -> Ints:
    return dataset.extras.keys_of(dataset.lists.account_ids)


def edge_ties(dataset: Dataset, relations: Sequence[str]) -> pl.DataFrame:
    """List the `owner`, `neighbour` and `kind` of each edge, from each end that is in the data set."""
    numbers = pl.DataFrame({"relation": pl.Series(relations, dtype=pl.String)}).with_row_index("number")
    edges = dataset.extras.edges.join(numbers, on="relation")
    owners = pl.DataFrame({"key": account_keys(dataset), "owner": np.arange(len(dataset))})
    ends = [
        edges.select(key=near, neighbour=far, kind=2 * pl.col("number").cast(pl.Int64) + side)
        for side, (near, far) in enumerate([("source", "target"), ("target", "source")])
    ]
    return pl.concat(ends).join(owners, on="key").unique().sort("owner", "neighbour", "kind")


def ties_of(dataset: Dataset, relations: Sequence[str], depth: str) -> Ties:
    edges = edge_ties(dataset, relations)
    columns = (edges[name].to_numpy() for name in ("owner", "neighbour", "kind"))
    parts = [(*columns, np.zeros((len(edges), INPUTS), dtype=np.float32))]
    if FRIENDS in relations:
        lists = dataset.lists
        kinds = np.full(len(lists.friend_ids), 2 * relations.index(FRIENDS))
        inputs = np.concatenate([_friend_inputs(chunk.at_depth(depth)) for chunk in lists.chunks()])
        parts.append((lists.owners, dataset.extras.keys_of(lists.friend_ids), kinds, inputs))
    ties = Ties(*map(np.concatenate, zip(*parts, strict=True)))
    # An account that is its own neighbour would read its own label there.
    others = np.flatnonzero(ties.neighbours != account_keys(dataset)[ties.owners])
    order = others[np.argsort(ties.owners[others], kind="stable")]
    return ties.take(order)


def _friend_inputs(lists: FriendLists) -> NDArray[np.float32]:
    age = lists.id_age.clip(max=1)
    counters = np.nan_to_num(np.log1p(lists.counters) / 2 - 2)
    flags = lists.hidden, np.isfinite(lists.counters).mean(axis=1), np.ones(len(age))
    return np.column_stack([4 * age - 2, counters, *flags]).astype(np.float32)


@storable
class KnownGraph:
    """The training accounts and their ties, which a model keeps."""

    keys: Ints
    labels: Floats
    inputs: NDArray[np.float32]
    tie_kinds: int
    # The ties of those accounts, in the order of their neighbours' keys.
    neighbours: Ints
    accounts: NDArray[np.int32]
    kinds: NDArray[np.int32]

    @classmethod
    def of(cls, keys: Ints, labels: Floats, inputs: Floats, ties: Ties, relations: int, seed: int) -> Self:
        # Labelled accounts come first, and otherwise chance decides, since a data set is often sorted by label.
        luck = np.random.default_rng(seed).random(len(ties.owners)) + np.isnan(labels)[ties.owners]
        order = np.lexsort((luck, ties.neighbours))
        order = order[places_in_runs(ties.neighbours[order]) < MOST_ACCOUNTS_OF_A_NEIGHBOUR]
        accounts, kinds = (column[order].astype(np.int32) for column in (ties.owners, ties.kinds))
        return cls(
            keys, labels, inputs.astype(np.float32), 2 * relations, ties.neighbours[order], accounts, kinds
        )

    @cached_property
    def degrees(self) -> Ints:
        return np.bincount(self.accounts, minlength=len(self.keys))

    def find(self, keys: Ints) -> Ints:
        """Find the position of each key among the known accounts, or -1."""
        order = np.argsort(self.keys)
        nearest = order[np.searchsorted(self.keys[order], keys).clip(max=len(order) - 1)]
        return np.where(self.keys[nearest] == keys, nearest, -1)


@dataclass(frozen=True, eq=False)
class Neighbourhoods:
    """What two graph layers see of each account: some neighbours, and the known accounts tied to those.

    Each account gets copies of its neighbours, with itself cut out. So its label cannot come back to it, and its
    score does not depend on what else is being scored. A neighbour that leads nowhere, as most do, needs no node:
    the account's inputs already sum those up.
    """

    known: KnownGraph
    # A row for each account.
    inputs: Floats
    totals: Floats  # over all its ties, sampled or not
    # A row for each sampled tie, in the order of their owners.
    tie_owners: Ints
    tie_kinds: Ints
    tie_inputs: Floats
    tie_accounts: Ints  # the neighbour's position among the known accounts, or -1
    # A row for each known account beyond a neighbour, in the order of the ties.
    far_ties: Ints
    far_accounts: Ints
    far_kinds: Ints

    def __getitem__(self, accounts: Ints) -> Self:
        ties, tie_owners = rows_of(self.tie_owners, accounts)
        far, far_ties = rows_of(self.far_ties, ties)
        return replace(
            self,
            inputs=self.inputs[accounts],
            totals=self.totals[accounts],
            tie_owners=tie_owners,
            tie_kinds=self.tie_kinds[ties],
            tie_inputs=self.tie_inputs[ties],
            tie_accounts=self.tie_accounts[ties],
            far_ties=far_ties,
            far_accounts=self.far_accounts[far],
            far_kinds=self.far_kinds[far],
        )


class Paths:
    """Every way from an account through a neighbour to another, known account."""

    def __init__(self, known: KnownGraph, keys: Ints, inputs: Floats, ties: Ties) -> None:
        self._known, self._inputs = known, inputs
        kinds = np.bincount(ties.owners * known.tie_kinds + ties.kinds, minlength=len(keys) * known.tie_kinds)
        self._degrees = kinds.reshape(len(keys), known.tie_kinds)
        beyond, through = rows_of(known.neighbours, ties.neighbours)
        other = known.keys[known.accounts[beyond]] != keys[ties.owners[through]]
        through, self._beyond, accounts = through[other], beyond[other], known.find(ties.neighbours)
        leading = np.union1d(through, np.flatnonzero(accounts >= 0))
        self._ties, self._accounts = ties.take(leading), accounts[leading]
        self._through = np.searchsorted(leading, through)

    def sample(self, draw: int = 0, groups: tuple[Ints, Ints] | None = None) -> Neighbourhoods:
        """Choose the neighbours. Training gives `groups`: the one that each account may not see, and its own."""
        known, ties, through, beyond = self._known, self._ties, self._through, self._beyond
        accounts = self._accounts
        if groups:
            unseen, group_of = groups[0][ties.owners], groups[1]
            seen = group_of[known.accounts[beyond]] != unseen[through]
            through, beyond = through[seen], beyond[seen]
            accounts = np.where(group_of[accounts] == unseen, -1, accounts)
        leading = np.union1d(through, np.flatnonzero(accounts >= 0))
        tie_counts, totals = self._label_counts(through, known.accounts[beyond], accounts)

        # A hash of the neighbour picks, so an account gets the same ones every time.
        luck = (
            (ties.neighbours[leading].astype(np.uint64) * MIXER >> np.uint64(16))
            * np.uint64(2 * draw + 1)
            * MIXER
        )
        shuffled = leading[np.lexsort((luck, ties.owners[leading]))]
        chosen = np.sort(shuffled[places_in_runs(ties.owners[shuffled]) < MOST_NEIGHBOURS])
        far = np.isin(through, chosen) & (places_in_runs(through) < MOST_BEYOND_EACH)
        return Neighbourhoods(
            known=known,
            inputs=self._inputs,
            totals=totals,
            tie_owners=ties.owners[chosen],
            tie_kinds=ties.kinds[chosen],
            tie_inputs=np.hstack([ties.inputs[chosen], np.log1p(tie_counts[chosen])]),
            tie_accounts=accounts[chosen],
            far_ties=np.searchsorted(chosen, through[far]),
            far_accounts=known.accounts[beyond[far]].astype(np.int64),
            far_kinds=known.kinds[beyond[far]].astype(np.int64),
        )

    def _label_counts(
        self, through: Ints, far: NDArray[np.signedinteger], accounts: Ints
    ) -> tuple[Floats, Floats]:
        """Count the humans and the bots at and beyond each neighbour, and what they add up to for each account."""
        labels, owners, size = self._known.labels, self._ties.owners, len(self._degrees)
        at = np.flatnonzero(accounts >= 0)
        through, far = np.concatenate([through, at]), np.concatenate([far, accounts[at]])
        counts = np.column_stack(
            [np.bincount(through, labels[far] == label, len(owners)) for label in (0, 1)]
        )
        # A neighbour shared with few says more than one shared with many.
        weights = [*(counts > 0).T, *(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) ** 2).T]
        sums = np.column_stack([np.bincount(owners, weight, size) for weight in weights])
        percent = 100 * sums / np.maximum(self._degrees.sum(axis=1, keepdims=True), 1)
        closeness = self._closeness(owners[through], far)
        return counts, np.log1p(np.hstack([sums, percent, closeness, self._degrees**0.25]))

    def _closeness(self, owners: Ints, far: NDArray[np.signedinteger]) -> Floats:
        """Measure each account's largest and summed overlap of ties with humans and with bots, in percent."""
        known = self._known
        pairs, shared = np.unique(owners * len(known.keys) + far, return_counts=True)
        owners, far = np.divmod(pairs, len(known.keys))
        overlap = 100 * shared / np.sqrt(self._degrees.sum(axis=1)[owners] * (1 + known.degrees[far]))
        by_class = overlap[:, None] * (known.labels[far, None] == np.array([0, 1]))
        largest, summed = np.zeros((2, len(self._degrees), 2))
        np.maximum.at(largest, owners, by_class)
        np.add.at(summed, owners, by_class)
        return np.hstack([largest, summed])


def rows_of(ordered: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Find the rows that hold each wanted value, and for each row the value's place among the wanted."""
    first = np.searchsorted(ordered, wanted, side="left")
    counts = np.searchsorted(ordered, wanted, side="right") - first
    return ranges(first, counts), np.repeat(np.arange(len(wanted)), counts)


def places_in_runs(ordered: Ints) -> Ints:
    """Number each run of equal values from 0."""
    return np.arange(len(ordered)) - np.searchsorted(ordered, ordered)
