"""A queued batch spends no more than its user has agreed to."""

import asyncio
import json
import os
import subprocess
import time
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from friendprint.app.run.crawling import crawler_config, stop_when_set
from friendprint.crawler.engine.session import open_crawler
from friendprint.crawler.vk.limits import month_of
from friendprint.sandbox import handwritten, made_up
from friendprint.store.batches import audiences, batches
from tests.cli.test_freshness import DAY, age
from tests.harness import PROGRAM, crowd
from tests.web.site import served, text_of


@contextmanager
def crawling(user):
    """The queue's crawler alone, so a batch ends when all of it is `crawled`."""
    stop = Event()

    async def crawl():
        with user.database() as database:
            async with open_crawler(database, crawler_config(user.settings())) as crawler:
                await asyncio.gather(crawler.work.run_queue(), stop_when_set(stop, crawler))

    (thread := Thread(target=asyncio.run, args=[crawl()])).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def held(status):
    return status["state"] == "held"


def crawled(status):
    return status["counted"] and status["crawled"] == status["accounts"]


def stored(user, batch, **changes):
    with user.database() as database, database.write() as connection:
        if changes:
            batches.change(connection, batch, **changes)
        return batches.get(connection, batch)


def act(site, batch, action, **body):
    return site.ask("POST", f"/api/batches/{batch}/actions/{action}", json=body)


def test_a_name_that_hides_a_million_is_held_and_a_sample_of_it_goes_on(world, database_url):
    vk, user = world(made_up())
    with served(user) as site, crawling(user):
        page = text_of(site.ask("POST", "/submit/estimate", data={"seeds": "big_club"}).text)
        assert "VK calls Unknown" in page
        assert "Time Unknown" in page
        batch = site.submit(["big_club"])
        hold = (status := site.wait_for(batch, held))["hold"]
        assert hold["calls"] > 1_200_000
        assert (hold["calls_left"], status["eta_seconds"]) == (10_000 - vk.stats.calls, None)
        assert 100 <= hold["sample_size"] <= 2_000
        assert vk.stats.calls < 10
        assert "1 batch is held" in site.page("/")

        for action in ("resume", "pause"):
            assert act(site, batch, action).status_code == 409
        too_large = act(site, batch, "approve", sample_size=50_000)
        assert too_large.status_code == 409
        assert "more than is left" in too_large.text
        assert act(site, batch, "approve", sample=5).status_code == 422
        assert site.ask("POST", f"/api/batches/{batch}/actions/approve?sample=5").status_code == 422
        assert site.json(f"/api/batches/{batch}") == status

        for _click in range(2):
            assert act(site, batch, "approve", sample_size=5).json()["state"] == "running"
        status = site.wait_for(batch, crawled)
        assert (status["accounts"], status["population"]) == (5, 1_000_000)
        assert stored(user, batch).budget_month == month_of(time.time())


def test_a_batch_far_above_its_estimate_is_held_though_it_fits(world):
    _, user = world(
        handwritten(crowd(30), members={7: range(1, 5_001), 8: range(1, 31)}), monthly_calls=10**6
    )
    with served(user) as site, crawling(user):
        large, small = site.submit(["club7"]), site.submit(["club8"])
        assert "far more than its estimate" in site.wait_for(large, held)["hold"]["explanation"]
        assert site.wait_for(small, crawled)["state"] == "running"
        assert act(site, large, "cancel").json()["state"] == "cancelled"
        assert act(site, large, "approve").status_code == 409


def test_what_other_batches_will_spend_is_not_left(world):
    _, user = world({}, monthly_calls=200)
    with served(user) as site:
        stored(user, site.submit(list(range(1, 101))), calls_allowed=None)
        second, tiny = site.submit(list(range(201, 301))), site.submit([400])
        assert [site.json(f"/api/batches/{each}")["state"] for each in (second, tiny)] == ["held", "running"]


@pytest.mark.parametrize("consent", ["beforehand", "afterwards"])
def test_with_consent_a_batch_spends_the_month_and_waits_for_the_next(world, consent):
    vk, user = world(crowd(60), monthly_calls=30)
    with served(user) as site, crawling(user):
        batch = site.submit(list(range(1, 61)), yes=consent == "beforehand")
        if consent == "afterwards":
            assert "later months" in site.json(f"/api/batches/{batch}")["hold"]["explanation"]
            act(site, batch, "approve")
        status = site.wait_for(batch, lambda status: status["resumes_at"])
        assert (status["state"], vk.stats.calls) == ("running", 30)
        assert stored(user, batch).budget_month is None


def test_a_batch_that_costs_more_than_it_was_counted_at_is_held_when_the_month_is_spent(world):
    _, user = world(crowd(10, friends=900), monthly_calls=19)
    with served(user) as site, crawling(user):
        batch = site.submit(list(range(1, 11)))
        status = site.wait_for(batch, held)
        assert status["calls"] > 10
        assert not status["hold"]["can_sample"]
        assert act(site, batch, "approve", sample_size=2).status_code == 409
        act(site, batch, "approve")
        assert site.wait_for(batch, lambda status: status["resumes_at"])["state"] == "running"


def test_a_batch_of_an_earlier_month_does_not_take_this_one(world):
    vk, user = world(crowd(3))
    with served(user) as site:
        stored(user, batch := site.submit([1, 2, 3]), budget_month="2020-01")
        with crawling(user):
            assert "earlier month" in site.wait_for(batch, held)["hold"]["explanation"]
            assert not vk.stats.calls_by_method["friends.get"]
            act(site, batch, "approve")
            site.wait_for(batch, crawled)


@pytest.mark.parametrize("monthly_calls", [1_000, 10**6])
def test_a_retry_is_held_if_a_community_that_had_failed_is_large(world, monthly_calls):
    vk, user = world(handwritten(crowd(1), members={7: range(1, 5_001)}), monthly_calls=monthly_calls)
    vk.faults.fail("groups.getMembers", 12, target=7)
    assert user.scan(["club7", 1]).status.failed == 1
    stored(user, 1, queued=True)  # as the first release left its batches, for any month
    vk.faults.clear()
    with served(user) as site, crawling(user):
        assert act(site, 1, "retry").json()["batch"] == 2
        assert site.wait_for(2, held)["hold"]["calls"] > 6_000
    assert stored(user, 2).budget_month == month_of(time.time())
    assert vk.stats.calls_by_method["friends.get"] <= 1 + 2  # and a probe by each crawler


@pytest.mark.parametrize(("days", "state"), [(3, "running"), (90, "held")])
def test_consent_to_later_months_does_not_cover_starting_over(world, days, state):
    _, user = world(crowd(60), monthly_calls=30)
    user.scan(range(1, 61))
    user.call("pause", 1)
    assert "held" in user.call("resume", 1)  # the scan had no such consent
    user.call("approve", 1)
    user.call("pause", 1)
    age(user, days)
    user.call("resume", 1)
    assert stored(user, 1).state == state


def test_a_batch_that_was_held_for_months_is_counted_again_and_uses_no_old_list(world):
    _, user = world(handwritten(crowd(60), members={7: range(3, 61)}), monthly_calls=80)
    with served(user) as site:
        with crawling(user):
            site.wait_for(batch := site.submit(["club7", 1, 2]), held)
        age(user, 90)
        _, user = world(handwritten(crowd(60), members={7: range(3, 6)}), monthly_calls=80)
        act(site, batch, "approve")
        with crawling(user):
            assert site.wait_for(batch, crawled)["accounts"] == 5
    assert stored(user, batch).fresh_after > time.time() - 31 * DAY
    with user.database() as database, database.read() as connection:
        assert [each.size for each in audiences.of_batch(connection, batch)] == [2, 3]


def test_a_batch_that_will_be_held_has_no_eta(world):
    _, user = world({}, monthly_calls=100)
    with served(user) as site:
        assert site.json(f"/api/batches/{site.submit(list(range(1, 201)), yes=True)}")["eta_seconds"]
        stored(user, 1, budget_month=month_of(time.time()))
        assert site.json("/api/batches/1")["eta_seconds"] is None


def test_a_queued_crawl_of_the_labels_says_that_it_is_held(world):
    _, user = world({}, monthly_calls=10)
    user.call("labels", "add", "bot", *range(1, 21))
    assert "`friendprint approve 1" in user.call("labels", "crawl", "--queue")
    assert "running, 0 of 20 accounts" in user.call("labels", "crawl", "--queue", "--yes")


def test_the_commands_show_the_cost_and_take_consent(world):
    _, user = world({}, monthly_calls=100)
    ids = range(1, 201)
    assert "`friendprint approve 1 --sample " in user.run("submit", *ids).stderr
    assert "running, 0 of 20 accounts" in user.run("approve", 1, "--sample", 20).stdout
    assert "running, 0 of 200 accounts" in user.run("submit", *ids, "--yes").stderr


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_in_a_terminal_scan_asks_before_a_list_spends_the_month(world):
    vk, user = world(crowd(60), monthly_calls=40)

    def scan(answer):
        ours, theirs = os.openpty()
        os.write(ours, answer)
        command = [*PROGRAM, "scan", "--json", *map(str, range(1, 61))]
        done = subprocess.run(
            command, env=user.environment(), stdin=theirs, stderr=theirs, stdout=subprocess.PIPE
        )
        os.close(ours)
        os.close(theirs)
        return done

    assert scan(b"n\n").returncode == 1
    assert vk.stats.calls < 10
    assert json.loads(scan(b"y\n").stdout)["crawled"] > 10
