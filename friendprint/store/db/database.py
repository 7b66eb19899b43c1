"""Opens SQLite or PostgreSQL, migrates it and hands out transactions."""

import os
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import (
    URL,
    Engine,
    create_engine,
    event,
    exc,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy import Connection as Connection

from friendprint import migrations
from friendprint.errors import Deadlock, StoreError, StoreUnavailable
from friendprint.words import _

if TYPE_CHECKING:
    from alembic.config import Config

type Transaction = Callable[[], AbstractContextManager[Connection]]

MIGRATIONS = Path(migrations.__file__).parent
MIGRATION_LOCK = 0x667270  # any number; it names the lock on PostgreSQL

SQLITE_LOCK_WAIT_SECONDS = 120
SQLITE_WRITER_CACHE_KIB = 10_000
POSTGRESQL_OPTIONS = " ".join(
    f"-c {option}"
    for option in (
        "idle_in_transaction_session_timeout=20s",  # a frozen process must not keep its row locks
        "random_page_cost=1.1",  # or a look-up of thousands of ids becomes a scan of millions
        "jit=off",  # compiling costs more than these queries take
    )
)


class Database:
    def __init__(self, url: str | URL) -> None:
        parsed = _parse(url)
        self.name = parsed.database if _is_sqlite(parsed) else _without_secrets(parsed)
        if file := sqlite_file(parsed):
            create_private(file)
        self._reader, self._writer = _sqlite(parsed) if _is_sqlite(parsed) else _postgresql(parsed)
        self._part_writer = self._writer.execution_options(temp_store="MEMORY")
        try:
            if _migrate(self.read, self.write) and file and self._has_many_free_pages():
                with suppress(StoreError):  # such as a full disk; new rows then fill the free pages
                    self.scrub()
        except BaseException:
            self.close()
            raise
        for each in files_of(file) if file else ():
            _make_private(each)

    @classmethod
    def at(cls, file: Path) -> Self:
        return cls(URL.create("sqlite", database=str(file)))

    def read(self) -> AbstractContextManager[Connection]:
        return self._transaction(self._reader)

    def write(self) -> AbstractContextManager[Connection]:
        return self._transaction(self._writer)

    def write_in_parts(self) -> AbstractContextManager[Connection]:
        """Begin a write of statements with a few thousand rows at most. SQLite keeps their undo pages in memory."""
        return self._transaction(self._part_writer)

    def scrub(self) -> None:
        """Write SQLite's file anew and empty its log. Both still hold bytes of deleted rows."""
        if self._writer.dialect.name == "sqlite":
            with closing(self._writer.raw_connection()) as connection:
                try:
                    connection.cursor().execute("VACUUM")
                    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
                except sqlite3.Error as error:
                    raise StoreError(
                        _(
                            "The rows are gone, but {name} was not rewritten: {error}",
                            name=self.name,
                            error=error,
                        )
                    ) from error

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _has_many_free_pages(self) -> bool:
        with self.read() as connection:
            free, pages = (
                connection.exec_driver_sql(f"PRAGMA {name}_count").scalar_one()
                for name in ("freelist", "page")
            )
        return bool(free > pages / 4)

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator[Connection]:
        try:
            with engine.begin() as connection:
                yield connection
        except exc.DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
            passing = error.connection_invalidated or isinstance(error, exc.OperationalError)
            kind = StoreUnavailable if passing else StoreError
            kind = Deadlock if getattr(error.orig, "pgcode", None) == "40P01" else kind
            raise kind(
                _("The database {name} cannot be used: {cause}", name=self.name, cause=cause)
            ) from error


def revisions() -> list[str]:
    # File names give them, which spares an up-to-date start the import of Alembic.
    return sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def alembic_config(connection: Connection) -> Config:
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def sqlite_file(url: str | URL) -> Path | None:
    """Return the database's file, or None for PostgreSQL."""
    parsed = _parse(url)
    return Path(parsed.database or "").resolve() if _is_sqlite(parsed) else None


def files_of(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm")]


def create_private(file: Path) -> None:
    """Create the file for its owner alone, where SQLite would let everybody read it. Its log gets the same mode."""
    with suppress(OSError):  # it is there, or else SQLite will say what is wrong
        os.close(os.open(file, os.O_CREAT | os.O_EXCL, 0o600))


def _migrate(read: Transaction, write: Transaction) -> bool:
    """Bring the schema up to date, and return whether it was behind."""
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


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _make_private(file: Path) -> None:
    """Make a world-readable database file private. A file shared with its group is left alone."""
    with suppress(OSError):  # it is not there, or is somebody else's
        if (mode := file.stat().st_mode) & stat.S_IROTH:
            file.chmod(mode & stat.S_IRWXU)


def _parse(url: str | URL) -> URL:
    try:
        parsed = make_url(url)
    except exc.ArgumentError, ValueError:
        parsed = URL.create("unknown")
    if "@" in (parsed.host or ""):  # the rest of the password, which errors and logs would show
        raise StoreError(_("The database URL has an @ in its password. Write that as %40."))
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg2")
    if _is_sqlite(parsed) and parsed.database not in (None, "", ":memory:"):
        return parsed.set(drivername="sqlite")
    raise StoreError(_("The database URL must be sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME."))


def _is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def _without_secrets(url: URL) -> str:
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def _postgresql(url: URL) -> tuple[Engine, Engine]:
    options = f"{POSTGRESQL_OPTIONS} {url.query.get('options', '')}"
    engine = create_engine(
        url,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={"connect_timeout": 10, "options": options},
    )
    # As on SQLite, one read sees one moment, or a status could count an entry twice or not at all.
    return engine.execution_options(isolation_level="REPEATABLE READ"), engine


def _sqlite(url: URL) -> tuple[Engine, Engine]:
    def engine(begin: str, cache_kib: int, **pool: Any) -> Engine:
        made = create_engine(
            url,
            hide_parameters=True,
            connect_args={"timeout": SQLITE_LOCK_WAIT_SECONDS, "isolation_level": None},
            **pool,
        )
        event.listen(made, "connect", lambda connection, _: _prepare(connection, cache_kib))
        event.listen(made, "begin", lambda connection: _begin(connection, begin))
        return made

    # Writers take the lock up front, since a reader that turns writer fails instead of waiting.
    # They share one connection, whose cache then stays warm.
    writer = engine(
        "BEGIN IMMEDIATE", SQLITE_WRITER_CACHE_KIB, pool_size=1, max_overflow=0, pool_timeout=None
    )
    return engine("BEGIN", 2_000, pool_use_lifo=True), writer


def _begin(connection: Connection, statement: str) -> None:
    temp_store = connection.get_execution_options().get("temp_store", "FILE")
    connection.exec_driver_sql(f"PRAGMA temp_store = {temp_store}")
    connection.exec_driver_sql(statement)


def _prepare(connection: sqlite3.Connection, cache_kib: int) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # so that forgotten data does not linger in the file
    connection.execute(f"PRAGMA cache_size = -{cache_kib}")
    connection.execute("PRAGMA wal_autocheckpoint = 32000")
    # This switch ignores the lock time-out, so it can fail when two processes create the file at once.
    for tries_left in reversed(range(50)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.1)
