"""`forget`."""

import json
import time

from sqlalchemy import select

from friendprint.sandbox import Account
from friendprint.store.accounts import forgetting
from friendprint.store.batches import batches
from friendprint.store.db.tables import metadata, supplied_lists
from friendprint.store.scores import labels
from tests.harness import check_counts, crowd
from tests.lists import pairs

PERSON = 87_654_321


def everything(database):
    with database.read() as connection:
        tables = {table.name: connection.execute(select(table)).all() for table in metadata.sorted_tables}
        return tables | {"pairs": pairs(connection) + pairs(connection, supplied_lists)}


def test_forget_leaves_no_trace_of_an_account(world, database_url):
    accounts = {
        1: Account(friends=[PERSON, *range(10, 16)]),
        PERSON: Account(friends=[1, 10], name="some.person"),
    }
    _, user = world(accounts)
    user.scan(["some.person", 1], depth="full", with_posts=True, supplied_friends={1: [PERSON]})
    user.run("labels", "add", "bot", PERSON)

    assert user.run("forget", "vk.com/some.person").returncode == 0
    with user.database() as database:
        left = repr(everything(database))
        check_counts(database)
    assert str(PERSON) not in left
    assert "some.person" not in left
    assert not any(b"some.person" in path.read_bytes() for path in user.folder.glob("test.db*"))
    assert json.loads(user.run("status", 1, "--json").stdout)["scored"] == 1
    assert user.scan([1]).rows[0].friends == 6


def test_forget_by_age_keeps_newer_data_labels_and_spending(world, database_url):
    _, user = world({1: Account(friends=range(10, 16)), 2: Account(friends=range(20, 26))})
    user.scan([1], depth="full", with_posts=True)
    cutoff = time.time()
    user.scan([2])
    user.run("labels", "add", "human", 1)
    assert "Nothing like that is stored" in user.run("forget", "--older-than", "1d").stdout

    with user.database() as database:
        with database.write() as connection:
            forgetting.forget_before(connection, cutoff)
            assert [batch.id for batch in batches.matching(connection)] == [2]
            assert len(labels.every(connection)) == 1
        left = everything(database)
    assert {row.id for row in left["profiles"]} == {2}
    assert [(row["account_id"], row["profile"]["id"]) for row in left["pairs"]] == [
        (2, each) for each in range(20, 26)
    ]
    for table in ("friend_lists", "entries", "current_scores", "score_history"):
        assert {row.account_id for row in left[table]} == {2}
    assert left["counters"] == left["walls"] == []
    assert left["monthly_spending"]


def test_forget_by_age_reaches_old_data_that_a_newer_list_took_over(world, database_url):
    _, user = world(crowd(2, friends=2))
    user.scan([1])
    cutoff = time.time()
    user.scan([2])
    with user.database() as database, database.write() as connection:
        forgetting.forget_before(connection, cutoff)
        assert {row["friend_id"]: bool(row["profile"]) for row in pairs(connection)} == {
            900: False,
            2_000: True,
        }


def test_forget_removes_nothing_if_one_name_is_unknown(world):
    _, user = world(crowd(1))
    user.scan([1])
    assert user.run("forget", 1, "who.is.this").returncode == 1
    assert user.scan([1]).status.calls == 1  # for its own state
