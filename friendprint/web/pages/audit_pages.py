"""The pages that start an audit and show one."""

import hashlib
import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import BaseModel, Field

from friendprint.app.audits import wording
from friendprint.app.audits.starting import CALLS_A_PAGE, AuditPlan, Order, order_of, plan_audit, start_audit
from friendprint.app.results.status import current_statuses
from friendprint.crawler.seeds import split_seeds
from friendprint.errors import UserError
from friendprint.store.batches.batches import LARGEST_ID, UNFINISHED
from friendprint.web.api.audits import CLIENT_KEY, audit_result, list_audits
from friendprint.web.backend import Backend, TheBackend
from friendprint.web.pages.drawing import draw, redirect

router = APIRouter(prefix="/audits")

AUDITS_A_PAGE = 10


class Filled(BaseModel):
    pages: str = Field("", max_length=20_000)
    calls: int | None = None
    form_id: str = Field(default_factory=secrets.token_hex, max_length=100)

    def order(self) -> Order:
        return order_of([page for line in self.pages.splitlines() for page in split_seeds(line)], self.calls)


@router.get("")
def audits_page(
    request: Request, backend: TheBackend, before: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None
) -> Response:
    return _form(request, backend, Filled(), before=before)


@router.post("/plan")
def show_plan(request: Request, backend: TheBackend, form: Annotated[Filled, Form()]) -> Response:
    try:
        with backend.read() as connection:
            plan = plan_audit(connection, backend.settings, form.order())
    except UserError as problem:
        return _form(request, backend, form, problem=problem)
    return _form(request, backend, form, plan=plan)


@router.post("")
def start(request: Request, backend: TheBackend, form: Annotated[Filled, Form()]) -> Response:
    key = CLIENT_KEY + hashlib.sha256(form.model_dump_json().encode()).hexdigest()  # a double click makes one
    try:
        with backend.write() as connection:
            audit = start_audit(connection, backend.settings, form.order(), queued=True, key=key)
    except UserError as problem:
        return _form(request, backend, form, problem=problem)
    return redirect(f"/audits/{audit}")


@router.get("/{audit}")
def audit_page(request: Request, backend: TheBackend, audit: int) -> Response:
    result = audit_result(backend, audit)
    with backend.read() as connection:
        going_on = [
            page.batch for page in result.pages if page.state in UNFINISHED or page.failed or page.ran_short
        ]
        statuses = current_statuses(connection, backend.settings, going_on)
    values = {"audit": result, "statuses": statuses, "wording": wording, "on_the_dashboard": True}
    return draw(request, "audit.html", status_code=200, simulated=backend.simulated, **values)


def _form(
    request: Request,
    backend: Backend,
    form: Filled,
    *,
    plan: AuditPlan | None = None,
    problem: UserError | None = None,
    before: int | None = None,
) -> Response:
    return draw(
        request,
        "audits.html",
        status_code=422 if problem else 200,
        simulated=backend.simulated,
        form=form,
        plan=plan,
        problem=problem,
        audits=list_audits(backend, before, AUDITS_A_PAGE),
        wording=wording,
        AUDITS_A_PAGE=AUDITS_A_PAGE,
        CALLS_A_PAGE=CALLS_A_PAGE,
    )
