"""The service at a glance: its calls, caps and failures, and when its batches finish."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from friendprint.app.admin.token_states import TokenState, read_token_states
from friendprint.app.config.secrets import token_kinds
from friendprint.app.config.settings import Settings
from friendprint.app.results.eta import live_crawlers, live_workers, unusual_silence
from friendprint.app.results.status import Status, read_statuses
from friendprint.app.watching.checks import DELIVERY, Alert, open_alerts
from friendprint.app.watching.history import watched_pages
from friendprint.crawler.budget.plan import vk_is_failing
from friendprint.crawler.pool.availability import Cause, describe
from friendprint.crawler.vk.limits import (
    Limits,
    first_minute_in_cap_window,
    leaves_cap_window,
    minute_of,
    month_of,
    month_start,
)
from friendprint.store.batches import batches
from friendprint.store.batches.batches import UNFINISHED
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState
from friendprint.store.scores import browsing
from friendprint.store.service import jobs, leases, spending
from friendprint.words import _, from_store

Span = Literal["hour", "day", "week"]
STEPS_AND_MINUTES = {"hour": (60, 1), "day": (48, 30), "week": (56, 180)}

FailureKind = Literal["token", "crawl", "scoring", "alert"]

RUNS_SEARCHED = 100


@dataclass(frozen=True)
class CapReached:
    method: str
    tokens: int
    resumes_at: float


@dataclass(frozen=True)
class Night:
    night: str
    started_at: float
    finished_at: float | None
    scored: int


@dataclass(frozen=True, kw_only=True)
class Overview:
    batches: list[Status]  # running and paused
    batches_by_state: dict[str, int]
    tokens: list[TokenState]
    caps_reached: list[CapReached]
    vk_requests: int  # in the last five minutes
    vk_failure_rate: float | None  # the share of them that failed
    vk_is_failing: bool  # so often that it slows the crawl
    vk_is_silent: bool
    month_calls: int
    month_budget: int
    month_ends_at: float
    accounts_to_crawl: int
    accounts_to_score: int
    accounts_failed: int
    jobs: int
    jobs_failing: int
    alerts: list[Alert]  # that are not dismissed
    alerts_undelivered: int  # whose last try failed
    watches_failing: int
    crawlers: int
    workers: int
    last_night: Night | None
    last_finished_night: Night | None
    next_night_at: float


def read_overview(connection: Connection, settings: Settings, now: float) -> Overview:
    unfinished = browsing.newest_batches(connection, UNFINISHED)
    own_tokens = token_kinds(connection, settings)
    statuses = read_statuses(connection, unfinished, settings.limits, now, own_tokens=own_tokens)
    tokens = read_token_states(connection, settings, now)
    nights = [
        Night(run.night, run.started_at, run.finished_at, run.scored)
        for run in jobs.find_runs(connection, limit=RUNS_SEARCHED)
        if run.night
    ]
    running = [each for each in statuses if each.state == BatchState.RUNNING]
    lately = leases.total(leases.by_token(connection, minute_of(now)).values())
    failing = [job.kind for job in jobs.failing(connection)]
    return Overview(
        batches=statuses,
        batches_by_state=spending.batches_by_state(connection),
        tokens=tokens,
        caps_reached=caps_reached(connection, tokens, settings.limits, now),
        vk_requests=lately.requests,
        vk_failure_rate=lately.failure_rate,
        vk_is_failing=vk_is_failing(lately),
        vk_is_silent=any(each.eta_seconds is None for each in running)
        and unusual_silence(connection, now) > 0,
        month_calls=spending.in_month(connection, month_of(now)),
        month_budget=settings.monthly_calls,
        month_ends_at=month_start(now, months_ahead=1),
        accounts_to_crawl=sum(each.accounts - each.crawled for each in running),
        accounts_to_score=sum(batch.crawled for batch in unfinished),
        accounts_failed=spending.count_failed(connection),
        jobs=jobs.count(connection),
        jobs_failing=len(failing) - failing.count(DELIVERY),
        alerts=open_alerts(connection),
        alerts_undelivered=failing.count(DELIVERY),
        watches_failing=sum(bool(page.problem) for page in watched_pages(connection, checks=1)),
        crawlers=live_crawlers(connection, now),
        workers=live_workers(connection, now),
        last_night=next(iter(nights), None),
        last_finished_night=next((night for night in nights if night.finished_at), None),
        next_night_at=settings.last_nightly_start(now).timestamp() + 86_400,
    )


@dataclass(frozen=True)
class Throughput:
    starts_at: float
    step_seconds: int
    calls: list[int]  # in each step; the last is still under way


def read_throughput(connection: Connection, span: Span, now: float) -> Throughput:
    steps, minutes = STEPS_AND_MINUTES[span]
    first_minute = (minute_of(now) // minutes - steps + 1) * minutes
    calls = spending.calls_over_time(connection, first_minute, minutes_a_step=minutes)
    return Throughput(first_minute * 60, minutes * 60, [calls.get(step, 0) for step in range(steps)])


@dataclass(frozen=True, kw_only=True)
class Failure:
    subject: str  # a batch's title, a job's key or a token's label
    count: int  # accounts or seeds of a crawl, or tries of a job
    failed_at: float | None = None
    retry_at: float | None = None  # when it is tried again unasked
    batch: int | None = None
    example_account: int | None = None
    example_seed: str | None = None  # in its place, where names, posts or communities failed
    can_retry: bool


@dataclass(frozen=True)
class FailureGroup:
    kind: FailureKind
    reason: str
    failures: list[Failure]


def read_failures(connection: Connection, settings: Settings, now: float) -> list[FailureGroup]:
    """Group the failures by reason, newest first. A token's trouble holds now, so it counts as the newest."""
    found = sorted(_every_failure(connection, settings, now), key=lambda each: -(each[2].failed_at or now))
    groups = defaultdict(list)
    for kind, reason, failure in found:
        groups[kind, reason].append(failure)
    return [FailureGroup(kind, reason, failures) for (kind, reason), failures in groups.items()]


def caps_reached(
    connection: Connection, tokens: Sequence[TokenState], limits: Limits, now: float
) -> list[CapReached]:
    free_at = defaultdict(list)
    by_our_count = {}
    for method, cap in limits.daily_caps.items():
        if any(use.method == method and use.used >= cap for token in tokens for use in token.caps):
            minute = spending.oldest_minute_at_cap(connection, method, cap, first_minute_in_cap_window(now))
            by_our_count[method] = leaves_cap_window(minute) if minute else now
    for token in tokens:
        ends = {
            use.method: by_our_count[use.method]
            for use in token.caps
            if use.method in by_our_count and use.used >= limits.daily_caps[use.method]
        }
        for trouble in token.troubles:
            if trouble.cause == Cause.CAP and trouble.method and trouble.until:
                ends[trouble.method] = max(trouble.until, ends.get(trouble.method, now))
        for method, end in ends.items():
            free_at[method].append(end)
    return [CapReached(method, len(ends), min(ends)) for method, ends in sorted(free_at.items())]


def _every_failure(
    connection: Connection, settings: Settings, now: float
) -> Iterator[tuple[FailureKind, str, Failure]]:
    for token in read_token_states(connection, settings, now):
        for trouble in token.troubles:
            yield (
                "token",
                describe(trouble.cause, trouble.method or "", _("a token")),
                Failure(subject=token.label, count=1, retry_at=trouble.until, can_retry=False),
            )
    for failed in spending.failed_entries(connection):
        if batch := batches.get(connection, failed.batch_id):
            failure = Failure(
                subject=from_store(batch.title),
                count=failed.accounts,
                failed_at=failed.latest_at,
                batch=batch.id,
                example_account=failed.example_account,
                example_seed=None if failed.example_account else failed.example_seed,
                can_retry=True,
            )
            yield "crawl", from_store(failed.reason), failure
    for job in jobs.failing(connection):
        failure = Failure(
            subject=job.key,
            count=job.failures,
            failed_at=job.failed_at,
            retry_at=job.offer_at,
            batch=job.arguments.get("batch_id"),
            can_retry=True,
        )
        yield "alert" if job.kind == DELIVERY else "scoring", job.error or "", failure
