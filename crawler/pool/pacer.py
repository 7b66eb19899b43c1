"""Spaces one token's requests, and widens the spacing when VK says that it is too tight."""

import asyncio
import math
import time
from collections import deque

from aiolimiter import AsyncLimiter

SLOWER = 1.1
FASTER = 0.999  # after each accepted request, so a lower limit is met again only rarely
SLOWEST = 4
LONE_AFTER_SECONDS = 30


class Pacer:
    def __init__(self, interval: float) -> None:
        self._shortest = self._interval = interval
        self._limiter = AsyncLimiter(1, interval)  # a bucket of one allows no bursts
        self._turn = asyncio.Lock()
        self._per_second = math.ceil(1 / interval)
        self._slots: deque[AsyncLimiter] = deque(maxlen=self._per_second)  # taken by the latest requests
        self._rest_first = False
        self._refused_at = -math.inf
        self.refusals_in_a_row = 0

    async def wait(self) -> None:
        async with self._turn:
            await self._limiter.acquire()
            # A request that a busy process sent late must not share a second with too many punctual ones.
            if len(self._slots) == self._per_second:
                await self._slots.popleft().acquire()
            rested = self._rest_first
            if rested:
                await asyncio.sleep(1)
                self._rest_first = False
            if rested or self._limiter.time_period != self._interval:
                self._limiter = AsyncLimiter(1, self._interval)
                await self._limiter.acquire()

    async def sent(self) -> None:
        """A request keeps one of the second's slots, counted from when it really left. This never waits."""
        self._slots.append(AsyncLimiter(1, self._per_second * self._shortest))
        await self._slots[-1].acquire()

    def refused(self) -> None:
        # Requests that were in flight together report the same excess, so they count once.
        if not self._rest_first:
            self._rest_first = True
            self.refusals_in_a_row += 1
            # A lone refusal is a delay on the way, not a lower limit.
            if time.monotonic() - self._refused_at < LONE_AFTER_SECONDS:
                self._interval = min(self._interval * SLOWER, self._shortest * SLOWEST)
            self._refused_at = time.monotonic()

    def accepted(self) -> None:
        self.refusals_in_a_row = 0
        self._interval = max(self._interval * FASTER, self._shortest)
