"""Reads the friends of many accounts, with all that is known of them, as flat arrays."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Select, and_, case, func, select

from friendprint.store import bulk
from friendprint.store.profiles import PARTS
from friendprint.store.tables import ProfileState, counters, friendships, profiles, supplied_friends

UNKNOWN = -1
FRIENDS_A_READ = 300_000
OF_A_PROFILE = ("state", "followers")
Ints = NDArray[np.int64]
Pairs = Select[int, int]  # account_id, friend_id


class Friends(NamedTuple):
    lengths: Ints  # of each account's list, in the order asked
    # A row per friend, ascending by id inside each list: id, state, followers and, if asked for, the other
    # counters and `counted`, which is 1 where they have all been fetched. UNKNOWN stands for NULL.
    columns: dict[str, Ints]


def own_lists() -> Pairs:
    return select(friendships.c.account_id, friendships.c.friend_id)


def supplied_lists(batch_id: int) -> Pairs:
    return select(supplied_friends.c.account_id, supplied_friends.c.friend_id).filter_by(batch_id=batch_id)


def rebuilt_lists() -> Pairs:
    """Friendship is mutual, so the open accounts whose lists name an account are among its friends."""
    namer = profiles.alias("namer")
    return (
        select(friendships.c.friend_id.label("account_id"), friendships.c.account_id.label("friend_id"))
        .join(namer, namer.c.id == friendships.c.account_id)
        .where(namer.c.state == ProfileState.OPEN)
    )


def in_parts(connection: Connection, source: Pairs, account_ids: Sequence[int]) -> list[list[int]]:
    """The accounts, in their order, cut so that reading one part takes a bounded amount of memory."""
    owner = source.selected_columns[0]
    query = source.with_only_columns(owner, func.count()).group_by(owner)
    lengths = dict(connection.execute(query.where(owner.in_(bulk.numbers(connection, account_ids)))).all())
    parts, friends = defaultdict(list), 0
    for account_id in account_ids:
        parts[friends // FRIENDS_A_READ].append(account_id)
        friends += lengths.get(account_id, 0)
    return list(parts.values())


def read(
    connection: Connection, source: Pairs, account_ids: Sequence[int], *, with_counters: bool
) -> Friends:
    # No join: in the order of their ids, the friends of many lists are found on far fewer pages.
    lengths, friends = friend_ids(connection, source, account_ids)
    distinct, places = np.unique(friends, return_inverse=True)
    columns = _look_up(connection, profiles.c.id, distinct, {name: profiles.c[name] for name in OF_A_PROFILE})
    if with_counters:
        wanted: dict[str, ColumnElement[int]] = {
            name: counters.c[name] for part in PARTS.values() for name in part
        }
        wanted["counted"] = case((and_(*(counters.c[f"{part}_at"].is_not(None) for part in PARTS)), 1))
        columns |= _look_up(connection, counters.c.profile_id, distinct, wanted)
    return Friends(lengths, {"id": friends} | {name: values[places] for name, values in columns.items()})


def friend_ids(connection: Connection, source: Pairs, account_ids: Sequence[int]) -> tuple[Ints, Ints]:
    """The length of each list, and all of them end to end."""
    owner, friend = source.selected_columns
    query = source.with_only_columns(owner, bulk.joined(friend)).group_by(owner)
    texts = dict(connection.execute(query.where(owner.in_(bulk.numbers(connection, account_ids)))).all())
    lists = [np.sort(_split(texts.get(each))) for each in account_ids]
    return np.array([len(each) for each in lists], dtype=np.int64), np.concatenate([_split(None), *lists])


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
