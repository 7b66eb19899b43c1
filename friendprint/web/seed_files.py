"""Reads uploaded and pasted seeds as `--file` would."""

import asyncio
import io
import shutil
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import BinaryIO

from fastapi import Depends, Request, UploadFile

from friendprint.errors import UserError
from friendprint.files.inputs import read_upload
from friendprint.files.tables.workbook import OLD_EXCEL, ZIP
from friendprint.web.child_process import call_in_child
from friendprint.web.errors import BadField
from friendprint.words import _

SHORT_TEXT_BYTES = 10_000  # cannot take much memory, and is not worth the start of a process


@dataclass
class FileSeeds:
    seeds: list[str]
    notes: list[str] = field(default_factory=list)  # what was guessed or left out, if anything


async def _hold_reading_lock(request: Request) -> AsyncIterator[None]:
    lock: asyncio.Lock = request.app.state.reading_a_file
    async with lock:
        yield


# For each route that reads a file. One file's memory is bounded, so this bounds the whole.
ONE_AT_A_TIME = Depends(_hold_reading_lock, scope="function")


def name_of(file: UploadFile) -> str:
    return PureWindowsPath(file.filename or "file").name[:200]


def uploaded_seeds(file: UploadFile, column: str) -> FileSeeds:
    return FileSeeds(*use_upload(file, column, read_upload))


def pasted_seeds(text: str, column: str) -> FileSeeds:
    content = io.BytesIO(text.encode(errors="replace"))
    return FileSeeds(*_with_scratch_copy(content, _("The pasted text"), column, read_upload, field="seeds"))


def use_upload[Answer](file: UploadFile, column: str, use: Callable[[Path, str | None], Answer]) -> Answer:
    """Call `use` with the upload's path on disk and the column. It may run in another process."""
    return _with_scratch_copy(file.file, name_of(file), column, use, field="file")


def _with_scratch_copy[Answer](
    content: BinaryIO, name: str, column: str, use: Callable[[Path, str | None], Answer], *, field: str
) -> Answer:
    # Of the client's name only a plain ending reaches the disk, since the reader goes by it.
    ending = name.rpartition(".")[2]
    plain = ending.isascii() and ending.isalnum() and len(ending) <= 6
    with TemporaryDirectory(prefix="friendprint-upload-") as folder:
        path = Path(folder, f"seeds.{ending if plain else 'txt'}")
        with path.open("wb") as copy:
            copy.write(start := content.read(SHORT_TEXT_BYTES))
            shutil.copyfileobj(content, copy)
        work = partial(use, path, column.strip() or None)
        is_short_text = len(start) < SHORT_TEXT_BYTES and not start.startswith((ZIP, OLD_EXCEL))
        try:
            return work() if is_short_text else call_in_child(work)
        except UserError as error:
            message = str(error).replace(str(path), name).replace("--column", _("the column field"))
            raise BadField(field, message) from error
