"""Puts friend lists into a database, and takes them out as plain rows."""

from friendprint.store.accounts import friend_lists
from friendprint.store.accounts.friend_lists import StoredList
from friendprint.store.accounts.friend_rows import NOT_FETCHED, FriendRows, distinct
from friendprint.store.db import tables


def store_lists(connection, lists, profiles=(), at=1):
    """As a crawler does, with what the (id, state, followers) in `profiles` say of the friends."""
    known = FriendRows.of_profiles(profiles, at)
    bare = {owner: StoredList(distinct([*ids]), None, at) for owner, ids in lists.items()}
    friend_lists.save(connection, bare)
    whole = {owner: each.with_rows(each.rows().updated(known)) for owner, each in bare.items()}
    friend_lists.save_data(connection, whole, at)


def pairs(connection, table=tables.friend_lists):
    """A row for each friend on each list. It has a `profile` if that has been fetched."""
    found = []
    for batch_id, account_id, stored in friend_lists.every(connection, table):
        rows = stored.rows()
        columns = (each.tolist() for each in (rows.ids, rows.states, rows.values, rows.times))
        for friend_id, state, value, at in zip(*columns, strict=True):
            profile = {
                "id": friend_id,
                "state": state,
                "followers": None if value < 0 else value,
                "fetched_at": at,
            }
            pair = {"batch_id": batch_id, "account_id": account_id, "friend_id": friend_id}
            found.append(pair | {"profile": None if value == NOT_FETCHED else profile})
    return found
