"""The two blobs of a stored friend list. They are stored data, so their form never changes.

Each is one zstd frame of little-endian numbers. Whole numbers are cut into planes, first every number's lowest
byte, then every number's second and so on, since the higher ones are mostly zero.

- The ids: the steps from each to the next, starting at 0, as 8 planes.
- The data: each value less NOT_FETCHED, as 4 planes; then each time less the list's own, as doubles.
"""

from compression import zstd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from friendprint.store.accounts.friend_rows import NOT_FETCHED, FriendRows, Ints

LEVEL = 1


def pack_ids(ids: Ints) -> bytes:
    steps = ids.astype("<i8")
    steps[1:] -= ids[:-1]
    return zstd.compress(_planes(steps), LEVEL)


def unpack_ids(packed: bytes) -> Ints:
    return _from_planes(zstd.decompress(packed), "<i8", 8).cumsum()


def pack_data(rows: FriendRows, listed_at: float) -> bytes:
    values = (rows.values - NOT_FETCHED).astype("<i4")  # the largest wrap around, and back again
    return zstd.compress(_planes(values) + (rows.times - listed_at).astype("<f8").tobytes(), LEVEL)


def unpack_data(ids: Ints, packed: bytes | None, listed_at: float) -> FriendRows:
    if packed is None:
        return FriendRows.unknown(ids)
    raw, cut = zstd.decompress(packed), 4 * len(ids)
    values = _from_planes(raw[:cut], "<i4", 4) + NOT_FETCHED
    return FriendRows(ids, values, np.frombuffer(raw, "<f8", offset=cut) + listed_at)


def _planes(numbers: NDArray[Any]) -> bytes:
    return numbers.view(np.uint8).reshape(-1, numbers.itemsize).T.tobytes()


def _from_planes(raw: bytes, kind: str, planes: int) -> NDArray[Any]:
    return np.frombuffer(np.frombuffer(raw, np.uint8).reshape(planes, -1).T.tobytes(), kind)
