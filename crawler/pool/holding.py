"""Keeps the lease alive, and takes and gives back tokens as crawlers come and go."""

import asyncio
import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from friendprint.crawler.lease import Lease
from friendprint.crawler.pool.dispatcher import Dispatcher
from friendprint.crawler.pool.keyring import Keyring
from friendprint.crawler.pool.line import Line
from friendprint.crawler.pool.pacer import Pacer
from friendprint.crawler.pool.pauses import MENDABLE
from friendprint.crawler.pool.sharing import share_out
from friendprint.crawler.pool.throughput import Throughput
from friendprint.crawler.pool.tokens import Token
from friendprint.store import leases, tokens
from friendprint.store.database import Connection

HEARTBEAT_SECONDS = 1


class Standing(NamedTuple):
    share: set[str]  # the tokens that this crawler should hold
    taken: list[str]  # those of them that it has just got
    owners: dict[str, str]
    pauses: list[tokens.Pause]


class Holding:
    def __init__(
        self,
        lease: Lease,
        dispatcher: Dispatcher,
        keyring: Keyring,
        tasks: asyncio.TaskGroup,
        batch_id: int | None,
    ) -> None:
        self.lines: dict[str, Line] = {}
        self.token_changes = 0
        self.has_backlog = False  # enough work is in flight to keep every token busy
        self._throughput = Throughput()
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
        while any(self._needs_introduction(line) for line in self.lines.values()):
            await self._dispatcher.changed.wait(1)

    def calls_per_second(self) -> float:
        held = (line.token for line in self.lines.values() if not line.closing)
        return sum(self._pool.limits.calls_per_second(is_service=token.is_service) for token in held)

    async def close_all(self) -> None:
        while self.lines:
            for line in self.lines.values():
                line.closing = True
            self._dispatcher.changed.send()
            await asyncio.sleep(0.02)

    async def _beat(self) -> None:
        await self._lease.renew()
        self.token_changes += await self._keyring.sync(self._pool)
        now = time.time()
        usable = dict.fromkeys(self._pool.tokens, False)
        usable |= {token.fingerprint: not self._dispatcher.stopped for token in self._pool.usable(now)}
        possible = self.calls_per_second() if self.has_backlog else 0
        pace = self._throughput.measure(self._dispatcher.calls_sent, possible, time.monotonic())
        held = [line.token for line in self.lines.values()]
        if held and self._dispatcher.needs_another_token(held):
            await self._lease.write(leases.note_starved, self._lease.crawler_id, now)
        standing = await self._lease.write(_negotiate, self._lease.crawler_id, usable, pace, now)
        self._pool.owners.update(standing.owners)
        self._pool.add_pauses(standing.pauses)
        for fingerprint, line in self.lines.items():
            line.closing |= fingerprint not in standing.share
        for fingerprint in standing.taken:
            token = self._pool.tokens[fingerprint]
            line = Line(token, Pacer(self._pool.limits.request_interval(is_service=token.is_service)))
            self.lines[fingerprint] = line
            self._tasks.create_task(self._hold(line))
        self._dispatcher.changed.send()

    async def _hold(self, line: Line) -> None:
        async with asyncio.TaskGroup() as tasks:
            introduction = tasks.create_task(self._introduce(line))
            await self._dispatcher.serve(line)
            introduction.cancel()
        await line.pacer.wait()  # the next holder may send at once
        del self.lines[line.token.fingerprint]
        await self._lease.write(leases.give_back, self._lease.crawler_id, line.token.fingerprint)

    async def _introduce(self, line: Line) -> None:
        """At the start, and again after each outage."""
        while True:
            if self._needs_introduction(line):
                await self._dispatcher.check_in(line, self._batch_id)
            await asyncio.sleep(1)

    def _needs_introduction(self, line: Line) -> bool:
        known = line.token.fingerprint in self._pool.owners and not self._dispatcher.outages_in_a_row
        return not (known or self._dispatcher.block_on("users.get", line.token.fingerprint))


def _register(connection: Connection, new: Collection[Token]) -> None:
    for token in sorted(new, key=lambda token: token.fingerprint):
        tokens.register(connection, token.fingerprint, is_service=token.is_service, label=token.label)
    tokens.lift_pauses(connection, [token.fingerprint for token in new], MENDABLE)


def _negotiate(
    connection: Connection, crawler_id: str, usable: Mapping[str, bool], pace: float | None, now: float
) -> Standing:
    leases.note_pace(connection, crawler_id, pace)
    leases.declare_tokens(connection, crawler_id, usable)
    holders = share_out(leases.requests(connection), now, starved_at=leases.last_starved_at(connection))
    share = {token for token, holder in holders.items() if holder == crawler_id}
    return Standing(
        share=share,
        taken=leases.take_free(connection, crawler_id, share),
        owners=tokens.owners(connection),
        pauses=tokens.pauses_after(connection, now),
    )
