"""Stored tokens: follows them as they are added and removed, and refreshes expired ones."""

import asyncio
import logging
import math
import time
from typing import Self

from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import VkIdRefused
from friendprint.crawler.pool.availability import ANY, MENDABLE, Cause, Pool, describe
from friendprint.crawler.pool.tokens import Token
from friendprint.crawler.pool.vault import Vault
from friendprint.crawler.vk.client import Client
from friendprint.crawler.vk.vk_id import refresh
from friendprint.errors import CrawlError
from friendprint.store.db.database import Connection
from friendprint.store.service import tokens

log = logging.getLogger(__name__)

DOUBT_SECONDS = 30


class Keyring:
    def __init__(
        self, lease: Lease, client: Client, vault: Vault, refresh_url: str, *, follows: bool
    ) -> None:
        self._follows = follows  # otherwise it adds no stored token to the pool
        self._lease = lease
        self._client = client
        self._vault = vault
        self._refresh_url = refresh_url
        self._sealed: dict[str, str] = {}
        self._refreshing = asyncio.Lock()
        self._refreshes: set[asyncio.Task[bool]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*self._refreshes, return_exceptions=True)

    async def sync(self, pool: Pool) -> bool:
        """Bring the pool in line with the stored tokens. Returns whether anything changed."""
        if not self._follows:
            return False
        if self._refreshing.locked():
            return False  # what is read now could be older than the pair being saved
        async with self._refreshing:
            rows = await self._lease.read(tokens.stored)
        sealed = {row.fingerprint: row.sealed or "" for row in rows}
        for fingerprint in self._sealed.keys() - sealed.keys():
            log.info("token removed", extra={"token": pool.tokens.pop(fingerprint).label})
        for row in rows:
            if row.sealed != self._sealed.get(row.fingerprint):
                self._load(pool, row)
        changed, self._sealed = sealed != self._sealed, sealed
        return changed

    def _load(self, pool: Pool, row: tokens.TokenRow) -> None:
        new = Token(secret="", label=row.label, fingerprint=row.fingerprint, is_service=row.is_service)
        token = pool.tokens.setdefault(row.fingerprint, new)
        token.is_service, token.doubted_until = row.is_service, 0
        pool.forget_pauses(token)
        try:
            token.secret, token.label = self._vault.open(row.sealed or "").access_token, row.label
        except CrawlError:
            # Only in this process: a crawler with the right key can still use it.
            log.warning(describe(Cause.OTHER_KEY, ANY, row.label), extra={"token": row.label})
            pool.add_pauses([tokens.Pause(row.fingerprint, ANY, Cause.OTHER_KEY, math.inf)])

    async def renew(self, token: Token, rejected: str) -> bool:
        """Get the token a newer secret, and return whether it has one. Raises VkIdRefused or CallFailed."""
        # A refresh token works once, so a refresh that has begun must not be cancelled.
        task = asyncio.create_task(self._renew(token, rejected))
        self._refreshes.add(task)
        task.add_done_callback(self._refreshes.discard)
        return await asyncio.shield(task)

    async def _renew(self, token: Token, rejected: str) -> bool:
        async with self._refreshing:
            if token.secret != rejected:
                return True
            # Read as a write, which fails without the lease: holding the token is the lock among processes.
            rows = await self._lease.write(tokens.stored)
            sealed = next((row.sealed for row in rows if row.fingerprint == token.fingerprint), None)
            if sealed is None:
                return False
            old = self._vault.open(sealed)
            if old.access_token != rejected:  # its last holder has refreshed it
                token.secret = old.access_token
                return True
            if time.time() < token.doubted_until or not (
                old.refresh_token and old.client_id and old.device_id
            ):
                return False
            try:
                fresh = await refresh(self._client.session, self._refresh_url, old)
            except VkIdRefused:
                token.doubted_until = time.time() + DOUBT_SECONDS  # or each request under way would ask again
                raise
            new = self._vault.seal(fresh)
            await self._lease.write_through_outages(lambda connection: _save(connection, token, sealed, new))
            token.secret, self._sealed[token.fingerprint] = fresh.access_token, new
            token.doubted_until = time.time() + DOUBT_SECONDS
            log.info("token refreshed", extra={"token": token.label})
            return True


def _save(connection: Connection, token: Token, old: str, new: str) -> None:
    tokens.replace_stored(connection, token.fingerprint, old=old, new=new)
    # Had we stalled, the next holder would have retired the token on finding its refresh token spent.
    tokens.lift_pauses(connection, [token.fingerprint], MENDABLE)
