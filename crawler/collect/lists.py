"""Friend lists."""

import time
from array import array
from collections.abc import Sequence
from typing import Any

from crawler.collect.caller import Caller, attempt_all
from crawler.collect.pooled_writes import PooledWrites
from crawler.collect.single_flight import Problems, SingleFlight
from crawler.errors import NotFound, Refused
from crawler.lease import Lease
from crawler.limits import FRIENDS_A_PAGE
from crawler.vk.calls import Call
from crawler.vk.errors import ACCOUNT_IS_GONE
from store import friend_lists
from store.friend_lists import StoredList
from store.tables import Evidence


def counted_ids(reply: dict[str, Any]) -> tuple[int, list[int]]:
    """The total, and the user ids of one page of any list."""
    return int(reply["count"]), [each for each in map(int, reply["items"]) if each > 0]


async def fetch_list(vk: Caller, account_id: int) -> StoredList:
    friends = array("q")
    offset, total = 0, 1
    try:
        while offset < total:
            params = {"user_id": account_id, "count": FRIENDS_A_PAGE, "offset": offset}
            total, page = await vk.call(Call("friends.get", params, counted_ids, reply_bytes=20_000))
            if not page:
                break
            friends.extend(page)
            offset += FRIENDS_A_PAGE
    except Refused as refusal:
        gone = refusal.code in ACCOUNT_IS_GONE
        return StoredList([], Evidence.DEACTIVATED if gone else Evidence.CLOSED, time.time())
    except NotFound:
        return StoredList([], Evidence.NOT_FOUND, time.time())
    return StoredList(friend_lists.compact(set(friends)), None, time.time())


class Lists:
    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._flights = SingleFlight()
        self._writes = PooledWrites(lease, friend_lists.save)

    async def ensure(
        self, vk: Caller, account_ids: Sequence[int], fresh_after: float
    ) -> tuple[dict[int, StoredList], Problems]:
        """A fresh list for each account, and the accounts for which that failed."""
        lists: dict[int, StoredList] = {}

        async def fetch_and_store(account_id: int) -> None:
            fetched = await fetch_list(vk, account_id)
            await self._writes.save({account_id: fetched}, friends=len(fetched.friends))
            lists[account_id] = fetched

        async def fetch_stale(ours: list[int]) -> Problems:
            lists.update(await self._lease.read(friend_lists.fresh, ours, fresh_after))
            stale = [each for each in ours if each not in lists]
            results = await attempt_all(map(fetch_and_store, stale))
            return {each: problem for each, problem in zip(stale, results, strict=True) if problem}

        problems = await self._flights.run(account_ids, fetch_stale)
        if by_others := [each for each in account_ids if each not in lists and each not in problems]:
            lists.update(await self._lease.read(friend_lists.fresh, by_others, 0))
        return lists, problems
