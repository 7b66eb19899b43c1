"""`friendprint.scan` and `scan_async`, called as a user calls them."""

import asyncio
import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
import pytest

import friendprint
from friendprint.sandbox import Account, Faults, State, made_up
from tests.harness import crowd
from tests.servers import wait_until

HEAVY = {"aiohttp", "numpy", "pandas", "polars", "pydantic", "scipy", "sklearn", "sqlalchemy", "torch"}
SCRIPT = """
import json, signal, friendprint
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts without it
result = friendprint.scan(range(1, 41))
print(json.dumps([result.status.scored, result.rows[0].account_id]))
"""


def ids_scored(result):
    return [row.account_id for row in result if row.probability is not None]


def script(user):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", SCRIPT], cwd=user.folder, env=user.environment(), **pipes)


def test_importing_loads_no_heavy_library():
    code = "import sys, friendprint; friendprint.UserError; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "friendprint.errors" in loaded.split()
    assert not HEAVY & set(loaded.split())


def test_every_public_name_exists():
    assert [getattr(friendprint, name).__name__ for name in dir(friendprint)] == friendprint.__all__
    assert not hasattr(friendprint, "scna")


def test_a_script_shows_progress_and_resumes_after_an_interrupt(world):
    vk, user = world(crowd(40), faults=Faults(latency=0.3), user_requests_per_second=1)
    with script(user) as process:
        wait_until(lambda: vk.stats.calls_by_method["friends.get"] > 1)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    assert (output, errors.splitlines()[-1]) == ("", "KeyboardInterrupt")

    with script(user) as process:
        output, errors = process.communicate()
    assert json.loads(output) == [40, 1]
    assert "40/40 accounts" in errors
    assert vk.stats.calls_by_method["friends.get"] == 40 + 1  # and a probe


def test_it_gives_the_rows_of_any_other_scan_from_a_thread(world, capsys):
    _, user = world(crowd(3))
    seeds = [np.int64(1), "vk.com/id2", 3.0]
    with ThreadPoolExecutor() as thread:
        result = thread.submit(friendprint.scan, seeds, progress=False, **user.values).result()
    assert ids_scored(result) == [1, 2, 3]
    assert result.rows == user.scan([1, "vk.com/id2", 3]).rows
    assert capsys.readouterr() == ("", "")


async def test_it_works_inside_a_running_loop(world):
    _, user = world(crowd(1))
    assert ids_scored(friendprint.scan(1, **user.values)) == [1]


async def test_an_awaited_scan_leaves_the_loop_free_and_can_be_cancelled(world):
    vk, user = world(crowd(200))
    slow = user.values | {"user_requests_per_second": 2}
    scan = asyncio.create_task(friendprint.scan_async(range(1, 201), **slow))
    await asyncio.to_thread(wait_until, lambda: vk.stats.calls_by_method["friends.get"] > 1)
    scan.cancel()
    with pytest.raises(asyncio.CancelledError):
        await scan
    assert vk.stats.calls_by_method["friends.get"] < 200

    result = await friendprint.scan_async(range(1, 201), **user.values)
    assert (result.status.batch, result.status.scored) == (1, 200)


def test_keywords_are_options_and_settings_that_beat_the_environment(world, monkeypatch, tmp_path):
    _, user = world(crowd(5))
    monkeypatch.setenv("FRIENDPRINT_TOKENS", "revoked")
    (tmp_path / "seeds.csv").write_text("id\n1\n2\n3\n4\n5\n")
    keywords = user.values | {"tokens": ["anna", "boris"], "file": tmp_path / "seeds.csv"}
    result = friendprint.scan(depth="sample", sample=2, model="boosted", base_rate=0.1, **keywords)
    assert (len(result), result.status.population) == (2, 5)
    assert all(row.model.startswith("boosted-sample-") for row in result)


def test_a_supplied_list_stands_in_where_vk_gives_none(world):
    _, user = world(crowd(1) | {2: Account(state=State.CLOSED)})
    result = friendprint.scan(friends={1: [900], 2: [900, 1_000, 1_001]}, **user.values)
    assert (ids_scored(result), [row.friends for row in result]) == ([1, 2], [6, 3])


@pytest.mark.parametrize(
    ("seeds", "keywords", "error", "words"),
    [
        ([], {}, friendprint.UserError, "nothing to scan"),
        ([1, None], {}, friendprint.UserError, "Seed 2 is None"),
        (1, {"depth": "deep"}, friendprint.UserError, "quick, sample, full"),
        (1, {"sample": 0}, friendprint.UserError, "lies between"),
        (1, {"dept": "quick"}, friendprint.SettingsError, "no option or setting dept"),
        (1, {"monthly_calls": -1}, friendprint.SettingsError, "MONTHLY_CALLS"),
        (1, {"tokens": ""}, friendprint.SettingsError, "No VK token"),
        (1, {"model": "missing.model"}, friendprint.ScorerError, "missing.model"),
        ((), {"file": "missing.csv"}, friendprint.FileError, "missing.csv"),
        (1, {"database_url": "nonsense"}, friendprint.StoreError, "(?i)database"),
        (1, {"tokens": "revoked"}, friendprint.CrawlError, "get a new token"),
        ("club2", {"monthly_calls": 50}, friendprint.OverBudget, "Nothing was crawled"),
    ],
)
def test_each_failure_has_its_type(world, seeds, keywords, error, words):
    _, user = world(made_up())
    with pytest.raises(error, match=words):
        friendprint.scan(seeds, **user.values | keywords)


def test_a_scan_cut_short_raises_with_what_it_has(world, monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)
    vk, user = world(crowd(2))
    vk.faults.fail("friends.get", 10, target=2)
    with pytest.raises(friendprint.ScanIncomplete, match="kept failing on 1 seed") as raised:
        friendprint.scan([1, 2], **user.values)
    assert (len(raised.value.result), ids_scored(raised.value.result)) == (2, [1])


def test_a_result_converts_shows_and_saves(world, tmp_path):
    _, user = world(crowd(25))
    result = friendprint.scan(["<b>", *range(1, 26)], **user.values)

    table, frame = result.to_polars(), result.to_pandas()
    assert table.rows() == result.rows
    assert list(frame.columns) == table.columns
    assert (frame["account_id"].dtype, frame["probability"].dtype) == ("Int64", "float64")
    assert frame["account_id"].isna().tolist() == [True] + [False] * 25
    assert frame.iloc[1].tolist() == list(result.rows[1])

    page = result._repr_html_()
    assert page.count("<tr>") == 1 + 20 + 1
    assert "<td>&lt;b&gt;</td>" in page
    assert f"<td>{result.rows[1].probability:.2f}</td>" in page
    assert result.status.audiences[0].answer in page

    result.save(str(tmp_path / "result.parquet"))
    result.save(tmp_path / "report.html")
    assert pl.read_parquet(tmp_path / "result.parquet").equals(table)
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")
    with pytest.raises(friendprint.FileError, match="no known format"):
        result.save(tmp_path / "result.doc")
