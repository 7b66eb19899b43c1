"""Single named values that belong to the database as a whole."""

from sqlalchemy import Connection, select

from friendprint.store.db import bulk
from friendprint.store.db.tables import facts


def get(connection: Connection, name: str, *, noted_after: float = 0) -> str | None:
    query = select(facts.c.value).where(facts.c.name == name, facts.c.noted_at >= noted_after)
    value: str | None = connection.scalar(query)
    return value


def note(connection: Connection, name: str, value: str, now: float) -> None:
    bulk.upsert(connection, facts, name=name, value=value, noted_at=now)


def note_once(connection: Connection, name: str, value: str, now: float) -> str | None:
    """Note the value unless there is one, and return the one that stands."""
    connection.execute(
        bulk.insert(connection, facts).values(name=name, value=value, noted_at=now).on_conflict_do_nothing()
    )
    return get(connection, name)
