"""A running `up` with no token asks for one, and then works with it."""

from playwright.sync_api import expect

from tests.harness import crowd
from tests.web.site import AS_BROWSER, running


def test_the_dashboard_takes_a_key_and_a_sign_in(world, open_page):
    vk, user = world(crowd(1), tokens=None)
    with running(user, "up") as site:
        for path, form, why in [
            ("/tokens/new", {"service_key": "revoked-key"}, "Nothing was stored"),
            ("/tokens/new/app", {"app_id": "mine"}, "id is a number"),
            ("/tokens/new/vk-id", {"address": "http://localhost?code=1"}, "Begin it again"),
        ]:
            refused = site.ask("POST", path, data=form, headers=AS_BROWSER)
            assert refused.status_code == 422 and why in refused.text and "revoked-key" not in refused.text

        page = open_page(site.url, viewport={"width": 320, "height": 700})
        expect(page.get_by_role("heading", name="First, connect to VK")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        page.get_by_label("Service key").fill("service-secret")
        page.get_by_role("button", name="Check and store").click()
        expect(page.locator("main")).to_contain_text("The service key is stored")
        expect(page.locator("main ul").first).to_contain_text("by its friend list")
        seen = page.url + page.content()
        assert site.wait_for(site.submit([1]))["scored"] == 1
        assert "First, connect to VK" not in site.page("/")

        page.goto(site.url + "/tokens")
        page.get_by_role("link", name="Add a token").click()
        page.get_by_label("Your app's id").fill("1")
        page.get_by_label("Redirect address").fill(vk.origin + "/seeds")  # a page of this test's own
        page.get_by_role("button", name="Begin the sign-in").click()
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Sign in at VK ID").click()
        opened.value.wait_for_url("**/seeds?code=*")
        address = opened.value.url
        verifier = page.context.cookies()[0]["value"].rpartition("=")[2].strip('"')
        seen += page.url + page.content() + page.evaluate("document.cookie")
        page.get_by_label("The address that the browser ended on").fill(address)
        page.get_by_role("button", name="Check and store").click()
        expect(page.locator("main")).to_contain_text("renews itself")
        seen += page.url + page.content() + site.page("/tokens")
        assert not page.context.cookies()
        assert sorted(token["kind"] for token in site.json("/api/tokens")) == ["service", "user"]

    seen += (user.folder / "web.log").read_text()
    code = address.partition("code=")[2].partition("&")[0]
    assert [each for each in ("service-secret", "revoked-key", "anna.", verifier, code) if each in seen] == []
