"""The counters of open friends, defined as in the training data."""

import asyncio
import itertools
import time
from collections import defaultdict
from collections.abc import Awaitable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from friendprint.crawler.engine.caller import Caller, attempt_all, pages
from friendprint.crawler.engine.concurrency import SingleFlight, WeightedSemaphore
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import NotFound, Problem, Problems, Refused
from friendprint.crawler.sources import Collected, Source
from friendprint.crawler.vk.calls import COUNTERS, OPEN_ACCOUNT, Call, CountersWithheld, Probe
from friendprint.crawler.vk.replies import (
    ShortReply,
    User,
    a_count,
    count_in,
    counted_items,
    if_whole,
    of_type,
    state_of,
)
from friendprint.options import DEPTHS, Options
from friendprint.store.accounts import profiles
from friendprint.store.accounts.profiles import CounterGaps, CounterRow
from friendprint.store.batches.batches import Batch
from friendprint.store.db.tables import ProfileState

if TYPE_CHECKING:
    from friendprint.crawler.collect.profiles import Profiles
    from friendprint.store.accounts.friend_rows import Ints

SHARE_WITH_ALBUMS = 0.55
PROFILES_A_SLICE = 50  # a slice is stored as a whole, so this is the most that a crash can lose of it
SLICES_A_TOKEN = 4

type OverviewCounters = tuple[int | None, int | None, int | None]  # friends, subscriptions, albums


def overview_call(profile_id: int) -> Call[OverviewCounters | None]:
    # VK gives counters for one id a call only.
    return Call(COUNTERS, {"user_ids": str(profile_id), "fields": "counters"}, _overview)


def photos_call(profile_id: int) -> Call[int]:
    # The training data counts the photos in the user's own albums; `counters.photos` is another number.
    return Call("photos.getAlbums", {"owner_id": profile_id}, _photos, reply_bytes=10_000)


def posts_call(profile_id: int) -> Call[int]:
    return Call("wall.get", {"owner_id": profile_id, "count": 1}, _count, reply_bytes=10_000)


def groups_call(profile_id: int) -> Call[int]:
    return Call("groups.get", {"user_id": profile_id, "count": 1}, _count)


def _count(reply: dict[str, Any]) -> int:
    return a_count(reply["count"])


def _photos(reply: Any) -> int:
    count, albums = counted_items(reply)
    photos = a_count(sum(a_count(album["size"]) for album in albums))
    return if_whole(photos, "albums", len(albums), count)


def _overview(users: Any) -> OverviewCounters | None:
    # The profile was there a moment ago, and one deleted since would come back as deactivated.
    if not of_type(list, users):
        raise ShortReply("profiles", 0, 1)
    # A profile closed since we last looked has a few counters and a false `albums: 0`.
    if state_of(user := msgspec.convert(users[0], User)) != ProfileState.OPEN:
        return None
    counters = users[0].get("counters", {})
    if counters in ({}, []):  # VK writes an empty object as either
        if user.hidden:  # masked since we last looked, or for this token alone
            return None
        raise CountersWithheld
    # The training data's subscriptions include public pages.
    people, public_pages = count_in(counters, "subscriptions"), count_in(counters, "pages")
    subscriptions = None if people is None or public_pages is None else a_count(people + public_pages)
    return count_in(counters, "friends"), subscriptions, count_in(counters, "albums")


class Counters(Source):
    step = 30
    probes = (
        Probe(COUNTERS, {"user_ids": OPEN_ACCOUNT, "fields": "counters"}, _overview),
        Probe("wall.get", {"owner_id": OPEN_ACCOUNT, "count": 1}),
        Probe("groups.get", {"user_id": OPEN_ACCOUNT, "count": 1}),
        Probe("photos.getAlbums", {"owner_id": OPEN_ACCOUNT, "count": 1}),
    )
    in_lockstep = ("users.get", "wall.get", "groups.get")

    def __init__(self, lease: Lease, profiles: Profiles) -> None:
        super().__init__(lease, profiles)
        self._flights = SingleFlight[Problems]()
        self._in_flight = WeightedSemaphore()

    @staticmethod
    def wanted(options: Options) -> bool:
        return DEPTHS[options.depth].most_counted > 0

    @staticmethod
    def calls_an_account(options: Options) -> Mapping[str, float]:
        friends = DEPTHS[options.depth].usually_counted
        return {
            **dict.fromkeys(Counters.in_lockstep, friends),
            "photos.getAlbums": friends * SHARE_WITH_ALBUMS,
        }

    async def collect(self, vk: Caller, batch: Batch, found: Collected) -> None:
        wanted = {
            account: DEPTHS[batch.depth].friends_to_count(ids.tolist())
            for account, ids in found.open_friends.items()
            if account not in found.problems
        }

        async def fetch_gaps(ours: Ints) -> Problems:
            gaps = await self._lease.read(profiles.counter_gaps, ours.tolist(), batch.fresh_after)
            slices = await asyncio.gather(
                *(self._in_turn(vk, part) for part in pages(gaps, PROFILES_A_SLICE))
            )
            return {each: problem for problems in slices for each, problem in problems.items()}

        friends = list(dict.fromkeys(itertools.chain(*wanted.values())))
        results = await self._flights.run(friends, fetch_gaps)
        found.note_failed_friends(wanted, {each: failed[each] for failed in results for each in failed})

    async def _in_turn(self, vk: Caller, gaps: Sequence[CounterGaps]) -> Problems:
        """Queue only a few slices at a time, so that another batch never waits behind a long list."""
        async with self._in_flight.taken(1, of=1 + SLICES_A_TOKEN * len(vk.dispatcher.pool.tokens)):
            return await self._fetch(vk.at_back_of_queue(), gaps)

    async def _fetch(self, vk: Caller, gaps: Sequence[CounterGaps]) -> Problems:
        for probe in self.probes:
            # Without one of the four the account can never be scored, so the others would be wasted.
            if (block := vk.dispatcher.block_on(probe.ability)) and block.for_good:
                return {each.profile_id: block for each in gaps}

        rows: dict[str, list[CounterRow]] = defaultdict(list)
        # The overviews go first, so that the calls which follow from them share requests with the others.
        works = [
            (each.profile_id, work)
            for turn in itertools.zip_longest(*(_calls_for(vk, each, rows) for each in gaps))
            for each, work in zip(gaps, turn, strict=True)
            if work
        ]
        results = await attempt_all(work for _, work in works)
        if rows:
            await self._lease.write_large(profiles.save_counters, rows, time.time())
        return {
            each: result
            for (each, _), result in zip(works, results, strict=True)
            if isinstance(result, Problem)
        }


def _calls_for(vk: Caller, gaps: CounterGaps, rows: dict[str, list[CounterRow]]) -> list[Awaitable[None]]:
    """The calls that fill one profile's gaps. Each adds its result to `rows`."""
    profile_id = gaps.profile_id

    async def or_hidden(call: Call[Any]) -> Any:
        try:
            return await vk.call_for_page(call)
        except Refused, NotFound:
            return None

    async def single(part: str, call: Call[int]) -> None:
        value = await or_hidden(call)
        rows[part].append((profile_id, value))

    async def overview_then_photos() -> None:
        albums = gaps.albums
        if "overview" in gaps.parts:
            friends, subscriptions, albums = await or_hidden(overview_call(profile_id)) or (None, None, None)
            rows["overview"].append((profile_id, friends, subscriptions, albums))
        if "photos" in gaps.parts:
            photos = 0 if albums == 0 else await or_hidden(photos_call(profile_id))
            rows["photos"].append((profile_id, photos))

    singles = {"posts": posts_call, "groups": groups_call}
    return [
        overview_then_photos(),
        *(single(p, call(profile_id)) for p, call in singles.items() if p in gaps.parts),
    ]


SOURCE = Counters
