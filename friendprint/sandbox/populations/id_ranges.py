"""Which ids a sandbox has issued."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

type Ids = NDArray[np.int64]

LONG_IDS = 200_000_000_000


@dataclass(frozen=True)
class IdRanges:
    """VK's first range with its gap, and then the second. An account's place counts the ids issued before."""

    newest_id: int
    newest_long_id: int = 0

    def __len__(self) -> int:
        return sum(map(len, self._blocks))

    def places(self, ids: Ids) -> Ids:
        """-1 for an id that has not been issued."""
        places, before = np.full(len(ids), -1), 0
        for block in self._blocks:
            places = np.where((ids >= block.start) & (ids < block.stop), ids - block.start + before, places)
            before += len(block)
        return places

    def ids(self, places: Ids) -> Ids:
        ids, before = np.zeros(len(places), dtype=np.int64), 0
        for block in self._blocks:
            ids = np.where(places >= before, places - before + block.start, ids)
            before += len(block)
        return ids

    @cached_property
    def _blocks(self) -> list[range]:
        blocks = (
            range(1, min(self.newest_id, 900_000_000) + 1),
            range(1_000_000_001, self.newest_id + 1),
            range(LONG_IDS + 1, self.newest_long_id + 1),
        )
        return list(filter(None, blocks))


TODAY = IdRanges(1_131_000_000, 200_006_500_000)
