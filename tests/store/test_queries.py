"""The store's queries, on both databases."""

import random

from friendprint.crawler.submit import Request, submit
from friendprint.store.accounts import friend_data, friend_lists, profiles
from friendprint.store.accounts.friend_lists import StoredList
from friendprint.store.batches import work
from friendprint.store.db.tables import ProfileState
from friendprint.store.scores import results
from friendprint.store.service import leases, tokens
from tests.lists import store_lists

LARGE = 2**63 - 1


def new_batch(connection, seeds):
    request = Request(seeds=[str(seed) for seed in seeds])
    return submit(connection, request, queued=True, newest_id=None, fresh_seconds=10, now=100)


def test_ids_have_64_bits_and_hidden_stays_unknown(database):
    with database.write() as connection:
        store_lists(
            connection,
            {LARGE: [5, LARGE - 1]},
            [(LARGE - 1, ProfileState.OPEN, 0), (5, ProfileState.CLOSED, None)],
        )
        lengths, columns = friend_data.read(
            connection, friend_data.own_lists(), [7, LARGE], with_counters=False
        )
    assert lengths.tolist() == [0, 2]
    assert columns["id"].tolist() == [5, LARGE - 1]
    assert columns["followers"].tolist() == [friend_data.UNKNOWN, 0]


def test_a_list_is_replaced_whole(database):
    with database.write() as connection:
        friend_lists.save(connection, {1: StoredList([2, 3], None, 10)})
        friend_lists.save(connection, {1: StoredList([3, 4], None, 20)})
        [(owner, stored)] = friend_lists.read(connection, [1, 9]).items()
    assert (owner, stored.friends.tolist(), stored.refusal, stored.fetched_at) == (1, [3, 4], None, 20)


def test_late_data_is_not_put_on_a_list_that_has_changed(database):
    with database.write() as connection:
        store_lists(connection, {1: [2, 3]}, [(2, ProfileState.OPEN, 5)], at=10)
        old = friend_lists.read(connection, [1])[1]
        store_lists(connection, {1: [3, 4]}, [(4, ProfileState.OPEN, 6)], at=20)
        friend_lists.save_data(connection, {1: old}, 30)
        friend_lists.amend(connection, 1, old, old.rows())
        columns = friend_data.read(connection, friend_data.own_lists(), [1], with_counters=False).columns
    assert columns["followers"].tolist() == [friend_data.UNKNOWN, 6]


def test_only_open_lists_count_as_naming_an_account(database):
    with database.write() as connection:
        friend_lists.save(connection, {owner: StoredList([9], None, 1) for owner in (1, 2)})
        profiles.save(connection, [(1, ProfileState.OPEN, 0), (2, ProfileState.CLOSED_BUT_READABLE, None)], 1)
        assert friend_data.read(connection, friend_data.rebuilt_lists(), [9], with_counters=False).columns[
            "id"
        ].tolist() == [1]


def test_a_hidden_counter_is_fetched_and_a_missing_one_is_not(database):
    with database.write() as connection:
        profiles.save_counters(
            connection, {"posts": [(1, None)], "overview": [(1, 5, None, 2), (2, 0, 0, 0)]}, 50
        )
        gaps = profiles.counter_gaps(connection, [1, 2, 3], 50)
    assert [(gap.parts, gap.albums) for gap in gaps] == [
        (["photos", "groups"], 2),
        (["photos", "posts", "groups"], 0),
        (["overview", "photos", "posts", "groups"], None),
    ]


def test_users_text_stays_text(database):
    texts = ["'); DROP TABLE entries; --", '"\\ %s :name ?', "ноль\0байт 🙂", "a\udcffb c"]
    with database.write() as connection:
        stored = results.page(connection, new_batch(connection, texts), after=-1, most=9)
    assert [entry.input for entry in stored] == [*texts[:2], "нольбайт 🙂", "a?b c"]


def test_an_expired_crawler_frees_its_accounts_and_tokens(database):
    with database.write() as connection:
        first, second = new_batch(connection, range(1, 11)), new_batch(connection, range(1, 11))
        tokens.register(connection, "t", is_service=False, label="t")
        leases.join(connection, "early", 10)
        leases.join(connection, "late", 30)
        held = work.claim(connection, first, "early", after_turn=-1, most=4)
        assert leases.take_free(connection, "early", ["t"]) == ["t"]

        assert leases.take_free(connection, "late", ["t"]) == []
        assert len(work.claim(connection, second, "late", after_turn=-1, most=99)) == 6

        leases.end_expired(connection, 20)
        assert not leases.pin(connection, "early")
        assert leases.take_free(connection, "late", ["t"]) == ["t"]
        assert work.claim(connection, first, "late", after_turn=-1, most=99) == held


def test_fractions_are_stored_exactly(database):
    times = {number: round(0.107_689 + number / 997, 6) for number in range(1_000)} | {
        1_000: 1798885128.9786804
    }
    with database.write() as connection:
        friend_lists.save(connection, {number: StoredList([], None, at) for number, at in times.items()})
        stored = friend_lists.read(connection, list(times))
    assert {number: each.fetched_at for number, each in stored.items()} == times


def test_lists_are_read_back_as_saved_however_they_are_cut(database, monkeypatch):
    monkeypatch.setattr("friendprint.store.accounts.friend_data.FRIENDS_A_READ", 50)
    dice = random.Random(0)
    lists = {
        owner: sorted(dice.sample(range(1, 90), dice.randrange(30))) for owner in dice.sample(range(99), 20)
    }
    states = {
        friend: dice.choice(list(ProfileState)) for friend in range(1, 80)
    }  # the rest are never fetched
    rows = [(each, state, None if state else dice.choice([None, 0, 7])) for each, state in states.items()]
    with database.write() as connection:
        store_lists(connection, lists, rows)
        parts = friend_data.in_parts(connection, friend_data.own_lists(), list(lists))
        read = [
            friend_data.read(connection, friend_data.own_lists(), part, with_counters=False) for part in parts
        ]

    known = {row[0]: tuple(friend_data.UNKNOWN if cell is None else cell for cell in row) for row in rows}
    expected = [
        known.get(each, (each, friend_data.UNKNOWN, friend_data.UNKNOWN))
        for ids in lists.values()
        for each in ids
    ]
    assert [row for part in read for row in zip(*part.columns.values(), strict=True)] == expected
    assert [length for part in read for length in part.lengths] == list(map(len, lists.values()))
    assert max(part.lengths.sum() for part in read) < 50 + 30
