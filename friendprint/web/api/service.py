"""The state of the service as a whole."""

import time

from fastapi import APIRouter, Response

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
from friendprint.store.service import jobs
from friendprint.web.backend import TheBackend

router = APIRouter(tags=["Service"])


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
