"""Watched pages and their alerts."""

import time
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Response
from pydantic import Field

from friendprint.app.watching import checks, managing
from friendprint.app.watching.checks import Alert
from friendprint.app.watching.history import WatchedPage, page_of, watched_pages
from friendprint.crawler.submit import LONGEST_INPUT
from friendprint.web.api.fields import Body
from friendprint.web.backend import TheBackend

router = APIRouter(tags=["Watching"])


class NewWatch(Body):
    page: str = Field(max_length=LONGEST_INPUT, description="A community, a person or a post.")
    calls_a_night: int | None = Field(
        None,
        ge=managing.FEWEST_CALLS,
        le=managing.MOST_CALLS,
        description=f"A hard limit. A new page gets {managing.USUAL_CALLS}.",
    )


@router.get("/watches")
def list_watches(backend: TheBackend) -> list[WatchedPage]:
    """Each with its latest checks."""
    with backend.read() as connection:
        return watched_pages(connection)


@router.post("/watches")
def add_watch(backend: TheBackend, watch: NewWatch) -> WatchedPage:
    """Answers at once, and a running crawler then reads the page. One that is watched takes the new allowance."""
    with backend.write() as connection:
        return page_of(
            connection, managing.add_watch(connection, backend.settings, watch.page, watch.calls_a_night)
        )


@router.delete("/watches", status_code=204, response_class=Response)
def remove_watch(backend: TheBackend, page: Annotated[str, Query(max_length=LONGEST_INPUT)]) -> None:
    """Deletes the page's members, history and alerts. Its batches stay."""
    with backend.write() as connection:
        managing.remove_watch(connection, page)


@router.get("/alerts")
def list_alerts(backend: TheBackend) -> list[Alert]:
    """Those that are not dismissed, newest first."""
    with backend.read() as connection:
        return checks.open_alerts(connection)


@router.post("/alerts/{alert}/dismiss", status_code=204, response_class=Response)
def dismiss_alert(backend: TheBackend, alert: UUID) -> None:
    """It leaves the overview and the metrics, and stays in the page's history."""
    with backend.write() as connection:
        checks.dismiss(connection, alert, time.time())
