"""The commands, each with its start."""

import json

from benchmarks.harness import run
from benchmarks.sizes.inputs import AUDITED, COMPARED, EXPORTS, TABLES, WATCHED, Inputs
from benchmarks.timings import Timings


def time_commands(timings: Timings, given: Inputs) -> None:
    size, account, megabytes = len(given.accounts), given.accounts[0], []

    def command(name: str, *arguments: object) -> str:
        done = run(*arguments, env=given.env, cwd=given.folder)
        timings.note(name, done.seconds)
        megabytes.append(done.megabytes)
        return done.stdout

    for store in ("cold", "warm"):
        status = json.loads(command(f"`scan`, {store}", "scan", "--file", "people.csv", "--json"))
        assert status["scored"] == size, status
    batch = status["batch"]
    command("`status`", "status", batch)
    command("`explain`", "explain", account)
    for ending in EXPORTS:
        command(f"`export`, {ending}", "export", batch, "--out", f"result.{ending}")
    for ending in TABLES:
        table = ["--file", f"people.{ending}", "--out", f"own.{ending}"]
        command(f"`export` of your own table, {ending}", "export", batch, *table)
    command("`export friends`", "export", "friends", "--out", "friends.csv")

    [page] = json.loads(
        command("`audit`", "audit", AUDITED, "--calls", given.calls, "--json", "--out", "audit.html")
    )["pages"]
    assert page["followers"]["accounts"] == size, page
    if not json.loads(command("`watch add`", "watch", "add", WATCHED, "--calls", given.calls, "--json"))[
        "ready"
    ]:
        run("watch", "run", env=given.env)  # for the rest of a long list
    before = json.loads(command("`scan` of a community", "scan", COMPARED, "--json"))["batch"]
    given.next_day()
    after = run("scan", COMPARED, "--json", env=given.env).json["batch"]
    [changes] = json.loads(command("`diff`", "diff", before, after, "--json", "--out", "diff.csv"))[
        "audiences"
    ]
    assert len(changes["came"]) == size // 10, changes
    [watched] = json.loads(command("`watch run`", "watch", "run", "--json"))["pages"]
    assert watched["history"][0]["came"] == size, watched

    command("`rescore`, new model", "rescore", "--model", "boosted")
    command("`labels import`", "labels", "import", "labels.csv")
    command("`rescore` of a batch, with labels", "rescore", batch)
    if given.env["FRIENDPRINT_DATABASE_URL"].startswith("sqlite"):
        command("`backup`", "backup", "backup.db")
    command("`forget` of a tenth", "forget", *given.accounts[: size // 10])
    timings.note("Peak MB of any", max(megabytes))
