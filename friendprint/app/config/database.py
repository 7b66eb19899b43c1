"""Opens the user's database, and keeps simulated data and real data apart."""

import time
from pathlib import Path
from urllib.parse import quote

from friendprint.app.config.settings import Settings, data_folder, load_settings
from friendprint.errors import UserError
from friendprint.store.db import facts
from friendprint.store.db.database import Database as Database
from friendprint.words import N_, _

REAL, SIMULATED = N_("VK"), N_("a stand-in for VK")


def database_url(settings: Settings) -> str:
    if settings.database_url:
        return settings.database_url.get_secret_value()
    return sqlite_url(data_folder() / ("sandbox.db" if settings.simulated else "friendprint.db"))


def sqlite_url(file: Path) -> str:
    return f"sqlite:///{quote(str(file))}"  # a user's folder may have a % in its name


def open_database(settings: Settings | None = None) -> Database:
    """Open the database that the settings name, by default those of the environment."""
    return Database(database_url(settings or load_settings()))


def check_source(database: Database, settings: Settings) -> None:
    """Refuse to mix simulated and real data. Call it before crawling: the first crawl decides the kind."""
    source = SIMULATED if settings.simulated else REAL
    with database.write() as connection:
        held = facts.note_once(connection, "source", source, time.time())
    if held != source:
        raise UserError(
            _(
                "The database {name} holds data from {held}, but FRIENDPRINT_VK_URL points at {source}. "
                "Simulated and real data must not mix: set FRIENDPRINT_DATABASE_URL to another database.",
                name=database.name,
                held=_(held or source),
                source=_(source),
            )
        )


def is_simulated(database: Database) -> bool:
    with database.read() as connection:
        return facts.get(connection, "source") == SIMULATED
