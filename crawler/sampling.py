"""Draws a uniform sample of an audience by its places in VK's list, before any is listed."""

import math
import random
from collections.abc import Sequence

from friendprint.crawler.limits import IDS_A_PAGE


def pages_to_list(size: int, wanted: int, seed: str, page_size: int = IDS_A_PAGE) -> list[Sequence[int]]:
    """The places to take from a list, grouped so that one call covers each group."""
    if wanted >= size:
        # Even groups take no more calls, and full pages that start at them overlap.
        calls = math.ceil(size / page_size)
        return [range(size * call // calls, size * (call + 1) // calls) for call in range(calls)]
    groups: list[list[int]] = []
    for place in sorted(random.Random(seed).sample(range(size), wanted)):
        if not groups or place - groups[-1][0] >= page_size:
            groups.append([])
        groups[-1].append(place)
    return list(groups)


def calls_to_list(size: int, wanted: int, page_size: int = IDS_A_PAGE) -> float:
    """About how many groups `pages_to_list` makes: after each page comes a gap to the next wanted place."""
    return size / (page_size - 1 + size / wanted) if wanted else 0
