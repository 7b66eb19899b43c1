"""Reads the friends of many accounts, with all that is known of each and when it was fetched."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Connection, and_, case, func, select

from friendprint.store.accounts import friend_lists, list_index
from friendprint.store.accounts.friend_rows import NOT_FETCHED, FriendRows, Ints, distinct, find, value_of
from friendprint.store.accounts.profiles import PARTS
from friendprint.store.db import bulk
from friendprint.store.db.tables import counters, entries, profiles

UNKNOWN = -1
FRIENDS_A_READ = 300_000


class Source(NamedTuple):
    """Which lists to read: VK's own, those supplied with a batch, or rebuilt ones."""

    batch_id: int | None = None
    rebuilt: bool = False


class FriendColumns(NamedTuple):
    lengths: Ints  # of each account's list, in the order asked
    # A row per friend, ascending by id inside each list: id, state, followers and, if asked for, the other
    # counters and `counted`, which is 1 where they have all been fetched. UNKNOWN stands for NULL.
    columns: dict[str, Ints]


def as_friends(connection: Connection, ids: Sequence[int]) -> FriendRows:
    return _as_friends(connection, select(profiles).where(bulk.key_among(connection, profiles.c.id, ids)))


def fetched_since(connection: Connection, since: float, *, most: int) -> FriendRows:
    query = select(profiles).where(profiles.c.fetched_at >= since).order_by(profiles.c.fetched_at.desc())
    return _as_friends(connection, query.limit(most))


def own_lists() -> Source:
    return Source()


def supplied_lists(batch_id: int) -> Source:
    return Source(batch_id)


def rebuilt_lists() -> Source:
    """Choose lists made of the open accounts whose own lists name an account, since friendship is mutual."""
    return Source(rebuilt=True)


def in_parts(connection: Connection, source: Source, account_ids: Sequence[int]) -> list[list[int]]:
    """Cut the accounts, in their order, so that reading one part of stored lists takes bounded memory."""
    lengths = friend_lists.lengths(connection, account_ids, source.batch_id)
    parts, friends = defaultdict(list), 0
    for account_id in account_ids:
        parts[friends // FRIENDS_A_READ].append(account_id)
        friends += lengths.get(account_id, 0)
    return list(parts.values())


def read(
    connection: Connection, source: Source, account_ids: Sequence[int], *, with_counters: bool
) -> FriendColumns:
    if source.rebuilt:
        found = _rebuilt(connection, account_ids)
    else:
        stored = friend_lists.read(connection, account_ids, source.batch_id)
        found = {account_id: each.rows() for account_id, each in stored.items()}
    rows = FriendRows.end_to_end([found[each] for each in account_ids if each in found])
    columns = {
        "id": rows.ids,
        "state": np.where(rows.values == NOT_FETCHED, UNKNOWN, rows.states),
        "followers": np.maximum(rows.values, UNKNOWN, dtype=np.int64),
    }
    if with_counters:
        wanted: dict[str, ColumnElement[int]] = {
            name: counters.c[name] for part in PARTS.values() for name in part
        }
        wanted["counted"] = case((and_(*(counters.c[f"{part}_at"].is_not(None) for part in PARTS)), 1))
        # In the order of their ids, the friends of many lists are found on far fewer pages.
        ids, places = np.unique(rows.ids, return_inverse=True)
        counted = _look_up(connection, counters.c.profile_id, ids, wanted)
        columns |= {name: values[places] for name, values in counted.items()}
    return FriendColumns(
        np.array([len(found.get(each, ())) for each in account_ids], dtype=np.int64), columns
    )


def of_batch(connection: Connection, batch_id: int, with_friends: Sequence[int]) -> dict[str, float | None]:
    """The batch's columns for the dates of its accounts' data, and of the profiles of these ones' friends."""
    own = select(func.min(entries.c.crawled_at), func.max(entries.c.crawled_at)).filter_by(batch_id=batch_id)
    friends = FriendRows.end_to_end(
        [each.rows() for each in friend_lists.read(connection, with_friends).values()]
    )
    fetched = friends.times[~friends.lacking(0)]
    times = [
        *connection.execute(own).one(),
        *([float(fetched.min()), float(fetched.max())] if len(fetched) else []),
    ]
    known = [each for each in times if each]
    return {"data_from": min(known, default=None), "data_until": max(known, default=None)}


def _as_friends(connection: Connection, query: bulk.Rows) -> FriendRows:
    parts = [
        FriendRows(
            np.array([row.id for row in rows], dtype=np.int64),
            np.array([value_of(row.state, row.followers) for row in rows], dtype=np.int32),
            np.array([row.fetched_at for row in rows]),
        )
        for rows in connection.execute(query.execution_options(yield_per=10_000)).partitions()
    ]
    return FriendRows.join(parts)


def _rebuilt(connection: Connection, account_ids: Sequence[int]) -> dict[int, FriendRows]:
    naming_lists = list_index.lists_naming(connection, account_ids)
    known = as_friends(connection, [*set().union(*naming_lists.values())])
    known = known[known.is_open]
    return {each: known[find(distinct([*owners]), known.ids)[1]] for each, owners in naming_lists.items()}


def _look_up(
    connection: Connection, key: ColumnElement[int], ids: Ints, wanted: Mapping[str, ColumnElement[int]]
) -> dict[str, Ints]:
    """A value of each column for each of the ids, which ascend."""
    query = select(bulk.joined(key), *(bulk.joined(func.coalesce(each, UNKNOWN)) for each in wanted.values()))
    found, *texts = connection.execute(query.where(bulk.key_among(connection, key, ids.tolist()))).one()
    columns = np.full((len(wanted), len(ids)), UNKNOWN)
    columns[:, np.searchsorted(ids, _split(found))] = [_split(text) for text in texts]
    return dict(zip(wanted, columns, strict=True))


def _split(text: str | None) -> Ints:
    return np.fromstring(text or "", dtype=np.int64, sep=",")
