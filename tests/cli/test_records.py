"""A finished batch is a record, and scoring it again makes a new one."""

import json
import re
import shutil

import pytest

from friendprint.app.run.runner import Runner
from friendprint.app.run.steering import WrongState
from friendprint.app.scoring.batch_scorer import BatchScorer
from friendprint.sandbox import Account, State, made_up
from friendprint.scorer.models.list_model import SHIPPED
from friendprint.store.batches import work
from friendprint.store.db import tables
from tests.harness import check_counts, crowd
from tests.web.site import served, text_of


def shown(user, batch):
    """All that a user can get of a batch."""
    for ending in ("csv", "html"):
        user.call("export", batch, "--out", f"shown.{ending}")
    files = [(user.folder / f"shown.{ending}").read_text(encoding="utf-8") for ending in ("csv", "html")]
    return [user.call("status", batch, "--json"), *files]


def status(user, batch):
    return json.loads(user.call("status", batch, "--json"))


def current(user):
    user.call("export", "current", "--out", "current.csv")
    return user.rows("current.csv", without=())


def test_nothing_that_happens_later_changes_a_finished_batch(world, database_url, tmp_path):
    shutil.copy(SHIPPED / "forest-quick.model", model := tmp_path / "own.model")
    _, user = world(made_up(likers=60), model=str(model))
    user.scan(["wall-1_1"], title="For the client")
    before = shown(user, 1)
    assert all(part in before[2] for part in ("Group 1:", "Typical humans", "ROC AUC"))
    assert "differ" not in user.call("status", 1)

    model.unlink()
    user.values |= {"model": "boosted", "base_rate": 0.02}
    user.call("labels", "add", "human", 123)
    user.call("rescore")
    assert "accounts differ from this record. Your labels have changed" in user.call("status", 1)
    with user.database() as database:
        with database.write() as connection:
            for table in (tables.friend_lists, tables.profiles):
                connection.execute(table.delete())
        BatchScorer(database, user.settings()).score_batch(1)  # a job that comes late
    assert shown(user, 1) == before


def test_an_account_labelled_human_later_leaves_the_groups_and_the_top_of_the_report(world):
    _, user = world(made_up(likers=60))
    user.scan(["wall-1_1"])

    def suspects():
        page = shown(user, 1)[2]
        explained = re.findall(r"<h3>id(\d+)", page.partition('id="explained"')[2])
        return explained, [
            each for group in json.loads(re.search(r'"groups": (\[.*?\]\])', page)[1]) for each in group
        ]

    top, grouped = suspects()
    assert top[0] in grouped
    user.call("labels", "add", "human", top[0])
    later, still_grouped = suspects()
    assert (later[:2], len(later)) == (top[1:], 3)
    assert set(still_grouped) == set(grouped) - {top[0]}


def test_the_report_and_the_page_say_what_a_result_rests_on(world):
    _, user = world(made_up(likers=30))
    user.call("labels", "add", "bot", 5, 6)
    scan = user.scan(["vk.com/wall-1_1", 123], title="For the client", base_rate=0.05)
    record, day = status(user, 1)["record"], f"{scan.rows[0].crawled_at:%Y-%m-%d}"
    assert record["data_from"] <= scan.rows[0].crawled_at.timestamp() + 1 <= record["data_until"] + 1.001
    with served(user) as site:
        texts = [text_of(shown(user, 1)[2]), text_of(site.page("/batches/1")), user.call("status", 1)]
    for text in texts:
        for fact in (
            "Audited: vk.com/wall-1_1, 1 listed account",
            f"Data fetched: {day}",
            f"Model: {record['model']}",
            "Base rate: 5%",
            "Labels used: 2 bots and 0 humans",
        ):
            assert fact in text
    assert record["model"] in {row.model for row in scan.rows}


def test_scoring_again_makes_a_new_batch_without_vk(world, database_url):
    vk, user = world(made_up(likers=60))
    first = user.scan(["wall-1_1", "no seed!", 10**12], supplied_friends={10**12: [1, 2, 3]})
    before, requests = shown(user, 1), vk.stats.requests

    assert "Batch 2 is batch 1 scored again" in user.call("rescore", 1)
    assert shown(user, 2)[1] == before[1]
    assert status(user, 2)["audiences"] == status(user, 1)["audiences"]
    user.call("rescore", 1, "--model", "boosted")
    assert vk.stats.requests == requests
    assert shown(user, 1) == before

    boosted = user.scan(
        ["wall-1_1", "no seed!", 10**12], supplied_friends={10**12: [1, 2, 3]}, model="boosted"
    )
    again = status(user, 3)
    assert (again["state"], again["calls"], again["record"]["origin"]) == ("done", 0, 1)
    assert again["bot_share"] == boosted.status.bot_share != first.status.bot_share


def test_scoring_again_takes_later_findings_and_says_what_is_gone(world, database_url):
    _, user = world(crowd(3))
    user.scan([1, 2, 3])
    vk, user = world(crowd(3) | {2: Account(state=State.BANNED)})
    user.scan([2])
    assert "score of 1 account differs" in user.call("status", 1)
    with user.database() as database, database.write() as connection:
        connection.execute(tables.friend_lists.delete().filter_by(account_id=3))
    requests = vk.stats.requests

    for origin in (1, 3):
        user.call("rescore", origin)
        user.call("export", max(3, origin + 1), "--out", "rows.csv")
        rows = user.rows("rows.csv")
        assert [bool(row["probability"]) for row in rows] == [True, False, False]
        assert [row["reason"] for row in rows[1:]] == [
            "banned",
            "its friends are no longer stored; scan it again",
        ]
    assert "differ" not in user.call("status", 4)
    assert vk.stats.requests == requests
    user.call("submit", 1)
    with pytest.raises(WrongState, match="only a finished batch"):
        user.call("rescore", 5)


@pytest.mark.parametrize("one_off", [{"base_rate": 0.01}, {"model": "boosted"}])
def test_a_model_or_base_rate_for_one_scan_makes_no_current_score(world, one_off):
    _, user = world(crowd(3))
    usual = user.scan([1, 2]).rows[0].probability_alone
    before = current(user)
    _, user = world(crowd(3) | {2: Account(state=State.BANNED)})
    assert user.scan([1, 2, 3], **one_off).rows[0].probability_alone != usual

    kept, banned, new = current(user)
    assert kept == before[0]
    assert banned["reason"] == "banned"
    assert (new["model"], new["probability"]) == (kept["model"], kept["probability"])


def test_retrying_a_finished_batch_makes_one_new_batch(world, database_url):
    vk, user = world(crowd(3))
    vk.faults.fail("friends.get", 100, target=2)
    assert user.scan([1, 2, 3]).status.failed == 1
    before = shown(user, 1)
    with served(user) as site:
        assert [site.ask("POST", "/api/batches/1/actions/retry").json()["batch"] for _ in range(2)] == [2, 2]
        again = site.json("/api/batches/2")
        assert (again["state"], again["failed"], again["accounts"]) == ("running", 0, 3)
        assert site.json("/api/failures") == []
    assert shown(user, 1) == before
    with user.database() as database:
        check_counts(database)


def test_a_retry_does_not_fetch_the_lists_that_were_forgotten(world):
    vk, user = world(crowd(3))
    vk.faults.fail("friends.get", 100, target=2, times=1)
    assert user.scan([1, 2, 3]).status.failed == 1
    with user.database() as database:
        with database.write() as connection:
            connection.execute(tables.friend_lists.delete().filter_by(account_id=3))
        user.call("retry", 1)
        lists = vk.stats.calls_by_method["friends.get"]
        Runner(user.settings()).finish(database, [2])
    user.call("export", 2, "--out", "rows.csv")
    rows = user.rows("rows.csv")
    assert [bool(row["probability"]) for row in rows] == [True, True, False]
    assert "no longer stored" in rows[2]["reason"]
    assert (status(user, 2)["state"], vk.stats.calls_by_method["friends.get"]) == ("done", lists + 1)


def test_a_batch_whose_model_changed_on_the_way_ends_with_one_model(world):
    _, user = world(crowd(30))
    first = user.scan(range(1, 31), settings={"monthly_calls": 15})
    assert first.scored
    with user.database() as database:
        with database.write() as connection:
            waiting = {row.account_id: "error" for row in first.rows if row.probability is None}
            work.mark_failed(connection, 1, waiting, 1)
        BatchScorer(database, user.settings(model="boosted")).score_batch(1)
    user.call("export", 1, "--out", "rows.csv")
    assert {row["model"] for row in user.rows("rows.csv")} == {"", status(user, 1)["record"]["model"]}
    assert status(user, 1)["record"]["model"].startswith("boosted")


def test_forgetting_an_account_takes_its_friends_out_of_the_plots(world):
    _, user = world(crowd(1) | {2: Account(friends=range(1_099_000_000, 1_099_000_030))})
    user.scan([1, 2])
    user.scan([1])
    user.call("forget", 2)
    plots = [
        re.search(r'<section id="friends">.*?</section>', shown(user, each)[2], re.DOTALL)[0]
        for each in (1, 2)
    ]
    assert plots[0] == plots[1]
