"""Sends results as a file. It passes through the disk, so memory stays flat."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from contextvars import copy_context
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import Depends
from fastapi.responses import FileResponse, Response, StreamingResponse

from friendprint.app.results.rows import batch_rows, filter_words
from friendprint.files.exports import translated_headings
from friendprint.files.exports.formats import write_csv, write_jsonl
from friendprint.files.result_row import ResultRow
from friendprint.reports.output import write_batch
from friendprint.store.batches.batches import Batch
from friendprint.store.scores.labels import Selection
from friendprint.web.backend import Backend

type Writer = Callable[[Path, Iterable[ResultRow]], None]

# These only ever append, so their start can be sent while the rest is written.
STREAMED: dict[str, tuple[Writer, str]] = {
    "csv": (write_csv, "text/csv"),
    "jsonl": (write_jsonl, "application/jsonl"),
}
WHOLE = "application/octet-stream"
CHUNK_BYTES = 256 * 1024


def _until_sent() -> Iterator[ExitStack]:
    with ExitStack() as stack:
        yield stack


UntilSent = Annotated[ExitStack, Depends(_until_sent)]


def scratch_file(until_sent: ExitStack, name: str) -> Path:
    return Path(until_sent.enter_context(TemporaryDirectory(prefix="friendprint-export-")), name)


def whole_file(path: Path) -> Response:
    return FileResponse(path, filename=path.name, media_type=WHOLE)


def download(
    backend: Backend,
    batch: Batch,
    ending: str,
    only: Selection | None,
    until_sent: ExitStack,
    *,
    worded: bool = False,
) -> Response:
    holds = ["only", *filter_words(only)] if only else []
    path = scratch_file(until_sent, "-".join([f"friendprint-batch-{batch.id}", *holds]) + f".{ending}")
    if worded:
        translated_headings(path)  # refuses other formats
    elif ending in STREAMED:
        write, media_type = STREAMED[ending]
        chunks = until_sent.enter_context(
            closing(_while_written(write, path, batch_rows(backend.database, batch, only)))
        )
        headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return StreamingResponse(chunks, headers=headers, media_type=media_type)
    write_batch(backend.database, backend.settings, batch.id, path, only, worded=worded)
    return whole_file(path)


def _while_written(write: Writer, path: Path, rows: Iterable[ResultRow]) -> Generator[bytes]:
    abandoned = threading.Event()
    path.touch()
    with ThreadPoolExecutor(1) as thread, path.open("rb") as file:
        writing = thread.submit(
            copy_context().run, write, path, takewhile(lambda _: not abandoned.is_set(), rows)
        )
        try:
            while not wait([writing], timeout=0.05).done:
                yield from iter(lambda: file.read(CHUNK_BYTES), b"")
            writing.result()  # a failure breaks the connection, so no client takes a part for the whole
            yield from iter(lambda: file.read(CHUNK_BYTES), b"")
        finally:
            abandoned.set()
