"""A failing VK, a kill or a limit never passes for an answer."""

import json
import time
from functools import cache

import pytest
from sqlalchemy import select

from friendprint.crawler.budget import call_limit
from friendprint.sandbox import Account, Page, State, WallPost, handwritten, made_up, with_pages
from friendprint.store.batches import batches
from friendprint.store.db.tables import Evidence, entries
from tests.app.audits.pages import two_pages
from tests.servers import wait_until
from tests.web.site import served, text_of


@pytest.fixture(autouse=True)
def _soon(monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)


@cache
def pages():
    """`quiet` has only humans as members, and bots among its likers. `large` is a third bots."""
    town = made_up(likers=450)
    bots, humans = sorted(town.bots), [each for each in town.seeds if each not in town.bots]
    return with_pages(
        town,
        {
            -9: Page(name="quiet", audience=sorted(humans[:150]), posts=[WallPost(likers=bots[:40])]),
            -10: Page(name="large", audience=sorted(town.seeds)),
        },
    )


def audit(user, *arguments):
    done = user.run("audit", *arguments, "--json")
    return done, json.loads(done.stdout)


@pytest.mark.parametrize(
    "method", ["likes.getList", "wall.get", "groups.getMembers", "friends.get", "groups.getById"]
)
def test_an_audit_waits_for_a_failing_method_and_resumes(world, method):
    vk, user = world(two_pages())
    vk.faults.fail(method, 10)
    stopped = user.audit(["padded"], 400)
    assert (stopped.finished, stopped.pages[0].state, stopped.pages[0].conclusion) == (
        False,
        "running",
        "unclear",
    )
    assert stopped.calls < 130

    vk.faults.clear()
    resumed = user.audit(["padded"], 400)
    [page] = resumed.pages
    assert (resumed.audit, resumed.finished, resumed.calls) == (
        1,
        True,
        vk.stats.calls + vk.stats.refusals[10],
    )
    assert (page.conclusion, page.not_seen, page.warnings) == ("bots_found", [], [])
    assert [post.stands_out for post in page.posts] == [False, True, False]
    assert page.followers.accounts == 45


def test_the_command_exits_with_3_and_names_the_failure(world):
    vk, user = world(pages())
    vk.faults.fail("likes.getList", 10)
    done, found = audit(user, "quiet")
    assert (done.returncode, found["finished"], found["pages"][0]["conclusion"]) == (3, False, "unclear")
    assert "VK keeps failing (VK error 10" in done.stderr


def test_a_part_that_fails_for_an_hour_is_named_and_a_retry_takes_the_pages_place(world, fleet, monkeypatch):
    vk, user = world(pages())
    monkeypatch.setattr(call_limit, "PATIENCE_SECONDS", 0)
    vk.faults.fail("likes.getList", 10)
    [page] = user.audit(["quiet"]).pages
    assert (page.followers.conclusion, page.conclusion) == ("no_sign", "unclear")
    assert (page.not_seen, page.failed) == (["likers"], 1)
    assert json.loads(user.call("status", 1, "--json"))["conclusion"] == "unclear"

    vk.faults.clear()
    service = fleet(user)
    with served(user) as site:
        assert '<button name="action" value="retry">Top up' in site.page("/audits/1")
        assert site.ask("POST", "/batches/1", data={"action": "retry"}).headers["Location"] == "/batches/2"
    user.call("retry", 1)  # a second click
    service.start("crawl")
    service.wait_for(2)
    [page] = service.audit(1).pages
    assert (page.batch, page.conclusion, page.not_seen) == (2, "bots_found", [])
    assert len(service.read(batches.matching)) == 2
    again = service.audit(1)
    assert (again.calls, again.calls_allowed) == (vk.stats.calls + vk.stats.refusals[10], 2_000)


def test_a_page_whose_name_failed_is_retried_in_its_place(world, fleet, monkeypatch):
    vk, user = world(two_pages())
    monkeypatch.setattr(call_limit, "PATIENCE_SECONDS", 0)
    vk.faults.fail("groups.getById", 10, times=8)
    first = user.audit(["padded", "-10"])
    assert [(page.not_seen, page.failed) for page in first.pages] == [(["page"], 1), ([], 0)]
    service = fleet(user)
    user.call("retry", 1)
    service.start("crawl")
    service.wait_for(3)
    assert [(page.batch, page.size) for page in service.audit(1).pages] == [(3, 45), (2, 30)]


def test_a_hidden_part_stands_beside_the_conclusion_everywhere(world):
    town = pages()
    hidden = Page(audience=town.members[9], posts=[WallPost(likers=[1])])
    vk, user = world(with_pages(town, {-9: hidden}))
    vk.faults.fail("likes.getList", 15)
    assert "unclear not seen: likers" in " ".join(user.call("audit", "club9", "--out", "a.html").split())
    assert "Unclear not seen: likers" in text_of((user.folder / "a.html").read_text())


def test_a_hidden_wall_keeps_the_pages_batch_from_reading_as_clean(world):
    _, user = world(with_pages(pages(), {-9: Page(audience=pages().members[9], posts=None)}))
    [page] = user.audit(["club9"]).pages
    status = json.loads(user.call("status", page.batch, "--json"))
    assert (page.followers.conclusion, page.conclusion, status["conclusion"]) == (
        "no_sign",
        "unclear",
        "unclear",
    )
    assert (
        "club9/posts: the audience could not be read (hidden: VK does not show its wall)"
        in status["warnings"][0]
    )


def test_the_limit_leaves_out_closed_accounts_in_step_with_the_unread_ones(world):
    """Half are closed. Each open account costs 3.5 calls where 1.3 is planned."""
    people = {each: Account(friends=range(each * 10_000, each * 10_000 + 2_500)) for each in range(1, 101)}
    people |= {each: Account(state=State.CLOSED) for each in range(101, 201)}
    vk, user = world(with_pages(handwritten(people), {-5: Page(audience=range(1, 201))}))
    [page] = user.audit(["club5"], 120).pages
    assert (vk.stats.calls, page.state, page.not_seen) == (120, "done", ["sample"])
    assert page.conclusion != "no_sign"
    user.call("export", page.batch, "--out", "rows.csv")
    rows = user.rows("rows.csv")
    opened = [row for row in rows if int(row["account_id"]) <= 100]
    assert {row["friends"] for row in opened} == {"2500"}
    assert abs(len(rows) - 2 * len(opened)) <= 2 < 10 <= len(opened)
    assert page.followers.accounts == len(rows)


def test_a_killed_audit_says_that_it_ran_short_and_a_repeat_tops_it_up(world, monkeypatch):
    vk, user = world(pages())
    with user.start("audit", "large", "--calls", 400, user_requests_per_second=3) as process:
        wait_until(lambda: vk.stats.calls_by_method["friends.get"] > 60, pause=0.005)
        process.kill()
    with user.database() as database, database.write() as connection:
        connection.exec_driver_sql("DELETE FROM crawlers")  # as its lease would run out
    [page] = (resumed := user.audit(["large"], 400)).pages
    assert (resumed.audit, page.state, page.conclusion, page.ran_short) == (1, "done", "bots_found", True)
    assert vk.stats.calls <= resumed.calls <= 400
    assert "run the same audit again" in page.warnings[-1]
    with user.database() as database, database.read() as connection:
        assert Evidence.PROFILE not in set(connection.scalars(select(entries.c.evidence)))

    [again] = user.audit(["large"], 400).pages
    assert (again.ran_short, again.warnings) == (False, [])
    assert again.followers.accounts > page.followers.accounts


def test_one_account_that_always_fails_does_not_hold_an_audit_back(world):
    vk, user = world(pages())
    readable = next(row.account_id for row in user.scan(pages().members[9][:9]).rows if row.friends)
    user.call("forget", readable)
    vk.faults.fail("friends.get", 10, target=readable)
    [page] = json.loads(user.call("audit", "quiet", "--json").splitlines()[-1])["pages"]
    assert (page["failed"], page["not_seen"], page["conclusion"]) == (1, [], "bots_found")


def test_what_a_stopped_audit_has_read_is_a_fair_sample(world):
    """Closed accounts need no list, and would be all that is done."""
    vk, user = world(pages())
    vk.faults.fail("friends.get", 10)
    [page] = user.audit(["large"]).pages
    assert (page.state, page.bot_share, page.real_audience) == ("running", None, None)


def test_an_audit_that_is_too_old_to_resume_is_cancelled(world):
    vk, user = world(two_pages())
    vk.faults.fail("likes.getList", 10)
    user.audit(["padded", "honest"])
    vk.faults.clear()
    with user.database() as database:
        with database.write() as connection:
            for each in (1, 2):
                batches.change(connection, each, created_at=time.time() - 400 * 86_400)
        assert user.audit(["honest"]).audit == 3
        with database.read() as connection:
            assert [each.state for each in batches.matching(connection)] == ["done", "cancelled", "cancelled"]
