"""What an operator sees while things run, wait and break."""

import re
import time
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from friendprint.crawler.pool.tokens import fingerprint_of
from friendprint.crawler.vk.limits import leaves_cap_window, minute_of
from friendprint.store.batches import work
from friendprint.store.service import jobs, spending, tokens
from friendprint.web.pages.drawing import time_range
from tests.harness import crowd
from tests.servers import PostgreSQL, Valkey, wait_until
from tests.web.site import AS_BROWSER, running


def figures(site):
    families = text_string_to_metric_families(site.ask("GET", "/metrics").text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_empty_pages_say_what_to_do(world, serve):
    site = serve(world({})[1], tokens=None)
    assert "There are no batches yet" in site.page("/")
    assert "No crawler is running" in site.page("/")
    assert "friendprint tokens add" in site.page("/tokens")
    assert "Nothing has failed" in site.page("/failures")


def test_up_shows_an_eta_a_cap_and_a_rejected_token(world):
    vk, user = world(crowd(6), tokens="anna,boris,clara", daily_caps={"wall.get": 4})
    vk.faults.revoke("clara")
    with running(user, "up") as site:
        assert site.wait_for(site.submit([1, 2]))["scored"] == 2
        deep = site.submit([3, 4, 5, 6], depth="full")
        status = site.wait_for(deep, lambda status: status["resumes_at"])

        for path in ("/", f"/batches/{deep}"):
            assert "wall.get cap reached on 2 of 3 tokens; resumes <time" in site.page(path)
            assert re.search(r"\d to \d+ days", site.page(path))
        assert "1 of 3 tokens is stopped" in site.page("/")
        assert "Get a new token from VK" in site.page("/tokens")
        overview = wait_until(lambda: (seen := site.json("/api/overview"))["last_finished_night"] and seen)
        seen = figures(site)

    assert (overview["crawlers"], overview["workers"]) == (1, 1)
    assert overview["caps_reached"][0]["resumes_at"] == status["resumes_at"]
    assert [seen["friendprint_tokens", state] for state in ("limited", "stopped")] == [2, 1]
    assert (seen["friendprint_accounts_to_crawl",] > 0, seen["friendprint_accounts_due",]) == (True, 0)
    alerts = (Path(__file__).parents[2] / "ops/prometheus-alerts.yml").read_text()
    assert set() < set(re.findall(r"friendprint_\w+", alerts)) <= {name for name, *_ in seen}


def test_throughput_and_caps_come_from_the_record_of_calls(world, serve, database):
    _, user = world({}, tokens="anna,boris,clara")
    site, minute = serve(user), minute_of(time.time())
    with database.write() as connection:
        spending.add_to_minute(connection, fingerprint_of("anna"), "wall.get", minute - 600, 4_000)
        spending.add_to_minute(connection, fingerprint_of("anna"), "wall.get", minute - 5, 1_000)
        spending.add_to_minute(connection, fingerprint_of("boris"), "wall.get", minute - 700, 30)
        spending.add_to_minute(connection, fingerprint_of("boris"), "wall.get", minute - 3_000, 5_000)
        tokens.pause(
            connection, tokens.Pause(fingerprint_of("clara"), "groups.get", "cap", 60.0 * minute + 3_600)
        )

    assert [sum(site.json("/api/throughput", span=span)["calls"]) for span in ("hour", "day", "week")] == [
        1_000,
        5_030,
        10_030,
    ]
    hour = site.json("/api/throughput")
    assert hour["calls"][minute - 5 - minute_of(hour["starts_at"])] == 1_000
    assert site.json("/api/overview")["caps_reached"] == [
        {"method": "groups.get", "tokens": 1, "resumes_at": 60 * minute + 3_600},
        {"method": "wall.get", "tokens": 1, "resumes_at": leaves_cap_window(minute - 600)},
    ]


def test_failures_are_grouped_newest_first_and_retried(site, database):
    first, second = site.submit([1, 2, 3]), site.submit([4])
    with database.write() as connection:
        work.mark_failed(connection, first, {1: "error 10", 2: "error 10"}, 100)
        work.mark_failed(connection, first, {3: "time-out"}, 200)
        work.mark_failed(connection, second, {4: "error 10"}, 300)
        jobs.add(connection, "batch-1", "batch", at=0, batch_id=first)
        jobs.fail(connection, jobs.take(connection, "batch-1", 0, until=1), "no model", 250, retry_at=2e9)

    def listed():
        return [
            (group["reason"], [each["count"] for each in group["failures"]])
            for group in site.json("/api/failures")
        ]

    assert listed() == [("error 10", [1, 2]), ("no model", [1]), ("time-out", [1])]
    assert f"Retry batch {first}" in site.page("/failures")
    assert re.search(rf'href="/accounts/\d+\?batch={first}"', site.page("/failures"))
    assert "VK kept failing on 4 accounts" in site.page("/")
    assert site.ask("POST", "/failures/retry").status_code == 303
    with database.write() as connection:
        assert jobs.offer(connection, time.time(), again_at=2e9, most=1) == ["batch-1"]
    site.ask("POST", "/failures/retry", data={"batch": first})
    assert listed() == [("error 10", [1]), ("no model", [1])]


def test_the_server_outwaits_its_database_and_redis(world, serve):
    _, user = world({})
    with PostgreSQL() as postgresql, Valkey() as valkey:
        url = postgresql.new_database()
        postgresql.stop()
        site = serve(user, database_url=url, redis_url=valkey.url)

        def health():
            reply = site.ask("GET", "/healthz")
            return reply.status_code, *reply.json().values()

        assert health() == (503, "down", "ok")
        assert site.ask("POST", "/api/batches", json={"seeds": [1]}).status_code == 503
        assert "cannot be used just now" in site.ask("GET", "/", headers=AS_BROWSER).text
        postgresql.start()
        assert health() == (200, "ok", "ok")
        batch = site.submit([1])

        postgresql.stop()
        valkey.stop()
        assert health() == (503, "down", "down")
        postgresql.start()
        valkey.start()
        assert health() == (200, "ok", "ok")
        assert site.json(f"/api/batches/{batch}")["accounts"] == 1


def test_the_form_keeps_what_was_typed_and_a_double_click_makes_one_batch(site):
    damaged = site.ask("POST", "/submit", data={"seeds": "5\n1.23457E+11", "title": "Mine"})
    assert damaged.status_code == 422
    assert all(
        text in damaged.text for text in ("rounded by a spreadsheet", "5\n1.23457E+11", 'value="Mine"')
    )

    form = {"seeds": "1, 2, 3", "sample_size": "", "form_id": "one"}
    places = [
        site.ask("POST", "/submit", data=form | change).headers["Location"]
        for change in ({}, {}, {"depth": "full"})
    ]
    assert places[0] == places[1] != places[2]
    assert site.json("/api/batches/1")["accounts"] == 3


def test_an_eta_of_ages_is_still_drawn(site):
    assert [time_range(*pair) for pair in ((0, 1), (50, 70), (5_000, 8_000), (70, 2_500_000))] == [
        "about 1 second",
        "50 to 70 seconds",
        "1 to 2 hours",
        "70 seconds to 29 days",
    ]
    reply = site.ask(
        "POST", "/submit/estimate", data={"seeds": "club2", "depth": "full", "sample_size": 10**9}
    )
    assert re.search(r"[\d,]{9,} years", reply.text)
