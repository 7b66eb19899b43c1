"""Reads uploaded and pasted seeds as `--file` would."""

from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from friendprint.errors import UserError
from friendprint.files.inputs import read_seeds
from friendprint.web.errors import BadField
from friendprint.words import _


def name_of(file: UploadFile) -> str:
    return PureWindowsPath(file.filename or "file").name[:200]


def uploaded_seeds(file: UploadFile, column: str) -> list[str]:
    return _read(file.file.read(), name_of(file), column, field="file")


def pasted_seeds(text: str, column: str) -> list[str]:
    return _read(text.encode(errors="replace"), _("The pasted text"), column, field="seeds")


def _read(content: bytes, name: str, column: str, *, field: str) -> list[str]:
    # Of the client's name only a plain ending reaches the disk, since the reader goes by it.
    ending = name.rpartition(".")[2]
    plain = ending.isascii() and ending.isalnum() and len(ending) <= 6
    with TemporaryDirectory(prefix="friendprint-upload-") as folder:
        path = Path(folder, f"seeds.{ending if plain else 'txt'}")
        path.write_bytes(content)
        try:
            return read_seeds(path, column.strip() or None)
        except UserError as error:
            message = str(error).replace(str(path), name).replace("--column", _("the column field"))
            raise BadField(field, message) from error
