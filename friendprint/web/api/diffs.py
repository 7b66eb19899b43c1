"""Compares two batches of one audience."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from friendprint.app.results.diff import Diff, read_diff
from friendprint.reports.output import write_diff
from friendprint.web.backend import TheBackend
from friendprint.web.downloads import WHOLE, UntilSent, scratch_file, whole_file

router = APIRouter(prefix="/diffs", tags=["Batches"])


@router.get("/{before}/{after}")
def batch_diff(backend: TheBackend, before: int, after: int) -> Diff:
    """Who came, left, was banned or changed verdict, and whether the share of bots moved."""
    return read_diff(backend.database, before, after)


@router.get("/{before}/{after}/export", response_class=Response, responses={200: {"content": {WHOLE: {}}}})
def export_diff(
    backend: TheBackend,
    sending: UntilSent,
    before: int,
    after: int,
    ending: Annotated[Literal["csv", "html", "jsonl", "parquet", "xlsx"], Query(alias="format")] = "csv",
) -> Response:
    """A row for each account that changed."""
    diff = batch_diff(backend, before, after)
    path = scratch_file(sending, f"friendprint-diff-{before}-{after}.{ending}")
    write_diff(backend.database, diff, path)
    return whole_file(path)
