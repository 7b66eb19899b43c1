"""Loads a DATASET in either of its layouts: the paper's, or a folder of tables."""

from pathlib import Path

from friendprint.errors import FileError
from friendprint.files.datasets.paper_data import read_paper_data
from friendprint.files.datasets.table_data import find_table, read_table_data
from friendprint.options import find_depth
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
