"""The HTTP API and the dashboard of one `up`. Work that is queued is timed until it is done."""

from collections.abc import Callable
from typing import Any

from benchmarks.harness import run
from benchmarks.sizes.inputs import AUDITED, COMPARED, EXPORTS, TABLES, WATCHED, Inputs
from benchmarks.timings import Timings
from benchmarks.web.server import Web, started
from tests.servers import wait_until


def time_requests(timings: Timings, given: Inputs) -> None:
    with started((["up"],), given.env) as web:
        _time_requests(timings, given, web)


def _time_requests(timings: Timings, given: Inputs, web: Web) -> None:
    size, account, seeds = len(given.accounts), given.accounts[0], list(given.accounts)

    def answer_once(path: str, is_ready: Callable[[Any], object]) -> Any:
        wait_until(lambda: is_ready(web.json(path)), 3_600, 0.2)
        return web.json(path)

    def finished(path: str, body: object) -> dict[str, Any]:
        batch = web.json(path, body)["batch"]
        return answer_once(f"/api/batches/{batch}", lambda status: status["state"] == "done")

    def scan(seeds: list[int] | list[str]) -> dict[str, Any]:
        return finished("/api/batches", {"seeds": seeds, "yes": True})

    def audit() -> dict[str, Any]:
        number = web.json("/api/audits", {"pages": [AUDITED], "calls": given.calls})["audit"]
        return answer_once(f"/api/audits/{number}", lambda result: result["finished"])

    def watch() -> None:
        web.json("/api/watches", {"page": WATCHED, "calls_a_night": given.calls})
        answer_once("/api/watches", lambda pages: pages[0]["history"])

    timings.time("plan", web.json, "/api/plan", {"seeds": seeds})
    for store in ("cold", "warm"):
        status = timings.time(f"scan, {store}", scan, seeds)
        assert status["scored"] == size, status
    batch = f"/batches/{status['batch']}"
    timings.time("status", web.json, f"/api{batch}")
    timings.time("a page of results", web.json, f"/api{batch}/results")
    timings.time("an account's evidence", web.json, f"/api/accounts/{account}")
    for ending in EXPORTS:
        timings.time(f"export, {ending}", web.read, f"/api{batch}/export?format={ending}")
    for ending in TABLES:
        table = given.folder / f"people.{ending}"
        timings.time(f"your own table, {ending}", web.upload, f"/api{batch}/table", table, {"format": ending})

    audited = timings.time("audit", audit)
    assert audited["pages"][0]["followers"]["accounts"] == size, audited
    timings.time("an audit's report", web.read, f"/api/audits/{audited['audit']}/export?format=html")
    timings.time("watch, until the list is read", watch)
    before = timings.time("scan of a community", scan, [COMPARED])["batch"]
    given.next_day()
    after = scan([COMPARED])["batch"]
    [changes] = timings.time("diff", web.json, f"/api/diffs/{before}/{after}")["audiences"]
    assert len(changes["came"]) == size // 10, changes

    run("labels", "import", "labels.csv", env=given.env, cwd=given.folder)
    timings.time("the review page", web.read, f"{batch}/review")
    timings.time("the labels page", web.read, "/labels")
    timings.time("labelling an account", web.read, f"/accounts/{account}", b"label=human")
    timings.time("rescore of a batch, with labels", finished, f"/api{batch}/actions/rescore", {})
    timings.note("Peak MB of `up`", web.megabytes("VmHWM"))
