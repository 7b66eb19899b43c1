"""An ETA is given only where there is one, and its range stays near it."""

import math
import time

import pytest

from friendprint.app.results.status import current_statuses
from friendprint.app.run.runner import Progress, Runner, progress_note
from friendprint.app.run.submitting import submit_request
from friendprint.cli.terminal import progress_line
from friendprint.crawler.pool.availability import ANY, Cause
from friendprint.crawler.pool.tokens import fingerprint_of
from friendprint.store.batches import batches
from friendprint.store.service import tokens
from tests.harness import crowd, request_of


@pytest.fixture
def status_of(world, database):
    """Queues a batch for two tokens at VK's own rate, and gives its status."""
    settings = world({})[1].settings(tokens="anna,boris", user_requests_per_second=3)

    def status_of(accounts, depth="quick", **changes):
        with database.write() as connection:
            request = request_of(range(1, accounts + 1), depth=depth)
            batch = submit_request(connection, request, settings, queued=True)
            batches.change(connection, batch, **{"waiting_for": None} | changes)
            [status] = current_statuses(connection, settings, [batch])
            batches.change(connection, batch, state="cancelled")
        return status

    return status_of


def test_the_range_of_a_batch_that_fits_does_not_reach_into_a_wait(status_of):
    near_the_budget = status_of(5_500)
    assert 30 < near_the_budget.eta_low_seconds < near_the_budget.eta_high_seconds < 90
    assert status_of(3, "full").eta_high_seconds < 600


@pytest.mark.parametrize(
    ("method", "cause", "seconds"),
    [(ANY, Cause.REJECTED, math.inf), (ANY, Cause.NEEDS_PERSON, 3_600), ("friends.get", Cause.FAILING, 300)],
)
def test_there_is_no_eta_while_no_token_can_do_the_work(status_of, database, method, cause, seconds):
    for token, has_eta in (("anna", True), ("boris", False)):
        with database.write() as connection:
            tokens.pause(
                connection, tokens.Pause(fingerprint_of(token), method, cause, time.time() + seconds)
            )
        status = status_of(10)
        assert (status.eta_seconds is not None, "ETA" in progress_line(status)) == (has_eta, has_eta)


def test_the_next_try_is_not_an_eta(status_of):
    status = status_of(10, waiting_for="VK cannot be reached", resumes_at=time.time() + 300)
    assert (status.eta_seconds, status.eta_high_seconds, status.limit) == (None, None, None)


def test_a_hanging_vk_is_named_in_place_of_an_eta(world, monkeypatch):
    monkeypatch.setattr("friendprint.app.results.eta.LONGEST_USUAL_SILENCE_SECONDS", 0)
    monkeypatch.setattr("friendprint.crawler.pool.dispatcher.STOP_GRACE_SECONDS", 0)
    vk, user = world(crowd(3))
    vk.faults.cause("hang", method="execute", times=None)
    seen = []

    class Stopper(Progress):
        def show(self, status, note):
            if vk.stats.mishaps["hang"] and status.waiting_for:
                seen.append((status, progress_note(status, note)))
                runner.stop()

    runner = Runner(user.settings(), Stopper())
    with user.database() as database:
        runner.scan(database, request_of([1, 2, 3]))
    status, note = seen[0]
    assert status.eta_seconds is None
    assert "VK has given no usable answer for" in note
