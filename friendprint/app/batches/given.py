"""Reads the seeds and the files that a user gives for a scan."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from friendprint.app.batches.submitting import build_request
from friendprint.crawler.seeds import split_seeds
from friendprint.crawler.submit import Request
from friendprint.options import Options

if TYPE_CHECKING:
    from friendprint.files.inputs import SeedFile


@dataclass(frozen=True)
class Given:
    request: Request
    seed_file: SeedFile | None
    paths: list[Path]  # that were read
    notes: list[str]  # to be shown before the scan


def read_given(
    seeds: Iterable[str],
    options: Options,
    *,
    file: Path | None,
    column: str | None,
    friends: Path | Mapping[int, Sequence[int]] | None,
) -> Given:
    texts = [seed for line in seeds if line.strip() for seed in split_seeds(line)]
    title, seed_file = "", None
    paths = [path for path in (file, friends) if isinstance(path, Path)]
    notes: list[str] = []
    if file:
        from friendprint.files.inputs import read_seed_file  # Polars is slow to import

        seed_file = read_seed_file(file, column)
        title = "" if texts or file.name == "-" else file.name
        texts += seed_file.seeds
        notes += seed_file.notes
    if isinstance(friends, Path):
        from friendprint.files.inputs import read_friend_lists

        friends = read_friend_lists(friends, notes.append)
    return Given(build_request(texts, options, friends=friends, title=title), seed_file, paths, notes)
