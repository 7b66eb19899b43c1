"""A crawler's right to spend and write, and its way to the database from the event loop."""

import asyncio
import os
import secrets
import socket
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import Concatenate, Self

from friendprint.crawler.engine.concurrency import Wakeup
from friendprint.crawler.errors import LeaseLost
from friendprint.errors import Deadlock, StoreUnavailable
from friendprint.store.db.database import Connection, Database
from friendprint.store.service import leases

type Query[**P, T] = Callable[Concatenate[Connection, P], T]

LEASE_SECONDS = 10.0  # how long the tokens and accounts of a killed crawler stay out of use

REST_FACTOR = (
    15  # times as long as the last write took, so that tokens find the database free for their spending
)
LONGEST_REST_SECONDS = 2
FRIENDS_A_WRITE = 90_000  # more would keep the lease from being renewed for too long


class Lease:
    def __init__(self, database: Database) -> None:
        self.crawler_id = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(3)}"
        self._database = database
        self._expires_at = 0.0
        self._readers = ThreadPoolExecutor(2)
        self._writers = ThreadPoolExecutor(2)
        self.large_write = asyncio.Lock()

    async def __aenter__(self) -> Self:
        await asyncio.to_thread(self._join)
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(self._leave)

    @property
    def valid(self) -> bool:
        # The last second is given up, so that our final request and the next holder's first stay apart.
        return time.time() < self._expires_at - 1

    async def renew(self) -> None:
        self._expires_at = await self.write(self._renew)

    async def read[**P, T](self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def run() -> T:
            with self._database.read() as connection:
                return query(connection, *args, **kwargs)

        # The context carries the language of whatever the query puts into words.
        return await asyncio.get_running_loop().run_in_executor(self._readers, copy_context().run, run)

    async def write[**P, T](self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run the query in a transaction that commits only while the lease stands."""

        def run() -> T:
            with self._database.write_in_parts() as connection:
                if not leases.pin(connection, self.crawler_id):
                    raise LeaseLost
                return query(connection, *args, **kwargs)

        while True:
            with suppress(Deadlock):
                return await asyncio.get_running_loop().run_in_executor(self._writers, run)

    async def write_large[**P, T](self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Write after other large writes, so that a token's record of its next request is never behind several."""
        async with self.large_write:
            return await self.write(query, *args, **kwargs)

    def write_through_outages(self, query: Callable[[Connection], object]) -> asyncio.Future[None]:
        """Write what cannot be had again. It waits out an outage, and needs neither the lease nor its caller."""

        def run() -> None:
            while True:
                try:
                    with self._database.write() as connection:
                        query(connection)
                    return
                except StoreUnavailable:
                    time.sleep(1)

        return asyncio.shield(asyncio.get_running_loop().run_in_executor(None, run))

    def _join(self) -> None:
        with self._database.write() as connection:
            self._expires_at = time.time() + LEASE_SECONDS
            leases.join(connection, self.crawler_id, self._expires_at)

    def _renew(self, connection: Connection) -> float:
        now = time.time()
        leases.renew(connection, self.crawler_id, now + LEASE_SECONDS)
        leases.end_expired(connection, now)
        return now + LEASE_SECONDS

    def _leave(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writers.shutdown(cancel_futures=True)
        with self._database.write() as connection:
            leases.leave(connection, self.crawler_id)


@dataclass
class _Write[Row]:
    rows: dict[int, Row] = field(default_factory=dict)
    friends: int = 0
    full: Wakeup = field(default_factory=Wakeup)
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class PooledWrites[Row]:
    """Gathers the rows of many tasks into one write.

    A transaction costs much the same however few rows it holds. The slower the database gets, the more rows
    share that cost.
    """

    def __init__(self, lease: Lease, save: Callable[[Connection, Mapping[int, Row]], None]) -> None:
        self._lease = lease
        self._save = save
        self._gathering: _Write[Row] | None = None
        self._rested_at = 0.0

    async def save(self, rows: Mapping[int, Row], *, friends: int, at_once: bool = False) -> None:
        """Return when the rows, which hold this many friends, are stored. A kill loses those that wait."""
        if not rows:
            return
        is_first = self._gathering is None
        write = self._gathering or _Write()
        write.rows.update(rows)
        write.friends += friends
        self._gathering = write
        if at_once:
            self._rested_at = 0
            write.full.send()
        if write.friends >= FRIENDS_A_WRITE:
            self._gathering = None
            write.full.send()
        await (self._carry_out(write) if is_first else asyncio.shield(write.done))

    async def _carry_out(self, write: _Write[Row]) -> None:
        try:
            if self._gathering is write:
                await write.full.wait(self._rested_at - time.monotonic())
            async with self._lease.large_write:
                if self._gathering is write:
                    self._gathering = None
                started = time.monotonic()
                await self._lease.write(self._save, write.rows)
            ended = time.monotonic()
            self._rested_at = ended + min(REST_FACTOR * (ended - started), LONGEST_REST_SECONDS)
            write.done.set_result(None)
        finally:
            write.done.cancel()  # only has an effect if the write failed, which ends the crawl
