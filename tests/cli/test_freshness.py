"""Old data is never shown as current."""

import math
import time

import pytest
from sqlalchemy import update

import friendprint
from friendprint import words
from friendprint.app.run.runner import Runner
from friendprint.app.run.steering import steer
from friendprint.crawler.vk.limits import month_start
from friendprint.errors import OverBudget
from friendprint.sandbox import Account, Item, Page, State, handwritten, with_pages
from friendprint.store.batches import batches
from friendprint.store.db import tables
from friendprint.store.scores import scores
from tests.harness import crowd
from tests.web.site import served

DAY = 86_400
POST = Item("post", -1, 1)


def age(user, days):
    """Moves all that is stored into the past."""
    with user.database() as database, database.write() as connection:
        for table in tables.metadata.sorted_tables:
            times = [
                each
                for each in table.c
                if each.name.endswith("_at") or each.name in ("fresh_after", "data_from")
            ]
            if times:
                connection.execute(update(table).values({each: each - days * DAY for each in times}))


def test_an_account_is_shown_as_it_is_now(world, database_url):
    town, friends = crowd(4), [900, 901, 902]
    _, user = world(town | {4: Account(state=State.CLOSED, friends=friends)})
    assert user.scan(range(1, 5)).scored == [1, 2, 3]

    changed = {2: Account(state=State.BANNED), 3: Account(state=State.CLOSED), 4: Account(friends=friends)}
    vk, user = world(town | changed)
    again = user.scan(range(1, 5))
    assert (again.scored, again.reasons) == ([1, 4], {2: "banned", 3: "closed"})
    assert vk.stats.calls_by_method["friends.get"] == 1
    with user.database() as database, database.read() as connection:
        found = [each.evidence for each in scores.page(connection, after=0)]
    assert found == ["own list", "banned", "closed", "own list"]

    _, user = world(town)
    assert user.scan([2, 3]).scored == [2, 3]
    assert "Scored from its own list" in user.call("explain", 2)


def test_a_refusal_from_before_an_account_came_back_is_not_believed(world):
    vk, user = world(crowd(1))
    vk.faults.fail("friends.get", 18, target=1)
    assert user.scan([1]).reasons == {1: "deleted or banned"}
    vk.faults.clear()
    assert user.scan([1]).scored == [1]


def test_the_check_costs_a_call_a_thousand_and_the_plan_counts_it(world):
    _, user = world({each: Account(state=State.DELETED) for each in range(1, 2_701)})
    user.scan(range(1, 2_701))
    assert "about 3 calls" in user.call("scan", *range(1, 2_701))
    with served(user) as site:
        assert site.json("/api/batches/2")["calls"] == 3


def test_reused_data_shows_its_age_and_fresh_fetches_it_again(world):
    vk, user = world(crowd(2))
    assert "reused" not in user.call("scan", 1)
    age(user, 12)
    assert "12 days ago" in user.call("scan", 1)
    assert "12 days ago" in user.call("scan", 2)  # they share a friend
    assert vk.stats.calls_by_method["friends.get"] == 2

    assert "reused" not in user.call("scan", 1, "--fresh")
    started = math.floor(time.time())
    settings = {name: user.values[name] for name in ("vk_url", "database_url", "tokens")}
    [row] = friendprint.scan(1, fresh=True, progress=False, **settings).rows
    assert row.crawled_at.timestamp() >= started
    assert vk.stats.calls_by_method["friends.get"] == 4

    with served(user) as site:
        assert 'name="fresh"' in site.page("/submit")
        site.ask("POST", "/submit", data={"seeds": "1", "fresh": "on"})
        queued = [site.submit([1], fresh=True) - 1, site.submit([1]) - 1, site.submit([1]) - 1]
    with user.database() as database, database.read() as connection:
        assert [batches.get(connection, each).fresh_after >= started for each in queued] == [
            True,
            True,
            False,
        ]


def half_scanned(world, likers):
    _, user = world(handwritten(crowd(40), likers={POST: likers}))
    first = user.scan(["wall-1_1", 40], settings={"monthly_calls": 22})
    assert first.scored
    assert first.status.pending
    return user, first


def test_a_scan_resumed_months_later_lists_and_fetches_again(world, database_url):
    user, _ = half_scanned(world, range(1, 31))
    age(user, 90)
    vk, user = world(handwritten(crowd(40), likers={POST: range(11, 36)}))
    started = math.floor(time.time())
    again = user.scan(["wall-1_1", 40])

    assert again.scored == [*range(11, 36), 40]
    assert (again.status.batch, [each.size for each in again.status.audiences]) == (2, [1, 25])
    assert "cancelled" in user.call("status", 1)
    assert min(row.crawled_at.timestamp() for row in again.rows) >= started
    assert vk.stats.calls_by_method["friends.get"] == 26 + 1  # and a probe


def test_a_scan_resumed_days_later_checks_the_states_and_keeps_the_lists(world):
    user, first = half_scanned(world, range(1, 31))
    age(user, 3)
    assert user.scan(["wall-1_1", 40], settings={"monthly_calls": 22}).scored == first.scored

    banned = first.scored[0]
    vk, user = world(
        handwritten(crowd(40) | {banned: Account(state=State.BANNED)}, likers={POST: range(1, 31)})
    )
    assert user.scan(["wall-1_1", 40]).reasons == {banned: "banned"}
    assert vk.stats.calls_by_method["friends.get"] <= 31 - len(first.scored) + 1  # and a probe
    assert not vk.stats.calls_by_method["likes.getList"]


@pytest.mark.parametrize(("days", "starts_over"), [(3, False), (90, True)])
def test_a_batch_paused_for_months_starts_over(world, days, starts_over):
    user, first = half_scanned(world, range(1, 31))
    user.call("pause", 1)
    age(user, days)
    with user.database() as database, database.write() as connection:
        steer(connection, user.settings(), 1, "resume")
        batch = batches.get(connection, 1)
    assert (batch.unlisted, batch.done) == ((1, 0) if starts_over else (0, len(first.scored)))


def test_a_batch_that_starts_over_and_is_held_loses_no_row(world):
    _, user = world(crowd(60), monthly_calls=30)
    first = user.scan(range(1, 61))
    user.call("pause", 1)
    age(user, 90)
    assert "held" in user.call("resume", 1)
    assert "cancelled" in user.call("status", 2)
    user.call("export", 2, "--out", "rows.csv")
    assert first.scored
    assert [int(row["account_id"]) for row in user.rows("rows.csv") if row["probability"]] == first.scored


def test_an_audit_paused_for_months_keeps_to_its_limit(world):
    vk, user = world(with_pages(handwritten(crowd(90)), {-5: Page(audience=range(1, 91))}))
    with pytest.raises(friendprint.AuditIncomplete):
        friendprint.audit("club5", calls=60, yes=True, progress=False, **user.values, monthly_calls=30)
    user.call("pause", 1)
    age(user, 90)
    user.call("resume", 1)
    with user.database() as database:
        runner = Runner(user.settings())
        status = runner.outcome(database, 1, runner.finish(database, [1])).status
    assert (status.state, status.calls) == ("done", vk.stats.calls)
    assert status.calls <= 60


def test_a_scan_that_takes_several_months_comes_to_its_end(world):
    vk, user = world(crowd(60), monthly_calls=25)
    for _month in range(6):
        scan = user.scan(range(1, 61))
        if not scan.status.pending:
            break
        assert "to resume" in scan.outcome.unfinished
        age(user, 28)
        with user.database() as database, database.write() as connection:
            connection.execute(tables.monthly_spending.delete())
    assert (scan.status.batch, scan.scored) == (1, list(range(1, 61)))
    assert vk.stats.calls_by_method["friends.get"] <= 60 + 6  # and a probe a month


def test_a_scan_of_several_months_starts_over_if_it_is_left_for_months(world):
    user, _ = half_scanned(world, range(1, 31))
    age(user, 90)
    with pytest.raises(OverBudget):
        user.scan(["wall-1_1", 40], yes=False, settings={"monthly_calls": 30})


def test_a_fresh_start_that_is_refused_leaves_the_stopped_scan_as_it_was(world):
    user, first = half_scanned(world, range(1, 31))
    with pytest.raises(OverBudget):
        user.scan(["wall-1_1", 40], fresh=True, yes=False, settings={"monthly_calls": 30})
    user.call("export", 1, "--out", "rows.csv")
    assert [int(row["account_id"]) for row in user.rows("rows.csv") if row["probability"]] == first.scored
    assert user.scan(["wall-1_1", 40]).status.batch == 1


def test_a_stopped_scan_says_until_when_it_can_be_resumed(world):
    _, user = world(crowd(40), monthly_calls=22)
    limit = month_start(time.time(), months_ahead=1) + 30 * DAY
    stopped = user.scan(range(1, 41)).outcome.unfinished
    assert f"After {words.moment(limit)} its data is too old, and it starts over." in stopped

    small = user.scan([50], settings={"fresh_days": 0}).outcome.unfinished
    assert "too old by then, so it starts over" in small
    assert "to resume" not in small


def test_a_batch_starts_over_without_the_post_of_a_forgotten_account(world):
    _, user = world(handwritten(crowd(40), likers={Item("post", 40, 1): range(1, 31)}))
    user.scan(["wall40_1", 40], settings={"monthly_calls": 22})
    user.call("pause", 1)
    user.call("forget", 40)
    age(user, 90)
    user.call("resume", 1)
    with user.database() as database, database.read() as connection:
        batch = batches.get(connection, 1)
    assert (batch.unlisted, batch.pending, batch.done) == (0, 30, 0)
