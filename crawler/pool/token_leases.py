"""Keeps the lease alive, and takes and gives back tokens as crawlers come and go."""

import asyncio
import math
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.pool.availability import MENDABLE
from friendprint.crawler.pool.dispatcher import Dispatcher
from friendprint.crawler.pool.keyring import Keyring
from friendprint.crawler.pool.tokens import LeasedToken, Pacer, Token
from friendprint.store.db.database import Connection
from friendprint.store.service import leases, tokens

HEARTBEAT_SECONDS = 1
TURN_SECONDS = 15
MEMORY_SECONDS = 60  # of the throughput
TRUST_SECONDS = 5  # at full rate are assumed at the start, while the pipeline fills


class Allocation(NamedTuple):
    share: set[str]  # the tokens that this crawler should hold
    taken: list[str]  # those of them that it has just got
    owners: dict[str, str]
    pauses: list[tokens.Pause]
    rests: dict[tuple[str, str], int]


class TokenLeases:
    def __init__(
        self,
        lease: Lease,
        dispatcher: Dispatcher,
        keyring: Keyring,
        tasks: asyncio.TaskGroup,
        batch_id: int | None,
    ) -> None:
        self.held: dict[str, LeasedToken] = {}
        self.token_changes = 0
        self.has_backlog = False  # enough work is in flight to keep every token busy
        self._throughput = PaceMeter()
        self._lease = lease
        self._dispatcher = dispatcher
        self._keyring = keyring
        self._pool = dispatcher.pool
        self._tasks = tasks
        self._batch_id = batch_id

    async def start(self) -> None:
        await self._keyring.sync(self._pool)
        await self._lease.write(_register, list(self._pool.tokens.values()))
        self._pool.last_allowed |= await self._lease.read(tokens.last_allowed)
        await self._beat()

    async def keep_up(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._beat()

    async def introduced(self) -> None:
        """Wait until VK has said whose each held token is, or why it will not."""
        while any(self._needs_introduction(leased) for leased in self.held.values()):
            if self._batch_id in self._dispatcher.spent_batches:
                return
            await self._dispatcher.changed.wait(1)

    def calls_per_second(self) -> float:
        in_use = (leased.token for leased in self.held.values() if not leased.closing)
        return sum(self._pool.limits.calls_per_second(is_service=token.is_service) for token in in_use)

    async def close_all(self) -> None:
        while self.held:
            for leased in self.held.values():
                leased.closing = True
            self._dispatcher.changed.send()
            await asyncio.sleep(0.02)
        await self._dispatcher.replies.save(self._lease)

    async def _beat(self) -> None:
        await self._lease.renew()
        await self._dispatcher.replies.save(self._lease)
        self.token_changes += await self._keyring.sync(self._pool)
        now = time.time()
        usable = dict.fromkeys(self._pool.tokens, False)
        usable |= {token.fingerprint: not self._dispatcher.stopped for token in self._pool.usable(now)}
        possible = self.calls_per_second() if self.has_backlog else 0
        pace = self._throughput.measure(self._dispatcher.calls_sent, possible, time.monotonic())
        held = [leased.token for leased in self.held.values()]
        if held and self._dispatcher.needs_another_token(held):
            await self._lease.write(leases.note_starved, self._lease.crawler_id, now)
        allocation = await self._lease.write(_negotiate, self._lease.crawler_id, usable, pace, now)
        self._pool.owners.update(allocation.owners)
        self._pool.add_pauses(allocation.pauses)
        self._pool.rests = allocation.rests
        for fingerprint, leased in self.held.items():
            leased.closing |= fingerprint not in allocation.share
        for fingerprint in allocation.taken:
            token = self._pool.tokens[fingerprint]
            pacer = Pacer(self._pool.limits.request_interval(is_service=token.is_service))
            # A beat can end after the stop, and nobody would close a token that it took.
            leased = LeasedToken(token, pacer, closing=self._dispatcher.stopped)
            self.held[fingerprint] = leased
            self._tasks.create_task(self._hold(leased))
        self._dispatcher.changed.send()

    async def _hold(self, leased: LeasedToken) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                introduction = tasks.create_task(self._introduce(leased))
                await self._dispatcher.serve(leased)
                introduction.cancel()
        finally:  # a crawler that fails frees its tokens too, by ending its lease
            await leased.pacer.hand_over()
        del self.held[leased.token.fingerprint]
        await self._lease.write(leases.give_back, self._lease.crawler_id, leased.token.fingerprint)

    async def _introduce(self, leased: LeasedToken) -> None:
        """Check the token in at the start, and again after each outage."""
        while True:
            if self._needs_introduction(leased):
                await self._dispatcher.check_in(leased, self._batch_id)
            await asyncio.sleep(1)

    def _needs_introduction(self, leased: LeasedToken) -> bool:
        known = leased.token.fingerprint in self._pool.owners and not self._dispatcher.in_outage
        return not (known or self._dispatcher.block_on("users.get", leased.token.fingerprint))


def share_out(
    requests: Iterable[tuple[str, str, bool]], now: float, *, starved_at: float = -math.inf
) -> dict[str, str]:
    """Give each token to one of the crawlers that asked, from (crawler, token, is service) rows.

    Each crawler computes the same answer, so none has to lead.
    """
    askers = defaultdict(list)
    for crawler, token, is_service in sorted(requests):
        askers[is_service, token].append(crawler)
    crawlers = len(set().union(*askers.values()))
    user_tokens = sum(not is_service for is_service, _ in askers)
    # Moving a token idles it for a moment, so crawlers take turns only if one would otherwise starve.
    in_turns = (user_tokens or len(askers)) < crawlers or now - starved_at < (crawlers + 1) * TURN_SECONDS

    holders = {}
    held: Counter[str] = Counter()
    scarce_first = sorted(askers.items(), key=lambda item: (item[0][0], len(item[1]), item[0][1]))
    for turn, ((_, token), wanting) in enumerate(scarce_first, start=int(now // TURN_SECONDS)):
        holders[token] = wanting[turn % len(wanting)] if in_turns else min(wanting, key=held.__getitem__)
        held[holders[token]] += 1
    return holders


class PaceMeter:
    """How close a crawler comes to its tokens' rate, so that the ETA holds when something else is slower."""

    def __init__(self) -> None:
        self._last = (0, 0.0)
        self._reached = self._watched = float(TRUST_SECONDS)

    def measure(self, calls_sent: int, possible_per_second: float, now: float) -> float | None:
        """Return the share reached lately. Time without enough work, when nothing is `possible`, does not count."""
        (sent_before, before), self._last = self._last, (calls_sent, now)
        if not (possible_per_second and before):
            return None
        kept = 0.5 ** ((now - before) / MEMORY_SECONDS)
        self._reached = self._reached * kept + (calls_sent - sent_before) / possible_per_second
        self._watched = self._watched * kept + now - before
        return min(1, max(0.01, self._reached / self._watched))


def _register(connection: Connection, new: Collection[Token]) -> None:
    for token in sorted(new, key=lambda token: token.fingerprint):
        tokens.register(connection, token.fingerprint, is_service=token.is_service, label=token.label)
    tokens.lift_pauses(connection, [token.fingerprint for token in new], MENDABLE)


def _negotiate(
    connection: Connection, crawler_id: str, usable: Mapping[str, bool], pace: float | None, now: float
) -> Allocation:
    leases.note_pace(connection, crawler_id, pace)
    leases.declare_tokens(connection, crawler_id, usable)
    holders = share_out(
        leases.declared_tokens(connection), now, starved_at=leases.last_starved_at(connection)
    )
    share = {token for token, holder in holders.items() if holder == crawler_id}
    return Allocation(
        share=share,
        taken=leases.take_free(connection, crawler_id, share),
        owners=tokens.owners(connection),
        pauses=tokens.pauses_after(connection, now),
        rests=tokens.rests_in_a_row(connection),
    )
