import json
import os
from functools import partial

import polars as pl
import pytest

import friendprint
from friendprint.app.results.status import get_batch, read_statuses
from friendprint.files.inputs import read_upload
from friendprint.files.result_row import ResultRow
from friendprint.files.tables import read_grid
from friendprint.sandbox import Account, handwritten
from friendprint.web.child_process import call_in_child
from friendprint.web.seed_files import SHORT_TEXT_BYTES
from tests.web.site import AS_BROWSER, served, text_of

TABLE = """Участники конкурса
Имя;Профиль;Verdict;Телефон;Имя
Борис;vk.com/id12;=1+1;007;x
Анна;@anna;;;
Вера;#Н/Д;;;
Глеб;;секрет;;
Борис снова;12;;;
Двое;id13, vk.com/anna;;;
Мы;vk.com/chess;;;
"""
THEIRS = ["Имя", "Профиль", "Verdict", "Телефон", "Имя (2)"]
COLUMNS = THEIRS + [f"friendprint_{name}" if name == "verdict" else name for name in ResultRow._fields]
NAMES = ["Участники конкурса", "Борис", "Анна", "Вера", "Глеб", "Борис снова", "Двое", None, "Мы"]
IDS = [None, 12, 11, None, None, 12, 13, 11, None]


@pytest.fixture
def user(world):
    people = {11: Account(name="anna")} | dict.fromkeys((12, 13, 14, 15), Account())
    _, user = world(handwritten(people, members={7: [14, 15]}, community_names={"chess": 7}))
    (user.folder / "people.csv").write_text(TABLE, encoding="cp1251")
    return user


def cells(path):
    return read_grid(path, lambda cell: cell == "Имя").top()


def test_scan_and_export_add_the_result_to_every_row(user):
    said = user.call(
        "scan", "--file", "people.csv", "--keep-columns", "--out", "a.jsonl", "--depth", "profile"
    )
    before_the_plan = said.partition("Plan for")[0]
    assert "Read the column 'Профиль'" in before_the_plan
    assert "row 6: 'Глеб, секрет'" in before_the_plan
    assert "vk.com/chess is a community or a post, and adds 2 accounts to the 3 given" in before_the_plan

    rows = [json.loads(line) for line in (user.folder / "a.jsonl").read_text(encoding="utf-8").splitlines()]
    assert list(rows[0]) == COLUMNS
    assert [(row["Имя"], row["account_id"]) for row in rows] == list(zip(NAMES, IDS, strict=True))
    assert [row["probability"] is not None for row in rows] == [each is not None for each in IDS]
    reasons = [row["reason"][:16] for row in rows if row["account_id"] is None]
    assert reasons == ["skipped: this ro", "not found: this ", "skipped: this ro", "an audience of 2"]

    for ending in ("xlsx", "csv", "parquet"):
        user.call("export", 1, "--file", "people.csv", "--out", f"a.{ending}")
    assert cells(user.folder / "a.xlsx")[2][:4] == ("Борис", "vk.com/id12", "=1+1", "007")
    assert [list(user.rows("a.csv", without=())[1].values())[place] for place in (2, 3)] == ["'=1+1", "007"]
    parquet = pl.read_parquet(user.folder / "a.parquet")
    assert (parquet.columns, parquet["account_id"].to_list()) == (COLUMNS, IDS)

    stored = b"".join(path.read_bytes() for path in user.folder.rglob("*.db*"))
    assert b"vk.com/chess" in stored
    assert not any(word.encode() in stored for word in ("Борис", "Глеб", "секрет", "Телефон"))


def test_python_and_the_dashboard_give_the_same_table(user, caplog, database_url):
    path = user.folder / "people.csv"
    result = friendprint.scan(file=path, depth="profile", progress=False, **user.values)
    assert "Read the column 'Профиль'." in result.notes
    assert set(result.notes) < set(caplog.messages)
    result.save(user.folder / "a.csv", keep_columns=True)
    with served(user) as site:

        def table_of(content):
            return site.ask(
                "POST", "/api/batches/1/table", files={"file": ("a.csv", content)}, data={"format": "csv"}
            )

        long_enough_for_a_child = path.read_bytes() + b"\n" * SHORT_TEXT_BYTES
        assert table_of(long_enough_for_a_child).content == (user.folder / "a.csv").read_bytes()
        assert "No account of that file is in batch 1" in table_of(b"id\n555").json()["error"]
        assert "not in this batch" in table_of(b"id\n555\n12").text
        assert "no result under this name" in table_of(b"id\n@anna.old\n12").text

        upload = {"file": ("a.csv", path.read_bytes())}
        refused = site.ask("POST", "/api/batches/1/table", files={"file": ("a.csv", b"")}, headers=AS_BROWSER)
        assert refused.headers["content-type"].startswith("text/html")
        assert "a.csv is empty" in text_of(refused.text)
        page = site.ask("POST", "/submit/estimate", files=upload, headers=AS_BROWSER)
        assert all(note in text_of(page.text) for note in result.notes)
        assert site.ask("POST", "/api/seeds", files=upload).json()["notes"] == result.notes
        plan = site.ask("POST", "/api/plan", json={"seeds": ["101, 102", "vk.com/id103 Анна"]}).json()
        assert (plan["accounts"], plan["unusable"]) == (3, 0)
        assert site.ask("POST", "/api/plan", data=b"[" + b"[]," * 1_600_000).status_code == 413


def test_a_queued_batch_says_that_a_name_among_the_accounts_is_a_community(user):
    def warnings(seeds):
        result = user.scan(seeds, depth="profile")
        with user.database() as database, database.read() as connection:
            queued = get_batch(connection, result.status.batch)._replace(queued=True)
            [status] = read_statuses(connection, [queued], user.settings().limits, 0, own_tokens={})
        return [each for each in status.warnings if "is a community" in each]

    assert warnings(["12", "@anna", "vk.com/chess"]) == [
        "vk.com/chess is a community or a post, and adds 2 accounts to the 2 given one by one."
    ]
    assert warnings(["vk.com/chess"]) == warnings(["12", "club7"]) == []


def test_a_reader_that_dies_or_refuses_is_only_an_error(tmp_path):
    with pytest.raises(friendprint.UserError, match="too large"):
        call_in_child(partial(os._exit, 137))
    with pytest.raises(friendprint.UserError, match=r"absent\.csv cannot be read"):
        call_in_child(partial(read_upload, tmp_path / "absent.csv", None))
