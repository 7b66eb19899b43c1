"""The screens name what really holds a batch."""

import json
import math
import time
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect
from typer.testing import CliRunner

from friendprint.cli.main import app
from friendprint.crawler.pool.tokens import fingerprint_of
from friendprint.store.batches import work
from friendprint.store.service import jobs, leases, tokens
from tests.harness import crowd
from tests.web.site import served
from tests.web.test_watching import figures

ANNA = fingerprint_of("anna")


def test_vks_failures_and_a_dead_token_are_named_everywhere(open_page, world):
    vk, user = world(crowd(2))
    vk.faults.cause("html502", method="execute", times=2)
    vk.faults.cause("error10", method="users.get")
    with ThreadPoolExecutor() as thread:  # Playwright's event loop runs in this one
        assert thread.submit(user.scan, [1, 2]).result().scored == [1, 2]
    requests, rate = vk.stats.requests, 3 / vk.stats.requests

    def command(*arguments):
        return CliRunner().invoke(app, arguments, env=user.environment()).stdout

    with served(user) as site, user.database() as database:
        batch = site.submit([3, 4, 5])
        with database.write() as connection:
            leases.join(connection, "slow", time.time() + 600)
            leases.declare_tokens(connection, "slow", {ANNA: True})
            leases.note_pace(connection, "slow", 0.5)
            jobs.note_worker(connection, "worker", time.time() + 600)
            work.mark_failed(connection, batch, {3: "error 10"}, 100)

        page = open_page(site.url)
        expect(page.locator("#overview .notice.broken")).to_contain_text(
            f"VK failed {rate:.0%} of {requests} requests"
        )
        expect(page.locator("article.batch")).to_contain_text("VK's failures")
        expect(page.locator("article.batch")).to_contain_text("VK kept failing on some seeds")
        seen, status = figures(site), json.loads(command("status", str(batch), "--json"))
        assert seen["friendprint_vk_failure_ratio",] == status["vk_failure_rate"] == rate
        assert f"bound by VK's failures. VK failed {rate:.0%} of" in command("status")
        assert "number 1 in FRIENDPRINT_TOKENS" in command("tokens", "list")

        with database.write() as connection:
            leases.declare_tokens(connection, "slow", {ANNA: False})
            tokens.pause(connection, tokens.Pause(ANNA, "*", "rejected", math.inf))
        expect(page.locator("article.batch")).to_contain_text("Unknown")
        expect(page.locator("article.batch")).not_to_contain_text("second")
        assert ("friendprint_batch_eta_seconds", str(batch)) not in figures(site)

        page.goto(f"{site.url}/tokens")
        expect(page.locator("article")).to_contain_text(f"{rate:.0%} of {requests} requests")
        expect(page.locator("article")).to_contain_text("Number 1 in FRIENDPRINT_TOKENS")

        page.goto(f"{site.url}/submit")
        page.get_by_label("Posts, communities").fill("7")
        expect(page.get_by_role("status")).to_contain_text("No token can do this now")
        expect(page.get_by_role("status")).not_to_contain_text("second")
        page.close()
