"""A friend list, with its friends' data, as one row"""

from collections.abc import Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

import numpy as np
import sqlalchemy as sa
from alembic import op
from tqdm import tqdm

from friendprint.store.accounts import packing
from friendprint.store.accounts.friend_rows import NO_FOLLOWERS, NOT_FETCHED, FriendRows

revision = "0011"
down_revision = "0010"

LISTS_A_WRITE = 200
PAIRS_A_READ = 10_000
VK_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

OF_A_FRIEND = f"""
    pairs.friend_id,
    CASE WHEN profiles.id IS NULL THEN {NOT_FETCHED} WHEN profiles.state > 0 THEN -profiles.state
        ELSE COALESCE(followers, {NO_FOLLOWERS}) END,
    COALESCE(profiles.fetched_at, 0),
    COALESCE(profiles.changed_at, 0)
"""
OWN_PAIRS = f"""
SELECT lists.account_id, lists.refusal, lists.fetched_at, {OF_A_FRIEND} FROM old_friend_lists AS lists
LEFT JOIN friendships AS pairs ON pairs.account_id = lists.account_id
LEFT JOIN profiles ON profiles.id = pairs.friend_id
ORDER BY lists.account_id
"""
SUPPLIED_PAIRS = f"""
SELECT pairs.batch_id, pairs.account_id, batches.created_at, {OF_A_FRIEND} FROM supplied_friends AS pairs
JOIN batches ON batches.id = pairs.batch_id
LEFT JOIN profiles ON profiles.id = pairs.friend_id
ORDER BY pairs.batch_id, pairs.account_id
"""
COUNT_LISTS = """
SELECT (SELECT COUNT(*) FROM old_friend_lists)
    + (SELECT COUNT(*) FROM (SELECT DISTINCT batch_id, account_id FROM supplied_friends) AS supplied)
"""
KEEP_SCANNED_PROFILES = """
CREATE TABLE scanned AS SELECT id, state, followers, fetched_at, changed_at FROM profiles WHERE id IN (
    SELECT account_id FROM entries UNION SELECT account_id FROM friend_lists
    UNION SELECT account_id FROM current_scores UNION SELECT account_id FROM own_facts
)
"""


def upgrade() -> None:
    """One transaction, so a kill leaves the database as it was."""
    connection = op.get_bind()
    _erase_deleted_rows(connection, "OFF")  # or the log would grow as large as the file
    op.execute("CREATE TABLE old_friend_lists AS SELECT * FROM friend_lists")
    op.execute("CREATE UNIQUE INDEX old_lists_in_order ON old_friend_lists (account_id)")
    op.drop_table("friend_lists")
    own, supplied = _create_tables()

    total = connection.scalar(sa.text(COUNT_LISTS))
    with tqdm(total=total, desc="Upgrading the database", unit=" lists", disable=not total) as progress:
        for table, pairs, head in (
            (own, OWN_PAIRS, ("account_id", "refusal", "fetched_at")),
            (supplied, SUPPLIED_PAIRS, ("batch_id", "account_id", "fetched_at")),
        ):
            lists = _packed(connection, pairs, head)
            while rows := list(islice(lists, LISTS_A_WRITE)):
                connection.execute(table.insert(), rows)
                progress.update(len(rows))

    # Copying the few that stay is far quicker than deleting the rest.
    op.execute(KEEP_SCANNED_PROFILES)
    for name in ("profiles", "friendships", "supplied_friends", "old_friend_lists"):
        op.drop_table(name)
    op.create_table(
        "profiles",
        sa.Column("id", VK_ID, primary_key=True, autoincrement=False),
        sa.Column("state", sa.SmallInteger(), nullable=False),
        sa.Column("followers", sa.Integer()),
        sa.Column("fetched_at", sa.Double(), nullable=False),
        sa.Column("changed_at", sa.Double()),
    )
    op.execute("INSERT INTO profiles SELECT * FROM scanned")
    op.drop_table("scanned")
    _erase_deleted_rows(connection, "ON")


def _erase_deleted_rows(connection: sa.Connection, setting: str) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA secure_delete = {setting}").close()


def _packed(connection: sa.Connection, pairs: str, head: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    result = connection.execute(sa.text(pairs).execution_options(yield_per=PAIRS_A_READ))
    for values, group in groupby(result, itemgetter(0, 1, 2)):
        row = dict(zip(head, values, strict=True))
        friends = sorted(each[3:] for each in group if each[3] is not None)
        ids, states, times, changes = zip(*friends, strict=True) if friends else ((),) * 4
        rows = FriendRows(np.array(ids, np.int64), np.array(states, np.int32), np.array(times, np.float64))
        yield row | {
            "length": len(rows),
            "stored_at": max(times, default=0) or None,
            "changed_at": max(changes, default=0) or None,
            "friend_ids": packing.pack_ids(rows.ids),
            "friend_data": packing.pack_data(rows, row["fetched_at"]),
        }


def _list_columns() -> list[sa.Column[Any]]:
    return [
        sa.Column("fetched_at", sa.Double(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("stored_at", sa.Double(), index=True),
        sa.Column("changed_at", sa.Double()),
        sa.Column("friend_ids", sa.LargeBinary(), nullable=False),
        sa.Column("friend_data", sa.LargeBinary()),
    ]


def _create_tables() -> tuple[sa.Table, sa.Table]:
    own = op.create_table(
        "friend_lists",
        sa.Column("account_id", VK_ID, primary_key=True, autoincrement=False),
        sa.Column("refusal", sa.Text()),
        sa.Column("segment", sa.Integer()),
        sa.Column("slot", sa.Integer()),
        *_list_columns(),
    )
    op.create_index("lists_by_slot", "friend_lists", ["segment", "slot"])
    supplied = op.create_table(
        "supplied_lists",
        sa.Column(
            "batch_id", sa.Integer(), sa.ForeignKey("batches.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("account_id", sa.BigInteger(), primary_key=True),
        *_list_columns(),
    )
    op.create_table(
        "list_segments",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("slots", sa.Integer(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "list_buckets",
        sa.Column("key", VK_ID, primary_key=True, autoincrement=False),
        sa.Column("entries", sa.LargeBinary(), nullable=False),
    )
    return own, supplied
