"""What each released version stored still opens, whole."""

import gzip
import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from friendprint.sandbox import Account, Item, State, handwritten
from friendprint.scorer import FriendLists, load_dataset, load_model
from friendprint.store.db.tables import supplied_lists
from friendprint.words import from_store
from tests.cli.test_records import shown
from tests.harness import crowd
from tests.lists import pairs
from tests.servers import programs
from tests.stored.make import SECRET_KEY, contents, population, screens

FIRST_RELEASE, *LATER_RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
FIRST_POPULATION = handwritten(
    crowd(4)
    | {5: Account(state=State.CLOSED), 6: Account(state=State.DELETED), 7: Account(friends=[5, 900])},
    likers={Item("post", -1, 1): [1, 2, 5, 7]},
)
FORMAT_4 = Path(__file__).parent / "format-4"  # more models that 0.1.0 wrote, from made-up accounts


@pytest.fixture(params=LATER_RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def expected_of(release, name):
    [file] = release.glob("expected.json*")
    return json.loads(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())[name]


def load(release, database_url):
    """Returns what the database must hold."""
    kind = database_url.partition(":")[0]
    if kind == "sqlite":
        shutil.copy(release / "sqlite.db", database_url.removeprefix("sqlite:///"))
    else:
        command = [
            programs() / "psql",
            "-v",
            "ON_ERROR_STOP=1",
            "-f",
            release / "postgresql.sql",
            database_url,
        ]
        subprocess.run(command, check=True, capture_output=True)
    return expected_of(release, kind)


def is_within(old, new):
    """Whether `new` has all that `old` had. It may have more keys."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and is_within(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(is_within, old, new, strict=True))
    return old == new


def with_titles_in_words(tables):
    return tables | {"batches": [row | {"title": from_store(row["title"])} for row in tables["batches"]]}


def model_and_lists(release):
    expected, model = expected_of(release, "model"), load_model(release / "forest.model")
    assert model.name == expected["name"]
    lists = FriendLists(**{name: np.array(values) for name, values in expected["lists"].items()})
    return model, lists, expected["probabilities"]


def as_pairs(connection, scanned):
    """The tables that the first release had in place of packed lists."""
    own, supplied = pairs(connection), pairs(connection, supplied_lists)
    friends = {
        row["friend_id"]: row["profile"] | {"changed_at": None} for row in own + supplied if row["profile"]
    }
    profiles = friends | {row["id"]: row for row in scanned}
    return {"friendships": own, "supplied_friends": supplied, "profiles": list(profiles.values())}


def test_there_are_fixtures():
    assert (FIRST_RELEASE.name, LATER_RELEASES[0].name) == ("0.1.0", "0.2.0")


def test_a_database_opens_whole_and_its_work_goes_on(release, database_url, world, fleet):
    expected = load(release, database_url)
    vk, user = world(population(), tokens=None, secret_key=SECRET_KEY)

    service = fleet(user)
    found = with_titles_in_words(contents(service.database))
    for batch in expected["tables"]["batches"]:
        if batch["options"].pop("is_page"):
            batch["kind"] = "audit_page"
        if batch["state"] == "done" and batch["pending"]:  # 0.2.0 closed it too early
            batch |= {"state": "paused", "finished_at": None, "summary": None}
        batch["summary"] = batch["summary"] or {"model": None, "verdicts": {}}
    for table, rows in expected["tables"].items():
        assert len(found[table]) == len(rows)
        assert all(any(is_within(row, kept) for kept in found[table]) for row in rows), table
    now = screens(user, expected["rows"], expected["audit"]["audit"])
    for name in now:
        assert is_within(expected[name], now[name]), name

    # Every stored list and label is read for this, and no token is at work yet.
    before = user.call("export", "current", "--out", "current.csv") and user.rows("current.csv")
    user.call("rescore", "--model", "boosted")
    user.call("export", "current", "--out", "current.csv")
    after = user.rows("current.csv")
    assert [(row["account_id"], row["friends"]) for row in after] == [
        (row["account_id"], row["friends"]) for row in before
    ]
    assert any(row["model"].startswith("boosted") for row in after)

    service.start("crawl")
    assert service.wait_for(7).scored == 2
    user.call("resume", queued := expected["queued_audit"])
    service.wait_for(queued)
    assert service.audit(queued).pages[0].followers.accounts == 25
    assert vk.stats.requests_by_token["anna"]


def test_a_model_file_gives_the_same_scores(release):
    model, lists, probabilities = model_and_lists(release)
    assert model.score(lists).probability == pytest.approx(probabilities, abs=1e-5)


def test_the_first_releases_database_opens_whole_and_its_work_goes_on(database_url, world, fleet):
    expected = load(FIRST_RELEASE, database_url)
    vk, user = world(FIRST_POPULATION, tokens=None, secret_key=SECRET_KEY)

    service = fleet(user)
    found = with_titles_in_words(contents(service.database))
    assert {row["id"] for row in found["profiles"]} <= {row["account_id"] for row in found["entries"]}
    found |= service.read(as_pairs, found["profiles"])
    found["batches"] = [batch | batch["options"] for batch in found["batches"]]  # once columns of their own
    stood, _ = (batch.pop("summary") for batch in expected["tables"]["batches"])
    [summary] = (batch["summary"] for batch in found["batches"] if batch["id"] == 1)
    histogram = [sum(bar.values()) for bar in summary["bars"]]
    assert is_within(stood, summary["audiences"][0] | summary | {"histogram": histogram})
    assert (summary["bars"][1], summary["by_lists"]) == ({"likely_human": 2, "uncertain": 2}, 4)
    for table, rows in expected["tables"].items():
        assert len(found[table]) == len(rows)
        assert all(any(row.items() <= kept.items() for kept in found[table]) for row in rows), table
    user.run("export", 1, "--out", "rows.csv")
    assert user.rows("rows.csv", without=()) == [
        row
        | {"probability_alone": row["probability"], "profile_url": f"https://vk.com/id{row['account_id']}"}
        | {"label": "bot" if row["account_id"] == "1" else ""}
        for row in expected["rows"]
    ]

    before = shown(user, 1)
    user.call("rescore")
    assert "differ from this record" in user.call("status", 1)
    user.call("rescore", 1)
    assert shown(user, 1) == before
    status = json.loads(before[0])
    assert all(status[name] == stood[name] for name in ("bot_share", "bot_share_high", "verdicts"))
    assert (status["record"]["model"], status["record"]["audited"]) == (stood["model"], ["wall-1_1"])
    assert "Data fetched: <strong>2027-01-02" in before[2]
    assert json.loads(user.call("status", 3, "--json"))["scored"] == 5

    service.start("crawl")
    assert service.wait_for(2).scored == 2
    assert vk.stats.requests_by_token["anna"]


def test_the_first_releases_model_file_gives_the_same_scores():
    model, lists, probabilities = model_and_lists(FIRST_RELEASE)
    assert np.array_equal(model.score(lists).probability > 0.5, np.greater(probabilities, 0.5))
    # That release ended the scale of ages at each list's newest friend.
    newest = np.maximum.reduceat(lists.id_age, lists.offsets[:-1])
    lists = replace(lists, id_age=lists.id_age / newest[lists.owners])
    assert model.score(lists).probability == pytest.approx(probabilities, abs=1e-5)


def test_a_stack_of_format_4_keeps_its_name_and_its_scores():
    expected, model = expected_of(FORMAT_4, "stack"), load_model(FORMAT_4 / "stack.model")
    scores = model.score_dataset(load_dataset(FORMAT_4))
    assert model.name == expected["name"]
    assert scores.probability == pytest.approx(expected["probabilities"], abs=1e-5)
    assert scores.reason.tolist() == expected["reasons"]


def test_a_forest_of_format_4_keeps_its_name_and_its_classes_when_saved_again(tmp_path):
    expected, model = expected_of(FORMAT_4, "classes"), load_model(FORMAT_4 / "classes.model")
    model.save(tmp_path / "again.model")
    for each in (model, load_model(tmp_path / "again.model")):
        assert (each.name, list(each.kinds)) == (expected["name"], expected["kinds"])
