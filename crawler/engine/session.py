"""Puts a crawler together, keeps it alive while it is used, and hands back what it held."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.engine.work_loop import WorkLoop
from friendprint.crawler.pool.availability import Pool
from friendprint.crawler.pool.dispatcher import Dispatcher
from friendprint.crawler.pool.keyring import Keyring
from friendprint.crawler.pool.token_leases import TokenLeases
from friendprint.crawler.pool.tokens import Token
from friendprint.crawler.pool.vault import Vault
from friendprint.crawler.vk.client import Client
from friendprint.crawler.vk.limits import Limits
from friendprint.store.db.database import Database


@dataclass(frozen=True, kw_only=True)
class CrawlerConfig:
    vk_url: str
    tokens: Sequence[Token]
    limits: Limits
    timeout_seconds: float
    refresh_url: str
    vault: Vault
    uses_stored_tokens: bool = True


@dataclass(frozen=True)
class Crawler:
    lease: Lease
    dispatcher: Dispatcher
    token_leases: TokenLeases
    work: WorkLoop


@asynccontextmanager
async def open_crawler(
    database: Database, config: CrawlerConfig, *, batch_id: int | None = None
) -> AsyncIterator[Crawler]:
    """Start a crawler. `batch_id` is charged with the calls that introduce new tokens."""
    try:
        async with (
            Lease(database) as lease,
            Client(config.vk_url, timeout=config.timeout_seconds) as client,
            Keyring(
                lease, client, config.vault, config.refresh_url, follows=config.uses_stored_tokens
            ) as keyring,
            asyncio.TaskGroup() as tasks,
        ):
            dispatcher = Dispatcher(client, Pool(config.tokens, config.limits), lease, keyring)
            token_leases = TokenLeases(lease, dispatcher, keyring, tasks, batch_id)
            await token_leases.start()
            upkeep = [
                tasks.create_task(token_leases.keep_up()),
                tasks.create_task(dispatcher.fail_blocked_calls()),
            ]
            work = WorkLoop(lease, dispatcher, token_leases)

            yield Crawler(lease, dispatcher, token_leases, work)

            dispatcher.stop()
            await token_leases.close_all()
            for task in upkeep:
                task.cancel()
    except ExceptionGroup as group:
        raise _first(group) from None


def _first(error: Exception) -> Exception:
    """The first error of a group. One fault fails many tasks alike."""
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
