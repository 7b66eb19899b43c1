"""Random numbers that are a function of an id, so a billion accounts need no memory."""

import zlib

import numpy as np

from friendprint.sandbox.populations.accounts import Floats, Ids


def roll(ids: Ids, purpose: str, seed: int = 0) -> Floats:
    """A number between 0 and 1 for each id, independent from one purpose or seed to the next."""
    bits = ids.astype(np.uint64) ^ np.uint64(zlib.crc32(f"{seed} {purpose}".encode()) << 32)
    for _ in range(3):
        bits *= np.uint64(0x9E3779B97F4A7C15)
        bits ^= bits >> np.uint64(31)
    return ((bits >> np.uint64(12)) + 0.5) / 2**52


def long_tailed(rolls: Floats, median: Floats | float, spread: float) -> Floats:
    """Counts whose logarithm is bell-shaped. The top quarter starts near median * 3 ** spread."""
    return np.floor(median * (rolls / (1 - rolls)) ** spread)
