"""Keeps a batch that goes on after a break from passing off old data as new."""

import time
from collections import Counter
from dataclasses import replace

from friendprint.app.config.settings import Settings
from friendprint.app.run.planning import planned_capacity
from friendprint.crawler.budget import forecast
from friendprint.crawler.budget.plan import DAY, estimate
from friendprint.crawler.sources.own_profile import ACCOUNTS_A_CALL, STATE_LASTS_SECONDS
from friendprint.crawler.vk.limits import month_of, month_start
from friendprint.store.batches import batches, records, restarts
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState
from friendprint.store.scores import results
from friendprint.store.service import spending


def starts_over_at(connection: Connection, batch: Batch, settings: Settings) -> float:
    """When a batch that has stopped becomes too old to go on."""
    since = restarts.last_crawled_at(connection, batch)
    if _is_too_long_to_repeat(connection, batch, settings):
        since = month_start(since, months_ahead=1)  # until then it may only be waiting for its budget
    elif not batch.queued:
        since = batch.created_at
    return since + settings.fresh_days * DAY


def _is_too_long_to_repeat(connection: Connection, batch: Batch, settings: Settings) -> bool:
    """Whether, begun anew, it would be too old again before its end, and so never finish."""
    if not batch.crawled + batch.done:
        return False
    now, calls = time.time(), Counter(spending.of_batch(connection, batch.id))
    calls.update(forecast.calls_to_go(connection, [batch])[batch.id])
    unspent = replace(planned_capacity(connection, settings, now), month_spent=0, recent=())
    plan = estimate(calls, unspent, now)
    return not plan.fits_month or (plan.waits and plan.seconds > settings.fresh_days * DAY / 2)


def resume_scan(connection: Connection, batch: Batch, settings: Settings) -> bool:
    """Prepare a stopped scan to go on with the options of `batch`. Return False if it is too old for that."""
    now, [stored] = time.time(), batches.matching(connection, id=batch.id)
    if starts_over_at(connection, batch, settings) < now or batch.options.fresh > stored.options.fresh:
        return False
    # The results that it has are better than none, so checking their states must leave calls to go on with.
    left = settings.monthly_calls - spending.in_month(connection, month_of(now))
    can_check = left / 2 > (batch.crawled + batch.done) / ACCOUNTS_A_CALL
    checked = now - STATE_LASTS_SECONDS if can_check else 0
    limit = renew_freshness(connection, batch, settings)
    restarts.crawl_again_if_before(connection, batch, crawled=limit, checked=checked)
    # The model, the labels or the settings may have changed, and one result should not mix old and new.
    results.score_again(connection, batch.id)
    batches.change(connection, batch.id, options=batch.options, waiting_for=None, resumes_at=None)
    if settings.newest_id:
        batches.change(connection, batch.id, newest_id=settings.newest_id, newest_long_id=None)
    return True


def resume_idle(connection: Connection, batch: Batch, settings: Settings) -> bool:
    """Prepare a batch of the queue to go on. Return whether it starts over."""
    # An audit's page or a watch's check would spend its limit of calls a second time.
    may_start_over = not (batch.stored_only or batch.options.most_calls)
    if may_start_over and starts_over_at(connection, batch, settings) < time.time():
        _start_over(connection, batch, settings)
        return True
    renew_freshness(connection, batch, settings)
    return False


def renew_freshness(connection: Connection, batch: Batch, settings: Settings) -> float:
    """Move the time of the oldest data that it may use, and return it. What it fetched itself stays good."""
    limit = max(batch.fresh_after, min(time.time() - settings.fresh_days * DAY, batch.created_at))
    batches.change(connection, batch.id, fresh_after=limit)
    return limit


def _start_over(connection: Connection, batch: Batch, settings: Settings) -> None:
    now = time.time()
    fresh_after = now if batch.options.fresh else now - settings.fresh_days * DAY
    if batch.done:
        _keep_its_rows(connection, batch)
    restarts.start_over(connection, batch, fresh_after=fresh_after, now=now)
    batches.change(connection, batch.id, newest_id=settings.newest_id, newest_long_id=None)


def _keep_its_rows(connection: Connection, batch: Batch) -> None:
    """Keep its rows as a cancelled copy, since starting over may be held for its cost and never agreed to."""
    kept = ("created_at", "fresh_after", "summary", "data_from", "data_until")
    copy_id = records.copy(connection, batch, queued=False, **{name: getattr(batch, name) for name in kept})
    batches.switch(connection, copy_id, sources=[BatchState.RUNNING], target=BatchState.CANCELLED)
