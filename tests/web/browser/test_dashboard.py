import csv
import re
from http import HTTPStatus

from playwright.sync_api import expect

from friendprint.app.scoring.batch_scorer import BatchScorer
from friendprint.sandbox import made_up
from tests.harness import crowd
from tests.web.browser.audited import too_small_to_touch
from tests.web.site import running, served

OVERLAPS_IN_THE_HEADER = """() => {
  const parts = [...document.querySelectorAll(".masthead :is(.brand, a, input[type=search], button)")];
  const reaches = (a, b) => a.left < b.right - 1 && a.top < b.bottom - 1;
  const overlap = (a, b) => reaches(a, b) && reaches(b, a);
  return parts.flatMap((a, at) => parts.slice(0, at)
    .filter((b) => overlap(a.getBoundingClientRect(), b.getBoundingClientRect()))
    .map((b) => [a.outerHTML, b.outerHTML]));
}"""


def test_from_submitting_a_post_to_downloading_its_results(open_page, world):
    vk, user = world(made_up(likers=60), api_key="the key")
    with running(user, "up") as site:
        page = open_page(f"{site.url}/login")
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        expect(page.get_by_label("API key")).to_be_focused()
        page.keyboard.type("the key\n")
        page.get_by_role("link", name="New batch").press("Enter")
        page.get_by_label("Posts, communities").fill("https://vk.com/wall-1_1")
        expect(page.get_by_role("status")).to_contain_text("VK calls")
        assert vk.stats.calls <= 2  # the crawler's check of its token
        page.get_by_role("button", name="Start the batch").press("Enter")

        # Nothing below reloads the page.
        expect(page.get_by_role("heading", level=1)).to_contain_text("Done")
        expect(page.get_by_text("of these likes come from bots")).to_be_visible()
        expect(page.locator("#rows tbody tr")).to_have_count(50)
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").press("Enter")
        with download.value.path().open(encoding="utf-8-sig") as file:
            assert {int(row["account_id"]) for row in csv.DictReader(file)} == set(vk.population.seeds)

        page.get_by_role("link", name="Next").press("Enter")
        expect(page.locator("#rows tbody tr")).to_have_count(10)
        page.get_by_role("link", name="Friends").press("Enter")
        expect(page.locator("th[aria-sort=descending]")).to_have_text("Friends")
        page.locator("#rows tbody a").first.press("Enter")
        expect(page.get_by_role("img", name="Age of friends' accounts")).to_be_visible()
        page.get_by_role("button", name="Label as bot").press("Enter")
        expect(page.get_by_text("Labelled as a bot")).to_be_visible()
        page.get_by_role("button", name="Sign out").press("Enter")
        expect(page.get_by_label("API key")).to_be_visible()
    assert all(url.startswith(site.url) for url in requested)


def test_a_file_is_priced_then_started_and_steered_by_keyboard(open_page, world):
    _, user = world({})
    with served(user) as site:
        page = open_page(f"{site.url}/submit")
        table = {"name": "people.csv", "mimeType": "text/csv", "buffer": b"from,to\n1001,2001\n1002,2002\n"}
        page.get_by_label("Or a file").set_input_files(table)
        expect(page.get_by_role("status")).to_contain_text("not clear which column")
        expect(page.get_by_role("button", name="Start the batch")).to_be_disabled()
        page.get_by_label("Column").fill("to")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("For 2 accounts")
        assert site.json("/api/batches")["batches"] == []
        page.get_by_role("button", name="Start the batch").press("Enter")
        expect(page.get_by_role("heading", level=1)).to_contain_text("people.csv")

        cancel = page.get_by_role("button", name="Cancel")
        cancel.focus()
        site.ask("POST", "/api/batches/1/actions/pause")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Paused")
        expect(cancel).to_be_focused()
        page.keyboard.press("Enter")  # the question is dismissed
        page.get_by_role("button", name="Resume").press("Enter")
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
        page.once("dialog", lambda question: question.accept())
        cancel.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Cancelled")
        page.close()


def test_a_finished_batch_says_that_scores_have_moved_and_is_scored_again_by_a_click(open_page, world):
    vk, user = world(crowd(2))
    assert user.run("scan", 1, 2).returncode == 0
    user.call("rescore", "--model", "boosted")
    requests = vk.stats.requests
    with served(user) as site:
        page = open_page(f"{site.url}/batches/1")
        expect(page.locator("#record")).to_contain_text("Model: forest")
        expect(page.locator(".notice", has_text="2 accounts differ from this record")).to_be_visible()
        page.get_by_role("button", name="Score again").press("Enter")
        expect(page).to_have_url(f"{site.url}/batches/2")
        assert site.ask("POST", "/api/batches/1/actions/rescore").json()["batch"] == 2
        with user.database() as database:
            BatchScorer(database, user.settings(model="boosted")).score_batch(2)
        expect(page.locator("#record")).to_contain_text(
            re.compile("Model: boosted.*Made from: batch 1", re.DOTALL)
        )
        expect(page.get_by_text("from this record")).to_have_count(0)
        page.close()
    assert vk.stats.requests == requests


def test_every_page_fits_a_phone_in_the_dark_and_errors_speak_plainly(browser, open_page, world):
    _, user = world(crowd(2, friends=30))
    assert user.run("scan", 1, 2, "x" * 300).returncode == 0
    with served(user) as site:
        site.submit([3], title="z" * 200)
        page = open_page(site.url, viewport={"width": 320, "height": 700}, color_scheme="dark")
        for path in ("/", "/submit", "/tokens", "/failures", "/batches/1", "/batches/2", "/accounts/1"):
            page.goto(site.url + path)
            assert page.evaluate("document.documentElement.scrollWidth") == 320, path
            assert too_small_to_touch(page) == [], path
            assert page.evaluate(OVERLAPS_IN_THE_HEADER) == [], path
            expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 26)")

        # Apart from the other page, whose console must hold no error.
        lost = browser.new_page(viewport={"width": 320, "height": 700})
        for path, heading, cause in (
            ("/nothing", "We could not find that", "There is nothing at this address."),
            ("/batches/7", "We could not find that", "There is no batch 7."),
            (
                "/batches/1?limit=many",
                "We could not use that",
                "The value for “limit” is missing or cannot be used.",
            ),
            ("/submit/estimate", "This address is not a page to open", "does not take that kind of request"),
        ):
            status = lost.goto(site.url + path).status
            expect(lost.get_by_role("heading")).to_have_text(heading)
            expect(lost.get_by_text(cause)).to_be_visible()
            assert not re.search(f"{status}|{HTTPStatus(status).phrase}", lost.inner_text("html"))
        lost.close()
        page.close()


def test_the_demo_is_live_says_it_is_simulated_and_leaves_the_users_data_alone(open_page, world):
    vk, user = world({})
    with running(user, "demo", "--serve") as site:
        page = open_page(site.url)
        expect(page.get_by_text("Simulated data.")).to_be_visible()
        expect(page.get_by_text("Bots so far").first).to_be_visible()
        page.close()
    assert vk.stats.requests == 0
    assert [path.name for path in user.folder.iterdir()] == ["web.log"]
