"""The audiences of a batch, their members, and what the members' own profiles show."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Integer, cast, exists, func, select

from friendprint.store.db import bulk, tables
from friendprint.store.db.tables import OWN_FACTS, EntryState, audience_members, audiences, entries, profiles

ONE_BY_ONE = -1  # the number of the audience of those accounts that were seeds themselves
# Of an entry. Nobody knows yet what a screen name stands for, so it counts as an account.
IS_AN_AUDIENCE = entries.c.audience.is_not(None) & ~entries.c.audience.startswith("@")

# Followers, then one for each of OWN_FACTS. None is unknown.
type OwnFacts = tuple[int | None, bool | None, bool | None, bool | None, bool | None]


class Audience(NamedTuple):
    number: int  # its seed's place among the seeds, or ONE_BY_ONE
    input: str  # as typed
    name: str  # in its canonical spelling
    size: int  # before any sample was drawn


class GivenUp(NamedTuple):
    """A post or a community whose entry stays in the batch to say why, and is no account."""

    name: str
    reason: str
    failed: bool  # so that a retry may help


def given_up(connection: Connection, batch_id: int) -> list[GivenUp]:
    query = select(entries.c.position, entries.c.audience, entries.c.reason, entries.c.state).where(
        entries.c.account_id.is_(None),
        entries.c.batch_id == batch_id,
        entries.c.state != EntryState.UNLISTED,
        IS_AN_AUDIENCE,
    )
    rows = sorted(connection.execute(query))  # here, or the database would walk every entry
    return [GivenUp(name, reason, state == EntryState.FAILED) for _, name, reason, state in rows]


def of_batch(connection: Connection, batch_id: int) -> list[Audience]:
    query = select(*(audiences.c[name] for name in Audience._fields)).filter_by(batch_id=batch_id)
    return [Audience(*row) for row in connection.execute(query.order_by(audiences.c.number))]


def members(connection: Connection, batch_id: int, number: int) -> list[int]:
    query = select(bulk.joined(audience_members.c.account_id)).filter_by(batch_id=batch_id, number=number)
    return sorted(bulk.split(connection.scalar(query)))


def has_members(connection: Connection, batch_id: int) -> bool:
    return bool(connection.scalar(select(exists().where(audience_members.c.batch_id == batch_id))))


def own_facts(connection: Connection, account_ids: Sequence[int]) -> dict[int, OwnFacts]:
    """Read what the profiles show. Every one of the accounts is a key, even if nothing is known of it."""
    facts = (cast(tables.own_facts.c[name], Integer) for name in OWN_FACTS)
    columns = (profiles.c.id, profiles.c.followers, *facts)
    query = (
        select(*(bulk.joined(func.coalesce(column, -1)) for column in columns))
        .select_from(profiles.outerjoin(tables.own_facts, tables.own_facts.c.account_id == profiles.c.id))
        .where(bulk.key_among(connection, profiles.c.id, account_ids))
    )
    rows = zip(*map(bulk.split, connection.execute(query).one()), strict=True)
    flag = {0: False, 1: True}.get
    found: dict[int, OwnFacts] = dict.fromkeys(account_ids, (None, None, None, None, None))
    for each, followers, status, city, occupation, site in rows:
        found[each] = (
            None if followers < 0 else followers,
            flag(status),
            flag(city),
            flag(occupation),
            flag(site),
        )
    return found


def save(connection: Connection, batch_id: int, audience: Audience) -> None:
    bulk.upsert(connection, audiences, batch_id=batch_id, **audience._asdict())


def resize(connection: Connection, batch_id: int, number: int, size: int) -> None:
    connection.execute(audiences.update().filter_by(batch_id=batch_id, number=number).values(size=size))


def add_members(connection: Connection, batch_id: int, number: int, account_ids: Sequence[int]) -> None:
    bulk.add_account_ids(connection, audience_members, account_ids, batch_id=batch_id, number=number)
