"""A scanned post behind a dashboard, and ways to read its pages."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from friendprint.sandbox import made_up
from tests.web.site import served


def scan(user, seeds, **options):
    with ThreadPoolExecutor() as apart:  # from the event loop of Playwright
        return apart.submit(user.scan, seeds, **options).result()


@contextmanager
def audited(world, *other_seeds):
    _, user = world(made_up(likers=40))
    scan(user, ["wall-1_1", *other_seeds])
    with served(user) as site:
        yield user, site


def ids_of(site, **query):
    return [row["account_id"] for row in site.json("/api/batches/1/results", **query)["rows"]]


def ids_on(page):
    return [int(text.removeprefix("id")) for text in page.locator("#rows .account a").all_inner_texts()]


def follow(page, name, role="link"):
    """By keyboard, since buttons ignore the pointer for a moment on each new page."""
    with page.expect_navigation():
        page.get_by_role(role, name=name).press("Enter")


def too_small_to_touch(page):
    """Controls under 44 px either way. A link inside a sentence is no control, and a box counts by its label."""
    return page.evaluate("""() =>
      [...document.querySelectorAll("button, .button, select, input, summary, nav a, th a, a[data-group]")]
        .filter((each) => each.checkVisibility())
        .map((each) => (each.matches("[type=radio], [type=checkbox]") ? each.closest("label") : each))
        .filter((each) => each.offsetHeight < 44 || (each.offsetWidth < 44 && !each.matches("tbody a")))
        .map((each) => each.outerHTML.slice(0, 100))""")
