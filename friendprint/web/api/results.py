"""What is made from batches' results: a diff of two, and the user's own table with the result added."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response, UploadFile

from friendprint.app.results.diff import Diff, read_diff
from friendprint.app.results.exports import write_for_upload
from friendprint.app.results.status import get_batch
from friendprint.reports.output import write_diff
from friendprint.web.backend import TheBackend
from friendprint.web.downloads import WHOLE, UntilSent, scratch_file, whole_file
from friendprint.web.seed_files import ONE_AT_A_TIME, use_upload

router = APIRouter(tags=["Batches"])


@router.get("/diffs/{before}/{after}")
def batch_diff(backend: TheBackend, before: int, after: int) -> Diff:
    """Who came, left, was banned or changed verdict, and whether the share of bots moved."""
    return read_diff(backend.database, before, after)


@router.get(
    "/diffs/{before}/{after}/export", response_class=Response, responses={200: {"content": {WHOLE: {}}}}
)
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


@router.post(
    "/batches/{batch}/table",
    dependencies=[ONE_AT_A_TIME],
    response_class=Response,
    responses={200: {"content": {WHOLE: {}}}},
)
def export_own_table(
    backend: TheBackend,
    sending: UntilSent,
    batch: int,
    file: UploadFile,
    column: Annotated[str, Form(max_length=200)] = "",
    ending: Annotated[Literal["xlsx", "csv", "jsonl", "parquet"], Form(alias="format")] = "xlsx",
) -> Response:
    """The uploaded table with the batch's result added to each row. Nothing of it is stored."""
    path = scratch_file(sending, f"friendprint-batch-{batch}-table.{ending}")
    with backend.read() as connection:
        get_batch(connection, batch)
    use_upload(file, column, partial(write_for_upload, backend.settings, batch, path))
    return whole_file(path)
