"""Fetches the profiles of a batch's own accounts, a thousand a call."""

import asyncio
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np

from friendprint.crawler.collect.user_lookup import OWN_FIELDS, UNKNOWN, OwnProfile, look_up, own_profile_of
from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.engine.concurrency import SingleFlight
from friendprint.crawler.engine.lease import Lease, PooledWrites
from friendprint.crawler.errors import Problems
from friendprint.crawler.vk.replies import OwnUser
from friendprint.store.accounts import profiles
from friendprint.store.accounts.friend_rows import FriendRows, Ints, KnownFriends, distinct, find
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import ProfileState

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


class Profiles:
    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._own_flights = SingleFlight()
        self._writes = PooledWrites(lease, _save_own)
        # One account can be another's friend.
        self.known = KnownFriends()
        self.flights = Flights()

    async def ensure(
        self, vk: Caller, ids: Sequence[int], fresh_after: float, *, along: Sequence[int] = ()
    ) -> Problems:
        """Store a fresh profile for each of a batch's own accounts. Returns those for which that failed.

        Those `along` will be needed soon, and fill the same calls.
        """
        left = set(ids)
        failed: Problems = {}

        async def fetch_stale(ours: list[int]) -> Problems:
            left.difference_update(ours)
            stale = await self._lease.read(profiles.stale_own, ours, fresh_after)
            by_id, problems = await self._fetch(vk, stale)
            await self._writes.save(by_id, friends=len(by_id))
            failed.update(problems)
            return problems

        if along:
            await self._own_flights.run(list(dict.fromkeys([*ids, *along])), fetch_stale)
        # Another batch may make do with older profiles, so those that were in flight take another turn.
        while left:
            await self._own_flights.run([each for each in ids if each in left], fetch_stale)
        return {each: failed[each] for each in ids if each in failed}

    async def _fetch(self, vk: Caller, ids: Sequence[int]) -> tuple[dict[int, OwnProfile], Problems]:
        _, as_friends = self.flights.share(ascending := distinct(ids))
        with self.flights.start(ascending) as flight:
            for other in as_friends:  # they bring no facts, and this call must not overtake them
                await asyncio.shield(other)
            found, problems = await look_up(
                vk, ids, OWN_FIELDS, OwnUser, lambda users: list(map(own_profile_of, users))
            )
            by_id = {
                each: OwnProfile((each, ProfileState.NOT_FOUND, None), UNKNOWN)
                for each in ids
                if each not in problems
            }
            by_id.update((each.profile[0], each) for each in found)
            rows = FriendRows.of_profiles((each.profile for each in by_id.values()), time.time())
            self.known.add(rows)
            flight.set_result((rows, problems))
        return by_id, problems


def _save_own(connection: Connection, by_id: Mapping[int, OwnProfile]) -> None:
    profiles.save_own(connection, by_id.values(), time.time())
