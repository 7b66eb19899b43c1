"""Going through a batch's accounts and labelling them."""

from playwright.sync_api import expect

from friendprint.app.admin import labels
from friendprint.app.admin.labels import Label
from tests.web.browser.audited import audited, follow, ids_of, ids_on


def stored(user):
    with user.database() as database, database.read() as connection:
        return {label.account_id: label for label in labels.every(connection)}


def give(user, *given):
    with user.database() as database, database.write() as connection:
        labels.save(connection, given)


def shown(page):
    return int(page.get_by_role("heading", level=1).inner_text().split()[0].removeprefix("id"))


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_keys_walk_through_the_suspects_and_labels_do_not_move_the_walk(open_page, world):
    with audited(world) as (user, site):
        first, second, third, *rest = ids_of(site, verdict="likely_bot")
        page = open_page(f"{site.url}/batches/1")
        follow(page, f"Review {3 + len(rest)} suspects")
        assert shown(page) == first

        page.get_by_role("searchbox").press_sequentially("bh")
        page.get_by_role("searchbox").press("ArrowRight")
        expect(page.get_by_role("searchbox")).to_have_value("bh")
        page.get_by_role("searchbox").blur()
        page.keyboard.press("Control+b")
        seen = []
        for key in (
            "h",
            "ArrowRight",
            "b",
            "ArrowRight",
            "ArrowLeft",
            "ArrowLeft",
            "ArrowRight",
            "ArrowRight",
        ):
            press(page, key)
            seen.append(shown(page))
        assert seen == [first, second, second, third, second, first, second, third]
        assert stored(user) == {first: Label(first, False), second: Label(second, True)}

        keyboard = page.context.new_cdp_session(page)
        for letter, place, left in (("и", "KeyB", 3), ("г", "KeyU", 2)):  # the Russian layout
            with page.expect_navigation():
                keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "code": place})
            assert (shown(page), len(stored(user))) == (third, left)

        for account in rest:
            press(page, "ArrowRight")
            assert shown(page) == account
        expect(page.get_by_text("This is the last one.")).to_be_visible()
        follow(page, "Back to the list")
        assert ids_on(page) == [third, *rest]
        page.close()


def test_without_scripts_a_review_returns_to_its_page_and_undo_restores_a_whole_label(open_page, world):
    with audited(world, "no seed!") as (user, site):
        everyone = ids_of(site, sort="friends", verdict="likely_human")
        imported = Label(everyone[4], False, 'Клуб "A&B" #1', "high")
        give(user, imported)
        page = open_page(
            f"{site.url}/batches/1?sort=friends&verdict=likely_human&limit=3", java_script_enabled=False
        )
        follow(page, "Next")
        table = page.url
        assert ids_on(page) == everyone[3:6]

        follow(page, f"Label id{everyone[3]} as bot", "button")
        assert ids_on(page) == everyone[4:7]
        follow(page, "Undo", "button")
        assert (page.url, ids_on(page)) == (table, everyone[3:6])

        follow(page, f"id{imported.account_id}")
        for button in ("Remove the label", "Label as bot"):
            follow(page, button, "button")
            assert stored(user) != {imported.account_id: imported}
            follow(page, "Undo", "button")
            assert stored(user) == {imported.account_id: imported}

        follow(page, "Label as bot", "button")
        site.ask("DELETE", f"/api/labels/{imported.account_id}")
        follow(page, "Undo", "button")  # of a label that has changed since
        assert stored(user) == {}

        for account in everyone[5:7]:
            follow(page, "Next")
            assert shown(page) == account
        follow(page, "Back to the list")
        assert (page.url, ids_on(page)) == (table, everyone[3:6])

        page.goto(f"{site.url}/batches/1/review?verdict=uncertain")
        assert shown(page) == ids_of(site, verdict="uncertain")[0]
        page.close()


def test_the_page_of_labels_points_out_the_contradicted_and_fits_a_phone(open_page, world, monkeypatch):
    monkeypatch.setattr("friendprint.web.pages.labels.LABELS_A_PAGE", 2)
    with audited(world) as (user, site):
        wrong, right = ids_of(site, verdict="likely_bot")[:2]
        give(user, Label(wrong, False), Label(right, True, "<b>seller</b>" * 9), Label(7, True))
        page = open_page(site.url, viewport={"width": 320, "height": 700})
        follow(page, "Labels")
        expect(page.get_by_text("2 bots and 1 human")).to_be_visible()
        expect(page.locator("#contradicted tbody th")).to_have_text([f"id{wrong}"])
        listed = page.locator("#labels tbody th").all_inner_texts()
        follow(page, "Next")
        listed += page.locator("#labels tbody th").all_inner_texts()
        assert listed == [f"id{each}" for each in sorted([wrong, right, 7])]

        with page.expect_navigation():
            page.locator("#contradicted").get_by_role("button", name="as bot").press("Enter")
        expect(page.locator("#contradicted")).to_have_count(0)
        assert stored(user)[wrong].is_bot
        for path in ("/labels", "/labels?after=7", "/batches/1?label=any", "/batches/1/review"):
            page.goto(site.url + path)
            assert page.evaluate("document.documentElement.scrollWidth") == 320, path
        page.close()
