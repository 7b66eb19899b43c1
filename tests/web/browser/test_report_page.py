import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from friendprint.crawler.seeds import parse_seed
from friendprint.files.result_row import ResultRow
from friendprint.reports.output import write_rows
from tests.web.browser.audited import too_small_to_touch

MARKUP = '</script><img src=x onerror="document.title=1">'


@pytest.fixture(scope="module")
def demo(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "report.html"
    subprocess.run(
        [sys.executable, "-m", "friendprint", "demo", "--out", path], check=True, capture_output=True
    )
    return path.as_uri()


@pytest.fixture(scope="module")
def many(browser, tmp_path_factory):
    """Account n has the probability n / 2,000 and 2,000 - n friends."""
    rows = [
        ResultRow(
            str(n),
            n,
            "likely_bot" if n > 1_500 else "uncertain",
            n / 2_000,
            "why",
            2_000 - n,
            "quick",
            "m",
            None,
        )
        for n in range(1, 2_000)
    ]
    rows.append(ResultRow(MARKUP, 2**63 - 1, "unscored", None, MARKUP, None, "quick", "m", None))
    write_rows(path := tmp_path_factory.mktemp("many") / "report.html", rows)
    return path.as_uri()


def first_account(page):
    return page.locator("#rows td.account").first


def test_the_table_sorts_filters_and_pages_by_keyboard(open_page, many):
    page = open_page(many)
    expect(page.get_by_role("status")).to_have_text("Rows 1 to 25 of 2,000")
    expect(first_account(page)).to_have_text("id1999")

    page.get_by_role("button", name="Probability").press("Enter")
    expect(first_account(page)).to_have_text("id1")  # the unscored stay last
    page.get_by_role("button", name="Account").press("Space")
    page.get_by_role("button", name="Next").press("Enter")
    expect(first_account(page)).to_have_text("id26")
    expect(first_account(page)).to_be_in_viewport()

    page.get_by_label("Verdict").select_option("likely_bot")
    expect(page.get_by_role("status")).to_contain_text("Rows 1 to 25 of 499")
    page.get_by_label("Search").fill("https://vk.com/id1777")
    expect(page.locator("#rows td.account")).to_have_text(["id1777"])
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    page.get_by_label("Search").fill("nobody")
    expect(page.get_by_role("status")).to_have_text("No account matches.")


def test_the_search_finds_the_account_that_the_dashboard_finds(open_page, tmp_path):
    given = {17: "17", 177: "id177", 5: "https://m.vk.com/Ann?from=search", 6: "anna"}
    rows = [ResultRow(text, n, "uncertain", 0.5, "why", 9, "quick", "m", None) for n, text in given.items()]
    write_rows(path := tmp_path / "report.html", rows)
    page = open_page(path.as_uri())
    expect(page.get_by_role("status")).to_have_text("Rows 1 to 4 of 4")
    forms = (
        "{0}", "@{0}", "*{0}", "@{0} (Name)", "[{0}|Name]", "«vk.com/{0}»,", "HTTPS://VK.RU/{0}/", "vk.me/{0}",
        "//www.vkontakte.ru/{0}?from=search#top", "m.vk.com/{0}/photos", "vk.com/%40{0}", "vk.com/clips/{0}",
        "vkvideo.ru/@{0}/all", "vk.com/feed#/{0}", "vk.com/{0}?z=photo9_1", "vk.com/{0}?w=wall9_1", "example.com/{0}",
    )  # fmt: skip
    typed = [form.format(name) for form in forms for name in ("id17", "ann")]
    typed += [
        "17",
        "id1",
        "vk.com/an",
        "vk.com/albums17",
        "vk.com/wall17",
        "vk.com/friends?id=17&section=all",
    ]
    found = page.evaluate(
        """(texts) => texts.map((text) => {
          Object.assign(search, { value: text }).dispatchEvent(new Event("input"));
          return [...document.querySelectorAll("#rows td.account")].map((cell) => cell.firstChild.textContent);
        })""",
        typed,
    )
    expected = {
        text: [f"id{n}" for n in given if parse_seed(text) in (parse_seed(given[n]), parse_seed(str(n)))]
        for text in typed
    }
    assert dict(zip(typed, found, strict=True)) == expected


def test_a_short_pdf_holds_every_likely_bot_and_names_its_filter(open_page, many):
    def printed():
        page.emulate_media(media="print")
        shown = page.locator("#accounts").inner_text()
        page.emulate_media(media="null")
        return shown, [int(each) for each in re.findall(r"id(\d+)", shown)]

    page = open_page(many)
    page.get_by_role("button", name="Next").press("Enter")
    text, accounts = printed()
    assert accounts == list(range(1_999, 1_500, -1))
    assert "499 of 499 likely bots" in text
    assert 2 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 6

    page.get_by_label("Verdict").select_option("uncertain")
    page.get_by_label("Search").fill("why")
    text, accounts = printed()
    assert accounts == list(range(1_500, 500, -1))
    assert "filtered: Uncertain, search for “why”. Accounts that match: 1,500. Printed here: 1,000." in text
    assert "stops at 1,000 accounts" in text


def test_a_label_is_shown_and_wins_in_the_order_and_the_filter(open_page, tmp_path):
    judged = [
        (1, "likely_bot", 0.999, "human"),
        (2, "likely_bot", 0.95, None),
        (3, "likely_human", 0.1, "bot"),
    ]
    rows = [
        ResultRow(str(n), n, verdict, p, "why", 9, "quick", "m", None, p, label)
        for n, verdict, p, label in judged
    ]
    write_rows(path := tmp_path / "report.html", rows)
    page = open_page(path.as_uri())
    accounts = page.locator("#rows td.account")
    expect(page.get_by_role("status")).to_have_text("Rows 1 to 3 of 3")
    expect(accounts).to_have_text(["id3", "id2", "id1"])
    expect(page.locator("#rows .label")).to_have_text(["Labelled bot", "Labelled human"])
    expect(page.locator("#rows td.probability")).to_have_text(["0.10", "0.95", ">0.99"])
    page.get_by_role("button", name="Probability").dblclick()  # which sorts once
    expect(accounts).to_have_text(["id1", "id2", "id3"])
    page.get_by_label("Verdict").select_option("likely_bot")
    expect(accounts).to_have_text(["id2", "id3"])


def test_text_stays_text_and_long_ids_stay_whole(open_page, many):
    page = open_page(many)
    page.get_by_label("Verdict").select_option("unscored")
    expect(first_account(page)).to_have_text(f"id{2**63 - 1}{MARKUP}")
    expect(page.locator("#rows td.reason")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_without_javascript_the_top_rows_are_there(open_page, many):
    page = open_page(many, java_script_enabled=False)
    assert page.locator("#rows tbody tr").count() == 500
    assert "first 500 rows of 2,000" in page.get_by_role("status").inner_text()
    assert not page.get_by_label("Search").is_visible()


def test_the_answer_comes_first_and_a_group_leads_to_its_members_offline(open_page, demo):
    page = open_page(demo, offline=True, viewport={"width": 1280, "height": 760})
    for part in ("#scope", "#answer", "#evidence"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    size = int(page.locator("#groups h3").first.inner_text().split()[2])
    page.get_by_role("link", name="Show group 1").click()
    expect(page.get_by_role("status")).to_contain_text(f"of {size} that match")
    assert set(page.locator("#rows td:nth-child(2) small").all_inner_texts()) == {"Group 1"}
    expect(page.locator("a:not([href^='#'])")).to_have_count(0)


def test_it_fits_a_phone_and_prints_dark_on_white(open_page, demo):
    page = open_page(demo, viewport={"width": 320, "height": 700}, color_scheme="dark")
    expect(page.get_by_label("Search")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert too_small_to_touch(page) == []
    expect(page.locator("body")).not_to_have_css("background-color", "rgb(255, 255, 255)")

    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_label("Search")).to_be_hidden()
