"""What a crawl stores, and what it does not ask for."""

import asyncio
import math
import time
from collections import Counter

import pytest
from sqlalchemy import Engine, event

from friendprint.app.scoring.stored_inputs import read_lists
from friendprint.crawler.collect.friends import KnownFriendsLoader
from friendprint.crawler.engine.lease import FRIENDS_A_WRITE, Lease, PooledWrites
from friendprint.options import DEPTHS
from friendprint.sandbox import Account, State
from friendprint.scorer.friend_lists import COUNTERS
from friendprint.store.accounts import friend_data, profiles
from friendprint.store.accounts.friend_rows import FriendRows, KnownFriends, distinct
from friendprint.store.db.tables import ProfileState
from tests.harness import crowd, fast_rules
from tests.lists import store_lists


def stored_counters(user, account_id, depth="full"):
    with user.database() as database, database.read() as connection:
        lists, complete = read_lists(connection, friend_data.own_lists(), [account_id], depth=depth)
    assert complete.all()
    return {
        friend: {
            name: None if math.isnan(value) else value for name, value in zip(COUNTERS, row, strict=True)
        }
        for friend, row in zip(lists.friend_ids.tolist(), lists.counters.tolist(), strict=True)
    }


@pytest.mark.parametrize("unknown_ids", ["dropped", "error"])
def test_every_account_gets_one_row_that_says_why_it_is_unscored(world, database_url, unknown_ids):
    accounts = {
        1: Account(friends=range(100, 110)),
        2: Account(friends=[100], state=State.CLOSED),
        3: Account(state=State.DELETED),
        4: Account(state=State.BANNED),
        5: Account(),
    }
    vk, user = world(accounts, rules=fast_rules(unknown_ids=unknown_ids))
    result = user.scan([1, 2, 3, 4, 5, 2**40, "id1", "no such thing"])

    assert [row.input for row in result.rows] == ["1", "2", "3", "4", "5", str(2**40), "no such thing"]
    assert result.scored == [1]
    assert result.reasons == {
        2: "closed",
        3: "deleted",
        4: "banned",
        5: "no visible friends",
        2**40: "not found",
        "no such thing": "not found: this is no VK id, name or link",
    }
    assert (result.status.state, result.status.calls) == ("done", vk.stats.calls)
    assert vk.stats.calls_by_method["friends.get"] == 2


def test_counters_are_defined_as_in_the_training_data_and_hidden_is_not_zero(world, database_url):
    accounts = {
        1: Account(friends=[10, 11, 12, 13, 14]),
        10: Account(friends=[1], groups=2, followers=3, subscriptions=104, albums=5, photos=66, posts=7),
        11: Account(groups=0, followers=0, subscriptions=0, albums=0, photos=0, posts=0),
        12: Account(
            hides_friend_count=True, groups=None, subscriptions=None, albums=None, photos=None, posts=None
        ),
        13: Account(state=State.CLOSED),
        14: Account(state=State.CLOSED_BUT_READABLE),
    }
    vk, user = world(accounts)
    user.scan([1], depth="full")

    assert stored_counters(user, 1) == {
        10: dict(zip(COUNTERS, [1, 2, 3 + 1, 104, 5, 66, 7], strict=True)),
        11: dict.fromkeys(COUNTERS, 0),
        12: dict.fromkeys(COUNTERS) | {"followers": 30},
        13: dict.fromkeys(COUNTERS),
        14: dict.fromkeys(COUNTERS),
    }
    assert vk.stats.calls_by_method["wall.get"] == 3 + 1  # and a probe
    assert vk.stats.calls_by_method["photos.getAlbums"] == 2 + 1  # not for the friend with no albums


def test_a_long_list_is_paged(world):
    vk, user = world({1: Account(friends=range(100, 10_100))})
    assert user.scan([1]).rows[0].friends == 10_000
    assert vk.stats.calls_by_method["friends.get"] == 2


def test_a_deeper_scan_fetches_only_what_is_missing(world, database_url):
    vk, user = world(crowd(3, friends=60))
    user.scan([1, 2, 3])
    user.scan([1, 2, 3], depth="sample")
    counted = [friend for friend, values in stored_counters(user, 1, "sample").items() if values["posts"]]
    assert counted == DEPTHS["sample"].friends_to_count([900, *range(1_000, 1_059)])

    assert user.scan([1, 2, 3], depth="full").scored == [1, 2, 3]
    assert vk.stats.calls_by_method["wall.get"] == 3 * 59 + 1 + 1  # and a probe
    assert vk.stats.served_again == {"details": 2 * 3}  # each scan asks for its own accounts' states
    assert user.scan([3, 2], depth="full").status.calls == 1  # for their own states


def test_accounts_in_flight_share_requests_and_friends(world):
    vk, user = world(
        {number: Account(friends=range(1_000 + number, 1_400 + number)) for number in range(1, 301)}
    )
    assert len(user.scan(range(1, 301)).scored) == 300
    assert not vk.stats.served_again
    assert vk.stats.calls < 330
    assert vk.stats.requests < 50


def test_a_later_run_knows_the_friends_of_the_latest_lists(world, database_url, monkeypatch):
    monkeypatch.setattr("friendprint.store.accounts.friend_rows.MOST_FRIENDS", 25)
    starts = {1: 100, 2: 200, 3: 300, 4: 200, 5: 100}
    _, user = world({each: Account(friends=range(start, start + 10)) for each, start in starts.items()})
    calls = [user.scan([each]).status.calls for each in starts]
    assert calls[1:] == [3, 3, 2, 3]  # its profile, its list and, unless they are known, its friends


async def test_a_crawler_learns_of_the_friends_that_another_stores(database):
    def store(connection, friend):
        store_lists(connection, {friend + 1: [friend]}, [(friend, ProfileState.OPEN, friend)], at=time.time())

    known, started = KnownFriends(), time.time()
    async with Lease(database) as lease:
        loader = KnownFriendsLoader(lease, known)
        for friend in (10, 20, 30):
            await lease.write(store, friend)
            await loader.catch_up(started)
    assert known.update(FriendRows.unknown(distinct([10, 20, 30]))).values.tolist() == [10, 20, 30]


def test_stale_data_is_fetched_again(world):
    vk, user = world(crowd(1))
    user.scan([1])
    user.scan([1], settings={"fresh_days": 0})
    assert vk.stats.calls_by_method["friends.get"] == 2


def test_one_account_takes_three_requests_once_the_token_is_known(world):
    vk, user = world(crowd(2))
    user.scan([1])
    before = vk.stats.requests
    user.scan([2])
    assert vk.stats.requests - before == 3


def test_a_service_token_scans_at_quick_without_execute(world):
    vk, user = world(crowd(4), tokens="service:service-key")
    assert user.scan([1, 2, 3, 4]).scored == [1, 2, 3, 4]
    assert not vk.stats.refusals


def test_a_service_token_helps_a_user_token_at_full(world):
    vk, user = world(crowd(4, friends=40), tokens="service:service-key,anna")
    assert user.scan([1, 2, 3, 4], depth="full").scored == [1, 2, 3, 4]
    assert all(values["friends"] == 0 for values in stored_counters(user, 1).values())
    assert vk.stats.requests_by_token["service-key"] > 1
    assert not vk.stats.refusals


async def test_waiting_rows_share_a_write_and_are_stored_when_it_returns(database):
    sizes = []

    def save(connection, rows):
        sizes.append(len(rows))
        profiles.save(connection, rows.values(), 1)

    async def stored_after_saving(profile_id):
        await writes.save({profile_id: (profile_id, ProfileState.OPEN, 5)}, friends=FRIENDS_A_WRITE // 15)
        return await lease.read(profiles.states, [profile_id])

    async with Lease(database) as lease:
        writes = PooledWrites(lease, save)
        assert all(await asyncio.gather(*map(stored_after_saving, range(1, 21))))
        assert await stored_after_saving(21)
    assert sizes == [15, 5, 1]


def test_the_databases_work_for_an_account_does_not_grow_with_the_batch(world, monkeypatch, tmp_path):
    monkeypatch.setattr("friendprint.app.scoring.batch_scorer.ACCOUNTS_A_PASS", 20)
    steps = Counter()

    def count_steps(connection, _):
        connection.set_progress_handler(lambda: steps.update([accounts]), 1_000)

    event.listen(Engine, "connect", count_steps)
    try:
        for accounts in (300, 3_000):
            _, user = world(crowd(accounts), database_url=f"sqlite:///{tmp_path}/{accounts}.db")
            user.scan(range(1, accounts + 1))
    finally:
        event.remove(Engine, "connect", count_steps)
    assert 0 < steps[3_000] < 12 * steps[300]


def test_long_lists_are_collected_a_slice_at_a_time(world, monkeypatch):
    monkeypatch.setattr("friendprint.crawler.collect.friends.FRIENDS_A_SLICE", 1_000)
    monkeypatch.setattr("friendprint.crawler.collect.friends.FRIENDS_IN_FLIGHT", 1_000)
    vk, user = world({number: Account(friends=range(1_000 * number, 5_000)) for number in (1, 2, 3)})
    assert [row.friends for row in user.scan([1, 2, 3]).rows] == [4_000, 3_000, 2_000]
    assert not vk.stats.served_again
