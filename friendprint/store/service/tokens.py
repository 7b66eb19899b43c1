"""What is known about tokens. A token appears here by its fingerprint only."""

import time
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from friendprint.store.db import bulk, facts
from friendprint.store.db.tables import facts as fact_rows
from friendprint.store.db.tables import pauses, tokens

ALLOWED = "token may "  # with a fingerprint and an ability, the name of a fact


class Pause(NamedTuple):
    subject: str  # a token's fingerprint, or an owner for a cap that its tokens share
    method: str
    cause: str
    until: float
    code: int = 0  # VK's error code and words, if an error was the cause
    reason: str = ""
    rests: int = 0  # of a method that keeps failing: how many in a row, with this one


class TokenRow(NamedTuple):
    fingerprint: str
    is_service: bool
    label: str
    owner: str | None
    sealed: str | None
    crawler_id: str | None


def register(connection: Connection, fingerprint: str, *, is_service: bool, label: str) -> None:
    bulk.upsert(connection, tokens, fingerprint=fingerprint, is_service=is_service, label=label)


def known(connection: Connection) -> list[TokenRow]:
    return [TokenRow(*row) for row in connection.execute(select(tokens).order_by(tokens.c.label))]


def stored(connection: Connection) -> list[TokenRow]:
    return [token for token in known(connection) if token.sealed]


def store(connection: Connection, fingerprint: str, sealed: str | None) -> None:
    """Store a token's secret, or remove it with None. The row stays, since a crawler may still hold the token."""
    connection.execute(tokens.update().filter_by(fingerprint=fingerprint).values(sealed=sealed))


def replace_stored(connection: Connection, fingerprint: str, *, old: str, new: str) -> None:
    """Replace a stored secret, unless the user has removed or replaced the token meanwhile."""
    connection.execute(tokens.update().filter_by(fingerprint=fingerprint, sealed=old).values(sealed=new))


def set_owner(connection: Connection, fingerprint: str, owner: str) -> None:
    connection.execute(tokens.update().filter_by(fingerprint=fingerprint).values(owner=owner))


def owners(connection: Connection) -> dict[str, str]:
    # Only a service key is its own owner. One that has since lost its prefix is as good as unknown.
    fits = tokens.c.is_service | (tokens.c.owner != tokens.c.fingerprint)
    query = select(tokens.c.fingerprint, tokens.c.owner).where(tokens.c.owner.is_not(None), fits)
    return dict(connection.execute(query).all())


def note_allowed(connection: Connection, fingerprint: str, abilities: Collection[str], at: float) -> None:
    """Note that VK answered such calls of this token at that time. A time of 0 takes that back."""
    for ability in sorted(abilities):
        facts.note(connection, f"{ALLOWED}{fingerprint} {ability}", "", at)


def last_allowed(connection: Connection) -> dict[tuple[str, str], float]:
    """Return when VK last answered, by fingerprint and ability."""
    query = select(fact_rows.c.name, fact_rows.c.noted_at).where(fact_rows.c.name.startswith(ALLOWED))
    rows = ((name.removeprefix(ALLOWED).partition(" "), at) for name, at in connection.execute(query))
    return {(fingerprint, ability): at for (fingerprint, _, ability), at in rows}


def pause(connection: Connection, new: Pause) -> None:
    bulk.upsert(
        connection,
        pauses,
        subject=new.subject,
        method=new.method,
        cause=new.cause,
        until=new.until,
        rests=new.rests,
    )
    facts.note(connection, f"pause {new.subject} {new.method}", f"{new.code} {new.reason}", time.time())


def pauses_after(connection: Connection, now: float) -> list[Pause]:
    said = fact_rows.c.name == "pause " + pauses.c.subject + " " + pauses.c.method
    query = select(pauses, func.coalesce(fact_rows.c.value, "0 ")).outerjoin_from(pauses, fact_rows, said)
    found = []
    for subject, method, cause, until, rests, error in connection.execute(query.where(pauses.c.until > now)):
        code, _, reason = error.partition(" ")
        found.append(Pause(subject, method, cause, until, int(code), reason, rests))
    return found


def rests_in_a_row(connection: Connection) -> dict[tuple[str, str], int]:
    """Count the pauses of each failing method, by fingerprint and method. They count until it works again."""
    query = select(pauses.c.subject, pauses.c.method, pauses.c.rests).where(pauses.c.rests > 0)
    return {(subject, method): rests for subject, method, rests in connection.execute(query)}


def end_rests(connection: Connection) -> None:
    """Let each method that kept failing have its trial now, at the cost of one call."""
    connection.execute(pauses.update().where(pauses.c.rests > 0).values(until=0))


def forget_rests(connection: Connection, fingerprint: str, method: str) -> None:
    connection.execute(pauses.update().filter_by(subject=fingerprint, method=method).values(rests=0))


def lift_pauses(connection: Connection, subjects: Collection[str], causes: Collection[str]) -> None:
    connection.execute(pauses.delete().where(pauses.c.subject.in_(subjects), pauses.c.cause.in_(causes)))
