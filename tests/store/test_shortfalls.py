"""What an audience fell short by is a row of its own, which goes wherever its batch goes."""

import json

from alembic import command
from sqlalchemy import create_engine, text

from friendprint.sandbox import Item, handwritten
from friendprint.store.batches import batches
from friendprint.store.db.database import Database, alembic_config
from tests.harness import crowd


def shortfalls(database, batch_id):
    with database.read() as connection:
        return batches.get(connection, batch_id).shortfalls


def test_they_keep_their_order_in_a_copy_and_lose_the_name_of_a_forgotten_account(world, database_url):
    hidden = {Item("post", 2, 1): None, Item("post", 2, 2): None}
    _, user = world(handwritten(crowd(3), members={9: None, 10: []}, likers=hidden))
    user.scan([1, "club9", "club10", "wall2_1", "wall2_2"])
    user.call("rescore", 1)
    with user.database() as database:
        assert list(shortfalls(database, 2)) == ["club9", "club10", "wall2_1", "wall2_2"]
        assert shortfalls(database, 2) == shortfalls(database, 1)
        user.call("forget", 2)
        assert list(shortfalls(database, 2)) == ["club9", "club10", "[forgotten]"]


def test_those_that_were_stored_as_one_value_are_kept(database_url):
    noted = {
        "club9": {"wanted": 5, "missing": 2, "why_nobody": None},
        "club1": {"wanted": 0, "missing": 0, "why_nobody": "hidden"},
    }
    engine = create_engine(database_url.replace("postgresql:", "postgresql+psycopg2:"))
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0013")
        batch = text(
            "INSERT INTO batches (title, fingerprint, queued, approved, shortfalls, state, stage, fresh_after, "
            "created_at, reached_turn, unlisted, pending, crawled, done, failed) "
            "VALUES ('', '', FALSE, FALSE, :noted, 'done', 'crawling', 0, 0, 0, 0, 0, 0, 0, 0)"
        )
        connection.execute(batch, [{"noted": json.dumps(noted)}, {"noted": None}])
    engine.dispose()
    with Database(database_url) as database:
        assert list(shortfalls(database, 1).items()) == list(noted.items())
        assert shortfalls(database, 2) == {}
