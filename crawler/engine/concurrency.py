"""What asyncio lacks for making tasks wait for one another."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress

from friendprint.crawler.errors import Problems


class Wakeup:
    """Wakes whoever is waiting for something to change."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def send(self) -> None:
        self._event.set()
        self._event = asyncio.Event()

    async def wait(self, at_most: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(at_most):
                await self._event.wait()


class WeightedSemaphore:
    """For work that comes in different sizes."""

    def __init__(self) -> None:
        self._used = 0
        self._turn = asyncio.Lock()  # lets work in by its order of arrival
        self._freed = Wakeup()

    @asynccontextmanager
    async def taken(self, size: int, *, of: int) -> AsyncIterator[None]:
        async with self._turn:
            while self._used and self._used + size > of:
                await self._freed.wait(1)
            self._used += size
        try:
            yield
        finally:
            self._used -= size
            self._freed.send()


class SingleFlight:
    """Keeps accounts in flight from fetching a friend that they share twice."""

    def __init__(self) -> None:
        self._flights: dict[int, asyncio.Future[Problems]] = {}

    async def run(self, ids: Iterable[int], fetch: Callable[[list[int]], Awaitable[Problems]]) -> Problems:
        """Fetch the ids that nobody else is fetching, and wait for the rest. Returns those that failed.

        `fetch` must look at what is stored itself: a look before the ids were ours could be out of date.
        """
        flights = self._flights
        wanted = dict.fromkeys(ids)
        others = {flights[each] for each in wanted.keys() & flights.keys()}
        ours = [each for each in wanted if each not in flights]
        flight: asyncio.Future[Problems] = asyncio.Future()
        flights.update(dict.fromkeys(ours, flight))
        try:
            flight.set_result(await fetch(ours) if ours else {})
        finally:
            flight.cancel()  # only has an effect if the fetch did not finish
            for each in ours:
                del flights[each]

        problems = dict(flight.result())
        for other in others:
            problems |= {
                each: problem for each, problem in (await asyncio.shield(other)).items() if each in wanted
            }
        return problems
