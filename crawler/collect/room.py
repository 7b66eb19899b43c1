"""A semaphore for work that comes in different sizes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from friendprint.crawler.wakeup import Wakeup


class Room:
    def __init__(self) -> None:
        self._used = 0
        self._door = asyncio.Lock()  # lets work in by its order of arrival
        self._freed = Wakeup()

    @asynccontextmanager
    async def taken(self, size: int, *, of: int) -> AsyncIterator[None]:
        async with self._door:
            while self._used and self._used + size > of:
                await self._freed.wait(1)
            self._used += size
        try:
            yield
        finally:
            self._used -= size
            self._freed.send()
