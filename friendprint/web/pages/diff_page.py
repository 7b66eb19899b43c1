"""The page that compares two batches."""

from fastapi import APIRouter, Request, Response

from friendprint.app.results import diff as wording
from friendprint.web.api.diffs import batch_diff
from friendprint.web.backend import TheBackend
from friendprint.web.pages.drawing import draw

router = APIRouter()


@router.get("/diffs/{before}/{after}")
def diff_page(request: Request, backend: TheBackend, before: int, after: int) -> Response:
    diff = batch_diff(backend, before, after)
    return draw(request, "diff_page.html", simulated=backend.simulated, diff=diff, wording=wording)
