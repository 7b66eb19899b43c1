"""A batch's table, its downloads, and the links that lead from it."""

import csv

from playwright.sync_api import expect

from friendprint.app.evidence import account
from friendprint.app.results.status import get_batch
from friendprint.sandbox import Account, State, made_up
from friendprint.store.batches import batches
from friendprint.store.db.tables import BatchState, Evidence
from friendprint.store.scores import results
from tests.harness import crowd
from tests.web.browser.audited import audited, follow, ids_of, ids_on, scan
from tests.web.site import served


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).press("Enter")
    return started.value


def test_downloads_and_the_count_follow_the_filter_and_back_restores_it(open_page, world, tmp_path):
    with audited(world) as (_, site):
        cleared, confirmed, *others = ids_of(site, verdict="likely_bot")
        site.ask("PUT", f"/api/labels/{cleared}", json={"label": "human"})
        site.ask("PUT", f"/api/labels/{confirmed}", json={"label": "bot"})
        page = open_page(f"{site.url}/batches/1", viewport={"width": 1200, "height": 800})
        for verdict in ("likely_bot", "uncertain", "likely_human"):
            colour = page.evaluate(
                f"getComputedStyle(document.querySelector('.legend .{verdict}'), '::before').backgroundColor"
            )
            expect(page.locator(f".plot rect.{verdict}").first).to_have_css("fill", colour)
        assert len({button.bounding_box()["y"] for button in page.locator("#downloads .button").all()}) == 1
        downloads = page.get_by_role("group", name="Download")
        expect(downloads).to_contain_text("40 rows Download all rows")

        page.get_by_role("combobox", name="Verdict").select_option("likely_bot")
        follow(page, "Filter", "button")
        assert ids_on(page) == [confirmed, *others]
        expect(downloads).to_contain_text(f"{1 + len(others)} of 40 rows · Likely bot")
        expect(downloads).to_contain_text("Download only these rows")
        file = download(page, "CSV")
        assert file.suggested_filename == "friendprint-batch-1-only-likely_bot.csv"
        with file.path().open(encoding="utf-8-sig") as rows:
            assert {int(row["account_id"]) for row in csv.DictReader(rows)} == {confirmed, *others}

        page.get_by_role("combobox", name="Label").select_option(label="Not reviewed")
        follow(page, "Filter", "button")
        assert ids_on(page) == others
        report = download(page, "Report")
        assert report.suggested_filename == "friendprint-batch-1-only-likely_bot-not_reviewed.html"
        report.save_as(tmp_path / "report.html")

        for verdict, rows in (("likely_bot", 1 + len(others)), ("", 40)):
            page.go_back()
            expect(page.locator("#rows tbody tr")).to_have_count(rows)
            assert [box.input_value() for box in page.get_by_role("combobox").all()] == [verdict, ""]

        page.goto(f"{site.url}/batches/1?label=none&verdict=uncertain")
        follow(page, "Clear the filter")
        for descending in (False, True):
            with page.expect_navigation():
                page.locator("#rows").get_by_role("link", name="Account").press("Enter")
            assert ids_on(page) == sorted(ids_of(site), reverse=descending)

        page.goto((tmp_path / "report.html").as_uri())
        expect(page.get_by_text("holds only these accounts: likely bots, not reviewed")).to_be_visible()
        expect(page.locator("#rows tbody tr")).to_have_count(len(others))
        page.close()


def test_a_link_keeps_its_batch_and_an_account_its_name(open_page, world, monkeypatch):
    monkeypatch.setattr(account, "MOST_RESULTS", 1)
    with audited(world, "vk.com/a.bot") as (user, site):
        [named] = ids_of(site, account="a.bot")
        scan(user, [named], fresh=True, base_rate=0.01)
        page = open_page(f"{site.url}/batches/1?account=a.bot")
        expect(page.locator("#rows .account")).to_have_text(f"id{named} a.bot")
        page.goto(f"{site.url}/batches/1")
        expect(page.locator(f"#row-{named} .account")).to_have_text(f"id{named} a.bot")
        with page.expect_navigation():
            page.get_by_role("link", name=f"id{named}").press("Enter")
        follow(page, "Label as bot", "button")
        expect(page.get_by_role("heading", level=1)).to_have_text(f"id{named} a.bot")
        expect(page.get_by_role("link", name="Batch 1", exact=True)).to_be_visible()
        page.close()


def test_a_cancelled_batch_has_the_same_counts_everywhere(open_page, world, tmp_path):
    _, user = world(crowd(2) | {3: Account(state=State.BANNED), 4: Account(state=State.CLOSED)})
    scan(user, [1, 2, 3, 4])
    with user.database() as database, database.write() as connection:
        results.score_again(connection, 1, [Evidence.CLOSED])
        batches.change(connection, 1, state=BatchState.CANCELLED)
    with served(user) as site:
        page = open_page(f"{site.url}/batches/1")
        cells = page.locator(".card", has=page.get_by_role("heading", name="Verdicts")).locator("th + td")
        counts = cells.all_inner_texts()
        expect(page.get_by_text("Unscored: 1 banned, 1 cancelled.")).to_be_visible()
        expect(page.locator("#row-4 .reason")).to_have_text("cancelled")
        download(page, "Report").save_as(tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator("#rows tr", has_text="id4").locator(".reason")).to_have_text("cancelled")
        expect(cells).to_have_text(counts)
        expect(page.locator("#unscored tr")).to_have_text(["Banned1", "Cancelled1"])
        page.close()
    line = "{} likely_bot, {} uncertain, {} likely_human, {} unscored (1 unfinished).".format(*counts)
    assert {f"4 accounts: {line}", "Unscored: 1 banned, 1 cancelled."} <= set(
        user.call("status", 1).splitlines()
    )


def test_the_form_lets_the_usual_depth_fall_back_and_keeps_a_chosen_one(open_page, world):
    _, user = world(made_up(likers=5))
    with served(user) as site:
        page = open_page(site.url)
        for depth in ("Quick", "Full"):
            page.goto(f"{site.url}/submit")
            page.get_by_label("Posts, communities").fill("club2")
            page.get_by_role("radio", name=depth).first.check()
            follow(page, "Start the batch", "button")
        page.close()
    with user.database() as database, database.read() as connection:
        options = [get_batch(connection, batch).options for batch in (1, 2)]
    assert [(each.depth, each.depth_given) for each in options] == [("quick", False), ("full", True)]
