"""The training graph, which a model keeps so that new accounts can be attached to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.friend_lists import ranges
from friendprint.scorer.graph.ties import Ties
from friendprint.scorer.model_file import storable

MOST_ACCOUNTS_OF_A_NEIGHBOUR = 50  # a celebrity or a viral post would tie everyone to everyone


@storable
@dataclass(frozen=True, eq=False)
class KnownGraph:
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
        """The position of each key among the known accounts, or -1."""
        order = np.argsort(self.keys)
        nearest = order[np.searchsorted(self.keys[order], keys).clip(max=len(order) - 1)]
        return np.where(self.keys[nearest] == keys, nearest, -1)


def rows_of(ordered: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """The rows that hold each wanted value, and for each row the value's place among the wanted."""
    first = np.searchsorted(ordered, wanted, side="left")
    counts = np.searchsorted(ordered, wanted, side="right") - first
    return ranges(first, counts), np.repeat(np.arange(len(wanted)), counts)


def places_in_runs(ordered: Ints) -> Ints:
    """0 for the first of equal values, 1 for the second, and so on."""
    return np.arange(len(ordered)) - np.searchsorted(ordered, ordered)
