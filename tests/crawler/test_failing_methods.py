"""A method that always fails is tried ever more rarely, with one call, whichever process tries it."""

import time

import pytest

from friendprint.sandbox import Account, State
from friendprint.store.db.tables import pauses
from tests.harness import crowd
from tests.lists import store_lists

SEEDS = range(1, 41)


@pytest.fixture(autouse=True)
def _soon(monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.FAILING_CALLS_BEFORE_RESTING", 10)
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.LONGEST_REST_SECONDS", 1_500)


def end_the_rest(user):
    with user.database() as database, database.write() as connection:
        connection.execute(pauses.update().values(until=0))


def test_each_rest_is_longer_and_costs_one_call_until_the_method_works(world, database_url):
    vk, user = world(crowd(50, friends=1))

    def rest_and_cost(seeds=SEEDS):
        before = vk.stats.refusals[10]
        status = (result := user.scan(seeds)).status
        assert (status.failed, status.eta_seconds) == (0, None)
        return round(result.outcome.block.until - time.time(), -2), vk.stats.refusals[10] - before

    vk.faults.fail("friends.get", 10)
    assert rest_and_cost()[0] == 300
    assert rest_and_cost() == (300, 0)  # a new process keeps to the rest
    for seconds in (600, 1_200, 1_500):
        end_the_rest(user)
        assert rest_and_cost() == (seconds, 1)

    vk.faults.clear()
    end_the_rest(user)
    before = vk.stats.requests
    assert len(user.scan(SEEDS).scored) == 40
    assert vk.stats.requests - before < 10  # in full requests again

    vk.faults.fail("friends.get", 10)
    assert rest_and_cost(range(41, 51))[0] == 300


def test_closed_accounts_do_not_speak_for_those_that_vk_failed_on(world):
    closed = dict.fromkeys(range(101, 131), Account(state=State.CLOSED))
    vk, user = world(crowd(8) | closed)
    vk.faults.fail("friends.get", 10)
    status = user.scan([*range(1, 9), *closed]).status
    assert (status.state, status.failed, status.scored) == ("done", 8, 30)
    assert (status.bot_share, status.conclusion) == (None, "unclear")


def test_a_list_that_was_stored_with_a_stub_is_fetched_again(world):
    _, user = world({1: Account(friends=[2, 3, 200_000_000_001, 200_000_000_002])})
    with user.database() as database, database.write() as connection:
        store_lists(connection, {1: [2, 3, 651_622_024]}, at=time.time())
    [row] = (result := user.scan([1])).rows
    assert (row.friends, result.status.failed) == (4, 0)
