"""The profiles of a batch's own accounts: a thousand a call."""

import asyncio
import time
from collections.abc import Mapping, Sequence

from friendprint.crawler.collect.caller import Caller
from friendprint.crawler.collect.flights import Flights
from friendprint.crawler.collect.own_facts import OWN_FIELDS, UNKNOWN, OwnProfile, own_profile_of
from friendprint.crawler.collect.pooled_writes import PooledWrites
from friendprint.crawler.collect.user_lookup import look_up
from friendprint.crawler.concurrency import SingleFlight
from friendprint.crawler.errors import Problems
from friendprint.crawler.lease import Lease
from friendprint.crawler.vk.users import OwnUser
from friendprint.store import profiles
from friendprint.store.database import Connection
from friendprint.store.friend_rows import FriendRows, distinct
from friendprint.store.known_friends import KnownFriends
from friendprint.store.tables import ProfileState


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
