"""The table of known friends, against a dictionary."""

import random

import numpy as np
import pytest

from friendprint.store.accounts.friend_rows import (
    NO_FOLLOWERS,
    NOT_FETCHED,
    FriendRows,
    KnownFriends,
    runs_of,
)

EVERYBODY = FriendRows.unknown(np.arange(1, 300))


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    monkeypatch.setattr("friendprint.store.accounts.friend_rows.LONGEST_RUN", 60)


def contents(known):
    rows = known.update(EVERYBODY)
    rows = rows[rows.values != NOT_FETCHED]
    return dict(
        zip(rows.ids.tolist(), zip(rows.times.tolist(), rows.values.tolist(), strict=True), strict=True)
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_newest_value_wins_in_any_order(seed):
    dice, added, loaded = random.Random(seed), KnownFriends(), KnownFriends()
    lists, expected = [], {}
    for at in dice.sample(range(1, 100), 40):
        values = {each: dice.randrange(-5, 9) for each in dice.sample(range(1, 300), dice.randrange(30))}
        lists.append(FriendRows.fetched(list(values), list(values.values()), at))
        added.add(lists[-1])
        expected |= {each: max((at, value), expected.get(each, ())) for each, value in values.items()}
    loaded.add_older(runs_of(lists, fetched_after=50, most=loaded.room))
    assert contents(added) == expected
    assert contents(loaded) == {each: row for each, row in expected.items() if row[0] >= 50}


def test_every_list_that_holds_an_older_value_is_contradicted():
    known = KnownFriends()
    known.add(FriendRows.fetched([2, 3], [20, 30], 5))
    older, newer = FriendRows.fetched([1, 2, 3, 4], [9, 9, 30, 9], 4), FriendRows.fetched([2], [9], 6)
    assert known.contradicted(FriendRows.end_to_end([older, newer, older])).tolist() == [1, 6]


def test_the_oldest_make_room(monkeypatch):
    monkeypatch.setattr("friendprint.store.accounts.friend_rows.MOST_FRIENDS", 100)
    lists = [FriendRows.fetched(range(start, start + 50), [7] * 50, 1) for start in range(1, 250, 50)]
    known = KnownFriends()
    for rows in lists:
        known.add(rows)
    known.add_older(lists)
    assert list(contents(known)) == list(range(151, 251))

    unread = iter(lists)
    assert sum(map(len, runs_of(unread, fetched_after=0, most=120))) == 100
    assert len(list(unread)) == 2


def test_followers_that_vk_left_out_are_not_passed_on():
    known = KnownFriends()
    known.add(FriendRows.fetched([1, 2], [NO_FOLLOWERS, 0], 5))
    assert contents(known) == {2: (5, 0)}
