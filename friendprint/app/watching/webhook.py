"""Posts an alert to the operator's address. That address is a secret, so no error may quote it."""

import asyncio
import logging
import time
from dataclasses import asdict

import aiohttp

from friendprint.app.config.settings import Settings
from friendprint.app.watching.checks import Alert, alert_of
from friendprint.errors import FriendprintError
from friendprint.store.batches import watches
from friendprint.store.db.database import Database
from friendprint.words import _, language

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10  # for the whole request, since scoring waits meanwhile
TRIED_FOR_SECONDS = 7 * 86_400


class NotDelivered(FriendprintError):
    pass


def deliver(database: Database, settings: Settings, alert_id: str) -> None:
    with language(settings.lang), database.read() as connection:
        found = watches.checks(connection, alert_id=alert_id, delivered_at=None)
        if not (found and settings.webhook_url):
            return
        alert = alert_of(connection, found[0])
    try:
        asyncio.run(_post(settings.webhook_url.get_secret_value(), alert))
    except NotDelivered as error:
        if time.time() < (alert.raised_at or 0) + TRIED_FOR_SECONDS:
            raise
        log.error("an alert is given up", extra={"alert": alert_id, "error": str(error)})
        return
    with database.write() as connection:
        watches.change_check(connection, found[0].id, delivered_at=time.time())


async def _post(url: str, alert: Alert) -> None:
    body, headers = {"event": "wave", **asdict(alert)}, {"Idempotency-Key": alert.id}
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)) as session,
            session.post(url, json=body, headers=headers, allow_redirects=False) as reply,
        ):
            status = reply.status
    except (aiohttp.ClientError, OSError, ValueError) as error:
        raise NotDelivered(
            _("FRIENDPRINT_WEBHOOK_URL did not answer ({cause})", cause=type(error).__name__)
        ) from None
    if status // 100 != 2:
        raise NotDelivered(_("FRIENDPRINT_WEBHOOK_URL answered with status {status}", status=status))
