"""Stops a batch that the tokens cannot finish, before it spends anything."""

import asyncio
import time
from typing import NamedTuple

from friendprint.crawler import forecast
from friendprint.crawler.audiences import Audience
from friendprint.crawler.collect.caller import Caller, attempt_all
from friendprint.crawler.errors import Blocked
from friendprint.crawler.lease import Lease
from friendprint.crawler.pool.dispatcher import Dispatcher
from friendprint.crawler.probing import probe_call
from friendprint.crawler.seeds import parse_seed
from friendprint.crawler.sources import abilities_of, beyond_the_depth, sources_for
from friendprint.depths import DEPTHS
from friendprint.store import seed_entries
from friendprint.store.batches import Batch
from friendprint.store.database import Connection
from friendprint.store.tables import Stage

TRUSTED_SECONDS = 86_400  # how long an answer shows that the token may call that method
FEW_ACCOUNTS = 10  # with no counters to collect, so few find a refusal about as cheaply as a probe would


class Needs(NamedTuple):
    abilities: list[str]
    worth_probing: list[str]  # those that the batch would first try after other spending


def needs_of(connection: Connection, batch: Batch) -> Needs:
    unlisted = (parse_seed(each.audience) for each in seed_entries.unlisted(connection, batch.id))
    listing = list(dict.fromkeys(seed.probe.ability for seed in unlisted if isinstance(seed, Audience)))
    sources, added = sources_for(batch.options), beyond_the_depth(batch.options)
    # Accounts that are stored already need none of the depth's methods.
    crawling = abilities_of(sources if forecast.accounts_not_stored(connection, batch) else added)

    few = batch.pending <= FEW_ACCOUNTS and not (DEPTHS[batch.depth].most_counted or added or batch.unlisted)
    later = [] if few else [ability for ability in crawling if ability not in abilities_of(sources[:1])]
    if batch.stage == Stage.SIZING and batch.unlisted > 1:  # counting a lone audience is its own probe
        later += listing
    return Needs(crawling + listing, later)


class Preflight:
    def __init__(self, lease: Lease, dispatcher: Dispatcher) -> None:
        self._lease = lease
        self._dispatcher = dispatcher
        self._pool = dispatcher.pool
        self._needs: dict[tuple[int, str], Needs] = {}
        # A probe that settled nothing is repeated only for another batch or other tokens.
        self._probed: set[tuple[int, str, frozenset[str]]] = set()
        self._one_at_a_time = asyncio.Lock()

    async def check(self, batch: Batch) -> Blocked | None:
        """What the tokens lack for this batch. A limit that will pass is no lack."""
        async with self._one_at_a_time:
            if (batch.id, batch.stage) not in self._needs:
                self._needs[batch.id, batch.stage] = await self._lease.read(needs_of, batch)
            needs = self._needs[batch.id, batch.stage]
            if not self._pool.lacking(needs.abilities, time.time()):
                await self._probe(batch.id, needs.worth_probing)
            return self._pool.lacking(needs.abilities, time.time())

    async def _probe(self, batch_id: int, abilities: list[str]) -> None:
        now, doubts = time.time(), []
        for ability in abilities:
            candidates = frozenset(
                fingerprint
                for fingerprint, token in self._pool.tokens.items()
                if not self._pool.pause_on(token, ability, now)
            )
            shown_at = max(
                (self._pool.last_allowed.get((each, ability), 0) for each in candidates), default=now
            )
            if shown_at < now - TRUSTED_SECONDS and (batch_id, ability, candidates) not in self._probed:
                doubts.append((batch_id, ability, candidates))
        # A refused call passes to the next token, until one answers or none is left.
        vk = Caller(self._dispatcher, batch_id)
        results = await attempt_all(vk.call(probe_call(ability)) for _, ability, _ in doubts)
        self._probed |= {
            doubt for doubt, result in zip(doubts, results, strict=True) if not isinstance(result, Blocked)
        }
