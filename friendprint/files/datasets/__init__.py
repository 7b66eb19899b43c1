"""Loads a DATASET in either of its layouts, and downloads the paper's."""

import shutil
import tempfile
import urllib.request
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError

from friendprint.depths import find_depth
from friendprint.errors import FileError
from friendprint.files.datasets.paper_data import read_paper_data
from friendprint.files.datasets.table_data import find_table, read_table_data
from friendprint.scorer.datasets import Dataset


def load_dataset(path: str | Path, depth: str = "quick", *, keep_repeats: bool = False) -> Dataset:
    """Read the paper's data (a folder or an archive), or a folder of tables with the columns for `depth`.

    The paper's data has some accounts in several sets. Only the first is kept, unless `keep_repeats`.
    """
    find_depth(depth)
    path = Path(path)
    if not path.exists():
        raise FileError(f"{path}: there is no such file or folder.")
    if path.is_dir() and (accounts := find_table(path, "accounts")):
        return read_table_data(accounts, depth)
    return read_paper_data(path, keep_repeats=keep_repeats)


# Later commits of the repository hold only the accounts' ids.
COMMIT = "e142e57d564ed7df4d400c4400c6676a5a07dd79"
PAPER_DATA_URL = f"https://github.com/guardeec/datasets/archive/{COMMIT}.tar.gz"
TIMEOUT_SECONDS = 60


def fetch_paper_data(destination: Path, url: str = PAPER_DATA_URL) -> Dataset:
    """The archive replaces `destination` only once it has been read whole as a data set."""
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
            dataset = load_dataset(draft)
        except FileError as error:
            raise FileError(f"{url} did not give the paper's data, or was cut short. Try again.") from error
        draft.replace(destination)
    return dataset
