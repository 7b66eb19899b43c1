"""Applies the migrations that a database lacks."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, func, inspect, select, text

from friendprint import migrations
from friendprint.errors import StoreError
from friendprint.words import _

if TYPE_CHECKING:
    from alembic.config import Config

type Transaction = Callable[[], AbstractContextManager[Connection]]

FOLDER = Path(migrations.__file__).parent
MIGRATION_LOCK = 0x667270  # any number; it names the lock on PostgreSQL


def bring_up_to_date(read: Transaction, write: Transaction) -> bool:
    """Returns whether it was not."""
    known = revisions()
    with read() as connection:
        current = _revision(connection)
    if current == known[-1]:
        return False
    if current is not None and current not in known:
        raise StoreError(
            _("This database was made by a newer Friendprint, or another program. Upgrade to open it.")
        )

    from alembic import command

    with write() as connection:
        if connection.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        command.upgrade(alembic_config(connection), "head")
    return True


def revisions() -> list[str]:
    # File names give them, which spares an up-to-date start the import of Alembic.
    return sorted(path.name[:4] for path in FOLDER.glob("versions/[0-9]*.py"))


def alembic_config(connection: Connection) -> Config:
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision
