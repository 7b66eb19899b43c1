"""Draws a sample of an audience: first places in its list, then accounts by a cheap look at their profiles."""

import math
import random
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from friendprint.crawler.engine.caller import Caller, pages
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.options import DEPTHS, Options
from friendprint.store.accounts import profiles
from friendprint.store.batches import audiences, batches, seed_entries
from friendprint.store.batches.audiences import ONE_BY_ONE
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage

if TYPE_CHECKING:
    from friendprint.crawler.collect.profiles import Profiles

# A thousand profiles cost a call, so this adds a tenth of one to each account of a sample.
CANDIDATES_AN_ACCOUNT = 100
MOST_CANDIDATES = 200_000
MOST_FOLLOWERS = 1_000  # more are no sign of a person

type Stratum = tuple[int, int]  # the state, and how lived-in the profile is

PROFILES_A_WRITE = 25_000


def candidates_an_account(wanted: int, options: Options) -> int:
    """Return how many profiles to look at for each account of a sample: 1 where only profiles are read."""
    if not DEPTHS[options.depth].reads_friends:
        return 1
    return max(1, min(CANDIDATES_AN_ACCOUNT, MOST_CANDIDATES // max(1, wanted)))


def pages_to_list(
    size: int, runs: int, run: int, seed: str, page_size: int = IDS_A_PAGE
) -> list[Sequence[int]]:
    """Draw runs of neighbouring places in a list, or take all, grouped so that one call covers each group."""
    if runs * run >= size:
        return even_pages(size, page_size)
    groups: list[list[int]] = []
    parts = math.ceil(size / run)
    for part in sorted(random.Random(seed).sample(range(parts), runs)):
        for place in _part(size, part, parts):
            if not groups or place - groups[-1][0] >= page_size:
                groups.append([])
            groups[-1].append(place)
    return list(groups)


def even_pages(size: int, page_size: int) -> list[Sequence[int]]:
    """Cut a list into groups of even size. They take no more calls, and full pages that start at them overlap."""
    calls = math.ceil(size / page_size)
    return [_part(size, call, calls) for call in range(calls)]


def evenly[T](items: Sequence[T], wanted: int, seed: str) -> list[T]:
    """Pick items at even steps from a random start, so that each has the same chance."""
    if wanted >= len(items):
        return list(items)
    start = random.Random(seed).randrange(len(items) or 1)
    return [items[(start + step * len(items)) // wanted] for step in range(wanted)]


def calls_to_list(size: int, wanted: int, options: Options, page_size: int = IDS_A_PAGE) -> float:
    """Estimate how many groups `pages_to_list` makes: after each page comes a gap to the next run."""
    if not wanted:
        return 0
    run = candidates_an_account(wanted, options)
    if wanted * run >= size:
        return math.ceil(size / page_size)
    return size / (page_size + size / wanted - run)


def calls_to_choose(size: int, wanted: int, options: Options) -> int:
    """Count the calls for the profiles of a sample's candidates."""
    run = candidates_an_account(wanted, options)
    return math.ceil(min(size, wanted * run) / IDS_A_PAGE) if wanted < size and run > 1 else 0


def stratum_of(state: int | None, facts: Sequence[int | None]) -> Stratum:
    """Sort a profile into a kind whose members are bots about equally often.

    `facts` are its followers, then what it has filled in.
    """
    followers, *filled = facts
    doublings = min(followers or 0, MOST_FOLLOWERS).bit_length()
    return -1 if state is None else state, doublings // 2 + sum(filter(None, filled))


def choose(kinds: Mapping[int, Stratum], wanted: int, seed: str) -> list[int]:
    """Pick accounts at even steps through the kinds, and through the ids of each kind.

    So every kind and every age has its own share of the sample, and each account stands for equally many.
    """
    chosen = set(evenly(sorted(kinds, key=lambda each: (kinds[each], each)), wanted, seed))
    return [each for each in kinds if each in chosen]


class Sampler(NamedTuple):
    vk: Caller
    lease: Lease
    batch: Batch
    profiles: Profiles

    async def choose(self, candidates: Sequence[int], wanted: int) -> list[int]:
        if not 0 < wanted < len(candidates):
            return list(candidates[:wanted])
        kinds = await self.strata(candidates, self.batch.fresh_after)
        return choose(kinds, wanted, f"{self.batch.fingerprint} {candidates[0]}")

    async def strata(self, candidates: Sequence[int], fresh_after: float) -> dict[int, Stratum]:
        kinds: dict[int, Stratum] = {}
        for part in pages(candidates, PROFILES_A_WRITE):
            # Those that VK does not answer for are one more kind, so the sample stays fair.
            await self.profiles.ensure(self.vk, part, fresh_after)
            kinds |= await self.lease.read(_strata, part)
        return kinds


async def draw_from_the_accounts(sampler: Sampler) -> None:
    """Draw the sample of the accounts that were given one by one, which are an audience too."""
    lease, batch = sampler.lease, sampler.batch
    new, drawn_before = await lease.read(not_drawn, batch.id)
    wanted = max(0, (batch.options.sample_size or sys.maxsize) - drawn_before)
    candidates = list(new)
    if (most := wanted * candidates_an_account(wanted, batch.options)) < len(new):
        candidates = random.Random(batch.fingerprint).sample(candidates, most)
    await lease.write_large(_keep, batch.id, new, await sampler.choose(candidates, wanted))


def not_drawn(connection: Connection, batch_id: int) -> tuple[dict[int, int], int]:
    """Return the positions of the accounts that await the draw, and how many a draw before a retry took."""
    earlier = set(audiences.members(connection, batch_id, ONE_BY_ONE))
    accounts = sorted(seed_entries.given_one_by_one(connection, batch_id).items())
    return {account: at for at, account in accounts if account not in earlier}, len(earlier)


def _part(size: int, part: int, parts: int) -> range:
    return range(size * part // parts, size * (part + 1) // parts)


def _strata(connection: Connection, ids: Sequence[int]) -> dict[int, Stratum]:
    states, facts = profiles.states(connection, ids), audiences.own_facts(connection, ids)
    return {each: stratum_of(states.get(each), facts[each]) for each in ids}


def _keep(connection: Connection, batch_id: int, positions: Mapping[int, int], chosen: Sequence[int]) -> None:
    if left_out := positions.keys() - chosen:
        seed_entries.remove(connection, batch_id, sorted(positions[each] for each in left_out))
    audiences.add_members(connection, batch_id, ONE_BY_ONE, chosen)
    stage = Stage.LISTING if seed_entries.unlisted(connection, batch_id) else Stage.CRAWLING
    batches.change(connection, batch_id, stage=stage, crawler_id=None)
