"""Open profiles that come with `hidden: 1` and no followers: as friends, and as scanned accounts."""

import json

import pytest

from friendprint.app.scoring.stored_inputs import read_lists
from friendprint.sandbox import Account, State
from friendprint.store.accounts import friend_data
from tests.crawler.test_collection import stored_counters
from tests.crawler.test_short_replies import PAGES, SHORT, without_followers

FRIENDS = range(1_000, 1_120)
MASKED = FRIENDS[::4]
SHOWN = [each for each in FRIENDS if each not in MASKED]
TOWN = {1: Account(friends=FRIENDS), 2: Account(friends=FRIENDS)} | {
    each: Account(followers=each, state=State.HIDDEN if each in MASKED else State.OPEN) for each in FRIENDS
}
NEW_ID = 990_000_000


@pytest.fixture
def start(world, monkeypatch):
    """Without the look for the newest id, so that every users.get is one of those under test."""
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)
    return lambda population: world(population, newest_id=1_000_000_000)


def test_masked_friends_are_stored_as_open_with_unknown_followers_and_asked_for_once(start, database_url):
    vk, user = start(TOWN)
    assert user.scan([1]).scored == [1]
    assert vk.stats.calls_by_method["users.get"] == 2 + 1  # and the one that asks whose the token is

    with user.database() as database, database.read() as connection:
        lists, _ = read_lists(connection, friend_data.own_lists(), [1], depth="quick")
    assert not lists.hidden.any()
    assert lists.friend_ids[lists.masked].tolist() == list(MASKED)
    followers = {each: row["followers"] for each, row in stored_counters(user, 1, "quick").items()}
    assert followers == dict.fromkeys(MASKED) | {each: each for each in SHOWN}
    user.call("export", "friends", "--out", "pairs.csv")
    assert [int(row["friend_id"]) for row in user.rows("pairs.csv") if row["state"] == "masked"] == [*MASKED]


def test_masked_friends_that_one_list_has_serve_the_next(start):
    vk, user = start(TOWN)
    user.scan([1])
    vk.faults.alter("users.get", lambda users: [], **PAGES)
    assert user.scan([2]).scored == [2]


@pytest.mark.parametrize(("depth", "counted"), [("sample", 50), ("full", len(SHOWN))])
def test_no_call_is_spent_on_the_counters_of_a_masked_friend(start, depth, counted):
    vk, user = start(TOWN)
    assert user.scan([1], depth=depth).scored == [1]
    with_posts = {each for each, row in stored_counters(user, 1, depth).items() if row["posts"] is not None}
    assert len(with_posts) == counted
    assert with_posts.isdisjoint(MASKED)
    assert vk.stats.calls_by_method["wall.get"] == counted + 1  # and a probe


def test_a_friend_who_is_masked_between_two_calls_does_not_look_like_a_token_without_counters(start):
    vk, user = start(TOWN)
    friend = SHOWN[0]
    vk.faults.alter("users.get", lambda _: [{"id": friend, "hidden": 1}], target=friend, fields="counters")
    assert user.scan([1], depth="full").scored == [1]
    assert stored_counters(user, 1)[friend]["friends"] is None


def test_a_short_reply_is_still_noticed_among_masked_friends(start):
    vk, user = start(TOWN)
    vk.faults.alter("users.get", without_followers(SHOWN[::2]))
    assert user.scan([1]).reasons[1].startswith(SHORT)


def test_an_account_whose_friends_are_all_masked_is_scored_and_not_judged(start):
    _, user = start(TOWN | {1: Account(friends=MASKED)})
    [row] = user.scan([1]).rows
    assert (row.verdict, row.friends) == ("uncertain", len(MASKED))
    assert row.reason.startswith("too many of its friends are shown to signed-in people only")


@pytest.mark.parametrize("depth", ["profile", "quick"])
def test_a_masked_account_is_judged_by_its_id_and_costs_no_call_for_its_list(start, database_url, depth):
    vk, user = start({NEW_ID: Account(friends=FRIENDS, state=State.HIDDEN)})
    [row] = user.scan([NEW_ID], depth=depth).rows
    assert (row.verdict, row.friends) == ("uncertain", None)
    assert row.reason.startswith("shown to signed-in people only; judged by its own id. It registered late")
    assert vk.stats.calls_by_method["friends.get"] == 0
    explained = json.loads(user.call("explain", NEW_ID, "--json"))
    assert {each["trait"] for each in explained["contributions"]} <= {
        "age of its own account",
        "base rate of 34.7%",
        "too little evidence for a verdict",
    }


def test_empty_fields_of_a_masked_account_do_not_make_it_thin(start):
    vk, user = start({NEW_ID: Account(state=State.HIDDEN)})
    [plain] = user.scan([NEW_ID]).rows
    vk.faults.alter("users.get", lambda users: [each | {"status": "", "site": ""} for each in users])
    [row] = user.scan([NEW_ID]).rows
    assert (row.probability, row.reason) == (plain.probability, plain.reason)
