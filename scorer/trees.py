"""Fitted decision trees as plain arrays, which outlive any version of scikit-learn and need only NumPy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from friendprint.scorer.arrays import Floats

UNDEFINED = -9.0  # stands for NaN, below every value that a feature takes
WALKS_AT_ONCE = 50_000  # accounts times trees; small enough to stay in the processor's cache

type Positions = NDArray[np.intp]


def tree_input(features: Floats) -> NDArray[np.float32]:
    """What the trees are given, in training and in scoring alike."""
    return np.ascontiguousarray(np.where(np.isnan(features), UNDEFINED, features), dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Trees:
    """The nodes of all trees, end to end. The output is the sum of the leaves that an account reaches."""

    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: NDArray[np.float32]
    right: NDArray[np.int32]  # how far on the right child is, 0 at a leaf; the left child is the next node
    value: NDArray[np.float32]  # the mean output of the training accounts that came this way

    @classmethod
    def from_fitted(cls, estimators: Sequence[Any], *, column: int, scale: float) -> Self:
        """Copy scikit-learn trees that were grown depth first, taking one `column` of their values."""
        trees = [estimator.tree_ for estimator in estimators]
        exact = np.concatenate([tree.threshold for tree in trees])
        nearest = exact.astype(np.float32)
        steps = [np.maximum(tree.children_right - np.arange(tree.node_count), 0) for tree in trees]
        return cls(
            roots=np.cumsum([0, *(tree.node_count for tree in trees[:-1])], dtype=np.int32),
            feature=np.concatenate([np.maximum(tree.feature, 0) for tree in trees]).astype(np.int32),
            # Rounding down keeps every comparison with a 32-bit feature as it was.
            threshold=np.where(nearest > exact, np.nextafter(nearest, -np.inf), nearest),
            right=np.concatenate(steps).astype(np.int32),
            value=(scale * np.concatenate([_node_means(tree, column) for tree in trees])).astype(np.float32),
        )

    def predict(self, features: Floats) -> Floats:
        output = np.empty(len(features))
        for block in self._blocks(len(features)):
            leaves = self._leaves(tree_input(features[block]), credit=None)
            output[block] = self.value[leaves].sum(axis=1, dtype=np.float64)
        return output

    def explain(self, features: Floats) -> tuple[Floats, Floats]:
        """The output, and how far the splits on each feature moved it from the training mean."""
        output, credit = np.empty(len(features)), np.zeros(features.shape)
        for block in self._blocks(len(features)):
            leaves = self._leaves(tree_input(features[block]), credit=credit[block].reshape(-1))
            output[block] = self.value[leaves].sum(axis=1, dtype=np.float64)
        return output, credit

    def is_sound(self, feature_count: int) -> bool:
        """Whether every walk stays inside the arrays and ends at a leaf."""
        nodes = len(self.right)
        return bool(
            self.feature.shape == self.threshold.shape == self.value.shape == (nodes,)
            and len(self.roots) > 0
            and ((self.roots >= 0) & (self.roots < nodes)).all()
            and ((self.feature >= 0) & (self.feature < feature_count)).all()
            and ((self.right >= 0) & (self.right < nodes - np.arange(nodes))).all()
            and np.isfinite(self.value).all()
        )

    @cached_property
    def _moves(self) -> Floats:
        """How far each node's value is from its parent's."""
        moves, splits = np.zeros(len(self.value)), np.flatnonzero(self.right)
        for children in (splits + 1, splits + self.right[splits]):
            moves[children] = self.value[children] - self.value[splits]
        return moves

    def _blocks(self, accounts: int) -> Iterator[slice]:
        size = max(1, WALKS_AT_ONCE // len(self.roots))
        return (slice(start, start + size) for start in range(0, accounts, size))

    def _leaves(self, inputs: NDArray[np.float32], credit: Floats | None) -> Positions:
        """Walk every account down every tree together, a level a turn."""
        accounts, width = inputs.shape
        node = np.tile(self.roots.astype(np.intp), accounts)
        row = np.repeat(np.arange(accounts) * width, len(self.roots))
        walk = np.arange(len(node))
        leaves = node.copy()
        while len(node):
            right = self.right.take(node)
            if not right.all():
                leaves[walk] = node
                going = np.flatnonzero(right)
                node, row, walk, right = (
                    node.take(going),
                    row.take(going),
                    walk.take(going),
                    right.take(going),
                )
            cell = row + self.feature.take(node)
            child = node + 1 + (right - 1) * (inputs.take(cell) > self.threshold.take(node))
            if credit is not None:
                credit += np.bincount(cell, self._moves.take(child), len(credit))
            node = child
        return leaves.reshape(accounts, -1)


def _node_means(tree: Any, column: int) -> Floats:
    """Boosting corrects only the leaves, so inner nodes are worked out again from them."""
    means, weights = tree.value[:, 0, column].tolist(), tree.weighted_n_node_samples.tolist()
    rights = tree.children_right.tolist()
    for node in reversed(range(tree.node_count)):
        if (right := rights[node]) > 0:
            means[node] = (means[node + 1] * weights[node + 1] + means[right] * weights[right]) / weights[
                node
            ]
    return np.array(means)
