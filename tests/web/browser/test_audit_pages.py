"""An audit in a real browser."""

from playwright.sync_api import expect

import friendprint
from tests.app.audits.pages import two_pages
from tests.web.site import served

OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"


def test_an_audit_is_read_and_another_started_on_a_phone(world, open_page):
    _, user = world(two_pages())
    friendprint.audit("padded", progress=False, **user.values).save(user.folder / "audit.html")
    page = open_page((user.folder / "audit.html").as_uri(), viewport={"width": 320, "height": 700})
    expect(page.locator("#pages tbody th a")).to_contain_text('=1+1 <script>alert("x")</script>')
    expect(page.locator(".stands-out th")).to_contain_text("wall-9_2")
    assert page.locator(".plot rect.bots").count() == 1
    assert not page.evaluate(OVERFLOWS)

    with served(user) as site:
        page.goto(f"{site.url}/audits/1")
        assert not page.evaluate(OVERFLOWS)
        page.get_by_role("link", name="Audits").click()
        page.get_by_label("People or communities").fill("honest\nvk.com/padded")
        page.get_by_role("button", name="Show the plan").click()
        expect(page.get_by_text("Plan for 2 pages: at most 2,000 calls.")).to_be_visible()
        assert not page.evaluate(OVERFLOWS)
        page.get_by_role("button", name="Start the audit").click()
        expect(page.get_by_text("This audit is not finished")).to_be_visible()
        assert not page.evaluate(OVERFLOWS)
