"""The profiles that are on their way from VK, so that nobody's is asked for twice at once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from friendprint.crawler.errors import Problems
from friendprint.store.friend_rows import FriendRows, Ints, find

type Flight = asyncio.Future[tuple[FriendRows, Problems]]


class Flights:
    def __init__(self) -> None:
        self._ids: dict[Flight, Ints] = {}

    def share(self, ids: Ints) -> tuple[Ints, list[Flight]]:
        """Those of the ids that nobody is fetching, and the flights that bring the others."""
        flights = []
        for flight, flying in self._ids.items():
            if len(shared := find(ids, flying)[0]):
                ids = np.delete(ids, shared)
                flights.append(flight)
        return ids, flights

    @contextmanager
    def start(self, ids: Ints) -> Iterator[Flight]:
        """For ascending ids. The caller sets the result."""
        flight: Flight = asyncio.Future()
        self._ids[flight] = ids
        try:
            yield flight
        finally:
            flight.cancel()  # only has an effect if the fetch did not finish
            del self._ids[flight]
