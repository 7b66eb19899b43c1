"""The scorer runs beside the crawler, and must not close a batch between two of the crawler's steps."""

import time

import pytest

from friendprint.app.audits.starting import order_of, start_audit
from friendprint.app.watching.checks import start_check
from friendprint.app.watching.history import watched_pages
from friendprint.sandbox import Change, Changing, Page, with_pages
from friendprint.store.batches import batches, seed_entries, watches
from friendprint.store.db.tables import Stage
from tests.app.audits.pages import two_pages
from tests.harness import check_counts
from tests.servers import wait_until


def test_an_audit_and_a_night_check_their_accounts(world, database_url, fleet, request):
    """SQLite with `up`, and PostgreSQL with a crawler and a worker."""
    town = two_pages()
    growing = Page(audience=Changing([1], [Change(came=sorted(town.bots)[:25])]))
    apart = database_url.startswith("postgresql")
    redis_url = request.getfixturevalue("valkey").url if apart else None
    vk, user = world(with_pages(town, {-11: growing}), redis_url=redis_url)
    user.call("watch", "add", "club11")
    vk.clock.skip(days=1)
    vk.faults.latency = 1.1  # two of the scheduler's ticks

    service = fleet(user)
    with service.database.write() as connection:
        audit = start_audit(connection, user.settings(), order_of(["club9"]), queued=True)
        start_check(connection, user.settings(), *watches.find(connection), time.time())
    for command in [["crawl"], ["worker"]] if apart else [["up", "--port", 0]]:
        service.start(*command)
    service.wait_for(audit)
    [page] = service.audit(audit).pages
    assert (page.followers.accounts, page.conclusion, page.warnings) == (45, "bots_found", [])
    [night] = wait_until(lambda: [each for each in service.read(watched_pages)[0].history if each.came])
    assert (night.came, night.judged, night.wave) == (25, 25, True)
    check_counts(service.database)


def test_only_the_last_stage_finishes_and_then_nothing_is_added(world, database_url, fleet):
    service = fleet(world({})[1])
    batch_id = service.submit(["club1"])
    with service.database.write() as connection:
        seed_entries.remove(connection, batch_id, [0])
        for stage in (Stage.SIZING, Stage.DRAWING, Stage.LISTING):
            batches.change(connection, batch_id, stage=stage)
            assert not batches.needing_a_scorer(connection)
            assert not batches.begin_scoring(connection, batch_id)
            batches.finish(connection, batch_id, 1)
        batches.change(connection, batch_id, stage=Stage.CRAWLING)
        batches.finish(connection, batch_id, 1)
        assert batches.get(connection, batch_id).state == "running"
        assert batches.begin_scoring(connection, batch_id)
        batches.finish(connection, batch_id, 1)
    with pytest.raises(batches.BatchFinished), service.database.write() as connection:
        seed_entries.add_accounts(connection, batch_id, [(1, "5", 5)])
    assert (service.status(batch_id).state, service.status(batch_id).accounts) == ("done", 0)
    check_counts(service.database)
