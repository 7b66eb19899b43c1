"""A watched page from night to night, against the sandbox."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from friendprint.app.admin.forgetting import forget_accounts
from friendprint.app.service.scoring_jobs import ScoringJobs
from friendprint.app.watching.checking_now import check_now
from friendprint.app.watching.history import cost_in_words
from friendprint.errors import UserError
from friendprint.sandbox import Account, Change, Changing, handwritten
from friendprint.store.batches import audiences, batches, watches
from tests.harness import check_counts, crowd
from tests.web.site import served


def town(first, *changes, people=None):
    population = handwritten(
        (people or {}) | {500: Account(name="a.star")},
        members={1: Changing(first, changes), 3: None},
        likers={("post", -1, 1): Changing(first, changes, "scattered")},
        community_names={"a_club": 1},
        newest_id=10**6,
    )
    return replace(population, followers={500: Changing(first, changes, "newest first")})


def accounts_of(watching):
    batch = watching.page.history[0].batch_id
    return watching.read(lambda connection: audiences.members(connection, batch, audiences.ONE_BY_ONE))


@pytest.mark.parametrize("page", ["vk.com/a_club", "a.star", "wall-1_1"])
def test_only_newcomers_are_crawled_and_a_quiet_night_leaves_no_batch(nights, page):
    watching = nights(town(range(1_001, 6_001), Change(), Change(came=[1, 2], left=[1_500, 5_990, 6_000])))
    assert watching.add(page).ready
    assert watching.vk.stats.calls <= 11  # one introduces the token
    assert watching.next() <= 5
    assert watching.page.state == "Nothing new."
    assert watching.read(batches.matching) == []

    watching.next()
    assert (watching.page.history[0].came, watching.page.history[0].left, watching.page.size) == (2, 3, 4_999)
    assert accounts_of(watching) == [1, 2]
    assert watching.next() <= 5
    check_counts(watching.database)


def test_the_allowance_holds_for_a_long_list_for_a_flood_and_for_a_second_run(nights):
    flood = Change(came=range(1, 301))
    watching = nights(town(range(1_001, 61_001), Change(), Change(), flood, people=crowd(300, friends=2)))
    costs = " ".join(cost_in_words(watching.add("club1", 50)))
    assert "The first night costs about 47 calls, to read the list. That is done in 2 nights." in costs
    assert [(watching.next() <= 50, watching.page.ready) for _ in range(2)] == [(True, False), (True, True)]

    calls = watching.next()
    [batch] = watching.read(batches.matching)
    assert (watching.page.history[0].came, batch.population, batch.state) == (300, 300, "done")
    assert 20 <= batch.done < 40
    for _ in range(4):
        before = watching.vk.stats.calls
        check_now(watching.database, watching.user.settings())
        calls += watching.vk.stats.calls - before
    assert calls <= 50
    assert watching.page.state == "The night's allowance is spent."


def test_missed_nights_and_several_schedulers_make_one_check(nights, database_url):
    watching = nights(town([900], *(Change(came=range(day, 25, 3)) for day in (1, 2, 3)), people=crowd(24)))
    watching.add("club1")
    watching.next()
    assert (watching.page.history[0].came, watching.page.history[0].bot_share) == (8, None)

    watching.vk.clock.skip(days=4)
    schedulers = [ScoringJobs(watching.database, watching.user.settings()) for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(ScoringJobs.schedule, schedulers, [watching.time()] * 3))
    watching.next(days=0)
    assert watching.next(days=0) == 0
    latest, *earlier = watching.page.history
    assert (latest.came, latest.judged, len(earlier)) == (16, 24, 2)  # with those that were too few before


def test_a_page_that_turns_hidden_or_empty_says_so_and_goes_on_from_its_old_list(nights):
    old = range(1_001, 1_101)
    watching = nights(
        town(old, Change(came=[1], hidden=True), Change(left=[1, *old]), Change(came=[1, *old]))
    )
    watching.add("club1")
    problems = []
    for _ in range(3):
        assert watching.next() <= 10
        problems.append(watching.page.problem)
    assert problems == [
        "hidden: VK does not show who is in this audience",
        "VK shows nobody in this audience",
        None,
    ]
    assert accounts_of(watching) == [1]


def test_a_check_waits_for_a_token_that_has_the_method(nights):
    watching = nights(town([900], Change(came=[1]), Change(came=[2])))
    watching.add("wall-1_1")
    for _ in range(2):
        assert watching.next(tokens="vkid") <= 2
        assert "likes.getList" in watching.page.problem
    assert len(watching.read(batches.matching)) == 1
    watching.next(days=0)
    assert (watching.page.problem, accounts_of(watching)) == (None, [1, 2])


def test_forgetting_a_person_by_name_ends_the_watch(nights):
    watching = nights(town([1, 2, 3]))
    watching.add("a.star")
    assert forget_accounts(watching.database, ["vk.com/a.star"])[1] == []
    assert watching.read(watches.find) == []


def test_the_commands_add_list_and_remove(nights):
    watching = nights(town([1, 2, 3]))
    user = watching.user
    added = user.call("watch", "add", "-1")
    assert "club1 (3 accounts, up to 200 calls a night)" in added
    assert "The first night, like any other, costs at most 4 calls if nothing is new" in added
    assert "@a_club (3 accounts, up to 80 calls" in user.call("watch", "add", "a_club", "--calls", 80)
    refused = {
        "club3": "club3 cannot be watched: hidden",
        "no.such.name": "cannot be watched: not found",
        "what?": "no community, person or post",
    }
    for page, error in refused.items():
        with pytest.raises(UserError, match=error):
            user.call("watch", "add", page)
    with pytest.raises(UserError, match=r"cannot be watched.*likes\.getList"):
        user.call("watch", "add", "wall-1_1", tokens="vkid")
    assert "Nothing new." in user.call("watch", "run")
    [page] = json.loads(user.call("watch", "list", "--json"))["pages"]
    assert (page["audience"], page["calls_a_night"], len(page["history"])) == ("club1", 80, 2)
    assert watching.read(batches.matching) == []

    user.call("watch", "remove", "vk.com/club1")
    assert watching.read(lambda connection: (watches.checks(connection), watches.members(connection, 1))) == (
        [],
        [],
    )
    with pytest.raises(UserError, match="club1 is not watched"):
        user.call("watch", "remove", "club1")


def test_a_page_added_again_under_its_name_keeps_its_allowance(nights):
    watching = nights(handwritten(crowd(3), members={7: [1, 2]}, community_names={"ourclub": 7}))
    watching.add("club7", 50)
    assert watching.add("ourclub").calls_a_night == watching.page.calls_a_night == 50


@pytest.mark.parametrize(("given", "allowance"), [({}, 50), ({"calls_a_night": 200}, 200)])
def test_a_page_added_again_over_http_keeps_its_allowance_unless_one_is_given(nights, given, allowance):
    watching = nights(handwritten(crowd(3), members={7: [1, 2]}, community_names={"ourclub": 7}))
    watching.add("club7", 50)
    with served(watching.user) as site:
        assert site.ask("POST", "/api/watches", json={"page": "ourclub"} | given).status_code == 200
    watching.next()
    assert (watching.page.page, watching.page.calls_a_night) == ("@ourclub", allowance)
