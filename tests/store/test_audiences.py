"""Each audience of a batch has its own members, size and sample."""

import shutil
import subprocess
from pathlib import Path

from alembic import command
from sqlalchemy import create_engine, func, select, text

from friendprint.app.admin.forgetting import forget_accounts, forget_older_than
from friendprint.sandbox import Account, Item, handwritten
from friendprint.store.batches import audiences
from friendprint.store.db import tables
from friendprint.store.db.database import Database, alembic_config
from friendprint.store.scores import results
from tests.harness import crowd
from tests.servers import programs

FIRST_RELEASE = Path(__file__).parents[1] / "stored" / "0.1.0"


def town():
    return handwritten(
        crowd(60) | {70: Account(name="ivan.petrov")},
        likers={Item("post", -7, 1): [3, 1, 2]},
        members={7: [2, 3, 10], 8: None, 9: range(11, 41)},
        community_names={"ourclub": 7},
    )


def contents(database, batch_id=1):
    with database.read() as connection:
        found = audiences.of_batch(connection, batch_id)
        return {each: audiences.members(connection, batch_id, each.number) for each in found}


def test_an_account_is_a_member_of_each_audience_that_holds_it(world, database_url):
    _, user = world(town())
    user.scan(["vk.com/wall-7_1", 3, "OurClub", "club8", "ivan.petrov", "club7"])
    with user.database() as database:
        assert list(contents(database).items()) == [
            ((-1, "", "", 2), [3, 70]),
            ((0, "vk.com/wall-7_1", "wall-7_1", 3), [1, 2, 3]),
            ((2, "OurClub", "club7", 3), [2, 3, 10]),
        ]


def test_each_audience_has_its_own_sample(world, database_url):
    _, user = world(town())
    status = user.scan(["club9", "wall-7_1", *range(41, 61)], sample_size=8).status
    assert (status.accounts, status.population) == (8 + 3 + 8, 30 + 3 + 20)
    with user.database() as database:
        assert [(each.size, len(ids)) for each, ids in contents(database).items()] == [
            (20, 8),
            (30, 8),
            (3, 3),
        ]


def test_forgetting_clears_members_and_facts(world, database_url):
    _, user = world(town())
    user.scan(["wall-7_1", "club7"])

    def rows():
        with database.read() as connection:
            chosen = (tables.audiences, tables.audience_members, tables.own_facts)
            return [connection.scalar(select(func.count()).select_from(table)) for table in chosen]

    with user.database() as database:
        assert rows() == [2, 6, 4]
        forget_accounts(database, ["2"])
        assert rows() == [2, 4, 3]
        forget_older_than(database, 0)
        assert rows() == [0, 0, 0]


def test_the_first_releases_batches_get_their_audiences(database_url):
    if database_url.startswith("sqlite"):
        shutil.copy(FIRST_RELEASE / "sqlite.db", database_url.removeprefix("sqlite:///"))
    else:
        load = [
            programs() / "psql",
            "-v",
            "ON_ERROR_STOP=1",
            "-f",
            FIRST_RELEASE / "postgresql.sql",
            database_url,
        ]
        subprocess.run(load, check=True, capture_output=True)
    with Database(database_url) as database:
        assert contents(database, 1) == {
            (-1, "", "", 1): [6],
            (0, "wall-1_1", "wall-1_1", 4): [1, 2, 5, 7],
        }
        assert contents(database, 2) == {(-1, "", "", 2): [3, 4]}


def test_an_older_sample_and_an_older_unfinished_listing_keep_their_sizes(sqlite_url):
    engine = create_engine(sqlite_url)
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0003")
        batch = text(
            "INSERT INTO batches (title, fingerprint, queued, approved, population, state, stage, fresh_after, "
            "created_at, reached_turn, unlisted, pending, crawled, done, failed) "
            "VALUES ('', '', 0, 0, :population, 'running', 'listing', 0, 0, 0, 0, 0, 0, 0, 0)"
        )
        connection.execute(batch, [{"population": 900}, {"population": None}])
        connection.exec_driver_sql(
            "INSERT INTO entries (batch_id, position, input, account_id, audience, audience_size, state, turn) "
            "VALUES (?, ?, ?, ?, ?, ?, '', 0)",
            [
                (1, 1, "club9", 11, None, None),
                (2, 2**32, "OurClub", None, "club7", 5_000),
                (2, 2**32 + 1, "OurClub", 12, None, None),
            ],
        )
    engine.dispose()
    with Database(sqlite_url) as database:
        assert contents(database, 1) == {(0, "club9", "club9", 900): [11]}
        assert contents(database, 2) == {(1, "OurClub", "club7", 5_000): [12]}


def test_few_members_of_a_large_audience_are_the_first_of_all(world, database_url):
    _, user = world(town())
    user.scan(["club7", "club9"])
    with user.database() as database, database.read() as connection:
        few, every = (results.own_scores(connection, 1, 1, most=most) for most in (3, 100))
    assert sorted(each.account_id for each in every) == list(range(11, 41))
    assert few == every[:3]


def test_reading_a_small_audience_does_not_walk_its_batch(world):
    _, user = world(handwritten({}, members={1: [1, 2], 2: range(3, 1_000)}, newest_id=1_000))
    user.scan(["club1", "club2"], depth="profile")
    steps = []
    with user.database() as database, database.read() as connection:
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        assert (
            len(results.own_scores(connection, 1, 0, most=2)) == results.count_finished(connection, 1, 0) == 2
        )
        assert 0 < len(steps) < 997
