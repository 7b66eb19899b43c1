"""What asyncio lacks for making tasks wait for one another."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from friendprint.store.accounts.friend_rows import Ints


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
    """Bounds the total size of the work in progress. One piece may be larger than the bound."""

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


class SingleFlight[T]:
    """Shares the fetches in flight, so that an id which several tasks want is fetched once.

    Ids are kept as arrays, since a flight can carry a hundred thousand friends.
    """

    def __init__(self) -> None:
        self._flights: dict[asyncio.Future[T], Ints] = {}

    async def run(
        self, ids: Sequence[int] | Ints, fetch: Callable[[Ints], Awaitable[T]], *, anew: bool = False
    ) -> list[T]:
        """Fetch the ids that are in no flight, and return that result with those of the flights that have the rest.

        The ids must be distinct. With `anew`, all of them are fetched, but only after those flights.
        `fetch` must look at what is stored itself: a look before the ids were ours could be out of date.
        """
        import numpy as np  # a status imports this module, and should not wait for NumPy

        from friendprint.store.accounts.friend_rows import find

        wanted = np.asarray(ids, dtype=np.int64)
        ours, flights = wanted, []
        for other, flying in self._flights.items():
            if len(shared := find(ours, flying)[0]):
                ours = np.delete(ours, shared)
                flights.append(other)
        if len(ours := wanted if anew else ours):
            flight: asyncio.Future[T] = asyncio.Future()
            self._flights[flight] = np.sort(ours)
            try:
                for other in flights if anew else ():
                    await asyncio.shield(other)
                flight.set_result(await fetch(ours))
            finally:
                flight.cancel()  # only has an effect if the fetch did not finish
                del self._flights[flight]
            flights.append(flight)
        return [await asyncio.shield(each) for each in flights]
