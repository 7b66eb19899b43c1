"""Every account's neighbours, from its friend list and from edges of any other relation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import COUNTERS, FriendLists

FRIENDS = "friends"  # the relation of the friend lists
INPUTS = len(COUNTERS) + 4


class Ties(NamedTuple):
    """In the order of their owners."""

    owners: Ints  # positions in the data set
    neighbours: Ints  # keys
    kinds: Ints  # twice the relation's number, and one more where the owner is the edge's target
    inputs: NDArray[np.float32]  # what a friend list says of the neighbour; zeros for other relations

    def take(self, rows: Ints) -> Ties:
        return Ties(self.owners[rows], self.neighbours[rows], self.kinds[rows], self.inputs[rows])


def relations_of(dataset: Dataset, wanted: Sequence[str] = ()) -> list[str]:
    """Those that are `wanted`, or else all that the data has."""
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
    """The `owner`, `neighbour` and `kind` of each edge, from each end that is in the data set."""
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
