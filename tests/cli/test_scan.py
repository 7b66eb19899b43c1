"""`scan`, `plan`, `status`, `export` and `demo`, through the real program."""

import json
import re
import signal
import socket

import pytest

from friendprint.app.config.database import check_source
from friendprint.errors import UserError
from friendprint.sandbox import Faults, made_up
from friendprint.store.batches import batches
from tests.harness import crowd
from tests.servers import free_port, wait_until

COLUMNS = {
    "input",
    "account_id",
    "verdict",
    "probability",
    "reason",
    "friends",
    "depth",
    "model",
    "crawled_at",
}
STATUS_KEYS = {
    "batch",
    "state",
    "accounts",
    "scored",
    "calls",
    "eta_seconds",
    "bot_share",
    "bot_share_low",
    "bot_share_high",
}
SECRET = "vk1.a.Zx9-secret_token-0123456789"


def test_the_main_job(world):
    vk, user = world(made_up(), database_url=None)
    done = user.run("scan", 123, 456, "--out", "result.csv", "--json")

    assert done.returncode == 0
    assert done.stderr.startswith("Plan for 2 accounts")
    status, rows = json.loads(done.stdout), user.rows("result.csv", without=())
    assert status.keys() >= STATUS_KEYS
    assert (status["state"], status["scored"], status["calls"]) == ("done", 2, vk.stats.calls)
    assert rows[0].keys() >= COLUMNS
    assert [row["account_id"] for row in rows] == ["123", "456"]
    assert all(0 <= float(row["probability"]) <= 1 for row in rows)

    assert json.loads(user.run("status", status["batch"], "--json").stdout) == status
    user.run("export", status["batch"], "--out", "again.csv")
    assert user.rows("again.csv", without=()) == rows
    assert [path.name for path in user.folder.glob("data/friendprint/*.db")] == ["sandbox.db"]


def test_the_terminal_gives_an_answer_only_for_an_audience(world):
    _, user = world(made_up(likers=60))
    assert not re.search("of these|too few accounts", user.run("scan", 123, 456).stdout)
    printed, status = user.run("scan", "wall-1_1").stdout, json.loads(user.run("status", 2, "--json").stdout)
    assert f"of these likes come from bots (between {int(100 * status['bot_share_low'])}% and" in printed


def test_the_demo_needs_no_token_and_touches_nothing_of_the_users(world):
    vk, user = world(crowd(1), tokens=None)
    done = user.run("demo", "--out", "demo.csv")
    assert done.returncode == 0
    assert "simulated" in done.stderr
    assert {"likely_bot", "likely_human", "unscored"} <= {row["verdict"] for row in user.rows("demo.csv")}
    assert [path.name for path in user.folder.iterdir()] == ["demo.csv"]
    assert vk.stats.requests == 0


def test_a_simulated_database_is_never_used_with_vk_itself(world):
    _, user = world(crowd(1))
    user.run("scan", 1)
    with user.database() as database, pytest.raises(UserError, match="must not mix"):
        check_source(database, user.settings(vk_url=None))


def test_plan(world):
    _, user = world(crowd(1))
    assert (
        "216 days 2 minutes 14 seconds"
        in user.run("plan", "--accounts", 10**6, "--tokens", 5, "--paper").stdout
    )
    user.scan([1])
    text = user.run("plan", "--accounts", 100_000, "--tokens", 2).stdout
    assert "the monthly budget" in text
    assert "9,994 of the month's 10,000" in text


def test_a_spent_budget_writes_what_there_is_and_says_when_to_go_on(world):
    _, user = world(crowd(60), monthly_calls=30)
    done = user.run("scan", *range(1, 61), "--out", "result.csv")
    assert done.returncode == 3
    assert "--sample" in done.stderr
    assert "Run the same command again after 20" in done.stderr
    assert {row["reason"] == "still pending" for row in user.rows("result.csv")} == {True, False}

    assert user.run("scan", *range(1, 61), "--out", "result.csv", monthly_calls=500).returncode == 0
    assert all(row["probability"] for row in user.rows("result.csv"))


def test_ctrl_c_writes_what_there_is_and_loses_no_call(world, fleet):
    vk, user = world(crowd(1_500), user_requests_per_second=3)
    service = fleet(user)
    arguments = "scan", *range(1, 1_501), "--out", "result.csv"
    with user.start(*arguments) as scan:
        wait_until(lambda: any(batch.crawled for batch in service.read(batches.matching)))
        scan.send_signal(signal.SIGINT)
        message = scan.communicate(timeout=60)[1]
    assert scan.returncode == 130
    assert "to resume" in message
    assert {row["reason"] == "still pending" for row in user.rows("result.csv")} == {True, False}

    resumed = user.run(*arguments, "--json", user_requests_per_second=100)
    assert (json.loads(resumed.stdout)["batch"], json.loads(resumed.stdout)["calls"]) == (1, vk.stats.calls)
    assert not vk.stats.served_again


@pytest.mark.parametrize(("depth", "likers"), [("quick", 300), ("sample", 25)])
def test_a_killed_scan_with_failing_requests_ends_as_a_clean_one(world, tmp_path, depth, likers):
    population = made_up(likers=likers)
    arguments = "scan", "wall-1_1", "--depth", depth, "--out"
    clean_vk, user = world(population, database_url=f"sqlite:///{tmp_path}/clean.db", monthly_calls=10**6)
    assert user.run(*arguments, "clean.csv").returncode == 0

    faults = Faults(fail_rate=0.1, latency=0.05, seed=7)  # this seed fails early, and a quick scan is short
    vk, user = world(population, faults=faults, tokens="anna,boris", monthly_calls=10**6)
    with user.start(*arguments, "faulty.csv") as scan:
        wait_until(lambda: vk.stats.calls > clean_vk.stats.calls * 0.6)
        scan.kill()
    assert not (tmp_path / "faulty.csv").exists()
    assert user.run(*arguments, "faulty.csv").returncode == 0
    assert vk.stats.mishaps
    assert user.rows("faulty.csv") == user.rows("clean.csv")


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        ([1], {"tokens": None}, "FRIENDPRINT_TOKENS"),
        ([1], {"tokens": "https://x/#access_token=abc&y"}, "not a VK token"),
        ([1, "--depth", "full"], {"tokens": "service:service-key"}, "need a user token"),
        (["--file", "missing.csv"], {}, "missing.csv"),
        ([], {}, "nothing to scan"),
        ([1, "--out", "no/such/folder.csv"], {}, "folder"),
        ([1, "--out", "result.doc"], {}, ".csv"),
        ([1, "--model", "missing.model"], {}, "missing.model"),
        ([1], {"monthly_calls": "many"}, "FRIENDPRINT_MONTHLY_CALLS"),
        ([1], {"daily_caps": "wall.get=5"}, "FRIENDPRINT_DAILY_CAPS"),
        ([1], {"database_url": "sqlite:////no/such/folder/x.db"}, "cannot be used"),
        ([1], {"database_url": "nonsense"}, "database URL"),
        ([1], {"database_url": "postgresql://me:p@ss@127.0.0.1/x"}, "%40"),
        ([1], {"nightly_at": "03:00+03:00"}, "in UTC"),
    ],
)
def test_what_can_be_checked_is_checked_before_any_call(world, arguments, settings, words):
    vk, user = world(crowd(1))
    done = user.run("scan", *arguments, **settings)
    assert (done.returncode, vk.stats.requests) == (1, 0)
    assert words in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("tokens", "words"),
    [
        ("community-key", "not a user token"),
        ("service-key", "service:TOKEN"),
        ("revoked", "get a new token"),
        ("service:community-key", "does not allow"),
    ],
)
def test_an_unusable_token_gets_one_message_and_leaves_an_older_result(world, tokens, words):
    _, user = world(crowd(1), tokens=tokens)
    (user.folder / "result.csv").write_text("older")
    done = user.run("scan", 1, "--depth", "quick", "--out", "result.csv")
    assert (done.returncode, done.stderr.count(words)) == (1, 1)
    assert (user.folder / "result.csv").read_text() == "older"


def test_an_unreachable_vk_gets_one_message_and_costs_nothing(world):
    _, user = world(crowd(1))
    done = user.run("scan", 1, vk_url=f"http://127.0.0.1:{free_port()}/method/")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "VK cannot be reached at 127.0.0.1" in done.stderr
    assert "10,000 of the month's 10,000" in user.run("plan", "--accounts", 1).stdout


def test_a_silent_vk_is_timed_out(world):
    _, user = world(crowd(1), timeout_seconds=0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        done = user.run("scan", 1, vk_url=f"http://127.0.0.1:{silent.getsockname()[1]}/method/")
    assert "no answer in 0.5 s" in done.stderr


def test_no_token_is_printed_exported_or_stored(world):
    vk, user = world(crowd(3), tokens=f"{SECRET},revoked-{SECRET}")
    vk.faults.fail("friends.get", 100, target=2)
    done = user.run("scan", 1, 2, f"https://x/#access_token={SECRET}", "--out", "result.csv")
    assert "VK error 100" in user.rows("result.csv")[1]["reason"]
    files = b"".join(path.read_bytes() for path in user.folder.rglob("*") if path.is_file())
    assert SECRET.encode() not in files + (done.stdout + done.stderr).encode()


def test_a_database_password_is_not_printed(world):
    _, user = world(crowd(1))
    done = user.run(
        "status", database_url=f"postgresql://me:hunter2@127.0.0.1:{free_port()}/x?password=hunter2"
    )
    assert "cannot be used" in done.stderr
    assert "hunter2" not in done.stderr


def test_a_mistyped_option_is_not_taken_for_a_seed(world):
    vk, user = world(crowd(1))
    done = user.run("scan", 1, "--dept", "full")
    assert (done.returncode, vk.stats.requests) == (2, 0)
