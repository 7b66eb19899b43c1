"""Chooses a sample by a cheap look at the profiles of many more."""

import random
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from friendprint.crawler import sampling
from friendprint.crawler.collect.caller import Caller, pages
from friendprint.crawler.lease import Lease
from friendprint.store import audiences, batches, profiles, seed_entries
from friendprint.store.audiences import ONE_BY_ONE
from friendprint.store.batches import Batch
from friendprint.store.database import Connection
from friendprint.store.tables import Stage

if TYPE_CHECKING:
    from friendprint.crawler.collect.profiles import Profiles

PROFILES_A_WRITE = 25_000


class Sampler(NamedTuple):
    vk: Caller
    lease: Lease
    batch: Batch
    profiles: Profiles

    async def choose(self, candidates: Sequence[int], wanted: int) -> list[int]:
        if not 0 < wanted < len(candidates):
            return list(candidates[:wanted])
        kinds = await self.kinds(candidates, self.batch.fresh_after)
        return sampling.choose(kinds, wanted, f"{self.batch.fingerprint} {candidates[0]}")

    async def kinds(self, candidates: Sequence[int], fresh_after: float) -> dict[int, sampling.Kind]:
        kinds: dict[int, sampling.Kind] = {}
        for part in pages(candidates, PROFILES_A_WRITE):
            # Those that VK does not answer for are one more kind, so the sample stays fair.
            await self.profiles.ensure(self.vk, part, fresh_after)
            kinds |= await self.lease.read(_kinds, part)
        return kinds


async def draw_from_the_accounts(sampler: Sampler) -> None:
    """Those given one by one are an audience too."""
    lease, batch = sampler.lease, sampler.batch
    new, drawn_before = await lease.read(not_drawn, batch.id)
    wanted = max(0, (batch.options.sample_size or sys.maxsize) - drawn_before)
    candidates = list(new)
    if (most := wanted * sampling.candidates_an_account(wanted, batch.options)) < len(new):
        candidates = random.Random(batch.fingerprint).sample(candidates, most)
    await lease.write_large(_keep, batch.id, new, await sampler.choose(candidates, wanted))


def not_drawn(connection: Connection, batch_id: int) -> tuple[dict[int, int], int]:
    """The positions of the accounts that await the draw, and how many an earlier one took, before a retry."""
    earlier = set(audiences.members(connection, batch_id, ONE_BY_ONE))
    accounts = sorted(seed_entries.given_one_by_one(connection, batch_id).items())
    return {account: at for at, account in accounts if account not in earlier}, len(earlier)


def _kinds(connection: Connection, ids: Sequence[int]) -> dict[int, sampling.Kind]:
    states, facts = profiles.states(connection, ids), audiences.own_facts(connection, ids)
    return {each: sampling.kind_of(states.get(each), facts[each]) for each in ids}


def _keep(connection: Connection, batch_id: int, positions: Mapping[int, int], chosen: Sequence[int]) -> None:
    if left_out := positions.keys() - chosen:
        seed_entries.remove(connection, batch_id, sorted(positions[each] for each in left_out))
    audiences.add_members(connection, batch_id, ONE_BY_ONE, chosen)
    stage = Stage.LISTING if seed_entries.unlisted(connection, batch_id) else Stage.CRAWLING
    batches.change(connection, batch_id, stage=stage, crawler_id=None)
