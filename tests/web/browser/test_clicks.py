"""No second click undoes the first, and a session that ends loses nothing that was entered."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from friendprint.web.pages import drawing
from tests.harness import crowd
from tests.web.site import served

KEY = "the key"


@pytest.fixture(autouse=True)
def _animations_run_only_when_told(monkeypatch):
    """So that the moment in which buttons settle lasts as long as a test needs, whatever the load."""
    render = drawing.HTMLResponse
    frozen = "<style>* { animation-play-state: paused !important; }</style></head>"
    monkeypatch.setattr(
        drawing, "HTMLResponse", lambda page, code: render(page.replace("</head>", frozen), code)
    )


def let_settle(page):
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")


def centre_of(page, name):
    box = page.get_by_role("button", name=name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("scripts", [True, False])
def test_a_second_click_does_not_hit_the_button_that_took_the_place(open_page, world, scripts):
    _, user = world(crowd(1))
    with ThreadPoolExecutor() as apart:  # from the event loop of Playwright
        apart.submit(user.scan, [1]).result()
    with served(user) as site:
        site.submit([2])
        page = open_page(site.url, java_script_enabled=scripts)
        posted = []
        page.on("request", lambda request: request.method == "POST" and posted.append(request.post_data))
        for path, first, successor in (
            ("/batches/2", "Pause", "Resume"),
            ("/accounts/1", "Label as bot", "Remove the label"),
        ):
            page.goto(site.url + path)
            spot = centre_of(page, first)
            page.mouse.click(*spot)
            expect(page.get_by_role("button", name=successor)).to_be_visible()
            page.mouse.click(*spot)
            page.mouse.click(*centre_of(page, successor))
        page.goto(f"{site.url}/tokens")
        assert posted == ["action=pause", "label=bot"]

        page.goto(f"{site.url}/batches/1")
        page.get_by_role("link", name="Friends", exact=True).click()
        expect(page.locator("th[aria-sort=descending]")).to_have_text("Friends")
        expect(page.get_by_role("link", name="Friends", exact=True)).to_have_css("pointer-events", "none")
        if scripts:
            page.goto(f"{site.url}/submit")
            page.get_by_label("those who reposted").dblclick()
            assert page.get_by_label("those who reposted").is_checked()
        page.close()


def test_a_button_that_a_refresh_puts_under_the_pointer_waits_a_moment(open_page, world):
    with served(world({})[1]) as site:
        site.submit([2])
        page = open_page(f"{site.url}/batches/1")
        spot = centre_of(page, "Pause")
        site.ask("POST", "/api/batches/1/actions/pause")
        expect(page.get_by_role("button", name="Resume")).to_be_visible()
        page.mouse.click(*spot)
        let_settle(page)
        assert site.json("/api/batches/1")["state"] == "paused"
        page.get_by_role("button", name="Resume").click()
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
        page.close()


@pytest.mark.parametrize("scripts", [True, False])
def test_what_was_entered_outlasts_the_session(browser, world, scripts):
    seeds = 'id1\n"vk.com/id2"\nid3'
    file = {"name": "people.txt", "mimeType": "text/plain", "buffer": b"1001\n1002\n"}
    with (
        served(world({})[1], api_key=KEY) as site,
        browser.new_context(java_script_enabled=scripts) as context,
    ):
        page = context.new_page()
        page.goto(f"{site.url}/submit")
        page.get_by_label("API key").fill(KEY)
        page.keyboard.press("Enter")
        page.get_by_label("Posts, communities").fill(seeds)
        page.get_by_label("Title").fill("Мой список")
        page.get_by_label("Or a file").set_input_files(file)
        context.clear_cookies()
        page.get_by_role("button", name="Start the batch").press("Enter")

        expect(page.get_by_text("You were signed out")).to_be_visible()
        expect(page.get_by_text("choose people.txt again")).to_have_count(0 if scripts else 1)
        page.get_by_label("API key").fill("a slip")
        page.get_by_label("API key").press("Enter")
        expect(page.get_by_text("That is not the key")).to_be_visible()
        page.get_by_label("API key").fill(KEY)
        page.get_by_label("API key").press("Enter")
        expect(page.get_by_label("API key")).to_have_count(0)

        expect(page.get_by_label("Posts, communities")).to_have_value(seeds)
        assert page.request.get(f"{site.url}/api/batches").json()["batches"] == []
        page.get_by_role("button", name="Start the batch").press("Enter")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Мой список")
        assert page.request.get(f"{site.url}/api/batches/1").json()["accounts"] == (5 if scripts else 3)
