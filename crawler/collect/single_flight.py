import asyncio
from collections.abc import Awaitable, Callable, Iterable

from friendprint.crawler.errors import Problem

Problems = dict[int, Problem]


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
