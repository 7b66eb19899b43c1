"""Starts, reads and exports audits."""

import logging
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from friendprint.app.audits.results import AuditResult, read_audit
from friendprint.app.audits.starting import AuditPlan, Order, order_of, plan_audit, start_audit
from friendprint.reports.output import write_audit
from friendprint.store.batches import audits
from friendprint.store.batches.batches import LARGEST_ID
from friendprint.web.api.batches import IdempotencyKey
from friendprint.web.api.fields import Body, Seeds
from friendprint.web.backend import TheBackend
from friendprint.web.downloads import WHOLE, UntilSent, scratch_file, whole_file

log = logging.getLogger(__name__)
router = APIRouter(prefix="/audits", tags=["Audits"])

CLIENT_KEY = "audit "  # keeps these keys apart from those of batches


class AuditOrder(Body):
    pages: Seeds = Field(description="Ids, screen names or links of people and communities.")
    calls: int | None = Field(None, description="The most for all pages together. By default 1,000 a page.")
    yes: bool = Field(False, description="Consents to later months' budgets.")

    def checked(self) -> Order:
        return order_of(self.pages, self.calls, yes=self.yes)


@router.post("/plan")
def audit_plan(backend: TheBackend, order: AuditOrder) -> AuditPlan:
    """What an audit may cost. Makes no VK call."""
    with backend.read() as connection:
        return plan_audit(connection, backend.settings, order.checked())


@router.post("")
def submit_audit(backend: TheBackend, order: AuditOrder, key: IdempotencyKey = None) -> AuditResult:
    """Queues a batch for each page. Without `yes`, a limit that the month cannot cover is refused."""
    with backend.write() as connection:
        audit = start_audit(
            connection, backend.settings, order.checked(), queued=True, key=key and CLIENT_KEY + key
        )
    log.info("audit submitted", extra={"audit": audit})
    return audit_result(backend, audit)


@router.get("")
def list_audits(
    backend: TheBackend,
    before: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None,
    limit: Annotated[int, Query(ge=1, le=20)] = 10,
) -> list[AuditResult]:
    """Newest first."""
    with backend.read() as connection:
        newest = audits.newest(connection, most=limit, before=before)
    return [audit_result(backend, each) for each in newest]


@router.get("/{audit}")
def audit_result(backend: TheBackend, audit: int) -> AuditResult:
    """What it has found so far. Each page's `batch` has its progress and its rows."""
    return read_audit(backend.database, backend.settings, audit)


@router.get("/{audit}/export", response_class=Response, responses={200: {"content": {WHOLE: {}}}})
def export_audit(
    backend: TheBackend,
    sending: UntilSent,
    audit: int,
    ending: Annotated[Literal["html", "xlsx", "csv"], Query(alias="format")] = "xlsx",
) -> Response:
    """`html` is the report, and `csv` has a row for each page."""
    result = audit_result(backend, audit)
    path = scratch_file(sending, f"friendprint-audit-{audit}.{ending}")
    write_audit(backend.database, result, path)
    return whole_file(path)
