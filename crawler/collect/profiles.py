"""Whether profiles are open, and their followers: a thousand a call."""

import asyncio
import itertools
import time
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from friendprint.crawler.collect.caller import MOST_ASKS, Caller, attempt, attempt_all, pages
from friendprint.crawler.collect.pooled_writes import PooledWrites
from friendprint.crawler.concurrency import SingleFlight, WeightedSemaphore
from friendprint.crawler.errors import Blocked, CallFailed, NotFound, Problem, Problems
from friendprint.crawler.lease import Lease
from friendprint.crawler.limits import IDS_A_PAGE
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.replies import ShortReply, an_id, count_in, flag_in, is_far_short, of_type
from friendprint.store import profiles
from friendprint.store.database import Connection
from friendprint.store.profiles import Profile
from friendprint.store.tables import ProfileState

Key = TypeVar("Key", int, str)
T = TypeVar("T")

BYTES_A_PROFILE = 160
FRIENDS_A_SLICE = 30_000
FRIENDS_IN_FLIGHT = 450_000  # bounds the memory, however long the lists are
# More failing parts than this mean that VK is failing, not that a few ids are bad.
MOST_FAILING_PARTS = 8

FOUNDER = 1  # the one account that is known to exist before any has been seen
MOST_WITNESSES = 10
SMALL_PAGE = 20
# An open profile next to never lacks its followers. Up to this many, one in fifty at most, cost no call.
FEW_WITHOUT_FOLLOWERS = 2


class LeftOut(CallFailed):
    """VK leaves this profile out, or its followers. Whether to believe that depends on who names it."""

    def __init__(self, profile: Profile) -> None:
        lack = "followers_count" if profile[1] == ProfileState.OPEN else "profiles"
        super().__init__(f"a short reply, without the {lack} of many friends")
        self.profile = profile


def profile_of(user: dict[str, Any]) -> Profile:
    user_id = an_id(user["id"])
    if "deactivated" in user:
        banned = of_type(str, user["deactivated"]) == "banned"
        return user_id, ProfileState.BANNED if banned else ProfileState.DELETED, None
    # What our own tokens happen to be allowed to see must not change a friend's features.
    if flag_in(user, "is_closed"):
        readable = flag_in(user, "can_access_closed")
        return user_id, ProfileState.CLOSED_BUT_READABLE if readable else ProfileState.CLOSED, None
    return user_id, ProfileState.OPEN, count_in(user, "followers_count")


def users_call(keys: Sequence[Key], fields: str, parse: Callable[[Any], T]) -> Call[T]:
    params = {"user_ids": ",".join(map(str, keys)), "fields": fields}
    call = Call("users.get", params, parse, reply_bytes=BYTES_A_PROFILE * len(keys))
    if len(keys) > 1:
        call.tries_left = 3  # after which the ids are tried in halves
    return call


async def look_up(
    vk: Caller, keys: Sequence[Key], fields: str, parse: Callable[[Any], list[T]]
) -> tuple[list[T], dict[Key, Problem]]:
    """The users found for these ids or names, and the keys that could not be asked about.

    A key in neither is unknown to VK. VK drops such keys without a word, and a short reply looks the same.
    So they are asked for again among witnesses, ids known to exist, and a reply must have all of those.
    """
    search = _Search(vk, fields, parse)
    missing = await search.ask(keys, [])
    for short_replies in range(MOST_ASKS):
        if not missing:
            break
        # Not all that came, or a reply that is always cut at the same length would have just those.
        witnesses = search.seen[: (len(search.seen) + 1) // 2] or [FOUNDER]
        asked, missing = missing, await search.ask(missing, witnesses)
        if len(missing) == len(asked):
            # A page can be cut down to just its witnesses. Asked for alone, they would be cut too.
            if short_replies or (len(missing) < SMALL_PAGE and len(witnesses) < MOST_WITNESSES):
                check = await attempt(search.ask_page([], witnesses))
                if isinstance(check, Problem):
                    search.problems |= dict.fromkeys(missing, check)
            break
    else:
        search.problems |= dict.fromkeys(missing, ShortReply("profiles", len(keys) - len(missing), len(keys)))
    return search.found, search.problems


@dataclass
class _Search(Generic[T]):
    vk: Caller
    fields: str
    parse: Callable[[Any], list[T]]
    found: list[T] = field(default_factory=list)
    problems: dict[Any, Problem] = field(default_factory=dict)
    seen: list[int] = field(default_factory=list)  # some of the ids that came

    async def ask(self, keys: Sequence[Key], witnesses: Sequence[int]) -> list[Key]:
        """Returns the keys that VK dropped.

        A page that fails is halved until the bad key stands alone, so that it does not sink the rest.
        """
        dropped: list[Key] = []
        parts = pages(keys, IDS_A_PAGE - len(witnesses))
        while parts:
            results = await attempt_all(self.ask_page(part, witnesses) for part in parts)
            hopeless = sum(isinstance(result, CallFailed) for result in results) > MOST_FAILING_PARTS
            halves = []
            for part, result in zip(parts, results, strict=True):
                if not isinstance(result, Problem):
                    dropped += result
                elif len(part) > 1 and not isinstance(result, Blocked | ShortReply) and not hopeless:
                    halves += pages(part, (len(part) + 1) // 2)
                elif len(part) > 1 or not isinstance(result, NotFound):
                    self.problems |= dict.fromkeys(part, result)
            parts = halves
        return dropped

    async def ask_page(self, keys: Sequence[Key], witnesses: Sequence[int]) -> list[Key]:
        # The witnesses go last, where a reply is most likely to be cut.
        words = list(map(str, dict.fromkeys([*keys, *witnesses])))
        found, dropped = await self.vk.call(
            users_call(words, self.fields, partial(self._read, keys, witnesses))
        )
        self.found += found
        return dropped

    def _read(self, keys: Sequence[Key], witnesses: Sequence[int], reply: Any) -> tuple[list[T], list[Key]]:
        came: dict[int | str, Any] = {an_id(user["id"]): user for user in of_type(list, reply)}
        if absent := sum(each not in came for each in witnesses):
            raise ShortReply("profiles known to exist", len(witnesses) - absent, len(witnesses))
        if keys and isinstance(keys[0], str):
            came = {_name_of(user): user for user in reply}
        users = [came[key] for key in keys if key in came]
        found = self.parse(users)
        self.seen += [user["id"] for user in users[: 2 * MOST_WITNESSES - len(self.seen)]]
        return found, [key for key in keys if key not in came]


def _name_of(user: dict[str, Any]) -> str:
    return of_type(str, user.get("screen_name", user.get("domain", ""))).lower()


class Profiles:
    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._flights = SingleFlight()
        self._in_flight = WeightedSemaphore()
        self._writes = PooledWrites(lease, _save)

    async def ensure(self, vk: Caller, ids: Sequence[int], fresh_after: float) -> Problems:
        """Store a fresh profile for each of a batch's own accounts. Returns those for which that failed."""

        async def fetch_stale(ours: list[int]) -> Problems:
            stale, _ = await self._lease.read(profiles.stale, ours, fresh_after)
            return await self._fetch(vk, stale, need_followers=False)

        return await self._believe(await self._flights.run(ids, fetch_stale), ids)

    async def ensure_friends(
        self,
        vk: Caller,
        from_vk: Sequence[Sequence[int]],
        supplied: Sequence[Sequence[int]],
        fresh_after: float,
    ) -> Problems:
        """The same for the friends on these lists. Those on VK's own lists are known to exist."""

        async def fetch_stale(ours: list[int]) -> Problems:
            stale, without_followers = await self._lease.read(profiles.stale, ours, fresh_after)
            # Those may have been stored as a batch's own accounts. A few are not worth a call to themselves.
            if stale or is_far_short(len(ours) - len(without_followers), len(ours)):
                stale += without_followers
            return await self._fetch(vk, stale, need_followers=True)

        async def in_turn(ids: Sequence[int]) -> Problems:
            async with self._in_flight.taken(len(ids), of=FRIENDS_IN_FLIGHT):
                return await self._flights.run(ids, fetch_stale)

        friends = array("q", itertools.chain(*from_vk, *supplied))
        slices = await asyncio.gather(*map(in_turn, pages(friends, FRIENDS_A_SLICE)))
        problems = {each: problem for problems in slices for each, problem in problems.items()}
        if not problems:
            return problems
        credible = [ids for ids in from_vk if await self._few_are_left_out(ids, problems)]
        return await self._believe(problems, itertools.chain(*credible, *supplied))

    async def _fetch(self, vk: Caller, ids: Sequence[int], *, need_followers: bool) -> Problems:
        by_id: dict[int, Profile] = {}
        problems: Problems = {}
        lacking = ids
        for _ in range(MOST_ASKS):
            found, failed = await look_up(
                vk, lacking, "followers_count", lambda users: list(map(profile_of, users))
            )
            by_id.update((profile[0], profile) for profile in found)
            problems |= failed
            lacking = [
                each
                for each, state, followers in found
                if followers is None and state == ProfileState.OPEN and need_followers
            ]
            if len(lacking) <= min(FEW_WITHOUT_FOLLOWERS, len(ids) // 50):
                break
        problems |= {each: LeftOut(by_id[each]) for each in lacking}
        for each in set(ids).difference(by_id, problems):
            problems[each] = LeftOut((each, ProfileState.NOT_FOUND, None))
        for each in problems:
            by_id.pop(each, None)
        await self._writes.save(by_id, friends=len(by_id))
        return problems

    async def _few_are_left_out(self, friends: Sequence[int], problems: Problems) -> bool:
        left_out = sum(isinstance(problems.get(each), LeftOut) for each in friends)
        if left_out <= 1:
            return True
        # Only open profiles have followers to lack, so the closed ones must not thin the share out.
        states = await self._lease.read(profiles.states, [each for each in friends if each not in problems])
        whole = sum(state == ProfileState.OPEN for state in states.values())
        return not is_far_short(whole, whole + left_out)

    async def _believe(self, problems: Problems, ids: Iterable[int]) -> Problems:
        """Store those of the ids that VK left out as it showed them. Returns the problems that remain."""
        believed = {each: gap.profile for each in ids if isinstance(gap := problems.get(each), LeftOut)}
        await self._writes.save(believed, friends=len(believed))
        return {each: problem for each, problem in problems.items() if each not in believed}


def _save(connection: Connection, by_id: Mapping[int, Profile]) -> None:
    profiles.save(connection, by_id.values(), time.time())
