"""Submitting, crawling and scoring in separate processes."""

import json
import re
import shutil
import signal
import time
from pathlib import Path

import pytest

from friendprint.app.results.eta import NO_CRAWLER, NO_WORKER
from friendprint.app.run.steering import steer
from friendprint.app.service.crawl import LONGEST_QUEUE, open_queue
from friendprint.crawler.vk.limits import CAP_WINDOW_MINUTES, minute_of, month_of
from friendprint.sandbox import Account, handwritten
from friendprint.scorer.models.list_model import SHIPPED
from friendprint.store.batches import work
from friendprint.store.scores import scores
from friendprint.store.service import jobs, leases, spending, tokens
from tests.harness import check_counts, crowd
from tests.servers import wait_until
from tests.stored.make import SECRET_KEY
from tests.stored.test_stored import FIRST_POPULATION

SLOW = {"user_requests_per_second": 6}


def test_from_submit_to_export_on_postgresql_and_rq(world, postgresql, valkey, fleet):
    vk, user = world(
        crowd(200), database_url=postgresql.new_database(), redis_url=valkey.url, tokens="anna,boris"
    )
    service = fleet(user)
    batch = int(user.run("submit", *range(1, 201)).stdout)
    assert (vk.stats.requests, service.status(batch).waiting_for) == (0, NO_CRAWLER)

    processes = [service.start("crawl"), service.start("crawl")]
    service.wait_for(batch, lambda status: status.crawled == 200 and status.waiting_for == NO_WORKER)
    user.run("export", batch, "--out", "early.csv")
    assert {row["reason"] for row in user.rows("early.csv")} == {"still pending"}

    processes.append(service.start("worker"))
    service.wait_for(batch)
    status = json.loads(user.run("status", batch, "--json").stdout)
    assert (status["scored"], status["eta_seconds"]) == (200, 0)
    assert status["bot_share_low"] <= status["bot_share"] <= status["bot_share_high"]
    assert vk.stats.calls_by_method["friends.get"] - 200 in (1, 2)  # each crawler may probe it
    assert not vk.stats.served_again["friends"]

    assert [service.stop(process) for process in processes] == [0, 0, 0]
    assert service.read(leases.alive, 0) == []
    assert service.messages().count("bulk scoring started") == 1
    assert "anna" not in service.log_text()
    check_counts(service.database)


def test_a_small_batch_passes_a_large_one_which_can_be_paused_resumed_and_cancelled(world, fleet):
    _, user = world(crowd(3), monthly_calls=10**6, **SLOW)
    service = fleet(user)
    large = service.submit(range(1, 60_001))
    service.start("crawl")
    service.wait_for(large, lambda status: status.crawled)
    service.wait_for(service.submit([1, 2, 3]))
    assert service.status(large).eta_seconds > 0

    def settled():
        before = service.status(large).crawled
        time.sleep(1.5)
        return service.status(large).crawled == before and before

    assert "paused" in user.run("pause", large).stdout
    paused_at = wait_until(settled)
    user.run("resume", large)
    service.wait_for(large, lambda status: status.crawled > paused_at)
    user.run("cancel", large)
    assert wait_until(settled) < 60_000
    assert "cancelled" in user.run("resume", large).stderr


def test_a_crawler_waits_out_a_cap_and_goes_on_by_itself(world, fleet):
    _, user = world(crowd(2), daily_caps={"wall.get": 50})
    user.scan([1])
    service = fleet(user)
    # The cap was used up a day ago, less the time to the next full minute.
    freed_at = (minute_of(time.time() + 20) + 1) * 60
    with service.database.write() as connection:
        [owner] = tokens.owners(connection).values()
        spending.add_to_minute(connection, owner, "wall.get", freed_at // 60 - CAP_WINDOW_MINUTES, 50)
    batch = service.submit([1, 2], depth="full")
    service.start("crawl")

    waiting = service.wait_for(batch, lambda status: "cap" in (status.waiting_for or ""))
    assert (waiting.waiting_for, waiting.resumes_at) == (
        "the daily wall.get cap is reached on token 1",
        freed_at,
    )
    assert service.wait_for(batch, seconds=150).scored == 2


def test_a_crawler_frozen_past_its_lease_is_replaced_and_breaks_no_limit(real_rate_world, postgresql, fleet):
    vk, user = real_rate_world(crowd(700), database_url=postgresql.new_database())
    service = fleet(user)
    batch = service.submit(range(1, 701))
    frozen = service.start("crawl")
    service.wait_for(batch, lambda status: status.calls > 100)
    [old_lease] = service.read(leases.alive, 0)
    frozen.send_signal(signal.SIGSTOP)

    service.start("crawl")
    wait_until(lambda: old_lease not in service.read(leases.alive, 0))
    calls = vk.stats.calls
    wait_until(lambda: vk.stats.calls > calls)
    frozen.send_signal(signal.SIGCONT)
    assert service.wait_for(batch).scored == 700
    wait_until(lambda: len(service.read(leases.alive, time.time())) == 2)  # it has started afresh
    assert vk.stats.refusals[6] <= 1
    assert len(service.read(scores.page, after=0)) == 700
    check_counts(service.database)


def test_failed_accounts_can_be_retried(world, fleet):
    vk, user = world(crowd(3))
    vk.faults.fail("friends.get", 100, target=2, times=1)
    service = fleet(user)
    batch = service.submit([1, 2, 3])
    service.start("crawl")
    assert service.wait_for(batch).failed == 1
    user.run("retry", batch)
    assert (service.wait_for(batch + 1).scored, service.wait_for(batch).failed) == (3, 1)


def test_a_failing_job_is_shown_and_tried_again(world, fleet):
    _, user = world(crowd(1))
    service = fleet(user)
    model = user.folder / "late.model"
    batch = service.submit([1], model=str(model))
    service.start("crawl")
    service.wait_for(batch, lambda status: "scoring failed: There is no model" in (status.waiting_for or ""))
    model.write_bytes((SHIPPED / "forest-quick.model").read_bytes())
    assert service.wait_for(batch).scored == 1


def test_jobs_that_the_first_release_left_in_redis_and_in_the_database_get_done(
    world, tmp_path, valkey, fleet
):
    shutil.copy(Path(__file__).parents[2] / "stored" / "0.1.0" / "sqlite.db", tmp_path / "test.db")
    _, user = world(FIRST_POPULATION, tokens=None, secret_key=SECRET_KEY, redis_url=valkey.url)
    service, queue, now = fleet(user), open_queue(user.settings()), time.time()
    with service.database.write() as connection:
        # Its worker died on this one.
        jobs.add(connection, "batch-2", "batch", at=now, batch_id=2)
        jobs.take(connection, "batch-2", now, until=now + 1)
        # This one is not offered again, so only its old place in Redis can get it done.
        jobs.add(connection, "batch-1", "batch", at=now + 3_600, batch_id=1)
    for key in ["batch-1", *["long finished"] * LONGEST_QUEUE]:
        queue.enqueue("ops.service.worker.run_job", key, job_timeout=3_600, result_ttl=0, failure_ttl=3_600)

    worker = service.start("worker")
    service.start("crawl")
    assert service.wait_for(2).scored == 2
    assert service.read(jobs.count, key="batch-1") == 0
    assert queue.failed_job_registry.count == 0
    assert service.stop(worker) == 0
    queue.connection.close()


def test_a_worker_needs_redis(world):
    _, user = world(crowd(1))
    done = user.run("worker")
    assert done.returncode == 1
    assert "FRIENDPRINT_REDIS_URL" in done.stderr


def test_a_failure_on_an_audience_or_a_name_is_a_failure_and_can_be_retried(world, fleet, monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)
    vk, user = world(handwritten(crowd(3), members={7: [2], 8: [3]}, community_names={"ourclub": 8}))
    for method in ("groups.getMembers", "utils.resolveScreenName"):
        vk.faults.fail(method, 10)
    result = user.scan(["club7", "ourclub", 1])
    assert (result.status.failed, len(result.status.warnings)) == (2, 2 + 1)  # one for each, and how to retry
    assert all(reason.startswith("still pending: VK kept failing") for reason in result.reasons.values())

    vk.faults.clear()
    service = fleet(user)
    user.run("retry", 1)
    service.start("crawl")
    assert service.wait_for(2).scored == 3
    check_counts(service.database)


def test_a_crawler_whose_token_lacks_a_method_gets_a_turn_with_one_that_has_it(world, fleet):
    vk, user = world(crowd(12), tokens="anna,boris", **SLOW)
    vk.faults.fail("groups.get", 1051, token="anna")
    service = fleet(user)
    service.start("crawl")
    service.start("crawl")
    wait_until(lambda: len({token.crawler_id for token in service.read(tokens.known)} - {None}) == 2)
    assert service.wait_for(service.submit(range(1, 13), depth="full")).scored == 12
    assert vk.stats.refusals[1051]


def test_an_outage_costs_only_its_probes_and_the_crawl_then_goes_on(world, fleet):
    vk, user = world(crowd(200))
    user.scan([1])
    vk.faults.cause("html502", times=None)
    service = fleet(user)
    batch = service.submit(range(2, 201))
    service.start("crawl")
    calls = service.wait_for(batch, lambda status: "cannot be reached" in (status.waiting_for or "")).calls
    wait_until(lambda: sum(message.startswith("VK cannot be reached") for message in service.messages()) == 2)
    assert service.status(batch).calls - calls <= 2

    vk.faults.clear()
    assert service.wait_for(batch).scored == 199


def test_a_queued_batch_that_overruns_the_budget_names_the_sample_that_would_fit(world):
    _, user = world(crowd(1), monthly_calls=300)
    [sample] = re.findall(r"A sample of (\d+) would", user.run("submit", *range(1, 1_001)).stderr)
    user.run("cancel", 1)
    assert int(sample) > 100
    assert "does not fit" not in user.run("submit", *range(1, int(sample) + 1)).stderr


@pytest.mark.parametrize("action", ["pause", "cancel"])
def test_stopping_a_batch_stops_the_calls_of_its_accounts_in_flight(world, fleet, action):
    vk, user = world({1: Account(friends=range(100, 1_100))}, user_requests_per_second=3)
    service = fleet(user)
    batch = service.submit([1], depth="full")
    crawler = service.start("crawl")
    service.wait_for(batch, lambda status: status.calls > 50)
    with service.database.write() as connection:
        steer(connection, user.settings(), batch, action)
    calls = vk.stats.calls
    wait_until(lambda: not service.read(work.held_by_others, "nobody"))
    assert vk.stats.calls - calls < 1_000  # of the 4,000 that the account needs

    assert service.stop(crawler) == 0
    assert service.read(spending.in_month, month_of(time.time())) == vk.stats.calls
    if action == "pause":
        user.run("resume", batch)
        service.start("crawl", user_requests_per_second=100)
        assert service.wait_for(batch).scored == 1
        assert not vk.stats.served_again


def test_an_audience_has_no_eta_until_it_is_counted(world):
    _, user = world(crowd(1))
    shown = user.run("submit", "club2").stderr
    assert "not counted yet" in shown
    assert "ETA" not in shown
