"""The features as a step of a scikit-learn pipeline."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from friendprint.scorer.arrays import Floats, Texts
from friendprint.scorer.features import compute_features, feature_names
from friendprint.scorer.friend_lists import FriendLists


class FriendFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """`FriendLists` in, a row of named features for each account out. NaN is undefined.

    `feature_set` is "quick", "sample", "full", "paper" (the paper's 50) or "rebuilt".
    """

    def __init__(self, feature_set: str = "quick") -> None:
        self.feature_set = feature_set

    def fit(self, X: FriendLists | Sequence[FriendLists], y: object = None) -> Self:
        """Learn nothing, so the features cannot leak from one fold to another."""
        return self

    def transform(self, X: FriendLists | Sequence[FriendLists]) -> Floats:
        # Cross-validation hands over a fold as a list of single accounts.
        return compute_features(X if isinstance(X, FriendLists) else FriendLists.join(X), self.feature_set)

    def get_feature_names_out(self, input_features: object = None) -> Texts:
        return np.array(feature_names(self.feature_set), dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags
