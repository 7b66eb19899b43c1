"""Fetches and stores the ids on accounts' friend lists."""

import time
from collections import ChainMap
from collections.abc import Sequence
from functools import partial

from friendprint.crawler.engine.caller import Caller, attempt_all
from friendprint.crawler.engine.concurrency import SingleFlight
from friendprint.crawler.engine.lease import Lease, PooledWrites
from friendprint.crawler.errors import NotFound, Problems, Refused
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.errors import ACCOUNT_IS_GONE
from friendprint.crawler.vk.limits import FRIENDS_A_PAGE
from friendprint.crawler.vk.replies import whole_page
from friendprint.store.accounts import friend_lists
from friendprint.store.accounts.friend_lists import StoredList
from friendprint.store.accounts.friend_rows import Ints, distinct
from friendprint.store.db.tables import Evidence


async def fetch_list(vk: Caller, account_id: int) -> StoredList:
    friends: list[int] = []
    offset = total = 0
    try:
        while not offset or offset < total:
            params = {"user_id": account_id, "count": FRIENDS_A_PAGE, "offset": offset}
            parse = partial(whole_page, what="friends", offset=offset, size=FRIENDS_A_PAGE, counted=total)
            call = Call("friends.get", params, parse, reply_bytes=20_000)
            total, page = await vk.call_for_page(call, offset=offset)
            friends.extend(page)
            offset += FRIENDS_A_PAGE
    except Refused as refusal:
        gone = refusal.code in ACCOUNT_IS_GONE
        return StoredList(distinct([]), Evidence.DEACTIVATED if gone else Evidence.CLOSED, time.time())
    except NotFound:
        return StoredList(distinct([]), Evidence.NOT_FOUND, time.time())
    return StoredList(distinct(friends), None, time.time())


class FriendLists:
    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._flights = SingleFlight[Problems]()
        self._writes = PooledWrites(lease, friend_lists.save)

    async def supplied(self, batch_id: int, account_ids: Sequence[int]) -> dict[int, StoredList]:
        return await self._lease.read(friend_lists.read, account_ids, batch_id)

    async def ensure(
        self, vk: Caller, account_ids: Sequence[int], fresh_after: float
    ) -> tuple[dict[int, StoredList], Problems]:
        """A fresh list for each account, and the accounts for which that failed."""
        lists: dict[int, StoredList] = {}

        async def fetch_and_store(account_id: int, old: StoredList | None) -> None:
            fetched = await fetch_list(vk, account_id)
            if old:  # what is known of the friends that stay may well be fresh
                fetched = fetched.with_rows(fetched.rows().updated(old.rows()))
            await self._writes.save({account_id: fetched}, friends=len(fetched.friends), at_once=vk.rationed)
            lists[account_id] = fetched

        async def fetch_stale(ids: Ints) -> Problems:
            ours = ids.tolist()
            held = await self._lease.read(friend_lists.read, ours)
            lists.update({account: each for account, each in held.items() if each.fetched_at >= fresh_after})
            if stored := [each for each in ours if each in lists]:
                for each in await self._lease.read(friend_lists.from_before_opening, stored):
                    del lists[each]
            stale = [each for each in ours if each not in lists]
            results = await attempt_all(fetch_and_store(each, held.get(each)) for each in stale)
            return {each: problem for each, problem in zip(stale, results, strict=True) if problem}

        failed = ChainMap(*await self._flights.run(account_ids, fetch_stale))
        problems = {each: failed[each] for each in account_ids if each in failed}
        if by_others := [each for each in account_ids if each not in lists and each not in problems]:
            lists.update(await self._lease.read(friend_lists.read, by_others))
        return lists, problems
