"""Downloads and reads the paper's data as published: a CSV file for each account, in a folder for each set."""

import re
import shutil
import tarfile
import tempfile
import urllib.request
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError

import numpy as np
import polars as pl

from friendprint.errors import FileError
from friendprint.files.datasets.cells import friend_lists, stand_in_ids, with_followers_summed
from friendprint.scorer.datasets import QUALITIES, Dataset
from friendprint.scorer.extras import Extras, hashed_keys
from friendprint.scorer.friend_lists import COUNTERS
from friendprint.words import N_

CREDIT = N_(
    "MKVK2021 by Kolomeets, Tushkanova, Levshun and Chechulin, MIT licence, "
    "from the GitHub repository guardeec/datasets"
)
TEST_SPLIT_DIGITS = ("0", "1", "2")
ACCOUNT_FILE = re.compile(r"(?:^|/)(?P<set>[^/]+?)(?:\.txt)?/(?P<kind>bot|user)_(?P<name>\w+)\.csv$")
COLUMNS = {
    "id_of_friend_hashed": "friend",
    **{f"{counter}_count": counter for counter in COUNTERS},
    "how_old_is_account": "id_age",
}
TYPES = {"friend": pl.String, **dict.fromkeys(COUNTERS, pl.Float64), "id_age": pl.Float64}

# Later commits of the repository hold only the accounts' ids.
COMMIT = "e142e57d564ed7df4d400c4400c6676a5a07dd79"
PAPER_DATA_URL = f"https://github.com/guardeec/datasets/archive/{COMMIT}.tar.gz"
TIMEOUT_SECONDS = 60


class AccountFile(NamedTuple):
    set_name: str
    name: str
    is_bot: bool
    friends: pl.DataFrame

    @property
    def group(self) -> str:
        return self.set_name.rsplit("_", 1)[0] if self.quality else self.set_name.removeprefix("USERS_")

    @property
    def quality(self) -> str:
        ending = self.set_name.rsplit("_", 1)[-1].lower()
        return ending if self.is_bot and ending in QUALITIES else ""


def read_paper_data(path: Path, *, keep_repeats: bool = False) -> Dataset:
    files = sorted(_account_files(path), key=lambda file: (file.set_name, file.name))
    if not files:
        raise FileError(
            f"{path} is not a data set: it has no accounts table and no files such as "
            "bots/SELLER_QUALITY.txt/bot_HASH.csv."
        )
    if not keep_repeats:
        first: dict[str, AccountFile] = {}
        for file in files:
            first.setdefault(file.name, file)
        files = list(first.values())

    names = pl.Series([file.name for file in files])
    owners = np.repeat(np.arange(len(files)), [len(file.friends) for file in files])
    friends = pl.concat([file.friends for file in files], rechunk=True).with_columns(owner=pl.Series(owners))
    ids = stand_in_ids(names, friends)
    dataset = Dataset.of(
        friend_lists(names, with_followers_summed(friends), ids),
        [file.is_bot for file in files],
        groups=[file.group for file in files],
        qualities=[file.quality for file in files],
        names=names.to_list(),
        source=path.name or str(path),
    )
    held_out = np.array([file.name.startswith(TEST_SPLIT_DIGITS) for file in files])
    return replace(dataset, held_out=held_out, credit=CREDIT).with_extras(
        lambda: Extras(keys=ids.select("id", key=pl.Series(hashed_keys(ids["name"]))))
    )


def fetch_paper_data(destination: Path, url: str = PAPER_DATA_URL) -> Dataset:
    """Download the archive. It replaces `destination` only once it has been read whole as a data set."""
    if destination.is_dir() or not destination.parent.is_dir():
        raise FileError(f"{destination} cannot be written: give a file name in a folder that exists.")
    with tempfile.TemporaryDirectory(prefix=".friendprint-", dir=destination.parent) as scratch:
        draft = Path(scratch, destination.name)
        try:
            with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as reply, draft.open("wb") as file:
                shutil.copyfileobj(reply, file)
        except (OSError, HTTPException, ValueError) as error:
            if isinstance(error, HTTPError):
                error.close()  # it holds the connection
            raise FileError(f"{url} cannot be downloaded: {getattr(error, 'reason', error)}.") from error
        try:
            dataset = read_paper_data(draft)
        except FileError as error:
            raise FileError(f"{url} did not give the paper's data, or was cut short. Try again.") from error
        draft.replace(destination)
    return dataset


def _account_files(path: Path) -> Iterator[AccountFile]:
    try:
        for member, content in _members(path):
            if match := ACCOUNT_FILE.search(member):
                friends = _friend_rows(content, member if path.is_dir() else f"{member} in {path}")
                yield AccountFile(match["set"], match["name"], match["kind"] == "bot", friends)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise FileError(
            f"{path} is not a data set: expected a folder, or a whole tar or zip archive of the paper's data."
        ) from error
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror or error}.") from error


def _members(path: Path) -> Iterator[tuple[str, bytes]]:
    """Give the name and content of each account's file. Nothing is unpacked to disk."""
    if path.is_dir():
        for file in path.absolute().rglob("*.csv"):
            if ACCOUNT_FILE.search(file.as_posix()):
                yield file.as_posix(), file.read_bytes()
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for name in filter(ACCOUNT_FILE.search, zipped.namelist()):
                yield name, zipped.read(name)
    else:
        with tarfile.open(path) as archive:
            for member in archive:
                if ACCOUNT_FILE.search(member.name) and member.isfile():
                    yield member.name, archive.extractfile(member).read()  # type: ignore[union-attr]


def _friend_rows(content: bytes, where: str) -> pl.DataFrame:
    header = content.partition(b"\n")[0].decode("utf-8-sig", errors="replace").strip().split(",")
    if missing := [column for column in COLUMNS if column not in header]:
        raise FileError(f"{where} lacks the column {missing[0]}.")
    schema = {COLUMNS.get(column, column): TYPES.get(COLUMNS.get(column, ""), pl.String) for column in header}
    try:
        rows = pl.read_csv(
            content.strip(), has_header=False, skip_rows=1, schema=schema, raise_if_empty=False
        )
    except pl.exceptions.PolarsError as error:
        raise FileError(f"{where} cannot be read: {str(error).splitlines()[0]}") from error
    if rows["friend"].has_nulls() or rows["id_age"].has_nulls():
        raise FileError(f"{where} has a row without a friend's id or its age.")
    return rows if list(schema) == list(TYPES) else rows.select(list(TYPES))
