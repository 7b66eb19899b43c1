"""Writes result rows in the format that the file's ending names."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from friendprint.errors import FileError
from friendprint.files.exports.formats import FORMATS, Format
from friendprint.files.result_row import HEADINGS, ResultRow
from friendprint.words import _


def endings() -> list[str]:
    return sorted(FORMATS)


def check_writable(path: Path) -> None:
    with _draft(path) as draft:
        draft.touch()
        if path.exists():
            path.open("rb+").close()  # Windows refuses while Excel has it open


def write_table(path: Path, rows: Iterable[ResultRow], *, worded: bool = False) -> None:
    """Write the rows to a path that has one of the `endings`."""
    with replacing(path) as draft:
        if worded:
            format_of(path).write(draft, rows, translated_headings(path))
        else:
            format_of(path).write(draft, rows)


def translated_headings(path: Path) -> list[str]:
    """Translate the headings for a spreadsheet. Programs read the other formats, so their keys never change."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise FileError(_("Headings are translated in .csv and .xlsx files only."))
    return [_(HEADINGS[name]) for name in ResultRow._fields]


def format_of(path: Path) -> Format:
    return FORMATS[path.suffix.lower()]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, whose content replaces `path` in one step unless the block fails."""
    with _draft(path) as draft:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path.resolve())


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """Give a path in a scratch folder beside the output, where formats may keep their working files too."""
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise _unwritable(path, _("it is read-only") if path.is_file() else _("it is not a file"))
        if not (folder := path.resolve().parent).is_dir():
            raise _unwritable(path, _("there is no folder {folder}", folder=folder))
        with tempfile.TemporaryDirectory(prefix=".friendprint-", dir=folder) as scratch:
            yield Path(scratch, path.name)
    except OSError as error:
        if isinstance(error, PermissionError) and path.is_file():
            why = _("permission is denied, as when it is open in Excel or another program")
            raise _unwritable(path, why) from error
        raise _unwritable(path, _(error.strerror or str(error))) from error


def _unwritable(path: Path, why: str) -> FileError:
    return FileError(_("{file} cannot be written: {why}.", file=path, why=why))
