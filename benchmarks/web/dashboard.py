"""Times every page and status call beside a million result rows and a running crawl, and watches exports' memory.

python -m benchmarks.web.dashboard [--postgresql | --database-url SCRATCH] [--rows N] [--formats csv ...]
"""

import argparse
import os
import statistics
import threading
import time
from contextlib import ExitStack

from benchmarks.harness import run, sandbox
from benchmarks.web.dashboard_data import huge_batch
from benchmarks.web.server import Web, started
from friendprint.app.config.settings import Settings
from friendprint.store.db.database import Database
from tests.servers import PostgreSQL, wait_until

TOKENS = 2
CRAWLED_ACCOUNTS = 100_000
TARGET_MS = 200
LAYOUTS = {"serve and crawl": (["serve"], ["crawl"]), "up": (["up"],)}


def paths(huge: int, running: int, account: int, rows: int) -> list[str]:
    middle = f"0.5_{rows // 2 * 2**32}"
    table = ["", f"?after={middle}", "?sort=friends", "?verdict=likely_human", "?verdict=unscored"]
    table += ["?sort=input&verdict=likely_bot", f"?account={2_000_000_000 + rows // 2}", "?account=a.bot"]
    table += ["?sort=-account", "?label=any", "?verdict=likely_bot&label=none", "/review?verdict=uncertain"]
    return [
        *(
            "/labels",
            "/",
            "/?span=week",
            "/tokens",
            "/submit",
            "/failures",
            f"/accounts/{account}",
            f"/batches/{running}",
        ),
        *(f"/batches/{huge}{query}" for query in table),
        *(f"/api/batches/{batch}" for batch in (huge, running)),
        *("/api/batches", f"/api/batches/{huge}/results?after={middle}", f"/api/accounts/{account}"),
        *("/api/overview", "/healthz", "/metrics"),
    ]


def time_pages(web: Web, huge: int, account: int, options: argparse.Namespace) -> None:
    first_id = int(time.time()) % 1_000 * 1_000_000 + 1  # accounts that no earlier run has stored
    seeds = list(range(first_id, first_id + CRAWLED_ACCOUNTS))
    running = web.json("/api/batches", {"seeds": seeds, "yes": True})["batch"]
    wait_until(lambda: web.json(f"/api/batches/{running}")["scored"], 180)

    times: dict[str, list[tuple[float, float]]] = {
        path: [] for path in paths(huge, running, account, options.rows)
    }
    before, began = web.json(f"/api/batches/{running}"), time.monotonic()
    for _ in range(options.rounds):
        for path, taken in times.items():
            taken.append(web.milliseconds(path))
    after = web.json(f"/api/batches/{running}/actions/cancel", {})
    rate = (after["calls"] - before["calls"]) / (time.monotonic() - began)

    print(f"{'median':>8} {'p95':>6} {'CPU':>5}  ms, of {options.rounds} requests each")
    for path, pairs in times.items():
        taken, cpu = zip(*pairs, strict=True)
        p95 = statistics.quantiles(taken, n=20, method="inclusive")[-1]
        missed = "  MISSED" if p95 >= TARGET_MS else ""
        print(f"{statistics.median(taken):8.0f} {p95:6.0f} {statistics.mean(cpu):5.0f}  {path}{missed}")
    print(
        f"The crawl made {rate:.0f} calls a second meanwhile. Load average {os.getloadavg()[0]:.1f}.",
        flush=True,
    )


def watch_export(web: Web, batch: int, ending: str) -> None:
    memory, finished = [web.megabytes()], threading.Event()

    def watch() -> None:
        while not finished.wait(0.1):
            memory.append(web.megabytes())

    threading.Thread(target=watch, daemon=True).start()
    began = time.monotonic()
    with web.open(f"/api/batches/{batch}/export?format={ending}") as reply:
        size, first_byte = len(reply.read(1)), time.monotonic() - began
        size += sum(map(len, iter(lambda: reply.read(2**20), b"")))
    finished.set()
    print(
        f"{ending}: {size / 1e6:.0f} MB in {time.monotonic() - began:.0f} s, first byte after {first_byte:.1f} s. "
        f"Server: {memory[0]:.0f} MB before, at most {max(memory[: len(memory) // 4 + 1]):.0f} in the first "
        f"quarter of the time and {max(memory):.0f} in all.",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="start a server for this run")
    parser.add_argument("--database-url", help="a scratch database, whose rows a later run uses again")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--layouts", nargs="*", choices=LAYOUTS, default=list(LAYOUTS))
    parser.add_argument("--formats", nargs="*", default=["csv", "jsonl", "parquet"])
    options = parser.parse_args()

    with ExitStack() as running:
        vk = running.enter_context(sandbox("--latency", 0.1))
        url = options.database_url or f"sqlite:///{vk.folder}/benchmark.db"
        if options.postgresql:
            url = running.enter_context(PostgreSQL(durable=True)).new_database()
        env = vk.environment(TOKENS, database_url=url)
        small = run("scan", "a.bot", "--json", env=env).json["batch"]
        with Database(url) as database:
            huge = huge_batch(Settings(_env_file=None), database, options.rows)
        for layout in options.layouts:
            print(f"\n{url.partition(':')[0]}, {options.rows:,} rows, {layout}")
            with started(LAYOUTS[layout], env) as web:
                account = web.json(f"/api/batches/{small}/results")["rows"][0]["account_id"]
                time_pages(web, huge, account, options)
        for ending in options.formats:
            with started((["serve"],), env) as web:
                watch_export(web, huge, ending)


if __name__ == "__main__":
    main()
