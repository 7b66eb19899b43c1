"""Whole audits against the sandbox."""

import json
import re
import zipfile

import pytest

import friendprint
from friendprint.app.audits.starting import order_of
from friendprint.errors import OverBudget, UserError
from friendprint.sandbox import Account, Comment, Page, State, WallPost, handwritten, with_pages
from tests.app.audits.pages import two_pages
from tests.harness import crowd

LIKED = WallPost(likers=range(1, 26), comments=[Comment(1, [2])], views=100)


def town(**page):
    """Community 5, and the blogger 500 with the friends 1 to 3."""
    people = crowd(300) | {500: Account(friends=[1, 2, 3], name="anna"), 501: Account(state=State.CLOSED)}
    pages = {owner: Page(**{"audience": range(4, 301), "posts": [LIKED]} | page) for owner in (-5, 500)}
    return with_pages(handwritten(people), pages)


def test_the_padded_page_and_its_bought_post_are_found_and_the_title_stays_text(world):
    vk, user = world(two_pages())
    printed = user.call("audit", "vk.com/padded", "-10", "--json", "--out", "audit.xlsx")
    assert printed.startswith("Plan for 2 pages: at most 2,000 calls.")
    audit = json.loads(next(line for line in printed.splitlines() if line.startswith("{")))
    padded, honest = audit["pages"]
    assert (audit["calls"], padded["page"], honest["page"]) == (vk.stats.calls, "vk.com/padded", "-10")
    assert (padded["conclusion"], honest["conclusion"] != "bots_found") == ("bots_found", True)
    assert padded["bot_share_low"] <= 25 / 45 <= padded["bot_share_high"]
    assert padded["bot_share"] == padded["audiences"][0]["bot_share"]
    assert padded["real_audience_low"] <= 20 <= padded["real_audience_high"]
    assert [(post["post"], post["stands_out"], post["not_following"]) for post in padded["posts"]] == [
        ("wall-9_3", False, 0.4),
        ("wall-9_2", True, round(5 / 45, 4)),
        ("wall-9_1", False, 0.2),
    ]
    assert (padded["posts"][2]["likes_per_view"], padded["commenters"]["size"]) == (0.05, 8)
    came_back = {each["account_id"] for each in padded["top_recurring_suspects"]}
    assert came_back
    assert came_back <= set(sorted(vk.population.bots)[:5])

    with zipfile.ZipFile(user.folder / "audit.xlsx") as book:
        assert re.findall(r'sheet name="(\w+)"', book.read("xl/workbook.xml").decode()) == [
            "Pages",
            "Posts",
            "Accounts",
        ]
        pages = book.read("xl/worksheets/sheet1.xml").decode()
    assert "<t>=1+1 &lt;script&gt;" in pages
    assert "<f>" not in pages

    printed = user.call("audit", "vk.com/padded", "--out", "audit.html")
    assert "wall-9_2 stands out" in printed
    assert "[red]" in printed
    assert "\x1b[2J" not in printed
    report = (user.folder / "audit.html").read_text(encoding="utf-8")
    assert "=1+1 &lt;script&gt;" in report
    assert "<script" not in report


def test_the_limit_counts_everything_and_the_audit_still_answers(world, database_url):
    vk, user = world(town())
    vk.faults.mistype("friends.get", ["count"], "none", times=25, offset=0)
    [page] = (audit := user.audit(["club5"], 90)).pages
    assert 55 < vk.stats.calls == audit.calls <= 90
    assert (page.state, page.size, page.name) == ("done", 297, "club5")
    assert page.bot_share is not None


def test_a_limit_that_the_tokens_alone_use_up_ends_the_audit(world):
    vk, user = world(town(), tokens=",".join(f"owner{number}" for number in range(32)))
    with pytest.raises(UserError, match="the limit of calls was reached"):
        user.audit(["club5"], 30)
    assert vk.stats.calls == 30


def test_a_million_members_are_sampled_from_all_over_and_a_repeat_is_cheap(world):
    people = handwritten({}, newest_id=10**6)
    vk, user = world(with_pages(people, {-5: Page(audience=range(1, 10**6 + 1))}))
    [first] = user.audit(["club5"], 160).pages
    assert (first.size, vk.stats.calls_by_method["groups.getMembers"]) == (10**6, 1 + 10)
    user.call("export", first.batch, "--out", "rows.csv")
    assert {int(row["account_id"]) // 100_001 for row in user.rows("rows.csv")} >= set(range(1, 9))
    assert user.audit(["club5"], 160).calls < 35 < 100 < first.calls


@pytest.mark.parametrize(
    ("page", "refused", "missing", "kept"),
    [
        ({"audience": None}, None, ["followers"], "likers"),
        ({"posts": [WallPost(likers=None, comments=None), LIKED]}, None, ["likers"], "likers"),
        ({}, "wall.getComments", ["commenters"], "likers"),
        ({}, "wall.get", ["posts"], "followers"),
        ({}, "friends.get", ["friends"], "followers"),
    ],
)
def test_a_part_that_is_forbidden_is_named_and_the_rest_goes_on(world, page, refused, missing, kept):
    vk, user = world(town(**page))
    if refused:
        vk.faults.fail(refused, 1051)
    [found] = user.audit([500], 95).pages
    assert ([each.part for each in found.missing], found.state) == (missing, "done")
    assert ("tokens" if refused else "hidden") in found.missing[0].why
    assert getattr(found, kept).bot_share is not None


def test_an_old_pinned_post_is_not_recent(world):
    posts = [WallPost(likers=[1], is_pinned=True), WallPost(likers=[2]), WallPost()]
    _, user = world(town(posts=posts, audience=[1]))
    assert [post.post for post in user.audit(["club5"], 90).pages[0].posts] == ["wall-5_3", "wall-5_2"]


def test_python_gets_the_pages_that_exist_beside_one_that_does_not(world):
    _, user = world(town(audience=range(1, 26)))
    with pytest.raises(friendprint.AuditIncomplete, match="here could not be audited") as raised:
        friendprint.audit(["nobody.here", -5, "club5", 501], progress=False, **user.values)
    result = raised.value.result
    assert result.to_polars()["size"].to_list() == [None, 25, None]
    assert [each.part for each in result.pages[2].missing] == ["followers", "posts"]
    result.save(user.folder / "pages.csv")
    assert user.rows("pages.csv")[0]["page"] == "nobody.here"


def test_the_months_budget_is_not_spent_unasked_and_the_same_audit_resumes(world):
    vk, user = world(town())
    with pytest.raises(OverBudget, match="200 calls"):
        user.audit(["club5", 500], 200, monthly_calls=199)
    assert vk.stats.calls == 0
    with pytest.raises(friendprint.AuditIncomplete, match="monthly budget"):
        friendprint.audit(
            ["club5", 500], calls=200, yes=True, progress=False, **user.values, monthly_calls=40
        )
    audit = user.audit(["club5", 500], 200)
    assert (audit.audit, audit.finished, audit.calls) == (1, True, vk.stats.calls)
    assert vk.stats.calls_by_method["groups.getMembers"] == 2


@pytest.mark.parametrize(
    ("pages", "calls", "words"),
    [(["wall-1_1"], None, "not a person"), ([" "], None, "from 1 to 50"), (["1", "2"], 59, "between 60")],
)
def test_a_bad_order_is_refused(pages, calls, words):
    with pytest.raises(UserError, match=words):
        order_of(pages, calls)


def test_a_scan_of_one_person_mentions_the_audit(world):
    _, user = world(town())
    assert "friendprint audit anna" in user.call("scan", "vk.com/anna")
    assert "friendprint audit" not in user.call("scan", 1, 2)
