"""The pages that show the service, a batch or a diff, and their buttons."""

import time
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Request, Response

from friendprint.app.results.diff_changes import run_before
from friendprint.app.results.rows import RowCounts
from friendprint.app.results.status import get_batch, latest_statuses
from friendprint.app.results.tally import tally_of_batch
from friendprint.app.run.steering import Action
from friendprint.app.service.overview import Span, caps_reached
from friendprint.crawler.budget.forecast import methods_by_depth
from friendprint.store.batches.batches import LARGEST_ID
from friendprint.store.db.tables import BatchState
from friendprint.web.api import batches, results, service
from friendprint.web.backend import TheBackend
from friendprint.web.errors import BadField
from friendprint.web.pages import new_token
from friendprint.web.pages.drawing import draw, redirect, templates
from friendprint.web.pages.labels import LastChange
from friendprint.web.pages.review import Walk
from friendprint.web.result_pages import ResultPage, ResultQuery, read_page

router = APIRouter()
router.include_router(new_token.router)  # the overview and the Tokens page both lead there

BATCHES_A_PAGE = 15
ENDED = (BatchState.DONE, BatchState.CANCELLED)


@router.get("/")
def overview_page(
    request: Request,
    backend: TheBackend,
    span: Span = "hour",
    before: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None,
) -> Response:
    with backend.read() as connection:
        ended = latest_statuses(
            connection, backend.settings, most=BATCHES_A_PAGE, states=ENDED, before=before
        )
    overview = service.overview(backend)
    return draw(
        request,
        "overview.html" if overview.tokens else "first_start.html",
        simulated=backend.simulated,
        overview=overview,
        throughput=service.throughput(backend, span),
        span=span,
        ended=ended,
        before=before,
        METHODS=methods_by_depth(),
    )


@router.get("/tokens")
def tokens_page(request: Request, backend: TheBackend) -> Response:
    return draw(request, "tokens.html", simulated=backend.simulated, tokens=service.tokens(backend))


@router.get("/failures")
def failures_page(request: Request, backend: TheBackend) -> Response:
    return draw(request, "failures.html", simulated=backend.simulated, groups=service.failures(backend))


@router.post("/failures/retry")
def retry(backend: TheBackend, batch: Annotated[int | None, Form()] = None) -> Response:
    if batch is None:
        service.retry_jobs(backend)
    else:
        batches.steer_batch(backend, batch, "retry")
    return redirect("/failures")


@router.get("/batches/{batch}")
def batch_page(
    request: Request,
    backend: TheBackend,
    batch: int,
    query: Annotated[ResultQuery, Query()],
    change: LastChange,
) -> Response:
    def link(**changes: str) -> str:
        return query.address(f"/batches/{batch}", **{"after": None, "before": None} | changes) + "#accounts"

    status, problem = batches.batch_status(backend, batch), None
    tokens = service.tokens(backend) if status.state == BatchState.RUNNING else []
    with backend.read() as connection:
        caps = caps_reached(connection, tokens, backend.settings.limits, time.time())
        found = get_batch(connection, batch)
        tally, earlier = tally_of_batch(connection, found), run_before(connection, found)
        counts, walk = RowCounts(connection, found, tally), Walk.through(connection, batch, query)
        try:
            page = read_page(connection, found, query, counts)
        except BadField as error:
            page, problem = ResultPage(rows=[], total=0), error
    return draw(
        request,
        "batch.html",
        simulated=backend.simulated,
        status=status,
        tally=tally,
        earlier=earlier,
        changes=batches.batch_changes(backend, batch),
        query=query,
        page=page,
        problem=problem,
        counts=counts,
        link=link,
        here=query.address(f"/batches/{batch}"),
        walk=walk,
        change=change,
        tokens=tokens,
        caps=caps,
        METHODS=methods_by_depth(),
        FORMATS=batches.FORMATS,
    )


@router.post("/batches/{batch}")
def steer(
    backend: TheBackend,
    batch: int,
    action: Annotated[Action | Literal["approve"], Form()],
    sample_size: Annotated[int | None, Form(ge=1, le=10**9)] = None,
) -> Response:
    if action == "approve":
        batches.approve_batch(backend, batch, batches.Approval(sample_size=sample_size))
    else:
        batch = batches.steer_batch(backend, batch, action).batch
    return redirect(f"/batches/{batch}")


@router.get("/diffs/{before}/{after}")
def diff_page(request: Request, backend: TheBackend, before: int, after: int) -> Response:
    diff = results.batch_diff(backend, before, after)
    return draw(request, "diff_page.html", simulated=backend.simulated, diff=diff)


@router.get("/dashboard.js")
@router.get("/review.js")
def script(request: Request) -> Response:
    name = request.scope["route"].path.removeprefix("/")
    return Response(templates.get_template(name).render(), media_type="text/javascript")
