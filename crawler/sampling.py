"""Draws a uniform sample of a batch's accounts by their places in the lists, before any is listed."""

import bisect
import itertools
import math
import random
from collections.abc import Sequence

from friendprint.crawler.limits import IDS_A_PAGE


def split_sample(sizes: Sequence[int], sample_size: int, seed: str) -> list[int]:
    """How many of the sample fall to each list."""
    drawn = sorted(random.Random(seed).sample(range(sum(sizes)), sample_size))
    bounds = [bisect.bisect_left(drawn, end) for end in itertools.accumulate(sizes, initial=0)]
    return [end - start for start, end in itertools.pairwise(bounds)]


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
