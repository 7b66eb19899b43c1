"""Starts each page's check as a batch, and turns the finished batch into a line of its history and an alert."""

import logging
import uuid
from dataclasses import dataclass
from typing import Any

from friendprint.app.config.settings import Settings
from friendprint.app.run.submitting import submit_request
from friendprint.crawler.budget.call_limit import FAILING, OUT_OF_CALLS, is_mostly_read
from friendprint.crawler.kinds import NIGHT_CHECK
from friendprint.crawler.submit import Request
from friendprint.errors import UserError
from friendprint.options import Options
from friendprint.scorer.shares import Measured, is_wave, usual_of
from friendprint.store.batches import batches, watches
from friendprint.store.batches.batches import UNFINISHED, Batch
from friendprint.store.batches.watches import Check, Watch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState
from friendprint.store.service import jobs, spending
from friendprint.words import N_, Message, _, plural

log = logging.getLogger(__name__)

FEWEST_CALLS = 10  # with fewer left of its allowance, a page is not looked at
USUAL_NIGHTS = 30
# A wave is over after this many calm checks, or after this long with too few newcomers to tell.
CALM_CHECKS, LONGEST_LULL_SECONDS = 2, 7 * 86_400
CANCELLED = N_("its batch was cancelled")
ALLOWANCE_SPENT = N_("the night's allowance is spent")


def start_nightly_checks(connection: Connection, settings: Settings, now: float) -> None:
    """Start each page's check for the night. One under way holds the next back, so no newcomer is lost."""
    night = f"{settings.last_nightly_start(now):%Y-%m-%d}"
    for watch in watches.due(connection, night):
        start_check(connection, settings, watch, now, night=night)


def start_check(
    connection: Connection,
    settings: Settings,
    watch: Watch,
    now: float,
    *,
    night: str | None = None,
    most_calls: int | None = None,
) -> None:
    """Queue a page's check, unless one is under way. All that end in one night share its allowance."""
    if not (check_id := watches.open_check(connection, watch.id, night, now)):
        return
    began = settings.last_nightly_start(now)
    calls = watch.calls_a_night - watches.calls_since(connection, watch.id, began.timestamp())
    if calls < FEWEST_CALLS:
        watches.change_check(connection, check_id, finished_at=now, problem=ALLOWANCE_SPENT)
        return
    request = Request(
        seeds=[watch.audience or watch.page],
        kind=NIGHT_CHECK,
        options=Options(most_calls=min(calls, most_calls or calls)),
        title=Message("Newcomers of {page}, {day}", page=watch.page, day=began.date().isoformat()),
    )
    watches.change_check(
        connection, check_id, batch_id=submit_request(connection, request, settings, queued=True)
    )


def close_checks(connection: Connection, now: float) -> None:
    """Record the checks whose batches have ended. Of several processes, one closes each."""
    for check in watches.checks(connection, finished_at=None):
        batch = batches.get(connection, check.batch_id or 0)
        if not _is_at_work(batch) and watches.close_check(connection, check.id, now):
            [latest] = watches.checks(connection, id=check.id)  # a crawler may have written since
            _sum_up(connection, latest, batch, now)


def _is_at_work(batch: Batch | None) -> bool:
    if batch is None:
        return False
    # What a cancelled batch has crawled is still scored and judged.
    return batch.state in UNFINISHED or bool(batch.crawled or batch.summary.first_look)


def _sum_up(connection: Connection, check: Check, batch: Batch | None, now: float) -> None:
    found: dict[str, Any] = {"calls": sum(spending.of_batch(connection, batch.id).values()) if batch else 0}
    if not (batch and batch.state == BatchState.DONE):
        found["problem"] = CANCELLED
    elif check.size is None:
        found["problem"] = check.problem or OUT_OF_CALLS
    elif not is_mostly_read(batch):
        found["problem"] = OUT_OF_CALLS if batch.unread else FAILING
    if check.came == 0:
        found["wave"] = None if check.partial else False
    elif check.came and batch and any(each.only_young for each in batch.summary.audiences):
        found["judged"] = batch.summary.scored  # neither a wave nor calm
    elif check.came and batch and (tonight := _share_of(batch)):
        usual = _usual(connection, check.watch_id)
        found |= {
            "judged": tonight.accounts,
            "bot_share": tonight.share,
            "usual_share": round(usual.share, 4),
        }
        # A night is calm only if it was judged whole.
        found["wave"] = is_wave(tonight, usual) or (None if "problem" in found else False)
        if found["wave"] and not _wave_goes_on(connection, check):
            raise_alert(connection, check, now)
    watches.change_check(connection, check.id, **found)
    if batch and not check.came:
        batches.remove(connection, batch.id)  # it has no row


def _share_of(batch: Batch) -> Measured | None:
    shares = [each.bot_share for each in batch.summary.audiences if each.bot_share is not None]
    return Measured(shares[0], batch.summary.scored) if shares else None


def _usual(connection: Connection, watch_id: int) -> Measured:
    calm = watches.checks(connection, watch_id=watch_id, wave=False, limit=10 * USUAL_NIGHTS)
    judged = [
        Measured(each.bot_share, each.judged) for each in calm if each.bot_share is not None and each.judged
    ]
    return usual_of(judged[:USUAL_NIGHTS])


def _wave_goes_on(connection: Connection, check: Check) -> bool:
    for last in watches.checks(connection, watch_id=check.watch_id, wave=True, limit=1):
        calm = watches.checks(connection, watch_id=check.watch_id, wave=False, limit=CALM_CHECKS)
        is_over = sum(each.id > last.id for each in calm) == CALM_CHECKS
        return not is_over and check.started_at - last.started_at < LONGEST_LULL_SECONDS
    return False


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
