"""Fetches accounts' friend lists, and whether each friend is open and its followers. Nobody is fetched twice."""

import asyncio
import math
import time
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec import UNSET

from friendprint.crawler.collect.profiles import Profiles
from friendprint.crawler.collect.user_lookup import look_up
from friendprint.crawler.engine.caller import MOST_ASKS, Caller, attempt_all
from friendprint.crawler.engine.concurrency import SingleFlight, WeightedSemaphore
from friendprint.crawler.engine.lease import Lease, PooledWrites
from friendprint.crawler.errors import CallFailed, NotFound, Problems, Refused
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.errors import ACCOUNT_IS_GONE
from friendprint.crawler.vk.limits import FRIENDS_A_PAGE
from friendprint.crawler.vk.replies import STUB_USER, User, is_far_short, is_masked, state_of, whole_page
from friendprint.store.accounts import friend_lists, friend_rows
from friendprint.store.accounts.friend_lists import StoredList
from friendprint.store.accounts.friend_rows import NO_FOLLOWERS, FriendRows, Ints, KnownFriends, distinct
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Evidence, ProfileState
from friendprint.words import Message

FRIENDS_A_SLICE = 90_000  # a slice is stored as a whole, so a crash loses about this much of it
FRIENDS_IN_FLIGHT = 300_000  # bounds the memory, however long the lists are
# Only a masked profile should lack its followers. Of others up to this many, one in fifty at most, cost no call.
FEW_WITHOUT_FOLLOWERS = 2
LATE_COMMIT_SECONDS = 10  # another crawler's lists that show later than this only cost their friends a fetch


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


class ListFetcher:
    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._flights = SingleFlight[Problems]()
        self._writes = PooledWrites(lease, friend_lists.save)

    async def supplied(self, batch_id: int, account_ids: Sequence[int]) -> dict[int, StoredList]:
        return await self._lease.read(friend_lists.read, account_ids, batch_id)

    async def ensure(
        self, vk: Caller, account_ids: Sequence[int], fresh_after: float
    ) -> tuple[dict[int, StoredList], Problems]:
        """Return a fresh list for each account, and the accounts for which that failed."""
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
            for account, kept in held.items():
                # A list that was stored with a stub lacks its friends with long ids.
                if kept.fetched_at >= fresh_after and STUB_USER not in kept.friends:
                    lists[account] = kept
            if stored := [each for each in ours if each in lists]:
                for each in await self._lease.read(friend_lists.outdated_by_opening, stored):
                    del lists[each]
            stale = [each for each in ours if each not in lists]
            results = await attempt_all(fetch_and_store(each, held.get(each)) for each in stale)
            return {each: problem for each, problem in zip(stale, results, strict=True) if problem}

        failed = ChainMap(*await self._flights.run(account_ids, fetch_stale))
        problems = {each: failed[each] for each in account_ids if each in failed}
        if by_others := [each for each in account_ids if each not in lists and each not in problems]:
            lists.update(await self._lease.read(friend_lists.read, by_others))
        return lists, problems


class LeftOut(CallFailed):
    """VK leaves this profile out, or its followers. Whether to believe that depends on who names it."""

    def __init__(self, value: int) -> None:
        lack = "followers_count" if value == NO_FOLLOWERS else "profiles"
        super().__init__(Message("a short reply, without the {lack} of many friends", lack=lack))
        self.value = value


class ListOutcome(NamedTuple):
    open_friends: Ints
    failed: Problems  # by friend


class FriendFetcher:
    def __init__(self, lease: Lease, profiles: Profiles) -> None:
        self._lease = lease
        self._known = profiles.known
        self._loader = KnownFriendsLoader(lease, profiles.known)
        self._flights = profiles.flights
        self._in_flight = WeightedSemaphore()

    async def ensure(
        self, vk: Caller, batch: Batch, from_vk: Mapping[int, StoredList], supplied: Mapping[int, StoredList]
    ) -> dict[int, ListOutcome]:
        """Store fresh data with each of these lists, as far as VK gives it. The keys are the lists' owners."""

        async def in_turn(lists: dict[int, StoredList]) -> dict[int, ListOutcome]:
            size = sum(len(each.friends) for each in lists.values())
            async with self._in_flight.taken(size, of=FRIENDS_IN_FLIGHT):
                return await self._complete(vk, batch, lists, set(supplied))

        slices = await asyncio.gather(*map(in_turn, _slices({**from_vk, **supplied})))
        return {account: outcome for outcomes in slices for account, outcome in outcomes.items()}

    async def _complete(
        self, vk: Caller, batch: Batch, lists: Mapping[int, StoredList], supplied: set[int]
    ) -> dict[int, ListOutcome]:
        rows = {account: each.rows() for account, each in lists.items()}
        gaps = {
            account: ids
            for account, each in rows.items()
            if len(ids := each.ids[each.lacking(batch.fresh_after)])
        }
        problems: Problems = {}
        if gaps:
            found, problems = await self._find(
                vk, distinct(np.concatenate([*gaps.values()])), batch.fresh_after
            )
            rows |= {account: rows[account].updated(found) for account in gaps}
        if problems:
            # Those on VK's own lists are known to exist.
            credible = [
                ids
                for account, ids in gaps.items()
                if account in supplied or _few_left_out(rows[account], problems)
            ]
            believed = self._believe(problems, credible)
            rows |= {account: rows[account].updated(believed) for account in gaps}
        if gaps:
            await self._store(
                batch, {account: lists[account].with_rows(rows[account]) for account in gaps}, supplied
            )
        return {
            account: ListOutcome(
                each.ids[each.is_open], _among(problems, gaps[account]) if account in gaps else {}
            )
            for account, each in rows.items()
        }

    async def _find(self, vk: Caller, ids: Ints, fresh_after: float) -> tuple[FriendRows, Problems]:
        """Fetch those that are neither known nor on their way for another claim, and wait for the latter."""
        await self._loader.catch_up(fresh_after)
        known = self._known.update(FriendRows.unknown(ids))
        lacking = known[known.lacking(fresh_after)]
        results = await self._flights.run(lacking.ids, partial(self._fetch, vk))
        found = known.updated(lacking.updated(*(rows for rows, _ in results)))
        problems = {each: failed[each] for _, failed in results for each in failed}
        return found, _among(problems, ids[found.lacking(fresh_after)])

    async def _fetch(self, vk: Caller, ids: Ints) -> tuple[FriendRows, Problems]:
        rows = FriendRows.unknown(ids)
        problems: Problems = {}
        lacking = ids
        for _ in range(MOST_ASKS):
            pages, failed = await look_up(
                vk, lacking.data, "followers_count", User, lambda users: [values_of(users)]
            )
            came, values = np.hstack([values_of([]), *pages])
            found = FriendRows.fetched(came, values, time.time())
            rows = rows.updated(found)
            problems |= failed
            lacking = found.ids[found.values == NO_FOLLOWERS]
            if len(lacking) <= min(FEW_WITHOUT_FOLLOWERS, len(ids) // 50):
                break
        never_came, without_followers = rows.lacking(0), rows.values == NO_FOLLOWERS
        problems = (
            dict.fromkeys(ids[never_came].tolist(), LeftOut(-ProfileState.NOT_FOUND))
            | dict.fromkeys(ids[without_followers].tolist(), LeftOut(NO_FOLLOWERS))
            | problems
        )
        rows = rows[~(never_came | without_followers)]
        self._known.add(rows)
        return rows, problems

    def _believe(self, problems: Problems, lists: Sequence[Ints]) -> FriendRows:
        """Take those on the lists that VK left out as it showed them, and remove them from `problems`."""
        gaps = {each: gap for ids in lists for each, gap in _among(problems, ids).items()}
        values = {each: gap.value for each, gap in gaps.items() if isinstance(gap, LeftOut)}
        for each in values:
            del problems[each]
        believed = FriendRows.fetched(list(values), list(values.values()), time.time())
        self._known.add(believed)
        return believed

    async def _store(self, batch: Batch, lists: Mapping[int, StoredList], supplied: set[int]) -> None:
        def save(connection: Connection, now: float) -> None:
            friend_lists.save_data(connection, {each: lists[each] for each in lists.keys() - supplied}, now)
            friend_lists.save_data(
                connection, {each: lists[each] for each in lists.keys() & supplied}, now, batch.id
            )

        async with self._lease.large_write:
            self._loader.seen.add(now := time.time())  # before the lists show, or they would be read back
            await self._lease.write(save, now)


class KnownFriendsLoader:
    """Fills the table of known friends from the lists that were stored last, also by other crawlers."""

    def __init__(self, lease: Lease, known: KnownFriends) -> None:
        self._lease = lease
        self._known = known
        self._turn = asyncio.Lock()
        self._back_to = self._up_to = math.inf  # the lists stored between these times have been read
        self.seen: set[float] = set()  # the times of recent writes that are in the table

    async def catch_up(self, fresh_after: float) -> None:
        """Read the lists stored since the last call, and older ones as far back as is fresh."""
        async with self._turn:
            before, self._up_to = self._up_to, time.time() - LATE_COMMIT_SECONDS
            if before < math.inf:
                for run in reversed(await self._read(before, math.inf, friend_rows.MOST_FRIENDS)):
                    self._known.add(run)
            if fresh_after < self._back_to:
                self._known.add_older(await self._read(fresh_after, self._back_to, self._known.room))
                self._back_to = fresh_after
            self.seen = {each for each in self.seen if each >= self._up_to}

    async def _read(self, since: float, until: float, most: int) -> list[FriendRows]:
        skipped, read = list(self.seen), set()

        def noting(connection: Connection) -> Iterator[FriendRows]:
            for stored_at, rows in friend_lists.latest(connection, since, until, skipped):
                read.add(stored_at)
                yield rows

        runs = await self._lease.read(
            lambda connection: friend_rows.runs_of(noting(connection), fetched_after=0, most=most)
        )
        self.seen |= read
        return runs


def values_of(users: list[User]) -> Ints:
    """Return the users' ids, and under them their values as friends."""
    # Every friend passes through here, so an open profile is told without a call.
    values = [
        -state_of(user)
        if user.is_closed or user.deactivated is not UNSET
        else user.followers_count
        if user.followers_count is not UNSET
        else (-ProfileState.MASKED if is_masked(user) else NO_FOLLOWERS)
        for user in users
    ]
    return np.fromiter([user.id for user in users] + values, np.int64, 2 * len(users)).reshape(2, -1)


def _slices(lists: Mapping[int, StoredList]) -> Iterator[dict[int, StoredList]]:
    gathered, size = {}, 0
    for account, each in lists.items():
        gathered[account] = each
        if (size := size + len(each.friends)) >= FRIENDS_A_SLICE:
            yield gathered
            gathered, size = {}, 0
    if gathered:
        yield gathered


def _among(problems: Problems, ids: Ints) -> Problems:
    return {each: problems[each] for each in ids.tolist() if each in problems} if problems else {}


def _few_left_out(friends: FriendRows, problems: Problems) -> bool:
    """Tell whether VK left out so few of these friends that it is no short reply."""
    failed = _among(problems, friends.ids)
    left_out = sum(isinstance(each, LeftOut) for each in failed.values())
    # Only open profiles have followers to lack, so the closed and masked ones must not thin the share out.
    whole = sum(each not in failed for each in friends.ids[friends.is_open].tolist())
    return left_out <= 1 or not is_far_short(whole, whole + left_out)
