import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=120_000)

# An animation keeps the pointer off the buttons for a second after each click. A test that pauses it is about it.
SKIP_ANIMATIONS = """addEventListener("animationstart", () => document.getAnimations()
  .filter((each) => each.playState === "running").forEach((each) => each.finish()))"""


# For a module only: while Playwright runs, its event loop keeps async tests from starting theirs.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("browser tests need Chromium, and there is no chromium on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """Opens an address with Playwright's page options. An error in the page's console fails the test."""
    pages, errors = [], []

    def open_page(url, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.add_init_script(SKIP_ANIMATIONS)
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not errors
