"""A first-release database, whose friends are pairs, becomes one of packed lists."""

import random

from alembic import command
from sqlalchemy import create_engine, text

from friendprint.store.accounts import profiles
from friendprint.store.db.database import Database, alembic_config
from tests.harness import User, program_after
from tests.lists import pairs

OWNERS, FRIENDS = range(1, 451), range(1_000, 4_000)
KILLED_HALFWAY = (
    "import itertools, os; from friendprint.store.accounts import packing; "
    "pack, lists = packing.pack_ids, itertools.count(); "
    "packing.pack_ids = lambda ids: pack(ids) if next(lists) < 300 else os.kill(os.getpid(), 9)"
)


def fill_as_the_first_release(database_url, lists, known):
    def insert(table, rows):
        values = ", ".join(str(tuple(row)).replace("None", "NULL") for row in rows)
        connection.execute(text(f"INSERT INTO {table} VALUES {values}"))

    engine = create_engine(database_url.replace("postgresql:", "postgresql+psycopg2:"))
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0001")
        insert("friend_lists (account_id, fetched_at)", [(owner, 1.8e9) for owner in lists])
        insert("friendships", [(owner, friend) for owner in lists for friend in lists[owner]])
        insert("profiles (id, state, followers, fetched_at)", [each.values() for each in known.values()])
    engine.dispose()


def test_a_kill_halfway_loses_nothing(database_url, tmp_path):
    dice = random.Random(0)
    lists = {owner: sorted(dice.sample(FRIENDS, dice.randrange(120))) for owner in OWNERS}
    known = {}
    for each in [*OWNERS, *FRIENDS[10:]]:  # ten friends were never fetched
        state = dice.choice([0, 0, 0, 1, 2, 3, 4, 5])
        followers = None if state else dice.choice([None, 0, 31, 2**31 - 1])
        known[each] = {"id": each, "state": state, "followers": followers, "fetched_at": 1.8e9 + each / 8}
    fill_as_the_first_release(database_url, lists, known)
    file = tmp_path / "test.db"
    size = file.stat().st_size if file.exists() else None

    user = User(tmp_path, "http://127.0.0.1:1/", database_url)
    killed = user.run("status", program=program_after(KILLED_HALFWAY))
    assert killed.returncode == -9
    assert "Upgrading the database" in killed.stderr

    with Database(database_url) as database, database.read() as connection:
        assert [(row["account_id"], row["friend_id"], row["profile"]) for row in pairs(connection)] == [
            (owner, friend, known.get(friend)) for owner in lists for friend in lists[owner]
        ]
        assert profiles.states(connection, list(known)) == {owner: known[owner]["state"] for owner in OWNERS}
    assert size is None or file.stat().st_size < size
