"""The Python interface, in a process of its own, so that the sandbox does not share its interpreter."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import polars as pl

import friendprint
from benchmarks.harness import run
from benchmarks.sizes.inputs import AUDITED, COMPARED, EXPORTS, TABLES, Inputs
from benchmarks.timings import Timings


def time_functions(timings: Timings, given: Inputs) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        for name, seconds in process.submit(_time_functions, given).result().items():
            timings.note(name, seconds)


def _time_functions(given: Inputs) -> dict[str, float]:
    os.environ.clear()
    os.environ.update(given.env)
    os.chdir(given.folder)
    timings, size, scan = Timings(), len(given.accounts), partial(friendprint.scan, progress=False)

    for store in ("cold", "warm"):
        result = timings.time(f"`scan`, {store}", scan, given.accounts)
        assert result.status.scored == size, result.status
    timings.time("`to_polars`", result.to_polars)
    for ending in EXPORTS:
        timings.time(f"`save`, {ending}", result.save, f"result.{ending}")
    for ending in TABLES:
        timings.time(
            f"`scan` and `save` of your own table, {ending}",
            lambda name: scan(file=f"people.{name}", column="link").save(f"own.{name}", keep_columns=True),
            ending,
        )

    report = timings.time("`audit`", partial(friendprint.audit, calls=given.calls, progress=False), AUDITED)
    assert report.pages[0].followers.accounts == size, report.pages[0]
    timings.time("an audit's report", report.save, "audit.html")
    before = timings.time("`scan` of a community", scan, COMPARED).status.batch
    given.next_day()
    [changes] = timings.time("`diff`", friendprint.diff, before, scan(COMPARED).status.batch).audiences
    assert len(changes.came) == size // 10, changes

    run("export", "friends", "--out", "friends.csv", env=given.env)
    friends = pl.read_csv("friends.csv").rename({"followers": "followers_count"})
    scored = timings.time("`score_friends`", friendprint.score_friends, friends)
    assert len(scored) == size
    return timings.column()
