"""Finds the lists that name an account.

An entry a friend, written as lists come, would cost several times the lists themselves. So lists wait until there
are enough, and then become a segment: a row for each bucket of friends' ids, written once and in order.
A list's row says which slot it has in which segment. A slot that no list has any more is dead.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Connection, func, select

from friendprint.store.accounts import packing
from friendprint.store.accounts.friend_rows import Ints, distinct, find
from friendprint.store.db import bulk
from friendprint.store.db.database import Database
from friendprint.store.db.tables import friend_lists, list_buckets, list_segments

FRIENDS_A_SEGMENT = 1_700_000  # three buckets then fill a page of SQLite, and PostgreSQL keeps them in line
BUCKETS = 8_192
ENTRY = np.dtype([("quotient", "<u4"), ("slot", "<u2")])  # of the friend's id by BUCKETS; the list's slot
SLOTS = 2**16
IDS_BELOW = BUCKETS * 2**32  # far beyond VK's ids
NO_SEGMENT = 0  # for good, since the list names an id that no entry can hold

_list = friend_lists.c


class _Version(NamedTuple):
    """Identifies a list's content. It changes whenever the ids do."""

    account_id: int
    fetched_at: float
    length: int


_VERSIONS = select(_list.account_id, _list.fetched_at, _list.length)


def lists_naming(connection: Connection, account_ids: Sequence[int]) -> dict[int, set[int]]:
    """For each of the accounts that VK's own lists name, the owners of those lists."""
    wanted = distinct(account_ids)
    # In a write on PostgreSQL, others' changes show from one statement to the next. In this order, a list
    # that joins a segment meanwhile is found twice. Only a dropped segment could hide one.
    while len(wanted):
        before = _segments(connection)
        found: dict[int, set[int]] = defaultdict(set)
        for owner, named in _in_no_segment(connection, wanted):
            found[named].add(owner)
        segments = _segments(connection)
        hits = list(_in_buckets(connection, segments, wanted))
        owners = _owners(connection, {place for place, _ in hits})
        for place, named in hits:
            if place in owners:
                found[named].add(owners[place])
        if before | segments <= _segments(connection):
            return dict(found)
    return {}


def catch_up(database: Database) -> None:
    """Turn the waiting lists into segments, as far as they fill them. Several processes may try at once."""
    while _add_segment(database):
        with database.write() as connection:
            drop_segments(connection, segments_with_dead_slots(connection, beyond=0.5))


def segments_with_dead_slots(connection: Connection, *, beyond: float) -> list[int]:
    """Return the segments in which more than this share of the slots is dead."""
    alive = select(func.count()).where(_list.segment == list_segments.c.id).scalar_subquery()
    query = select(list_segments.c.id).where(alive < list_segments.c.slots * (1 - float(beyond)))
    return list(connection.scalars(query))


def segments_naming(connection: Connection, account_ids: Sequence[int]) -> set[int]:
    """The segments that name any of the accounts, even in a dead slot."""
    hits = _in_buckets(connection, _segments(connection), distinct(account_ids))
    return {place // SLOTS for place, _ in hits}


def drop_segments(connection: Connection, segments: Collection[int]) -> None:
    """Delete the segments. Their lists wait for a new one."""
    for segment in sorted(segments):
        connection.execute(list_segments.delete().filter_by(id=segment))
        keys = list_buckets.c.key.between(segment * BUCKETS, (segment + 1) * BUCKETS - 1)
        connection.execute(list_buckets.delete().where(keys))
        connection.execute(friend_lists.update().filter_by(segment=segment).values(segment=None, slot=None))


def _segments(connection: Connection) -> set[int]:
    return set(connection.scalars(select(list_segments.c.id)))


def _in_no_segment(connection: Connection, wanted: Ints) -> Iterator[tuple[int, int]]:
    """Search the lists that are in no segment. Yield each owner with the wanted id that it names."""
    sieve = np.zeros(2**20, dtype=np.bool_)  # spares nearly every friend a search
    sieve[wanted & (len(sieve) - 1)] = True
    query = select(_list.account_id, _list.friend_ids).where(
        _list.segment.is_(None) | (_list.segment == NO_SEGMENT)
    )
    for rows in connection.execute(query.execution_options(yield_per=100)).partitions():
        lists = [packing.unpack_ids(packed) for _, packed in rows]
        friends, ends = np.concatenate(lists), np.cumsum([len(each) for each in lists])
        likely = sieve[friends & (len(sieve) - 1)].nonzero()[0]
        hits = likely[find(friends[likely], wanted)[0]]
        owners = [rows[at].account_id for at in ends.searchsorted(hits, side="right").tolist()]
        yield from zip(owners, friends[hits].tolist(), strict=True)


def _in_buckets(connection: Connection, segments: Collection[int], wanted: Ints) -> Iterator[tuple[int, int]]:
    """Search the segments. Yield each place, as segment * SLOTS + slot, with the wanted id that it names."""
    # In the order of a segment's entries, so that each wanted id takes one search.
    wanted = wanted[wanted < IDS_BELOW]
    sought = wanted % BUCKETS * 2**32 + wanted // BUCKETS
    buckets = distinct(wanted % BUCKETS)
    for segment in sorted(segments) if len(wanted) else ():
        keys = bulk.key_among(connection, list_buckets.c.key, (segment * BUCKETS + buckets).tolist())
        rows = connection.execute(select(list_buckets).where(keys).order_by(list_buckets.c.key)).all()
        entries = np.frombuffer(b"".join([packed for _, packed in rows]), ENTRY)
        sizes = [len(packed) // ENTRY.itemsize for _, packed in rows]
        held = np.repeat(np.array([key % BUCKETS * 2**32 for key, _ in rows], dtype=np.int64), sizes)
        held += entries["quotient"]
        starts, ends = held.searchsorted(sought), held.searchsorted(sought, side="right")
        for at in (starts < ends).nonzero()[0].tolist():
            for slot in entries["slot"][starts[at] : ends[at]].tolist():
                yield segment * SLOTS + slot, int(wanted[at])


def _owners(connection: Connection, places: Collection[int]) -> dict[int, int]:
    slots = defaultdict(list)
    for place in places:
        slots[place // SLOTS].append(place % SLOTS)
    return {
        segment * SLOTS + slot: owner
        for segment in slots
        for slot, owner in connection.execute(
            select(_list.slot, _list.account_id).where(
                _list.segment == segment, _list.slot.in_(bulk.numbers(connection, slots[segment]))
            )
        )
    }


def _add_segment(database: Database) -> bool:
    # It is made outside the write, which the crawler would have to wait for.
    with database.read() as connection:
        if not (chosen := _enough_waiting(connection)):
            return False
        query = _VERSIONS.add_columns(_list.friend_ids).where(_among(connection, chosen))
        lists = {_Version(*row[:3]): packing.unpack_ids(row.friend_ids) for row in connection.execute(query)}
    fitting = sorted(each for each, ids in lists.items() if not each.length or ids[-1] < IDS_BELOW)
    versions = sorted(lists)
    buckets = _buckets_of([lists.pop(each) for each in fitting])

    with database.write() as connection:
        waiting = _VERSIONS.where(_among(connection, chosen), _list.segment.is_(None))
        locked = connection.execute(waiting.order_by(_list.account_id).with_for_update())
        if [_Version(*row) for row in locked] != versions:
            return False  # one was replaced or forgotten meanwhile, or another process was quicker
        segment = connection.execute(
            list_segments.insert().values(slots=len(fitting)).returning(list_segments.c.id)
        ).scalar_one()
        rows = [{"key": segment * BUCKETS + at, "entries": each} for at, each in enumerate(buckets) if each]
        if rows:
            connection.execute(list_buckets.insert(), rows)
        places = [(each.account_id, segment, slot) for slot, each in enumerate(fitting)]
        places += [(each.account_id, NO_SEGMENT, 0) for each in lists]
        bulk.update_rows(connection, friend_lists, ["account_id", "segment", "slot"], places, same={})
    return True


def _enough_waiting(connection: Connection) -> list[int]:
    query = select(_list.account_id, _list.length).where(_list.segment.is_(None)).limit(SLOTS)
    chosen, friends = [], 0
    with connection.execute(query.execution_options(yield_per=1_000)) as rows:
        for account_id, length in rows:
            chosen.append(account_id)
            if (friends := friends + length) >= FRIENDS_A_SEGMENT or len(chosen) == SLOTS:
                return chosen
    return []


def _among(connection: Connection, account_ids: Sequence[int]) -> ColumnElement[bool]:
    return bulk.key_among(connection, _list.account_id, account_ids)


def _buckets_of(lists: Sequence[Ints]) -> list[bytes]:
    """The entries of each bucket, in ascending order."""
    # Bucket, quotient and slot in one number, which sorts several times as fast as an order is found.
    numbers = np.empty(sum(map(len, lists)), dtype=np.int64)
    end = 0
    for slot, ids in enumerate(lists):
        start, end = end, end + len(ids)
        numbers[start:end] = (ids % BUCKETS << 48) + ids // BUCKETS * SLOTS + slot
    numbers.sort()
    entries = np.empty(len(numbers), dtype=ENTRY)
    entries["quotient"], entries["slot"] = (numbers >> 16).astype(np.uint32), numbers.astype(np.uint16)
    cuts = numbers.searchsorted(np.arange(BUCKETS + 1, dtype=np.int64) << 48).tolist()
    return [entries[start:end].tobytes() for start, end in pairwise(cuts)]
