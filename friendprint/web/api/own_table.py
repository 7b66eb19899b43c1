"""A batch's result, added to the table that it was made from."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response, UploadFile

from friendprint.app.results.exports import write_for_upload
from friendprint.app.results.status import get_batch
from friendprint.web.backend import TheBackend
from friendprint.web.downloads import WHOLE, UntilSent, scratch_file, whole_file
from friendprint.web.seed_files import ONE_AT_A_TIME, use_upload

router = APIRouter(prefix="/batches", tags=["Batches"], dependencies=[ONE_AT_A_TIME])


@router.post("/{batch}/table", response_class=Response, responses={200: {"content": {WHOLE: {}}}})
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
