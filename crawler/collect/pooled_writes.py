"""Stores what several claims have fetched in one transaction."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from friendprint.crawler.concurrency import Wakeup
from friendprint.crawler.lease import Lease
from friendprint.store.database import Connection

REST = 15  # times as long as the last write took, so that tokens find the database free for their spending
LONGEST_REST_SECONDS = 2
FRIENDS_A_WRITE = 90_000  # more would keep the lease from being renewed for too long


@dataclass
class _Write[Row]:
    rows: dict[int, Row] = field(default_factory=dict)
    friends: int = 0
    full: Wakeup = field(default_factory=Wakeup)
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class PooledWrites[Row]:
    """A transaction costs much the same however few rows it holds.

    Rows gather between writes. The slower the database gets, the more of them share that cost.
    """

    def __init__(self, lease: Lease, save: Callable[[Connection, Mapping[int, Row]], None]) -> None:
        self._lease = lease
        self._save = save
        self._gathering: _Write[Row] | None = None
        self._rested_at = 0.0

    async def save(self, rows: Mapping[int, Row], *, friends: int) -> None:
        """Returns when the rows, which hold this many friends, are stored."""
        if not rows:
            return
        is_first = self._gathering is None
        write = self._gathering or _Write()
        write.rows.update(rows)
        write.friends += friends
        self._gathering = write
        if write.friends >= FRIENDS_A_WRITE:
            self._gathering = None
            write.full.send()
        await (self._carry_out(write) if is_first else asyncio.shield(write.done))

    async def _carry_out(self, write: _Write[Row]) -> None:
        try:
            if self._gathering is write:
                await write.full.wait(self._rested_at - time.monotonic())
            async with self._lease.large_write:
                if self._gathering is write:
                    self._gathering = None
                started = time.monotonic()
                await self._lease.write(self._save, write.rows)
            ended = time.monotonic()
            self._rested_at = ended + min(REST * (ended - started), LONGEST_REST_SECONDS)
            write.done.set_result(None)
        finally:
            write.done.cancel()  # only has an effect if the write failed, which ends the crawl
