"""A wave raises one alert, which reaches the overview, the metrics and the webhook."""

import logging
from dataclasses import replace

import pytest

from friendprint.app.config.settings import load_settings
from friendprint.app.service.scoring_jobs import ScoringJobs
from friendprint.app.watching import checks
from friendprint.errors import SettingsError
from friendprint.sandbox import Change, Changing, handwritten, made_up
from friendprint.scorer.shares import Measured, is_wave, usual_of
from friendprint.store.service import jobs
from tests.servers import free_port
from tests.web.site import served, text_of


def test_the_rule_allows_for_few_newcomers_and_for_a_page_that_looks_young():
    unknown, young = usual_of([]), usual_of([Measured(0.2, 100)] * 30)
    clean = usual_of([Measured(0, 100)] * 30)
    assert [is_wave(Measured(0.35, 100), usual) for usual in (unknown, clean, young)] == [True, True, False]
    assert not is_wave(Measured(0.35, 20), unknown)
    assert not is_wave(Measured(0.12, 5_000), clean)
    assert is_wave(Measured(0.6, 100), young)


def test_a_wave_of_several_nights_is_one_alert_and_a_later_wave_another(nights, monkeypatch, caplog):
    shares = [0.6, 0.7, 0.1, 0.6, 0, 0.1, 0.6]
    changes = [Change(came=[day] if share else []) for day, share in enumerate(shares, 1)]
    watching = nights(handwritten({}, members={1: Changing([900], changes)}, newest_id=1_000))
    watching.add("club1")
    raised = []
    for share in shares:
        monkeypatch.setattr(checks, "_share_of", lambda _, share=share: Measured(share, 100))
        watching.next()
        raised.append(len(watching.alerts))
    assert raised == [1, 1, 1, 1, 1, 1, 2]
    # `watch run` shows the alert itself, and Python would print a warning beside it.
    assert [each.message for each in caplog.records if each.levelno >= logging.WARNING] == []


def test_an_alert_is_shown_delivered_through_failures_and_dismissed(nights, receiver, caplog):
    caplog.set_level(logging.DEBUG, "friendprint")
    population = made_up(likers=80)
    bots, people = sorted(population.bots), [each for each in population.seeds if each not in population.bots]
    club = Changing([1], [Change(came=people[:22]), Change(came=bots + people[22:30])])
    watching = nights(replace(population, members={1: club}))
    with served(watching.user) as site:
        assert site.ask("POST", "/watching", data={"page": "<b>?", "calls": 99}).status_code == 422
        assert site.ask("POST", "/watching", data={"page": "small_club", "calls": 99}).status_code == 303
        for days in (0, 1, 1):
            assert not watching.alerts
            watching.next(days)
        [alert] = site.json("/api/alerts")
        assert (alert["page"], alert["audience"], alert["newcomers"]) == ("@small_club", "club1", 32)

        def try_in_a_new_process(url):
            ScoringJobs(watching.database, watching.user.settings(webhook_url=url)).run(
                f"alert-{alert['id']}"
            )
            return [
                (job.failures, round(job.offer_at - job.failed_at)) for job in watching.read(jobs.failing)
            ]

        receiver.statuses += [500, 307]
        urls = [f"http://127.0.0.1:{free_port()}/hooks/s3cret", receiver.url, receiver.url]
        assert list(map(try_in_a_new_process, urls)) == [[(1, 2)], [(2, 4)], [(3, 8)]]
        shown = "".join(site.page(path) for path in ("/", "/failures", "/watching"))
        assert text_of(shown).count(alert["text"]) == 2
        assert "answered with status 307" in shown
        metrics = site.ask("GET", "/metrics").text
        assert {"friendprint_alerts 1.0", "friendprint_alerts_undelivered 1.0"} <= set(metrics.splitlines())
        assert "s3cret" not in shown + caplog.text + repr([vars(each) for each in caplog.records])

        assert try_in_a_new_process(receiver.url) == try_in_a_new_process(receiver.url) == []
        assert receiver.posts == [("/hooks/s3cret", alert["id"], {"event": "wave"} | alert)] * 3

        site.ask("POST", f"/alerts/{alert['id']}/dismiss")
        assert "friendprint_alerts 0.0" in site.ask("GET", "/metrics").text
        [page] = site.json("/api/watches")
        assert [check["wave"] for check in page["history"]] == [True, False, None]
        assert (
            site.ask("POST", "/api/watches", json={"page": "club9", "webhook_url": receiver.url}).status_code
            == 422
        )
        removals = [site.ask("DELETE", "/api/watches", params={"page": "club1"}) for _ in range(2)]
        assert [each.status_code for each in removals] == [204, 404]


@pytest.mark.parametrize("url", ["file:///s3cret", "s3cret", "http://host:s3cret/", "https://[s3cret/"])
def test_a_bad_address_is_refused_without_being_quoted(url):
    with pytest.raises(SettingsError, match="FRIENDPRINT_WEBHOOK_URL") as refused:
        load_settings(webhook_url=url)
    assert "s3cret" not in str(refused.value)
