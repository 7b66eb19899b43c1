"""Posts and communities that cannot be read, and what the pages say of them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from friendprint.app.results.headline import describe
from friendprint.sandbox import handwritten
from friendprint.store.batches import batches
from tests.harness import check_counts, crowd
from tests.web.site import served, text_of

TOWN = handwritten(
    crowd(12), members={7: [1, 2, 3, 4, 5, 6], 8: None}, likers={("post", -7, 1): [7, 8, 9, 10]}
)


@pytest.fixture
def failing_likes(world, monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)
    vk, user = world(TOWN)
    vk.faults.fail("likes.getList", 8)
    return vk, user


def scan(user, seeds, **options):
    with ThreadPoolExecutor() as apart:  # from the event loop of Playwright
        return apart.submit(user.scan, seeds, **options).result()


def test_an_audience_that_could_not_be_read_is_no_account_anywhere(failing_likes, database_url):
    _, user = failing_likes
    status = scan(user, ["club8", "club404", "wall-7_1", 1, "no seed!"]).status
    assert (status.accounts, status.crawled, status.scored, status.unscored) == (2, 2, 1, 1)
    assert (status.unread_audiences, status.failed) == (["club8", "club404", "wall-7_1"], 1)
    assert (status.verdicts["unscored"], sum(status.verdicts.values())) == (1, 2)
    with served(user) as site:
        assert site.json("/api/batches/1/summary")["unscored"] == {"not an account": 1}
        pages = site.page("/batches/1"), site.ask("GET", "/api/batches/1/export?format=html").text
    for text in (" ".join(describe(status)), *map(text_of, pages)):
        assert "2 accounts" in text
        assert all(f"{name}: the audience could not be read" in text for name in status.unread_audiences)


def test_a_failed_post_is_named_can_be_retried_in_a_sample_and_is_no_alarm_once_cancelled(
    failing_likes, open_page, fleet
):
    vk, user = failing_likes
    assert scan(user, ["club7", "wall-7_1"], sample_size=3).status.population == 6
    service = fleet(user)
    with served(user) as site:
        page = open_page(f"{site.url}/failures")
        expect(page.get_by_text("could not be read: wall-7_1")).to_be_visible()
        assert "None" not in page.content().partition("<body>")[2]

        with service.database.write() as connection:
            batches.change(connection, 1, state="cancelled")
        assert (site.json("/api/failures"), site.json("/api/overview")["accounts_failed"]) == ([], 0)
        with service.database.write() as connection:
            batches.change(connection, 1, state="done")

        vk.faults.clear()
        page.goto(f"{site.url}/failures")
        page.get_by_role("button", name="Retry batch 1").click()
        expect(page.get_by_text("wall-7_1")).to_have_count(0)
        page.close()
        service.start("crawl")
        status = site.wait_for(site.json("/api/batches")["batches"][0]["batch"])
    assert (status["scored"], status["population"], status["failed"]) == (6, 10, 0)
    assert (status["unread_audiences"], [each["size"] for each in status["audiences"]]) == ([], [6, 4])
    check_counts(service.database)
