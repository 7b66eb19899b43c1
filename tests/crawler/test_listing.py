"""Audiences that come short, yield nobody, or change while they are listed."""

import json

import pytest

from friendprint.app.results.rows import batch_rows
from friendprint.app.results.status import get_batch
from friendprint.app.run.steering import steer
from friendprint.crawler.budget.consent import Objection
from friendprint.errors import UserError
from friendprint.sandbox import Item, handwritten
from tests.harness import crowd

POST = Item("post", -7, 1)
METHODS = {"wall-7_1": "likes.getList", "club7": "groups.getMembers"}


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)


def town(people):
    return handwritten(
        crowd(30), likers={POST: people, Item("post", -7, 2): []}, members={7: people, 8: None}
    )


def listed(user, seed, monkeypatch):
    """The members and the warnings, from a scan that ends where the crawl would start."""
    monkeypatch.setattr("friendprint.app.run.runner.objection_to", lambda *_: Objection.OVER_THE_MONTH)
    with pytest.raises(UserError, match="Nothing was crawled"):
        user.scan([seed], yes=False)
    with user.database() as database:
        with database.read() as connection:
            batch = get_batch(connection, 1)
        return [row.account_id for row in batch_rows(database, batch)], batch.shortfalls


@pytest.mark.parametrize("seed", METHODS)
@pytest.mark.parametrize("keep", [0, 0.5])
def test_a_passing_short_page_loses_nobody(world, seed, keep):
    vk, user = world(town(range(1, 31)))
    vk.faults.shorten(METHODS[seed], keep=keep, count=1_000, times=2)
    result = user.scan([seed])
    assert result.scored == list(range(1, 31))
    assert not any("listed" in warning for warning in result.status.warnings)


@pytest.mark.parametrize("seed", METHODS)
@pytest.mark.parametrize(("keep", "came"), [(0.5, 15), (0.99, 29)])
def test_an_audience_that_lists_fewer_than_it_counted_says_so(world, database_url, seed, keep, came):
    vk, user = world(town(range(1, 31)))
    vk.faults.shorten(METHODS[seed], keep=keep)
    result = user.scan([seed])
    assert result.scored == list(range(1, came + 1))
    assert f"only {came} of the 30 accounts that it counted for {seed}" in result.status.warnings[-1]


def test_a_sample_that_comes_short_says_so(world):
    vk, user = world(town(range(1, 31)))
    vk.faults.shorten("groups.getMembers")
    status = user.scan(["club7"], sample_size=10).status
    assert 0 < status.scored < 10
    assert f"only {status.scored} of the 10 accounts drawn from club7" in status.warnings[-1]


def test_the_shortfalls_of_all_pages_add_up(world, monkeypatch):
    monkeypatch.setattr("friendprint.crawler.collect.listing.CALLS_A_WRITE", 2)
    vk, user = world(town(range(1, 5_001)))
    vk.faults.shorten("likes.getList", keep=0.5, offset=1_000)
    vk.faults.alter("likes.getList", lambda page: {"count": 0, "items": []}, offset=4_000)
    members, shortfalls = listed(user, "wall-7_1", monkeypatch)
    assert members == [*range(1, 1_501), *range(2_001, 4_001)]
    assert shortfalls == {"wall-7_1": {"wanted": 5_000, "missing": 1_500, "why_nobody": None}}


def test_the_warning_reaches_the_terminal_and_the_report(world):
    vk, user = world(town(range(1, 31)))
    vk.faults.shorten("likes.getList")
    done = user.run("scan", "wall-7_1", "--out", "report.html")
    assert done.returncode == 0
    assert "only 15 of the 30" in done.stdout
    assert "only 15 of the 30" in (user.folder / "report.html").read_text()


@pytest.mark.parametrize(
    ("seed", "cause"),
    [
        ("wall-7_2", "nobody is in this audience"),
        ("club8", "VK does not show who"),
        ("wall-7_99", "not found"),
        ("wall-7_1", "0 of 30 accounts"),
        ("club7", "VK error 12"),
    ],
)
def test_an_audience_that_yields_nobody_is_an_error_and_leaves_an_older_result(world, seed, cause):
    vk, user = world(town(range(1, 31)))
    vk.faults.shorten("likes.getList", keep=0)
    vk.faults.fail("groups.getMembers", 12, target=7)
    (user.folder / "result.csv").write_text("older")
    done = user.run("scan", seed, "--out", "result.csv")
    assert done.returncode == 1
    assert f"No account came from {seed}" in done.stderr
    assert cause in done.stderr
    assert (user.folder / "result.csv").read_text() == "older"


def test_beside_other_seeds_it_is_an_error_too_and_their_result_is_written(world):
    _, user = world(town([1]))
    done = user.run("scan", "club8", 2, "--out", "result.csv", "--json")
    assert done.returncode == 1
    assert "No account came from club8" in done.stderr
    assert "No account came from club8" in json.loads(done.stdout)["warnings"][-1]
    assert [bool(row["probability"]) for row in user.rows("result.csv")] == [False, True]


def test_a_retry_lists_an_audience_that_came_empty_and_takes_the_warning_back(world, fleet):
    vk, user = world(town([1, 2, 3]))
    vk.faults.shorten("likes.getList", keep=0)
    with pytest.raises(UserError, match="No account came from wall-7_1"):
        user.scan(["wall-7_1"])
    vk.faults.clear()
    service = fleet(user)
    with service.database.write() as connection:
        batch = steer(connection, user.settings(), 1, "retry")
    service.start("up", "--port", 0)
    status = service.wait_for(batch)
    assert (status.scored, status.warnings) == (3, [])


CHANGES = {
    "arrive at the front": lambda people, new: people.__setitem__(slice(0, 0), new),
    "arrive at the end": lambda people, new: people.extend(new),
    "go from the front": lambda people, new: people.__delitem__(slice(len(new))),
    "go from the end": lambda people, new: people.__delitem__(slice(-len(new), None)),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize(("size", "step"), [(600, 7), (1_000, 1), (3_000, 1), (3_000, 40), (2_500, 150)])
def test_likes_that_come_or_go_during_the_listing_lose_nobody(world, monkeypatch, change, size, step):
    monkeypatch.setattr("friendprint.crawler.collect.listing.CALLS_A_WRITE", 2)
    people = list(range(1, size + 1))
    vk, user = world(town(people))
    newcomers = (range(first, first + step) for first in range(10**6, 10**7, step))
    vk.faults.meanwhile("likes.getList", lambda: CHANGES[change](people, next(newcomers)), times=8)
    members, shortfalls = listed(user, "wall-7_1", monkeypatch)
    assert set(members) >= {each for each in people if each <= size}
    assert not shortfalls or change.startswith("go")


def test_likes_that_come_and_go_in_equal_numbers_lose_nobody_where_pages_overlap(world, monkeypatch):
    people = list(range(1, 2_501))
    vk, user = world(town(people))
    vk.faults.meanwhile("likes.getList", lambda: people.append(people.pop(0) + 10**6))
    members, _ = listed(user, "wall-7_1", monkeypatch)
    assert set(members) >= {each for each in people if each <= 2_500}
    assert vk.stats.calls_by_method["likes.getList"] == 4


def test_a_listing_that_the_budget_cut_loses_nobody_to_what_changed_since(world):
    people = list(range(1, 12_001))
    _, user = world(town(people), monthly_calls=9)
    assert user.scan(["wall-7_1"], depth="profile").status.crawled == 0
    del people[:30]
    result = user.scan(["wall-7_1"], depth="profile", settings={"monthly_calls": 40})
    assert {row.account_id for row in result.rows} >= set(people)
