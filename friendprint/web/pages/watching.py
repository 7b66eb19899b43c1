"""The page of watched pages, and the buttons of their alerts."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Form, Request, Response

from friendprint.app.watching import managing
from friendprint.app.watching.history import cost_in_words
from friendprint.errors import UserError
from friendprint.web.api import watches
from friendprint.web.backend import TheBackend
from friendprint.web.pages.drawing import draw, redirect

router = APIRouter()


@router.get("/watching")
def watching_page(request: Request, backend: TheBackend) -> Response:
    return _draw(request, backend, "", managing.USUAL_CALLS, None)


@router.post("/watching")
def add(
    request: Request, backend: TheBackend, page: Annotated[str, Form()], calls: Annotated[int, Form()]
) -> Response:
    try:
        with backend.write() as connection:
            managing.add_watch(connection, backend.settings, page, calls)
    except UserError as error:
        return _draw(request, backend, page, calls, error)
    return redirect("/watching")


@router.post("/watching/remove")
def remove(backend: TheBackend, page: Annotated[str, Form()]) -> Response:
    watches.remove_watch(backend, page)
    return redirect("/watching")


@router.post("/alerts/{alert}/dismiss")
def dismiss(backend: TheBackend, alert: UUID) -> Response:
    watches.dismiss_alert(backend, alert)
    return redirect("/")


def _draw(
    request: Request, backend: TheBackend, typed: str, calls: int, problem: UserError | None
) -> Response:
    return draw(
        request,
        "watching.html",
        status_code=422 if problem else 200,
        simulated=backend.simulated,
        pages=watches.list_watches(backend),
        alerts=watches.list_alerts(backend),
        typed=typed,
        calls=calls,
        problem=problem,
        managing=managing,
        cost_in_words=cost_in_words,
    )
