"""The fitted part of a model, as plain arrays: from features to calibrated log-odds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from friendprint.scorer.arrays import Floats, Ints

UNDEFINED = -9.0  # stands for NaN, below every value that a feature takes
WALKS_AT_ONCE = 50_000  # accounts times trees; small enough to stay in the processor's cache

type Positions = NDArray[np.intp]

RANK_SCALE = 12**0.5  # gives evenly spread ranks a variance of 1
SUPPORT_SCALE = 64  # support vectors are stored in 64ths, which fits a rank in a byte
ROWS_IN_THE_CACHE = 32  # each has a distance to every support vector
ORDERS = 16  # of the groups of features, each taken forwards and backwards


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
        """Give the output, and how far the splits on each feature moved it from the training mean."""
        output, credit = np.empty(len(features)), np.zeros(features.shape)
        for block in self._blocks(len(features)):
            leaves = self._leaves(tree_input(features[block]), credit=credit[block].reshape(-1))
            output[block] = self.value[leaves].sum(axis=1, dtype=np.float64)
        return output, credit

    def is_sound(self, feature_count: int) -> bool:
        """Check that every walk stays inside the arrays and ends at a leaf."""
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
                node, row = node.take(going), row.take(going)
                walk, right = walk.take(going), right.take(going)
            cell = row + self.feature.take(node)
            child = node + 1 + (right - 1) * (inputs.take(cell) > self.threshold.take(node))
            if credit is not None:
                credit += np.bincount(cell, self._moves.take(child), len(credit))
            node = child
        return leaves.reshape(accounts, -1)


@dataclass(frozen=True, eq=False)
class Ranks:
    """Turns each feature into its centred rank among the training accounts. Undefined becomes 0."""

    knots: Floats  # a row of rising values for each feature
    levels: Floats  # the share of training accounts below each knot

    def __call__(self, features: Floats) -> Floats:
        columns = [np.interp(*column) for column in zip(features.T, self.knots, self.levels, strict=True)]
        return np.asarray(np.nan_to_num(np.column_stack(columns) - 0.5) * RANK_SCALE)


@dataclass(frozen=True, eq=False)
class Kernel:
    """A support vector machine on the ranks, with a kernel that falls exponentially with distance."""

    support: NDArray[np.int8]
    weights: Floats
    intercept: Floats  # one number

    @cached_property
    def _vectors(self) -> Floats:
        return self.support.astype(np.float64) / SUPPORT_SCALE

    def explain(self, ranks: Floats) -> tuple[Floats, Floats]:
        """Give the output, and each rank times the output's slope along it."""
        parts = map(self._explain, np.array_split(ranks, len(ranks) // ROWS_IN_THE_CACHE + 1))
        outputs, credits = zip(*parts, strict=True)
        return np.concatenate(outputs), np.concatenate(credits)

    def _explain(self, ranks: Floats) -> tuple[Floats, Floats]:
        apart = distances(ranks, self._vectors)
        pulls = np.exp(-apart) * self.weights
        slopes = pulls / apart
        gradient = slopes @ self._vectors - ranks * slopes.sum(axis=1, keepdims=True)
        return pulls.sum(axis=1) + self.intercept, ranks * gradient / ranks.shape[1]


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Trees split on the features and on blends, which are weighted sums of many features' ranks.

    Blends let one split weigh a hundred weak signs together, which single features cannot.
    """

    ranks: Ranks
    blends: Floats  # a row for each feature, a column for each blend
    trees: Trees
    trees_vote: NDArray[np.bool_]  # one flag: the trees give a share of votes, not log-odds
    calibration: Floats  # the intercept, the weight of the trees and, if there is one, of the kernel
    kernel: Kernel | None = None

    def tree_columns(self, features: Floats) -> Floats:
        return np.hstack([features, self.ranks(features) @ self.blends])

    def explain(self, features: Floats) -> tuple[Floats, Floats]:
        """Give the log-odds of a bot, and how far each feature pushed them up or down."""
        ranks = self.ranks(features)
        blends = ranks @ self.blends
        output, credit = self.trees.explain(np.hstack([features, blends]))
        credit, blend_credit = np.hsplit(credit, [features.shape[1]])
        # What the trees made of the blends goes back to the features that the blends are sums of.
        slope = (blend_credit * blends).sum(axis=1) / ((blends**2).sum(axis=1) + 1e-3)
        credit = credit + slope.clip(min=0)[:, None] * ranks * self.blends.sum(axis=1)

        signal = vote_log_odds(output) if self.trees_vote else output
        log_odds, credit = self.calibration[0] + self.calibration[1] * signal, self.calibration[1] * credit
        if self.kernel:
            output, kernel_credit = self.kernel.explain(ranks)
            log_odds += self.calibration[2] * output
            credit += self.calibration[2] * kernel_credit
        return log_odds, credit

    def shapley_values(self, features: Floats, groups: Ints) -> Floats:
        """Measure what each group of one account's features adds to the log-odds, in the medians' place.

        The credit of `explain` is far cheaper, and only ranks the features: it adds up to nothing.
        """
        count, knots = groups.max() + 1, self.ranks.knots
        turns = np.random.default_rng(0).permuted(np.tile(np.arange(count), (ORDERS, 1)), axis=1)
        turns = np.vstack([turns, count - 1 - turns])
        replaced = turns[:, None, groups] < np.arange(count + 1)[:, None]  # by order, step and feature
        rows = np.where(replaced, features, knots[:, knots.shape[1] // 2]).reshape(-1, len(features))
        steps = np.diff(self.explain(rows)[0].reshape(len(turns), -1))
        return np.asarray(np.take_along_axis(steps, turns, axis=1).mean(axis=0))


def tree_input(features: Floats) -> NDArray[np.float32]:
    """Convert features to what the trees are given, in training and in scoring alike."""
    return np.ascontiguousarray(np.where(np.isnan(features), UNDEFINED, features), dtype=np.float32)


def support_of(ranks: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Round ranks to support vectors as they are stored, and give the kernel of every pair."""
    support = np.rint(ranks * SUPPORT_SCALE).astype(np.int8)
    return support, np.exp(-distances(support / SUPPORT_SCALE, support / SUPPORT_SCALE))


def distances(first: Floats, second: Floats) -> Floats:
    """Compute the root mean square difference of every pair of rows, kept just above 0."""
    width = first.shape[1]
    squares = (first * (-2 / width)) @ second.T
    squares += np.vecdot(first, first)[:, None] / width
    squares += np.vecdot(second, second) / width + 1e-6
    return np.asarray(np.sqrt(squares, out=squares))


def vote_log_odds(share: Floats) -> Floats:
    """Turn a share of votes into log-odds. A unanimous vote of a few hundred trees is not certainty."""
    return np.asarray(logit(0.005 + 0.99 * share))


def _node_means(tree: Any, column: int) -> Floats:
    """Work out each node's value from the leaves, since boosting corrects only those."""
    means, weights = tree.value[:, 0, column].tolist(), tree.weighted_n_node_samples.tolist()
    rights = tree.children_right.tolist()
    for node in reversed(range(tree.node_count)):
        if (right := rights[node]) > 0:
            total = means[node + 1] * weights[node + 1] + means[right] * weights[right]
            means[node] = total / weights[node]
    return np.array(means)
