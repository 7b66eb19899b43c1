"""Writes a result into the user's own table, and stored friend lists as pairs."""

import csv
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched, repeat
from pathlib import Path
from typing import TYPE_CHECKING

from friendprint.app.config.database import open_database
from friendprint.app.config.settings import Settings
from friendprint.app.results.rows import ROWS_A_QUERY, in_pages, row_of
from friendprint.app.results.status import get_batch
from friendprint.crawler.seeds import AccountId, ScreenName, Seed, parse_seed
from friendprint.crawler.submit import NOT_A_SEED
from friendprint.errors import FileError, UserError
from friendprint.files.exports import replacing
from friendprint.files.exports.own_table import write_own_table
from friendprint.files.result_row import ResultRow
from friendprint.store.accounts import friend_lists
from friendprint.store.batches import audiences
from friendprint.store.batches.batches import Batch
from friendprint.store.db import tables
from friendprint.store.db.database import Database
from friendprint.store.db.tables import ProfileState
from friendprint.store.scores import findings
from friendprint.store.scores.results import Entry
from friendprint.words import _, plural

if TYPE_CHECKING:
    from friendprint.files.inputs import SeedFile

PAIR_COLUMNS = ("account_id", "friend_id", "state", "followers")
_STATES = {state.value: state.name.lower() for state in ProfileState}


def write_with_own_columns(
    database: Database, batch_id: int, file: SeedFile, path: Path, *, worded: bool = False
) -> None:
    """Write the user's table with the batch's result added. It is given again, since its columns are never stored."""
    with database.read() as connection:
        batch = get_batch(connection, batch_id)
    write_own_table(path, file, _results(database, batch, file), worded=worded)


def write_for_upload(settings: Settings, batch_id: int, path: Path, upload: Path, column: str | None) -> None:
    """Do the same for an uploaded file. The arguments pickle, so it can run in another process."""
    from friendprint.files.inputs import read_seed_file  # Polars is slow to import

    file = read_seed_file(upload, column, uploaded=True)
    with open_database(settings) as database:
        write_with_own_columns(database, batch_id, file, path)


def _results(database: Database, batch: Batch, file: SeedFile) -> Iterator[ResultRow]:
    """Yield a row for each seed. Seeds match by what they mean, so the file may have been sorted or edited."""
    with database.read() as connection:
        listed = audiences.of_batch(connection, batch.id)
    sizes = {
        seed: each.size for each in listed for text in (each.input, each.name) if (seed := parse_seed(text))
    }
    positions = _positions_of_names(database, batch)
    any_found = False
    for texts in batched(file.seeds, ROWS_A_QUERY, strict=False):
        seeds = list(map(parse_seed, texts))
        for text, seed, entry in zip(texts, seeds, _entries(database, batch, seeds, positions), strict=True):
            any_found = any_found or entry is not None or seed in sizes
            if entry:
                yield row_of(entry, batch)._replace(input=text)
            else:
                account_id = seed.id if isinstance(seed, AccountId) else None
                reason = _why_none(batch, seed, sizes.get(seed) if seed else None)
                yield ResultRow(text, account_id, "unscored", None, reason, None, batch.depth, "", None)
    if not any_found and any(map(parse_seed, file.seeds)):
        raise UserError(
            _(
                "No account of that file is in batch {batch}. Give the file and the column that it was made from.",
                batch=batch.id,
            )
        )


def _positions_of_names(database: Database, batch: Batch) -> dict[Seed | None, int]:
    """Find the positions of the seeds that have no id to be found by."""
    inputs = in_pages(database, partial(findings.inputs, batch_id=batch.id))
    return {seed: at for at, text in inputs if (seed := parse_seed(text)) and not isinstance(seed, AccountId)}


def _entries(
    database: Database, batch: Batch, seeds: Sequence[Seed | None], positions: dict[Seed | None, int]
) -> list[Entry | None]:
    ids = [seed.id for seed in seeds if isinstance(seed, AccountId)]
    places = [positions[seed] for seed in seeds if seed in positions]
    with database.read() as connection:
        by_id = {entry.account_id: entry for entry in findings.of_accounts(connection, batch.id, ids)}
        by_place = {entry.position: entry for entry in findings.at_positions(connection, batch.id, places)}
    return [
        by_id.get(seed.id) if isinstance(seed, AccountId) else by_place.get(positions.get(seed, -1))
        for seed in seeds
    ]


def _why_none(batch: Batch, seed: Seed | None, audience_size: int | None) -> str:
    if seed is None:
        return _(NOT_A_SEED)
    if audience_size is not None:
        return plural(
            "an audience of {n:,} account, which the batch's own export lists",
            "an audience of {n:,} accounts, which the batch's own export lists",
            audience_size,
        )
    if batch.population:
        return _("not drawn for the sample")
    if isinstance(seed, ScreenName):  # a batch keeps one spelling of each account and community
        return _("no result under this name: the batch may have the page under its id or another name")
    return _("not in this batch")


def write_friend_pairs(database: Database, path: Path) -> None:
    """Write every list that came from VK as CSV. A supplied list belongs to its batch, and is left out."""
    if path.suffix.lower() != ".csv":
        raise FileError(_("Friends are written as CSV, so {file} must end in .csv.", file=path))
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(PAIR_COLUMNS)
        with database.read() as connection:
            for _batch, account_id, stored in friend_lists.every(connection, tables.friend_lists):
                rows = stored.rows()
                states = map(_STATES.get, rows.states.tolist())
                followers = (None if value < 0 else value for value in rows.values.tolist())
                writer.writerows(zip(repeat(account_id), rows.ids.tolist(), states, followers))
