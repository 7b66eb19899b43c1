"""Copies a SQLite database, and puts a copy back, while other processes use it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Table

from friendprint.errors import StoreError
from friendprint.store.db import tables
from friendprint.store.db.database import SQLITE_LOCK_WAIT_SECONDS, create_private
from friendprint.words import _

# VK does not go back in time with the database: calls stay spent, and a refreshed token stays the valid one.
SPENDING = (tables.monthly_spending, tables.recent_spending)
PRESENT_ROWS_WIN = (tables.tokens, tables.pauses, tables.learned_caps)
LEFT_ALONE = (tables.sessions, tables.workers)


def is_sound(file: Path) -> bool:
    """Whether it is a whole database of Friendprint's."""
    with _opened(file) as connection:
        try:
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            whole = connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
        except sqlite3.OperationalError:  # such as a lock, which says nothing of the file
            raise
        except sqlite3.DatabaseError:
            return False
    return whole and names >= {"alembic_version", tables.batches.name, tables.profiles.name}


def copy(source: Path, target: Path) -> None:
    """Copy one moment's state, with what is still in the log. The target must not exist."""
    create_private(target)
    with _opened(source) as connection:
        connection.execute("VACUUM INTO ?", [str(target)])


def replace_rows(live: Path, backup: Path, *, keep_as: Path | None) -> None:
    """Replace the live rows with the backup's in one transaction. Both files must have today's schema."""
    with _opened(backup) as connection:
        connection.execute("DELETE FROM crawlers")  # which frees all that they held
    with _opened(live) as connection:
        connection.execute("ATTACH ? AS backup", [str(backup)])
        connection.execute("BEGIN IMMEDIATE")
        if keep_as:  # under the lock, so that no write falls between the copy and the change
            copy(live, keep_as)
        restored = [table for table in tables.metadata.sorted_tables if table not in LEFT_ALONE]
        for table in reversed(restored):
            if table not in SPENDING + PRESENT_ROWS_WIN:
                connection.execute(f"DELETE FROM main.{table.name}")
        for table in restored:
            connection.execute(_insert_from_backup(table))
        connection.execute("COMMIT")


def _insert_from_backup(table: Table) -> str:
    columns = ", ".join(f'"{column.name}"' for column in table.columns)
    clash = "UPDATE SET calls = max(calls, excluded.calls)" if table in SPENDING else "NOTHING"
    return (
        f"INSERT INTO main.{table.name} ({columns}) SELECT {columns} FROM backup.{table.name} WHERE true "
        f"ON CONFLICT DO {clash}"
    )


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(
            sqlite3.connect(file, timeout=SQLITE_LOCK_WAIT_SECONDS, isolation_level=None)
        ) as connection:
            connection.execute("PRAGMA foreign_keys = ON")
            yield connection
    except sqlite3.Error as error:
        raise StoreError(_("The database {name} cannot be used: {cause}", name=file, cause=error)) from error
