"""Downloads the paper's data."""

import shutil
import tempfile
import urllib.request
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError

from friendprint.errors import FileError
from friendprint.files.datasets import load_dataset
from friendprint.scorer.datasets import Dataset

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
