"""Friend lists."""

import time
from array import array
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from friendprint.crawler.collect.caller import Caller, attempt_all
from friendprint.crawler.collect.pooled_writes import PooledWrites
from friendprint.crawler.concurrency import SingleFlight
from friendprint.crawler.errors import NotFound, Problems, Refused
from friendprint.crawler.lease import Lease
from friendprint.crawler.limits import FRIENDS_A_PAGE
from friendprint.crawler.seeds import LARGEST_ID
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.errors import ACCOUNT_IS_GONE
from friendprint.crawler.vk.replies import counted_items, if_whole, is_nearly_all
from friendprint.store import friend_lists
from friendprint.store.friend_lists import StoredList
from friendprint.store.tables import Evidence


class Page(NamedTuple):
    total: int
    ids: list[int]


def counted_ids(reply: Any) -> tuple[int, list[int]]:
    """The total, and the user ids of one page of any list. A community, which can like too, is negative."""
    total, ids = counted_items(reply)
    if ids and (set(map(type, ids)) != {int} or max(ids) > LARGEST_ID):
        raise TypeError
    return total, [each for each in ids if each > 0]


def whole_page(reply: Any, *, what: str, offset: int, size: int, counted: int) -> Page:
    """`counted` is the total of an earlier reply, since an empty page can come with a total of 0."""
    total, ids = counted_ids(reply)
    believed = total if is_nearly_all(total, counted) else counted
    expected = max(0, min(size, believed - offset))
    return if_whole(Page(total if ids else believed, ids), what, len(ids), expected)


async def fetch_list(vk: Caller, account_id: int) -> StoredList:
    friends = array("q")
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
