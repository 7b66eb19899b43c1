"""How much a scan collects about each friend. Every list of depths is made from this one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from friendprint.errors import ScorerError
from friendprint.words import N_

USUAL = "quick"
PROFILE = "profile"  # takes the usual one's place if VK refuses friend lists


class Depth(NamedTuple):
    name: str
    about: str
    most_counted: float  # open friends of an account whose seven counters it collects
    usually_counted: int  # of those, on the lists of the training data; the cost follows from it
    reads_friends: bool = True  # without their list, it has only the account's own profile

    def friends_to_count(self, open_friends: Sequence[int]) -> list[int]:
        """From friends in ascending order. They are evenly spaced, so old and new ones keep their shares."""
        count = len(open_friends)
        size = int(min(count, self.most_counted))
        return [int(open_friends[(2 * step + 1) * count // (2 * size)]) for step in range(size)]


# From the shallowest to the deepest.
DEPTHS = {
    depth.name: depth
    for depth in (
        Depth(
            PROFILE, N_("Only each account's own profile, for a weaker result."), 0, 0, reads_friends=False
        ),
        Depth(USUAL, N_("Friends' ages, followers and privacy."), 0, 0),
        Depth("sample", N_("Also all counters of up to 50 friends."), 50, 42),
        Depth("full", N_("Also all counters of every open friend."), math.inf, 255),
    )
}


def list_depths() -> dict[str, Depth]:
    """Those that read friend lists, and so have features and models."""
    return {name: depth for name, depth in DEPTHS.items() if depth.reads_friends}


def find_depth(name: str) -> Depth:
    """One of `list_depths`."""
    if name not in (depths := list_depths()):
        raise ScorerError(f"There is no depth {name!r} for friend lists. Choose from {', '.join(depths)}.")
    return depths[name]
