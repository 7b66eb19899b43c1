"""Feature sets by name. Training and scoring both come through `compute_features`."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from friendprint.errors import ScorerError
from friendprint.options import list_depths
from friendprint.scorer.arrays import Floats
from friendprint.scorer.features.counters import counter_features, paper_features
from friendprint.scorer.features.quick import quick_features, rebuilt_features
from friendprint.scorer.friend_lists import COUNTERS, FriendLists

# Finds the features that depend on when the friends registered. The others need at most their order.
BY_AGE = re.compile(r"age_|burst_(pairs|largest|late)|_of_(old|middle|young)$")


class FeatureSet(NamedTuple):
    depth: str
    parts: tuple[Callable[[FriendLists], dict[str, Floats]], ...]


FEATURE_SETS = {
    "paper": FeatureSet("full", (paper_features,)),
    **{
        name: FeatureSet(
            name, (quick_features, counter_features) if depth.most_counted else (quick_features,)
        )
        for name, depth in list_depths().items()
    },
    "rebuilt": FeatureSet("quick", (rebuilt_features,)),
}


def compute_features(lists: FriendLists, feature_set: str) -> Floats:
    """Compute a row for each account and a column for each of `feature_names`. NaN is undefined."""
    features = np.empty((len(lists), len(feature_names(feature_set))))
    done = 0
    for chunk in lists.chunks():
        features[done : done + len(chunk)] = np.column_stack(list(_columns(chunk, feature_set).values()))
        done += len(chunk)
    return features


@cache
def feature_names(feature_set: str) -> tuple[str, ...]:
    no_ids = np.empty(0, dtype=np.int64)
    nobody = FriendLists(
        no_ids, np.zeros(1, np.int64), no_ids, np.empty(0), np.empty(0, bool), np.empty((0, len(COUNTERS)))
    )
    return tuple(_columns(nobody, feature_set))


def columns_of(features: Sequence[str], feature_set: str) -> list[int]:
    """Find where the features that a model was trained on stand among all of the set."""
    places = {name: place for place, name in enumerate(feature_names(feature_set))}
    if unknown := [name for name in features if name not in places]:
        raise ValueError(f"it reads {unknown[0]}, which this version does not compute")
    return [places[name] for name in features]


def _columns(lists: FriendLists, feature_set: str) -> dict[str, Floats]:
    if feature_set not in FEATURE_SETS:
        raise ScorerError(f"There is no feature set {feature_set!r}. Choose from {', '.join(FEATURE_SETS)}.")
    depth, parts = FEATURE_SETS[feature_set]
    collected = lists.at_depth(depth)
    return {name: column for part in parts for name, column in part(collected).items()}
