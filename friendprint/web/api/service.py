"""The state of the service as a whole: as JSON, as a health check and as metrics for Prometheus."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from redis import RedisError

from friendprint.app.admin.token_states import TokenState, read_token_states
from friendprint.app.service.overview import (
    FailureGroup,
    Overview,
    Span,
    Throughput,
    read_failures,
    read_overview,
    read_throughput,
)
from friendprint.errors import StoreError
from friendprint.store.db import facts
from friendprint.store.db.tables import BatchState
from friendprint.store.service import jobs
from friendprint.web.backend import TheBackend

log = logging.getLogger(__name__)
router = APIRouter(tags=["Service"])
probes = APIRouter(tags=["Monitoring"])  # outside /api, where monitors look for them

TOKEN_STATES = ("in use", "idle", "limited", "stopped")


@router.get("/overview")
def overview(backend: TheBackend) -> Overview:
    """Unfinished batches, tokens, the month's budget, the queue, live processes and the nightly run."""
    with backend.read() as connection:
        return read_overview(connection, backend.settings, time.time())


@router.get("/throughput")
def throughput(backend: TheBackend, span: Span = "hour") -> Throughput:
    """VK calls over time."""
    with backend.read() as connection:
        return read_throughput(connection, span, time.time())


@router.get("/tokens")
def tokens(backend: TheBackend) -> list[TokenState]:
    """Each token's state and its use of the daily caps, by label."""
    with backend.read() as connection:
        return read_token_states(connection, backend.settings, time.time())


@router.get("/failures")
def failures(backend: TheBackend) -> list[FailureGroup]:
    """Grouped by kind and reason, newest first."""
    with backend.read() as connection:
        return read_failures(connection, backend.settings, time.time())


@router.post("/jobs/retry", status_code=204, response_class=Response)
def retry_jobs(backend: TheBackend) -> None:
    """Tries the failing scoring jobs now, without waiting for their turn."""
    with backend.write() as connection:
        jobs.retry_now(connection, time.time())


@dataclass
class Health:
    database: Literal["ok", "down"] = "ok"
    redis: Literal["ok", "down", "not set"] = "not set"


@probes.get("/healthz", responses={503: {"model": Health}})
def health(backend: TheBackend, response: Response) -> Health:
    """Checks the database and Redis. It needs no key, so it tells nothing more."""
    found = Health()
    try:
        with backend.read() as connection:
            facts.get(connection, "source")
    except StoreError as error:
        log.warning("waiting for the database", extra={"error": str(error)})
        found.database, response.status_code = "down", 503
    if backend.queue is not None:
        try:
            backend.queue.connection.ping()
            found.redis = "ok"
        except RedisError as error:
            log.warning("waiting for Redis", extra={"error": str(error)})
            found.redis, response.status_code = "down", 503
    return found


@probes.get("/metrics", response_class=PlainTextResponse)
def metrics(backend: TheBackend) -> Response:
    """The figures of the whole service, in Prometheus's text format."""
    return Response(generate_latest(_Metrics(overview(backend))), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass
class _Metrics(Collector):
    overview: Overview

    def collect(self) -> Iterator[GaugeMetricFamily]:
        seen = self.overview
        running = [status for status in seen.batches if status.state == BatchState.RUNNING]
        # Waiting for the end of a cap is no stall. A wait with no ETA is for a retry, and can go on for ever.
        due = sum(
            each.accounts - each.crawled for each in running if not (each.resumes_at and each.eta_seconds)
        )
        finished_night = seen.last_finished_night.finished_at if seen.last_finished_night else None
        plain = {
            "accounts_to_crawl": (seen.accounts_to_crawl, "Accounts of running batches still to crawl"),
            "accounts_due": (due, "Accounts to crawl in batches that wait for no cap or budget"),
            "accounts_to_score": (seen.accounts_to_score, "Crawled accounts that await a score"),
            "accounts_failed": (seen.accounts_failed, "Accounts on which VK kept failing"),
            "month_calls": (seen.month_calls, "VK calls spent this month"),
            "month_budget_calls": (seen.month_budget, "The monthly budget of VK calls"),
            "vk_requests": (seen.vk_requests, "Requests to VK in the last five minutes"),
            "vk_failure_ratio": (seen.vk_failure_rate or 0, "The share of those requests that failed"),
            "jobs": (seen.jobs, "Unfinished scoring jobs"),
            "jobs_failing": (seen.jobs_failing, "Scoring jobs whose last try failed"),
            "alerts": (len(seen.alerts), "Waves of suspect newcomers whose alert is not dismissed"),
            "alerts_undelivered": (seen.alerts_undelivered, "Alerts that the webhook has failed to take"),
            "watches_failing": (seen.watches_failing, "Watched pages that cannot be checked"),
            "crawlers": (seen.crawlers, "Live crawlers"),
            "workers": (seen.workers, "Live processes that score"),
            "last_night_timestamp_seconds": (finished_night or 0, "When a nightly run last finished, or 0"),
        }
        for name, (value, meaning) in plain.items():
            yield GaugeMetricFamily(f"friendprint_{name}", meaning, value)

        tokens = Counter(token.state for token in seen.tokens)
        yield _labelled(
            "tokens", "Tokens in each state", "state", {each: tokens[each] for each in TOKEN_STATES}
        )
        batches = {state.value: seen.batches_by_state.get(state, 0) for state in BatchState}
        yield _labelled("batches", "Batches in each state", "state", batches)
        etas = {
            str(each.batch): each.eta_seconds
            for each in running
            if each.eta_seconds is not None and (each.resumes_at or not each.waiting_for)
        }
        yield _labelled("batch_eta_seconds", "Time left for each running batch", "batch", etas)


def _labelled(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"friendprint_{name}", meaning, labels=[label])
    for text, value in values.items():
        family.add_metric([text], value)
    return family
