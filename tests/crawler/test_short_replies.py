"""A reply that is short is asked for again, and is never scored or stored as whole."""

import pytest

from friendprint.crawler.collect.user_lookup import OWN_FIELDS
from friendprint.errors import CrawlError
from friendprint.sandbox import Account, Faults, handwritten
from friendprint.sandbox.faults import Mishap
from friendprint.store.accounts import profiles
from friendprint.store.service import tokens
from tests.crawler.test_collection import stored_counters
from tests.harness import crowd

SHORT = "still pending: VK kept failing (a short reply"
FRIENDS = range(1_000, 1_188)
TOWN = {1: Account(friends=FRIENDS, name="anna.k")} | {each: Account(followers=each) for each in FRIENDS}
WHOLE = {each: each for each in FRIENDS}
PAGES = {"fields": "followers_count"}  # of friends, and not the users.get that asks whose a token is


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)


@pytest.fixture
def start(world):
    """Without the look for the newest id, so that every users.get is one of those under test."""
    return lambda population, **options: world(population, newest_id=1_000_000_000, **options)


def followers(user, account_id=1):
    return {each: row["followers"] for each, row in stored_counters(user, account_id, "quick").items()}


def without_followers(ids):
    return lambda users: [
        {key: value for key, value in user.items() if key != "followers_count" or user["id"] not in ids}
        for user in users
    ]


def without_profiles(ids):
    return lambda users: [user for user in users if user["id"] not in ids]


def without_last(count):
    return lambda page: page | {"items": page["items"][:-count]}


SHORT_OF_FRIENDS = {
    "5 of the list": ("friends.get", without_last(183)),
    "none of the list": ("friends.get", without_last(188)),
    "half of the list": ("friends.get", without_last(94)),
    "no profile": ("users.get", without_profiles(FRIENDS)),
    "the same half of the profiles": ("users.get", without_profiles(FRIENDS[::2])),
    "5 profiles a page": ("users.get", lambda users: users[:5]),
    "no followers": ("users.get", without_followers(FRIENDS)),
    "half of the followers": ("users.get", without_followers(FRIENDS[::2])),
}


@pytest.mark.parametrize("fault", SHORT_OF_FRIENDS)
def test_a_passing_short_reply_changes_nothing(start, fault):
    vk, user = start(TOWN)
    method, change = SHORT_OF_FRIENDS[fault]
    vk.faults.alter(method, change, times=1, target=1 if method == "friends.get" else FRIENDS[0])
    assert user.scan([1]).rows[0].friends == 188
    assert followers(user) == WHOLE


@pytest.mark.parametrize("keep", [0, 0.5])
def test_two_short_replies_in_a_row_change_nothing(start, keep):
    vk, user = start(TOWN)
    vk.faults.shorten("friends.get", keep=keep, times=2)
    vk.faults.shorten("users.get", keep=keep, times=1, fields=OWN_FIELDS)
    vk.faults.shorten("users.get", keep=keep, times=2, **PAGES)
    assert user.scan([1]).rows[0].friends == 188
    assert followers(user) == WHOLE


@pytest.mark.parametrize("fault", SHORT_OF_FRIENDS)
def test_a_lasting_short_reply_is_neither_scored_nor_stored(start, fault):
    vk, user = start(TOWN)
    vk.faults.alter(*SHORT_OF_FRIENDS[fault])
    result = user.scan([1])
    assert result.reasons[1].startswith(SHORT)
    assert result.status.calls <= 7

    vk.faults.clear()
    assert user.scan([1]).rows[0].friends == 188
    assert followers(user) == WHOLE


@pytest.mark.parametrize("keep", [0, 0.5, 0.9])
@pytest.mark.parametrize("accounts", [1, 2, 3, 8, 60])
def test_short_pages_never_make_a_live_account_not_found(start, accounts, keep):
    vk, user = start(crowd(61))
    seeds = list(range(2, accounts + 2))
    vk.faults.shorten("users.get", keep=keep, fields=OWN_FIELDS)
    vk.faults.shorten("users.get", keep=keep, **PAGES)
    assert all(reason.startswith(SHORT) for reason in user.scan(seeds).reasons.values())

    vk.faults.clear()
    assert user.scan(seeds).scored == seeds
    assert {count for seed in seeds[:3] for count in followers(user, seed).values()} == {30}


@pytest.mark.parametrize(
    "change", [without_last(200), without_last(150), lambda page: {"count": 0, "items": []}]
)
def test_a_short_later_page_is_no_end_of_the_list(start, change):
    vk, user = start({1: Account(friends=range(100, 5_300))})
    vk.faults.alter("friends.get", change, times=4, offset=5_000)
    assert user.scan([1]).reasons[1].startswith(SHORT)
    assert user.scan([1]).rows[0].friends == 5_200


@pytest.mark.parametrize(("count", "left_out", "calls"), [(188, 3, 1), (20, 2, 1), (188, 30, 3), (6, 1, 3)])
def test_friends_that_vk_counts_but_never_shows_are_allowed_for(start, count, left_out, calls):
    vk, user = start({1: Account(friends=range(100, 100 + count))})
    vk.faults.alter("friends.get", without_last(left_out))
    assert user.scan([1]).rows[0].friends == count - left_out
    assert vk.stats.calls_by_method["friends.get"] == calls


def test_a_list_that_changes_between_its_pages_costs_no_more(start):
    vk, user = start({1: Account(friends=range(100, 5_110))})
    vk.faults.alter("friends.get", lambda page: {"count": 5_008, "items": page["items"][2:]}, offset=5_000)
    assert user.scan([1]).rows[0].friends == 5_008
    assert vk.stats.calls_by_method["friends.get"] == 2


@pytest.mark.parametrize(
    ("without", "left_out", "calls"),
    [(without_profiles, 3, 1), (without_followers, 2, 0), (without_followers, 6, 2)],
)
def test_a_few_friends_that_vk_never_describes_are_stored_as_hidden(
    start, database_url, without, left_out, calls
):
    vk, user = start(TOWN)
    vk.faults.alter("users.get", without(FRIENDS[:left_out]))
    assert user.scan([1]).status.calls == 4 + calls
    assert followers(user) == WHOLE | dict.fromkeys(FRIENDS[:left_out])
    assert user.scan([1]).status.calls == 1  # for its own state


def test_an_account_needs_no_followers_of_its_own_until_it_is_a_friend(start):
    vk, user = start(TOWN)
    vk.faults.alter("users.get", without_followers(FRIENDS))
    assert set(user.scan(FRIENDS).reasons.values()) == {"no visible friends"}
    vk.faults.clear()
    assert user.scan([1]).scored == [1]
    assert followers(user) == WHOLE


@pytest.mark.parametrize(("live", "most_calls"), [([], 4), ([1], 5), (range(1, 31), 4)])
@pytest.mark.parametrize("unknown", [1, 30])
def test_ids_that_do_not_exist_end_as_not_found_at_a_small_cost(start, live, unknown, most_calls):
    vk, user = start(crowd(30))
    nobody = range(10**7, 10**7 + unknown)
    result = user.scan([*live, *nobody])
    assert (result.scored, result.reasons) == (list(live), dict.fromkeys(nobody, "not found"))
    assert vk.stats.calls_by_method["users.get"] <= most_calls
    assert user.scan([*live, *nobody]).status.calls <= 3  # they may exist by now


def test_a_supplied_list_may_name_many_who_do_not_exist(start):
    _, user = start(crowd(1))
    result = user.scan([50], supplied_friends={50: [900, 1_000, *range(10**7, 10**7 + 20)]})
    assert result.rows[0].friends == 22


def test_a_name_is_not_lost_to_a_short_reply(start):
    vk, user = start(TOWN)
    vk.faults.fail("utils.resolveScreenName", 1051)
    vk.faults.shorten("users.get", keep=0, times=6, fields=f"{OWN_FIELDS},screen_name,domain")
    assert user.scan(["anna.k"]).reasons["anna.k"].startswith(SHORT)
    assert user.scan(["anna.k"]).scored == [1]


@pytest.mark.parametrize(
    ("method", "which"),
    [
        ("photos.getAlbums", {"keep": 0}),
        ("photos.getAlbums", {"keep": 0.5}),
        ("users.get", {"fields": "counters"}),
    ],
)
def test_a_short_reply_is_no_counter(start, method, which):
    vk, user = start(crowd(1))
    vk.faults.shorten(method, target=900, times=4, **which)
    assert user.scan([1], depth="full").reasons[1].startswith(SHORT)
    assert user.scan([1], depth="full").scored == [1]
    counters = stored_counters(user, 1)[900]
    assert (counters["photos"], counters["albums"], counters["subscriptions"]) == (60, 2, 40)


@pytest.mark.parametrize("keep", [0, 0.5])
def test_a_short_wall_is_not_stored(start, keep):
    vk, user = start(crowd(1))
    vk.faults.shorten("wall.get", keep=keep, times=4, filter="owner")
    assert user.scan([1], with_posts=True).reasons[1].startswith(SHORT)
    assert user.scan([1], with_posts=True).scored == [1]
    with user.database() as database, database.read() as connection:
        assert len(profiles.walls_of(connection, [1])[1]) == 70


@pytest.mark.parametrize("which", [{}, {"user_ids": None}], ids=["every reply", "only the owner"])
def test_empty_replies_do_not_make_a_user_token_a_service_key(start, which):
    vk, user = start(crowd(1))
    vk.faults.shorten("users.get", keep=0, **which)
    with pytest.raises(CrawlError, match=r"users\.get keeps coming back empty"):
        user.scan([1])
    with user.database() as database, database.read() as connection:
        assert tokens.pauses_after(connection, 0) == []
    vk.faults.clear()
    assert user.scan([1]).scored == [1]


def test_lists_that_are_all_short_do_not_burn_the_budget(start):
    vk, user = start(crowd(900, friends=2))
    vk.faults.shorten("friends.get", keep=0)
    assert "keeps failing" in str(user.scan(range(1, 901)).outcome.block)
    assert vk.stats.calls < 900


@pytest.mark.parametrize("seed", range(3))
def test_short_replies_at_random_change_no_result(start, tmp_path, monkeypatch, seed):
    monkeypatch.setattr("friendprint.sandbox.faults.RANDOM_MISHAPS", [Mishap.SHORT])
    town = handwritten(crowd(40, friends=50), members={7: range(1, 41)})
    _, clean = start(town, database_url=f"sqlite:///{tmp_path}/clean.db")
    vk, user = start(town, faults=Faults(fail_rate=0.1, seed=seed), tokens="service:service-key")
    faulty, right = (
        [row._replace(crawled_at=None) for row in each.scan(["club7"]).rows] for each in (user, clean)
    )
    assert vk.stats.mishaps["short"]
    assert faulty == right
