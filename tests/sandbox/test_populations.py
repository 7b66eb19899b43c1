from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from friendprint.files.datasets import load_dataset
from friendprint.sandbox import State, made_up
from friendprint.sandbox.populations.replay import moved_to_today, one_snapshot, replay
from friendprint.scorer.audience import Members, judge_audience
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.id_scale import FUTURES, aged
from tests.scorer.made_up import made_up_dataset

NAN = float("nan")


@pytest.fixture(scope="module")
def world():
    return made_up()


def open_lists(world):
    seeds = np.array(world.seeds)
    readable = seeds[world.accounts.states(seeds) == State.OPEN].tolist()
    return {seed: friends for seed in readable if len(friends := world.accounts.friends(seed))}


def test_the_seed_decides_the_population(world):
    assert world.seeds == made_up().seeds != made_up(1).seeds
    assert world.accounts.friends(123).tolist() == made_up().accounts.friends(123).tolist()
    assert len(set(world.seeds)) == 300
    assert len(made_up(likers=1).seeds) == 1


def test_there_is_an_account_of_every_sort(world):
    named = np.array([world.names[f"a.{sort}"] for sort in ("closed", "deleted", "banned", "loner")] + [123])
    expected = [State.CLOSED, State.DELETED, State.BANNED, State.OPEN, State.OPEN]
    assert world.accounts.states(named).tolist() == expected
    assert len(world.accounts.friends(world.names["a.loner"])) == 0
    assert len(world.accounts.friends(world.names["a.collector"])) > 5_000
    assert len(world.accounts.friends(456)) >= 50


def test_bots_have_newer_friends_and_share_them(world):
    lists = open_lists(world)
    bots = [friends for seed, friends in lists.items() if seed in world.bots]
    humans = [friends for seed, friends in lists.items() if seed not in world.bots]
    assert np.median(np.concatenate(bots)) > 2 * np.median(np.concatenate(humans))
    times_named = Counter(np.concatenate(bots).tolist())
    assert sum(times >= 3 for times in times_named.values()) > 300


def test_a_third_of_the_likers_show_no_friends_and_open_ones_name_a_few(world):
    times_named = Counter(np.concatenate(list(open_lists(world).values())).tolist())
    seeds = np.array(world.seeds)
    closed = seeds[world.accounts.states(seeds) == State.CLOSED].tolist()
    assert len(closed) > 20
    assert len(open_lists(world)) == pytest.approx(200, abs=10)
    assert 5 < sum(times_named[account] >= 3 for account in closed) < 20


def test_pages_of_a_huge_community_agree(world):
    members = world.members[2]
    assert len(members) == 1_000_000
    assert members[999_000:999_500] + members[999_500:1_000_500] == sorted(set(members[999_000:]))


async def test_probing_finds_the_newest_id(start, world):
    vk = await start(world)
    users = await vk.get("users.get", user_ids=",".join(str(2_000_000 * step + 1) for step in range(1_000)))
    assert 1_120_000_000 < max(user["id"] for user in users) <= 1_131_000_000
    assert not [user for user in users if 900_000_001 < user["id"] < 1_000_000_000]
    users = await vk.get("users.get", user_ids="199999999999,200001000000,200100000000")
    assert [user["id"] for user in users] == [200_001_000_000]
    assert world.members[2][999_999:][0] > 200_000_000_000


async def test_followers_count_is_followers_plus_friends(start, world):
    (user,) = await (await start(world)).get("users.get", user_ids=123, fields="followers_count,counters")
    assert user["followers_count"] == user["counters"]["followers"] + user["counters"]["friends"]
    assert user["counters"]["friends"] > 0


@pytest.mark.parametrize("future", FUTURES)
def test_a_replay_moves_to_ids_that_exist_today(world, future):
    dataset = made_up_dataset(telling=False)
    before, after = dataset.lists, moved_to_today(dataset, FUTURES[future]).lists
    assert world.accounts.states(after.friend_ids).all()
    np.testing.assert_array_equal(
        *(np.unique(each.friend_ids, return_inverse=True)[1] for each in (before, after))
    )
    assert after.id_age == pytest.approx(aged(before, FUTURES[future]).id_age, abs=0.01)


def test_a_replays_own_profiles_say_nothing_of_their_class():
    dataset = made_up_dataset(400)
    friendless = replace(dataset, lists=dataset.lists.keep_friends(np.zeros_like(dataset.lists.hidden)))
    ids = dataset.lists.account_ids

    def facts(labels):
        accounts = replay(replace(friendless, labels=labels)).accounts
        return np.column_stack([accounts.followers_count(ids), accounts.details(ids)])

    np.testing.assert_array_equal(facts(dataset.labels), facts(1 - dataset.labels))
    added = judge_audience(Members.of(ids, facts=facts(dataset.labels))).added["profile"]
    assert added.mean() == pytest.approx(0, abs=0.15)
    assert added.std() > 0.3


async def crawled(vk, friend):
    """The seven counters by the training data's definitions."""
    reply = await vk.execute(
        ("users.get", {"user_ids": friend, "fields": "counters,followers_count"}),
        ("groups.get", {"user_id": friend, "count": 1}),
        ("photos.getAlbums", {"owner_id": friend}),
        ("wall.get", {"owner_id": friend, "count": 1}),
    )
    (user,), groups, albums, wall = reply["response"]
    if user["is_closed"] or "deactivated" in user:
        return [NAN] * 7
    counters = user["counters"]
    return [
        counters.get("friends", NAN),
        groups["count"] if groups else NAN,
        user.get("followers_count", NAN),
        counters.get("subscriptions", NAN) + counters.get("pages", NAN),
        albums["count"] if albums else NAN,
        sum(album["size"] for album in albums["items"]) if albums else NAN,
        wall["count"] if wall else NAN,
    ]


async def assert_crawl_matches(vk, lists):
    friends = []
    for account in lists.account_ids.tolist():
        friends += (await vk.get("friends.get", user_id=account))["items"]
    assert friends == lists.friend_ids.tolist()
    np.testing.assert_array_equal([await crawled(vk, friend) for friend in friends], lists.counters)


async def test_a_replay_serves_one_snapshot(start):
    rows = [[NAN] * 7, [5, NAN, 7, 90, 3, 10, NAN], [6, 1, 8, 91, 4, 11, 2], [NAN, 0, 0, NAN, 2, NAN, 0]]
    lists = FriendLists(
        account_ids=np.array([10, 20]),
        offsets=np.array([0, 2, 4]),
        friend_ids=np.array([20, 30, 30, 40]),
        id_age=np.zeros(4),
        hidden=np.array([True, False, False, False]),
        counters=np.array(rows),
    )
    snapshot = one_snapshot(lists)
    np.testing.assert_array_equal(snapshot.counters[:3], [rows[0], rows[1], rows[1]])

    vk = await start(replay(Dataset.of(lists)))
    await assert_crawl_matches(vk, snapshot)
    (hidden_with_a_list,) = await vk.get("users.get", user_ids=20)
    assert (hidden_with_a_list["is_closed"], hidden_with_a_list["can_access_closed"]) == (True, True)
    assert (await vk.get("likes.getList", type="post", owner_id=-1, item_id=1))["items"] == [10, 20]
    async with vk.session.get(vk.vk.origin + "/seeds") as reply:
        assert await reply.text() == "10\n20\n"


async def test_the_real_data_comes_back_exactly(start, real_archive):
    dataset = load_dataset(real_archive)
    lists = one_snapshot(dataset.lists)
    short = np.flatnonzero((lists.lengths > 0) & (lists.lengths < 100))
    await assert_crawl_matches(await start(replay(dataset)), lists.take(short[::50]))
