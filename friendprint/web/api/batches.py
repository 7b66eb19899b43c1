"""Submits, reads, steers and exports batches."""

import logging
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from pydantic import Field

from friendprint.app.results.record import changes_since
from friendprint.app.results.status import BatchList, Status, current_statuses, get_batch, latest_statuses
from friendprint.app.results.tally import tally_of_batch
from friendprint.app.run.steering import Action, approve, steer
from friendprint.app.run.submitting import build_request, queue_request
from friendprint.reports.output import ENDINGS
from friendprint.store.batches.batches import LARGEST_ID
from friendprint.web.api.fields import Body, Seeds, WithOptions
from friendprint.web.backend import TheBackend
from friendprint.web.downloads import STREAMED, WHOLE, UntilSent, download
from friendprint.web.errors import BadField
from friendprint.web.result_pages import ResultPage, ResultQuery, RowFilter, read_page
from friendprint.words import _

log = logging.getLogger(__name__)
router = APIRouter(prefix="/batches", tags=["Batches"])

FORMATS = [ending.removeprefix(".") for ending in ENDINGS]
CLIENT_KEY = "client "  # keeps clients' keys apart from those of the nightly run

IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[ -~]{1,200}$",
        description="A repeat with this key gets the first request's batch.",
    ),
]


class Submission(Body, WithOptions):
    seeds: Seeds
    title: str = Field("", max_length=200)
    yes: bool = Field(False, description="Consents to any cost, and to later months' budgets.")


class Approval(Body):
    sample_size: int | None = Field(None, ge=1, le=10**9, description="Without it, everyone.")


class Export(RowFilter):
    format: str = Field("csv", json_schema_extra={"enum": [*FORMATS]})
    translate_headings: bool = False


@dataclass
class Summary:
    histogram: list[int]  # accounts in equal steps of probability from 0 to 1
    unscored: dict[str, int]


@router.post("")
def submit_batch(backend: TheBackend, submission: Submission, key: IdempotencyKey = None) -> Status:
    """Queues seeds, and answers at once. Without `yes`, a batch that turns out too dear is `held`."""
    if not any(map(str.strip, submission.seeds)):
        raise BadField("seeds", _("There is nothing to scan. Give ids, names or links."))
    options = submission.options()
    request = build_request(submission.seeds, options, title=submission.title, key=key and CLIENT_KEY + key)
    with backend.write() as connection:
        batch = queue_request(connection, replace(request, yes=submission.yes), backend.settings)
    log.info("batch submitted", extra={"batch": batch, "seeds": len(request.seeds), "depth": options.depth})
    return batch_status(backend, batch)


@router.get("")
def list_batches(
    backend: TheBackend,
    before: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> BatchList:
    """Newest first."""
    with backend.read() as connection:
        return latest_statuses(connection, backend.settings, most=limit, before=before)


@router.get("/{batch}")
def batch_status(backend: TheBackend, batch: int) -> Status:
    """Progress, the ETA, what holds the batch up, and its bot share so far."""
    with backend.read() as connection:
        return current_statuses(connection, backend.settings, [batch])[0]


@router.get("/{batch}/summary")
def batch_summary(backend: TheBackend, batch: int) -> Summary:
    """The histogram of probabilities, and why the other accounts have no score."""
    with backend.read() as connection:
        tally = tally_of_batch(connection, get_batch(connection, batch))
    return Summary([bar.total() for bar in tally.bars], tally.unscored)


@router.get("/{batch}/changes")
def batch_changes(backend: TheBackend, batch: int) -> list[str]:
    """How current scores and labels differ from a finished batch, in sentences. Empty if they do not."""
    with backend.read() as connection:
        return changes_since(connection, get_batch(connection, batch))


@router.get("/{batch}/results")
def batch_results(backend: TheBackend, batch: int, query: Annotated[ResultQuery, Query()]) -> ResultPage:
    """One page of rows. Those without the sorted value come last."""
    with backend.read() as connection:
        return read_page(connection, get_batch(connection, batch), query)


@router.get(
    "/{batch}/export",
    response_class=Response,
    responses={200: {"content": {media_type: {} for _, media_type in STREAMED.values()} | {WHOLE: {}}}},
)
def export_batch(
    backend: TheBackend,
    sending: UntilSent,
    batch: int,
    query: Annotated[Export, Query()],
) -> Response:
    """The rows that the filter keeps, in the order of the seeds. `html` is the report."""
    if query.format not in FORMATS:
        raise BadField("format", _("The format is one of {formats}.", formats=", ".join(FORMATS)))
    with backend.read() as connection:
        found = get_batch(connection, batch)
        only = query.selection(connection) if query.filter != RowFilter() else None
    return download(backend, found, query.format, only, sending, worded=query.translate_headings)


@router.post("/{batch}/actions/approve")
def approve_batch(
    backend: TheBackend, batch: int, query: Annotated[Approval, Query()], body: Approval | None = None
) -> Status:
    """Lets a held batch go on, or a sample of it. A sample that does not fit either is refused."""
    sample_size = (body and body.sample_size) or query.sample_size
    with backend.write() as connection:
        approve(connection, backend.settings, batch, sample_size)
    log.info("batch approved", extra={"batch": batch, "sample_size": sample_size})
    return batch_status(backend, batch)


@router.post("/{batch}/actions/{action}")
def steer_batch(backend: TheBackend, batch: int, action: Action) -> Status:
    """`retry` queues the failed accounts again, and `rescore` scores a finished batch again without VK.

    A finished batch never changes, so both answer with a new one. Asking for the state that a batch is in is no error.
    """
    with backend.write() as connection:
        going_on = steer(connection, backend.settings, batch, action)
    log.info("batch steered", extra={"batch": batch, "action": action})
    return batch_status(backend, going_on)
