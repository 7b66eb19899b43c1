"""Fetches the profiles of a batch's own accounts, a thousand a call."""

import time
from collections.abc import Mapping, Sequence

from friendprint.crawler.collect.user_lookup import (
    OWN_FIELDS,
    UNKNOWN_FACTS,
    OwnProfile,
    look_up,
    own_profile_of,
)
from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.engine.concurrency import SingleFlight
from friendprint.crawler.engine.lease import Lease, PooledWrites
from friendprint.crawler.errors import Problems
from friendprint.crawler.vk.replies import OwnUser
from friendprint.store.accounts import profiles
from friendprint.store.accounts.friend_rows import FriendRows, Ints, KnownFriends
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import ProfileState


class Profiles:
    """One account can be another's friend, so `known` and `flights` serve the fetching of friends too."""

    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._until_stored = SingleFlight[None]()
        self._writes = PooledWrites(lease, _save_own)
        self.known = KnownFriends()
        self.flights = SingleFlight[tuple[FriendRows, Problems]]()

    async def ensure(
        self, vk: Caller, ids: Sequence[int], fresh_after: float, *, along: Sequence[int] = ()
    ) -> Problems:
        """Store a fresh profile for each of a batch's own accounts. Returns those for which that failed.

        Those `along` will be needed soon, and fill the same calls.
        """
        left = set(ids)
        failed: Problems = {}
        fetched: dict[int, OwnProfile] = {}

        async def fetch(stale: Ints) -> tuple[FriendRows, Problems]:
            by_id, problems = await _fetch(vk, stale.tolist())
            fetched.update(by_id)
            failed.update(problems)
            rows = FriendRows.of_profiles((each.profile for each in by_id.values()), time.time())
            self.known.add(rows)
            return rows, problems

        async def store_stale(ours: Ints) -> None:
            left.difference_update(ours.tolist())
            stale = await self._lease.read(profiles.stale_own, ours.tolist(), fresh_after)
            # A call for them as friends brings no facts, and this one must not overtake it.
            await self.flights.run(stale, fetch, anew=True)
            await self._writes.save(fetched, friends=len(fetched))
            fetched.clear()

        if along:
            await self._until_stored.run(list(dict.fromkeys([*ids, *along])), store_stale)
        # Another batch may make do with older profiles, so those that were in flight take another turn.
        while left:
            await self._until_stored.run([each for each in dict.fromkeys(ids) if each in left], store_stale)
        return {each: failed[each] for each in ids if each in failed}


async def _fetch(vk: Caller, ids: Sequence[int]) -> tuple[dict[int, OwnProfile], Problems]:
    found, problems = await look_up(
        vk, ids, OWN_FIELDS, OwnUser, lambda users: list(map(own_profile_of, users))
    )
    by_id = {
        each: OwnProfile((each, ProfileState.NOT_FOUND, None), UNKNOWN_FACTS)
        for each in ids
        if each not in problems
    }
    by_id.update((each.profile[0], each) for each in found)
    return by_id, problems


def _save_own(connection: Connection, by_id: Mapping[int, OwnProfile]) -> None:
    profiles.save_own(connection, by_id.values(), time.time())
