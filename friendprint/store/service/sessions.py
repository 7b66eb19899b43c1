"""The browsers that are signed in to the dashboard."""

from sqlalchemy import Connection, exists, select

from friendprint.store.db.tables import sessions


def start(connection: Connection, digest: str, now: float, *, seconds: float) -> None:
    connection.execute(sessions.delete().where(sessions.c.expires_at <= now))
    connection.execute(sessions.insert().values(digest=digest, expires_at=now + seconds))


def is_live(connection: Connection, digest: str, now: float) -> bool:
    live = exists().where(sessions.c.digest == digest, sessions.c.expires_at > now)
    return bool(connection.scalar(select(live)))


def end(connection: Connection, digest: str) -> None:
    connection.execute(sessions.delete().filter_by(digest=digest))
