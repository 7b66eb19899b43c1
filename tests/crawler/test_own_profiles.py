"""What an account's own profile shows, and scans that read nothing else."""

import json

import pytest
from sqlalchemy import select

from friendprint.errors import CrawlError, UserError
from friendprint.sandbox import Account, Item, State, handwritten, made_up
from friendprint.store.batches import audiences, batches
from friendprint.store.db.tables import Evidence, entries
from tests.harness import crowd
from tests.lists import pairs

UNKNOWN = (None,) * 5


def stored(user, read, *arguments):
    with user.database() as database, database.read() as connection:
        return read(connection, *arguments)


def evidence(connection, batch_id):
    return dict(
        connection.execute(
            select(entries.c.account_id, entries.c.evidence).filter_by(batch_id=batch_id)
        ).all()
    )


def town():
    closed = {31: Account(state=State.CLOSED), 32: Account(state=State.BANNED)}
    return handwritten(crowd(30) | closed, members={7: [1, 2, 31, 32]}, likers={Item("post", -7, 1): [1]})


def test_only_what_vk_shows_of_an_own_account_is_known(world, database_url):
    everything = ("status", "city", "occupation", "site")
    _, user = world(
        {
            1: Account(friends=[900], details=everything, name="ivan.petrov"),
            2: Account(followers=0, details=()),
            3: Account(state=State.CLOSED, details=("city", "site")),
            4: Account(state=State.CLOSED_BUT_READABLE, details=everything),
            5: Account(state=State.BANNED, details=everything),
        }
    )
    user.scan(["ivan.petrov", 2, 3, 4, 5, 6])
    assert stored(user, audiences.own_facts, [1, 2, 3, 4, 5, 6, 7, 900]) == {
        1: (31, True, True, True, True),
        2: (0, False, False, False, False),
        3: (None, False, True, False, None),
        4: (None, True, True, True, None),
        5: UNKNOWN,
        6: UNKNOWN,
        7: UNKNOWN,
        900: UNKNOWN,  # only a friend
    }
    assert stored(user, pairs)[0]["profile"]["followers"] == 30


def test_fields_that_a_token_is_not_shown_are_unknown(world, monkeypatch):
    monkeypatch.setattr("friendprint.sandbox.users._add_details", lambda *_: None)
    _, user = world(crowd(1))
    user.scan([1])
    assert stored(user, audiences.own_facts, [1]) == {1: (36, None, None, None, None)}


def test_accounts_stored_as_friends_get_their_facts_in_one_call(world):
    vk, user = world({1: Account(friends=range(100, 140))})
    user.scan([1])
    before = vk.stats.calls_by_method["users.get"]
    user.scan(range(100, 140))
    assert vk.stats.calls_by_method["users.get"] - before == 1
    assert stored(user, audiences.own_facts, [100]) == {100: (30, True, True, False, False)}


def test_depth_profile_takes_two_calls_a_thousand_members(world):
    vk, user = world(made_up(members=20_000))
    assert user.scan(["club2"], depth="profile").status.accounts == 20_000
    assert vk.stats.calls == 2 * 20 + 4  # with the owner, the count and two for the id ranges
    found = set(stored(user, evidence, 1).values())
    assert found == {Evidence.PROFILE, Evidence.CLOSED, Evidence.DELETED, Evidence.BANNED}
    assert not stored(user, batches.get, 1).fell_back
    assert (
        json.loads(user.run("plan", "--accounts", 20_000, "--depth", "profile", "--json").stdout)["calls"]
        == 40
    )


def test_a_deeper_scan_adds_the_lists_and_one_check_of_the_states(world):
    vk, user = world({each: Account() for each in range(1, 6)})
    user.scan(range(1, 6), depth="profile")
    before = vk.stats.calls
    user.scan(range(1, 6))
    assert vk.stats.calls - before - 1 == vk.stats.calls_by_method["friends.get"] == 5


def test_depth_profile_can_store_posts(world):
    vk, user = world(town())
    user.scan([1, 2, 31], depth="profile", with_posts=True)
    assert vk.stats.calls_by_method["wall.get"] == 1 + 2  # with the probe


@pytest.mark.parametrize("given", [{"model": "boosted"}, {"supplied_friends": {31: [1, 2]}}])
def test_depth_profile_refuses_what_it_would_ignore(world, given):
    _, user = world(town())
    with pytest.raises(UserError, match="reads no friend lists"):
        user.scan([31], depth="profile", **given)


@pytest.mark.parametrize("seeds", [["club7"], [1, 2, 31, 32]], ids=["probed", "too few to probe"])
def test_with_no_depth_a_token_without_friend_lists_reads_profiles(world, database_url, seeds):
    _, user = world(town(), tokens="vkid")
    result = user.scan(seeds)
    assert (result.outcome.block, result.status.scored) == (None, 3)
    assert "The result is much weaker" in result.status.warnings[0]
    batch = stored(user, batches.get, 1)
    assert (batch.depth, batch.fell_back, batch.waiting_for) == ("profile", True, None)
    assert stored(user, evidence, 1) == {1: "profile", 2: "profile", 31: "closed", 32: "banned"}


@pytest.mark.parametrize(
    ("seed", "given"),
    [("club7", {"depth": "quick"}), ("wall-7_1", {}), (31, {"supplied_friends": {31: [1]}})],
)
def test_a_scan_stops_if_profiles_alone_are_not_what_was_asked_for_or_would_not_do(world, seed, given):
    _, user = world(town(), tokens="vkid")
    with pytest.raises(CrawlError, match=r"does not allow friends\.get"):
        user.scan([seed, *range(1, 20)], **given)
    assert stored(user, batches.get, 1).depth == "quick"


def test_a_scan_that_fell_back_is_resumed_only_at_that_depth(world, monkeypatch):
    # Without its scores, a batch stays unfinished.
    monkeypatch.setattr(
        "friendprint.app.scoring.batch_scorer.BatchScorer.score_batch", lambda self, batch_id: None
    )
    _, user = world(town())
    user.scan(["club7"], settings={"tokens": "vkid"})
    assert [user.scan(["club7"]).status.batch, user.scan(["club7"], depth="quick").status.batch] == [1, 2]
    assert [stored(user, batches.get, each).depth for each in (1, 2)] == ["profile", "quick"]


def test_a_queued_batch_falls_back_too(world, fleet):
    _, user = world(town(), tokens="vkid")
    service = fleet(user)
    service.start("crawl")
    batch = service.submit(["club7"])
    service.wait_for(batch, lambda status: status.depth == "profile")
    assert stored(user, batches.get, batch).fell_back
