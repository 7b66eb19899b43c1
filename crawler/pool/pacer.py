"""Spaces one token's requests, and widens the spacing when VK says that it is too tight."""

import asyncio
import math
import time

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
        self._slots = asyncio.Semaphore(self._per_second)
        self._rested_at = self._next_turn_at = -math.inf
        self._rest_first = False
        self._refused_at = -math.inf
        self.refusals_in_a_row = 0

    async def wait(self) -> None:
        """For a request's turn. It takes one of the second's slots, so `sent` must follow once."""
        async with self._turn:
            # Requests that a slow connection or a busy process holds back must not leave together with later ones.
            await self._slots.acquire()
            await self._limiter.acquire()
            rested = self._rest_first
            if rested:
                await asyncio.sleep(1)
                self._rest_first = False
            if rested or self._limiter.time_period != self._interval:
                self._limiter = AsyncLimiter(1, self._interval)
                await self._limiter.acquire()
            self._next_turn_at = asyncio.get_running_loop().time() + self._interval

    def until_next_turn(self) -> float:
        return self._next_turn_at - asyncio.get_running_loop().time()

    async def sent(self) -> None:
        """The slot comes free a second after its request really left, or was given up. This never waits."""
        loop = asyncio.get_running_loop()
        loop.call_later(self._per_second * self._shortest, self._slots.release)
        self._rested_at = max(self._rested_at, loop.time()) + self._shortest

    async def hand_over(self) -> None:
        """Wait until the token's next holder may send at once."""
        await asyncio.sleep(max(0, self._rested_at - asyncio.get_running_loop().time()))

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
