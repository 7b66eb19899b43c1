"""The alert that the first night of a wave raises."""

import logging
import uuid
from dataclasses import dataclass

from friendprint.errors import UserError
from friendprint.store.batches import watches
from friendprint.store.batches.watches import Check
from friendprint.store.db.database import Connection
from friendprint.store.service import jobs
from friendprint.words import _, plural

log = logging.getLogger(__name__)

DELIVERY = "alert"  # a kind of job


class NoSuchAlert(UserError):
    pass


@dataclass(frozen=True, kw_only=True)
class Alert:
    id: str  # the same in every delivery, and in no other alert
    page: str
    audience: str | None
    raised_at: float | None
    batch: int | None
    newcomers: int | None
    bot_share: float | None
    usual_share: float | None
    text: str


def raise_alert(connection: Connection, check: Check, now: float) -> None:
    alert_id = str(uuid.uuid4())
    watches.change_check(connection, check.id, alert_id=alert_id)
    jobs.add(connection, f"alert-{alert_id}", DELIVERY, at=now, alert_id=alert_id)
    log.info("a wave of suspect newcomers", extra={"alert": alert_id, "batch": check.batch_id})


def alert_of(connection: Connection, check: Check) -> Alert:
    [watch] = watches.find(connection, id=check.watch_id)
    text = plural(
        "A wave of suspect newcomers at {page}: about {share:.0%} of the {n:,} that came are bots, "
        "where {usual:.0%} is usual.",
        "A wave of suspect newcomers at {page}: about {share:.0%} of the {n:,} who came are bots, "
        "where {usual:.0%} is usual.",
        max(check.came or 0, check.judged or 0),
        page=watch.page,
        share=check.bot_share,
        usual=check.usual_share,
    )
    return Alert(
        id=check.alert_id or "",
        page=watch.page,
        audience=watch.audience,
        raised_at=check.finished_at,
        batch=check.batch_id,
        newcomers=check.came,
        bot_share=check.bot_share,
        usual_share=check.usual_share,
        text=text,
    )


def open_alerts(connection: Connection) -> list[Alert]:
    return [alert_of(connection, each) for each in watches.open_alerts(connection)]


def dismiss(connection: Connection, alert_id: uuid.UUID, now: float) -> None:
    if not (found := watches.checks(connection, alert_id=str(alert_id))):
        raise NoSuchAlert(_("There is no such alert."))
    watches.change_check(connection, found[0].id, dismissed_at=found[0].dismissed_at or now)
