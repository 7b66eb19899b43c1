"""Finds today's end of each of VK's two id ranges, with two calls."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

import orjson

from crawler.collect.caller import Caller, attempt_all
from crawler.collect.profiles import profile_of, users_call
from crawler.errors import Blocked, CallFailed, Problem
from crawler.lease import Lease
from store import facts
from store.tables import ProfileState

FACT = "newest ids"
# The first range is probed evenly, from where it stood before 2020. The second is young and vast, so its
# probes spread out: each is 2.6% further from its start.
SHORT_PROBES = range(580_000_000, 1_900_000_000, 1_100_000)
LONG_PROBES = [200_000_000_000 + round(1_000 * 8e8 ** (step / 800)) for step in range(800)]
PROBES = [*SHORT_PROBES, *LONG_PROBES]
# Special accounts lie beyond the ids that people are given, but they stand alone.
NEIGHBOURS, LIVE_NEIGHBOURS = 12, 2
# An id not yet issued can come back as deactivated, so only these count.
LIVE = (ProfileState.OPEN, ProfileState.CLOSED, ProfileState.CLOSED_BUT_READABLE)


class NewestIds(NamedTuple):
    """None where VK showed no account in that range."""

    short: int | None
    long: int | None


def highest_in_use(probes: Sequence[int], live: Collection[int]) -> int | None:
    hits = [probe in live for probe in probes]
    crowded = (at for at, hit in enumerate(hits) if hit and sum(hits[:at][-NEIGHBOURS:]) >= LIVE_NEIGHBOURS)
    return max((probes[at] for at in crowded), default=None)


async def measure(vk: Caller, lease: Lease, fresh_after: float) -> NewestIds:
    """Makes no call while the last answer is fresh."""
    if known := await lease.read(facts.get, FACT, noted_after=fresh_after):
        return NewestIds(*orjson.loads(known))
    # Each call has every other probe, in opposite orders, so the one makes up for a short reply to the other.
    halves = PROBES[::2], PROBES[::-2]
    calls = [users_call(half, "", lambda users: list(map(profile_of, users))) for half in halves]
    for call in calls:
        call.tries_left = 8
    results = await attempt_all(map(vk.call, calls))
    if block := next((result for result in results if isinstance(result, Blocked)), None):
        raise block
    replies = [result for result in results if not isinstance(result, Problem)]
    live = {profile[0] for reply in replies for profile in reply if profile[1] in LIVE}
    found = NewestIds(highest_in_use(SHORT_PROBES, live), highest_in_use(LONG_PROBES, live))
    if not any(isinstance(result, CallFailed) for result in results):
        await lease.write(facts.note, FACT, orjson.dumps(list(found)).decode(), time.time())
    return found
