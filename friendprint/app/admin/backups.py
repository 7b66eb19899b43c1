"""Backs the SQLite database up, and restores it."""

from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from friendprint.app.config.database import database_url
from friendprint.app.config.settings import Settings
from friendprint.errors import UserError
from friendprint.store.batches import batches
from friendprint.store.db import backups, facts
from friendprint.store.db.database import Database, files_of, sqlite_file
from friendprint.store.db.tables import BatchState
from friendprint.words import _


def back_up(settings: Settings, file: Path, *, overwrite: bool = False) -> None:
    live = _live_file(settings, file)
    if not live.exists():
        raise UserError(
            _("There is no database at {database}, so there is nothing to back up.", database=live)
        )
    if not file.parent.is_dir() or file.is_dir():
        raise UserError(_("{file} must be a file in a folder that exists.", file=file))
    if file.exists() and not overwrite:
        raise UserError(_("{file} exists. Choose another name, or add --force to replace it.", file=file))
    with TemporaryDirectory(dir=file.parent) as folder:  # so that the name only ever holds a whole backup
        backups.copy(live, whole := Path(folder, "backup.db"))
        whole.replace(file)


def restore(settings: Settings, file: Path) -> Path | None:
    """Put a backup in place of the database, and return where the earlier one is kept."""
    live = _live_file(settings, file)
    if not (file.is_file() and backups.is_sound(file)):
        raise UserError(_("{file} is not a whole backup of Friendprint's. Nothing was changed.", file=file))
    earlier = live.with_name(f"{live.name}.before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    existed = live.exists()
    with TemporaryDirectory(dir=live.parent) as folder:
        backups.copy(file, migrated := Path(folder, "backup.db"))
        source = _source_of(migrated)
        if existed and not backups.is_sound(live):
            for old, new in zip(files_of(live), files_of(earlier), strict=True):
                if old.exists():
                    old.rename(new)
        is_there = live.exists()
        if len({source, _source_of(live)} - {None}) > 1:
            raise UserError(
                _(
                    "One of {file} and {database} holds simulated data, and the other real data. "
                    "Set FRIENDPRINT_DATABASE_URL to another database.",
                    file=file,
                    database=live,
                )
            )
        _pause_those_stopped_since(migrated, live)
        backups.replace_rows(live, migrated, keep_as=earlier if is_there else None)
    return earlier if existed else None


def _pause_those_stopped_since(backup: Path, live: Path) -> None:
    """Pause the backup's batches that were stopped since, as their user has taken back the consent."""
    with Database.at(live) as database, database.read() as connection:
        states = BatchState.PAUSED, BatchState.CANCELLED
        stopped = [batch for state in states for batch in batches.matching(connection, state=state)]
    with Database.at(backup) as database, database.write() as connection:
        for batch in stopped:
            if batches.matching(connection, id=batch.id, fingerprint=batch.fingerprint, queued=True):
                batches.switch(connection, batch.id, sources=[BatchState.RUNNING], target=BatchState.PAUSED)


def _source_of(file: Path) -> str | None:
    """Return which kind of data a database holds. Opening it also creates it, or brings it up to date."""
    with Database.at(file) as database, database.read() as connection:
        return facts.get(connection, "source")


def _live_file(settings: Settings, backup: Path) -> Path:
    if not (live := sqlite_file(database_url(settings))):
        raise UserError(
            _(
                "This is for SQLite. Back PostgreSQL up with `pg_dump --format custom --file FILE URL`, "
                "and restore it into an empty database with `pg_restore --no-owner --dbname URL FILE`."
            )
        )
    if backup.resolve() in files_of(live):
        raise UserError(_("{file} is the database itself. Name another file.", file=backup))
    return live
