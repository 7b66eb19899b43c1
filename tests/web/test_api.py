import csv
import io
import json
import tempfile
import urllib.request

import polars as pl
import pytest

from friendprint.sandbox import Account, State, made_up
from friendprint.store.scores import labels
from tests.harness import crowd
from tests.servers import wait_until


def test_a_plain_script_submits_texts_and_numbers(site):
    body = json.dumps({"seeds": [1, "id1", 2.0, " ", "vk.com/id3", -5, "x\0\ud800!"], "depth": "quick"})
    with urllib.request.urlopen(f"{site.url}/api/batches", body.encode()) as reply:
        status = json.load(reply)

    assert (status["state"], status["accounts"], status["bot_share"]) == ("running", 5, None)
    assert site.json(f"/api/batches/{status['batch']}").keys() == status.keys()
    rows = site.json(f"/api/batches/{status['batch']}/results", sort="input")["rows"]
    assert [row["input"] for row in rows] == ["1", "2", "vk.com/id3", "-5", "x?!"]


def test_an_idempotency_key_makes_one_batch(site, database_url):
    def submit(seeds):
        return site.ask(
            "POST", "/api/batches", json={"seeds": seeds}, headers={"Idempotency-Key": "recrawl 1"}
        )

    assert submit([1]).json()["batch"] == submit([1]).json()["batch"]
    assert (submit([2]).status_code, submit([2]).json()["field"]) == (409, "Idempotency-Key")
    assert len(site.json("/api/batches")["batches"]) == 1


def test_errors_name_the_field_and_store_nothing(site):
    cases = {
        "seeds": [{}, {"seeds": []}, {"seeds": [" "]}, {"seeds": "1"}],
        "seeds.1": [{"seeds": [1, each]} for each in (True, None, 1.5, 1e18)],
        "depth": [{"seeds": [1], "depth": "deep"}],
        "sample": [{"seeds": [1], "sample": 5}],
        "model": [{"seeds": [1], "model": "mine.model"}],
        "body": [[1]],
    }
    for field, bodies in cases.items():
        for body in bodies:
            reply = site.ask("POST", "/api/batches", json=body)
            assert (reply.status_code, reply.json()["field"]) == (422, field), body
    assert "not JSON" in site.ask("POST", "/api/batches", data="{").json()["error"]
    assert site.json("/api/batches")["batches"] == []

    missing = {f"/api/batches/{10**30}": "batch", "/api/accounts/5": "account", "/api/nothing": None}
    for path, field in missing.items():
        reply = site.ask("GET", path)
        assert (reply.status_code, reply.json()["field"]) == (404, field)


def test_batches_are_steered_and_listed_in_pages(site):
    first, second, third = (site.submit([number]) for number in (1, 2, 3))

    def steer(action):
        return site.ask("POST", f"/api/batches/{first}/actions/{action}")

    assert [steer(each).json()["state"] for each in ("pause", "resume", "cancel")] == [
        "paused",
        "running",
        "cancelled",
    ]
    assert steer("resume").status_code == 409
    page = site.json("/api/batches", limit=2)
    assert [each["batch"] for each in page["batches"]] == [third, second]
    rest = site.json("/api/batches", limit=2, before=page["next"])
    assert ([each["batch"] for each in rest["batches"]], rest["next"]) == ([first], None)


def test_every_sort_and_filter_pages_through_all_rows_both_ways(world, serve, database_url):
    vk, user = world(made_up(likers=40))
    vk.faults.fail("friends.get", 15, target=vk.population.seeds[0])
    everything = user.scan(["wall-1_1", "no seed!", "a.deleted", "a.loner", "nor this!"]).rows
    site = serve(user)

    def walk(page, link, cursor, **query):
        pages = [page]
        while pages[-1][link]:
            pages.append(site.json("/api/batches/1/results", limit=7, **{cursor: pages[-1][link]}, **query))
        return pages

    for sort in ("-probability", "probability", "-friends", "friends", "account", "-account", "input"):
        for verdict in ("", "uncertain", "unscored"):
            query = {"sort": sort, "verdict": verdict}
            pages = walk(site.json("/api/batches/1/results", limit=7, **query), "next", "after", **query)
            assert walk(pages[-1], "previous", "before", **query)[::-1] == pages

            rows = [row for row in everything if verdict in ("", row.verdict)]
            if (key := sort.strip("-").replace("account", "account_id")) != "input":
                valued = sorted(
                    (row for row in rows if getattr(row, key) is not None), key=lambda row: getattr(row, key)
                )
                rows = valued[:: -1 if sort[0] == "-" else 1] + [
                    row for row in rows if getattr(row, key) is None
                ]
            found = [(row["input"], row["account_id"]) for page in pages for row in page["rows"]]
            assert found == [(row.input, row.account_id) for row in rows] != []
            assert {page["total"] for page in pages} == {len(rows)}

    [row] = site.json("/api/batches/1/results", account="vk.com/a.deleted")["rows"]
    assert row["reason"] == "deleted"
    assert site.json("/api/batches/1/results", account="a.deleted", verdict="likely_bot")["rows"] == []
    summary = site.json("/api/batches/1/summary")
    assert sum(summary["histogram"]) == sum(row.probability is not None for row in everything)


def test_downloads_are_the_files_that_export_writes(world, serve, tmp_path, monkeypatch):
    _, user = world(crowd(3))
    user.scan([1, 2, 3, "=1+1"])
    site = serve(user)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def download(ending):
        reply = site.ask("GET", f"/api/batches/1/export?format={ending}")
        assert reply.headers["Content-Disposition"] == f'attachment; filename="friendprint-batch-1.{ending}"'
        return reply.content

    rows = list(csv.DictReader(io.StringIO(download("csv").decode())))
    assert [row["input"] for row in rows] == ["1", "2", "3", "'=1+1"]
    lines = list(map(json.loads, download("jsonl").splitlines()))
    assert lines == site.json("/api/batches/1/results", sort="input")["rows"]
    assert pl.read_parquet(download("parquet"))["account_id"].to_list() == [1, 2, 3, None]
    assert download("xlsx").startswith(b"PK")
    assert b"Bot audit" in download("html")
    assert site.ask("GET", "/api/batches/1/export?format=../csv").json()["field"] == "format"
    wait_until(lambda: not list(scratch.iterdir()))


def test_an_account_has_its_history_and_takes_a_label(world, serve, database_url):
    _, user = world(crowd(1, friends=30))
    user.scan([1])
    user.scan([1], settings={"model": "boosted"})
    site = serve(user)

    account = site.json("/api/accounts/id1")
    assert [past["model"].split("-")[0] for past in account["score_history"]] == ["boosted", "forest"]
    assert (account["batch"], account["label"], account["simulated"]) == (2, None, True)
    assert site.json("/api/accounts/1", batch=1)["model"].startswith("forest")

    for account_id, label in ((1, "human"), (1, "bot"), (7, "human")):
        assert site.ask("PUT", f"/api/labels/{account_id}", json={"label": label}).status_code == 200
    assert site.json("/api/accounts/1")["label"] == "bot"
    assert site.json("/api/labels", limit=1) == {
        "labels": [{"account_id": 1, "label": "bot", "group": None}],
        "next": 1,
    }
    assert site.ask("DELETE", "/api/labels/1").status_code == 204
    with user.database() as database, database.read() as connection:
        assert labels.every(connection) == [labels.Label(7, False)]


def test_a_rebuilt_list_is_never_shown(world, serve):
    friends = range(101, 131)
    _, user = world({9: Account(state=State.CLOSED)} | {each: Account(friends=[9, 900]) for each in friends})
    user.scan([9, *friends])
    site = serve(user)

    account = site.json("/api/accounts/9")
    assert (account["scored_by"], account["comparisons"], account["friends"]) == ("rebuilt list", {}, None)
    assert 'class="plot"' not in site.page("/accounts/9")
    assert 'class="plot"' in site.page("/accounts/101")


def test_the_plan_agrees_with_the_command_and_owns_up_to_guesses(world, serve):
    _, user = world({})
    site = serve(user)

    def plan(**question):
        return site.ask("POST", "/api/plan", json=question).json()

    by_command = json.loads(user.run("plan", "--accounts", 50, "--depth", "sample", "--json").stdout)
    assert by_command.items() <= plan(accounts=50, depth="sample").items()
    listed = plan(seeds=[1, "id1", 2, "anna", "what is this?"])
    assert [listed[key] for key in ("accounts", "names", "unusable", "is_guess")] == [3, 1, 1, True]
    assert plan(seeds=["club2"])["is_guess"]
    too_many = plan(seeds=["club2"], sample_size=50_000)
    assert (too_many["fits_month"], too_many["is_guess"]) == (False, False)
    assert plan(seeds=["club2"], sample_size=too_many["sample_that_fits"])["fits_month"]
    assert plan()["field"] == "seeds"


@pytest.mark.parametrize("name", ["люди.csv", "../../a/b.csv", "x." + "y" * 300])
def test_an_upload_is_read_by_its_content_and_named_in_errors(site, name):
    table = "имя;кто;кому\nАнна;1001;2001\nБорис;1002;2002\n".encode("cp1251")

    def upload(**form):
        return site.ask("POST", "/api/seeds", files={"file": (name, table)}, data=form).json()

    assert upload(column="кому") == {"seeds": ["2001", "2002"]}
    assert upload()["field"] == "file"
    assert upload()["error"].startswith(name.rpartition("/")[2][:200])
