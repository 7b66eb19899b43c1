"""The lists that name an account, against a plain search."""

import random

import pytest
from sqlalchemy import func, select

from friendprint.store.accounts import forgetting, friend_lists, list_index
from friendprint.store.db import tables
from tests.lists import store_lists

# Some share a bucket, some a quotient, and the last two fit no entry.
PEOPLE = [*range(1, 30), *range(8_192, 200_000, 8_192), 2**45 - 1, 2**45 + 8_192, 2**63 - 1]


@pytest.fixture(autouse=True)
def _small_segments(monkeypatch):
    monkeypatch.setattr(list_index, "FRIENDS_A_SEGMENT", 20)


def count(connection, table):
    return connection.scalar(select(func.count()).select_from(table))


def test_the_index_agrees_with_the_lists_as_they_come_change_and_go(database):
    dice, lists = random.Random(0), {}
    for step in range(1, 25):
        new = {owner: set(dice.sample(PEOPLE, dice.randrange(9))) for owner in dice.sample(range(1, 30), 4)}
        lists |= new
        with database.write() as connection:
            store_lists(connection, new, at=step)
        list_index.catch_up(database)
        with database.write() as connection:
            if step % 4 == 0:
                gone = dice.choice(PEOPLE)
                forgetting.remove_from_lists(connection, [gone])
                lists = {owner: ids - {gone} for owner, ids in lists.items() if owner != gone}
                assert not list_index.segments_naming(connection, [gone])
            naming = {each: {owner for owner in lists if each in lists[owner]} for each in PEOPLE}
            assert list_index.lists_naming(connection, PEOPLE) == {
                each: naming[each] for each in PEOPLE if naming[each]
            }
            stored = friend_lists.friend_ids(connection, range(1, 30))
            assert {owner: set(ids.tolist()) for owner, ids in stored.items()} == lists
            segments = count(connection, tables.list_segments)
        assert segments or step % 4 == 0 or step < 3


def test_dead_segments_are_dropped(database):
    for at in range(1, 5):
        with database.write() as connection:
            store_lists(connection, {1: range(100, 120)}, at=at)
        list_index.catch_up(database)
    with database.write() as connection:
        assert count(connection, tables.list_buckets) == 20
        forgetting.remove_lists_before(connection, 9)
        assert count(connection, tables.list_buckets) == 0


def test_a_segment_is_not_stored_if_a_list_changed_while_it_was_made(database, monkeypatch):
    buckets_of = list_index._buckets_of

    def with_a_forget_meanwhile(lists):
        with database.write() as connection:
            forgetting.remove_from_lists(connection, [100])
        return buckets_of(lists)

    with database.write() as connection:
        store_lists(connection, {1: range(100, 130)})
    monkeypatch.setattr(list_index, "_buckets_of", with_a_forget_meanwhile)
    list_index.catch_up(database)
    with database.read() as connection:
        assert not list_index.segments_naming(connection, [100])
        assert list_index.lists_naming(connection, [100, 101]) == {101: {1}}
