from playwright.sync_api import expect

from friendprint.sandbox import made_up
from tests.cli.test_consent import crawling, stored
from tests.web.site import served


def test_one_click_on_a_large_community_spends_nothing_until_a_sample_is_chosen(open_page, world):
    vk, user = world(made_up())
    with served(user) as site, crawling(user):
        page = open_page(f"{site.url}/submit")
        page.get_by_label("Posts, communities").fill("big_club")
        expect(page.get_by_role("status")).to_contain_text("Unknown")
        page.get_by_role("button", name="Start the batch").click()
        expect(page.locator("[data-hold]")).to_contain_text("from the budgets of later months")
        assert vk.stats.calls < 10

        page.goto(site.url)
        expect(page.get_by_text("1 batch is held")).to_be_visible()
        expect(page.get_by_text("1,000,000 accounts at depth quick")).to_be_visible()
        page.set_viewport_size({"width": 320, "height": 700})
        brand, search = page.locator(".brand").bounding_box(), page.get_by_role("search").bounding_box()
        assert brand["x"] + brand["width"] <= search["x"]

        page.get_by_label("Sample size").fill("5")
        page.keyboard.press("Tab")
        stored(user, 1, title="renamed")
        expect(page.get_by_role("link", name="renamed")).to_be_visible()
        assert page.get_by_label("Sample size").input_value() == "5"  # through the page's refresh
        page.get_by_role("button", name="Score a sample").press("Enter")
        expect(page.get_by_text("5 accounts, a random sample of 1,000,000")).to_be_visible()
