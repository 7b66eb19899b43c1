"""Finds today's end of each of VK's two id ranges, with two calls."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

import orjson

from friendprint.crawler.collect.caller import Caller
from friendprint.crawler.collect.user_lookup import look_up
from friendprint.crawler.errors import Blocked, CallFailed
from friendprint.crawler.lease import Lease
from friendprint.crawler.vk.users import User, profile_of
from friendprint.store import facts
from friendprint.store.batches import Batch
from friendprint.store.tables import ProfileState

FACT = "newest ids"
# The first range is probed evenly, from where it stood before 2020. The second is young and vast, so its
# probes spread out: each is 7% further from its start.
SHORT_PROBES = range(580_000_000, 1_900_000_000, 1_900_000)
LONG_PROBES = [200_000_000_000 + round(1_000 * 8e8 ** (step / 300)) for step in range(300)]
# They fit one call, and those that VK drops are asked for again in a second.
PROBES = [*SHORT_PROBES, *LONG_PROBES]
# Special accounts lie beyond the ids that people are given, but they stand alone.
NEIGHBOURS, LIVE_NEIGHBOURS = 8, 2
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


async def of_batch(vk: Caller, lease: Lease, batch: Batch) -> NewestIds:
    """Those that it has already, or else today's."""
    own = NewestIds(batch.newest_id, batch.newest_long_id)
    return own if any(own) else await measure(vk, lease, batch.fresh_after)


async def measure(vk: Caller, lease: Lease, fresh_after: float) -> NewestIds:
    """Makes no call while the last answer is fresh."""
    if known := await lease.read(facts.get, FACT, noted_after=fresh_after):
        return NewestIds(*orjson.loads(known))
    users, problems = await look_up(vk, PROBES, "", User, lambda users: list(map(profile_of, users)))
    if block := next((each for each in problems.values() if isinstance(each, Blocked)), None):
        raise block
    # A part of the probes could put an end too early, which is worse than the published ends.
    live = set() if problems else {user_id for user_id, state, _ in users if state in LIVE}
    found = NewestIds(highest_in_use(SHORT_PROBES, live), highest_in_use(LONG_PROBES, live))
    if not any(isinstance(problem, CallFailed) for problem in problems.values()):
        await lease.write(facts.note, FACT, orjson.dumps(list(found)).decode(), time.time())
    return found
