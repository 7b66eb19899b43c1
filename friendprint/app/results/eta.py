"""When a running batch will end, what holds it up, and how many processes are alive."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from friendprint.crawler.budget.plan import Capacity, Estimate, estimate
from friendprint.options import DEPTHS
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage
from friendprint.store.service import jobs, leases
from friendprint.words import N_, _, duration, from_store

WORKER_SILENCE_SECONDS = 10
MISSED_SECONDS = 3  # each process reports once a second
NO_CRAWLER = N_("no crawler with a usable token is running")
NO_WORKER = N_("no worker is running")
LONGEST_USUAL_SILENCE_SECONDS = 5
UNCERTAINTY_OF_ONE_ACCOUNT = 1.6  # the spread of list lengths over their mean, in the training data


@dataclass(frozen=True)
class Eta:
    seconds: int | None = None
    low: int | None = None
    high: int | None = None
    limit: str | None = None


@dataclass(frozen=True)
class Wait:
    cause: str | None = None
    until: float | None = None
    hides_eta: bool = False  # the work is being tried, and gets nowhere


def live_crawlers(connection: Connection, now: float) -> int:
    return _keeping_up(leases.expiries(connection, now))


def live_workers(connection: Connection, now: float) -> int:
    return _keeping_up(jobs.workers_seen(connection, since=now - WORKER_SILENCE_SECONDS))


def is_counted(batch: Batch) -> bool:
    return batch.stage != Stage.SIZING or not batch.unlisted


def unusual_silence(connection: Connection, now: float) -> float:
    """Return for how many seconds VK has given no usable answer, or 0."""
    silence = now - (leases.silent_since(connection, now) or now)
    return silence if silence > LONGEST_USUAL_SILENCE_SECONDS else 0


def read_wait(connection: Connection, batch: Batch, now: float, *, has_crawler: bool) -> Wait:
    to_crawl = batch.pending or batch.unlisted
    if to_crawl:
        if batch.waiting_for and (batch.resumes_at or math.inf) > now:
            return Wait(from_store(batch.waiting_for), batch.resumes_at, hides_eta=not batch.resumes_at)
        if not has_crawler:
            return Wait(_(NO_CRAWLER))
        if silence := unusual_silence(connection, now):
            return Wait(_("VK has given no usable answer for {time}", time=duration(silence)), hides_eta=True)
    if batch.queued:
        for job in jobs.failing(connection):
            if job.arguments.get("batch_id") == batch.id:
                return Wait(_("scoring failed: {error}", error=job.error), job.offer_at, hides_eta=True)
        if (batch.crawled or not batch.pending) and not live_workers(connection, now):
            return Wait(_(NO_WORKER), hides_eta=not to_crawl)
    return Wait()


def eta_of(batch: Batch, calls: Mapping[str, float], capacity: Capacity, wait: Wait, now: float) -> Eta:
    """Estimate the time left. Where nobody can know the end, there is no ETA."""
    if wait.hides_eta or not (capacity.tokens and capacity.can_make(calls) and is_counted(batch)):
        return Eta()

    def plan_for(scale: float) -> Estimate:
        return estimate({method: count * scale for method, count in calls.items()}, capacity, now)

    plan = plan_for(1)
    # Only a cap or the budget comes back at a known time. Any other wait ends with one more try.
    if wait.until and not plan.waits:
        return Eta()
    if batch.budget_month and not plan.fits_month:  # it will be held, and nobody knows for how long
        return Eta()
    # The accounts seen so far give the average cost, and those to come scatter around it.
    seen, left = batch.crawled + batch.done + 3, max(1, batch.pending)
    spread = 0.05 + UNCERTAINTY_OF_ONE_ACCOUNT * math.sqrt(1 / seen + 1 / left) * (
        2 if DEPTHS[batch.depth].most_counted else 0.5
    )
    low = plan_for(1 / (1 + spread)).seconds
    # The far end of a wide guess can pass a limit that the batch is not expected to meet.
    far = plan_for(1 + spread)
    meets_another_limit = (far.waits, far.fits_month) != (plan.waits, plan.fits_month)
    high = plan.seconds * (1 + spread) if meets_another_limit else far.seconds
    held_for = (wait.until or now) - now
    seconds, low, high = (math.ceil(max(each, held_for)) for each in (plan.seconds, low, high))
    return Eta(seconds, low, high, plan.limit)


def _keeping_up(reports: Collection[float]) -> int:
    """Count the processes that keep up. A busy database delays all alike, so one that lags was killed."""
    newest = max(reports, default=0)
    return sum(each > newest - MISSED_SECONDS for each in reports)
