"""Calls a second per token, with six tokens shared by one, two and three crawlers on PostgreSQL.

python -m benchmarks.crawler.crawlers [DEPTH ...]
"""

import os
import subprocess
import sys
import time

from benchmarks.crawler.call_rate import LATENCY, OUR_CAPS, UNCAPPED, steady_rate
from benchmarks.harness import PROGRAM, run, sandbox
from tests.servers import PostgreSQL, Valkey

TOKENS = 6


def busy_seconds() -> float:
    """Of all cores together."""
    with open("/proc/stat") as stat:  # noqa: PTH123
        user, nice, system, _, _, *interrupts = map(int, stat.readline().split()[1:8])
    return (user + nice + system + sum(interrupts)) / os.sysconf("SC_CLK_TCK")


def measure(crawlers: int, depth: str) -> str:
    with (
        PostgreSQL(durable=True) as postgresql,
        Valkey() as valkey,
        sandbox("--latency", LATENCY, "--likers", 30_000, *UNCAPPED) as vk,
    ):
        # With a Redis and no worker, nothing is scored: this measures the crawl.
        env = vk.environment(
            TOKENS, database_url=postgresql.new_database(), redis_url=valkey.url, daily_caps=OUR_CAPS
        )
        processes = [
            subprocess.Popen([*PROGRAM, "crawl"], env=env, stderr=subprocess.DEVNULL) for _ in range(crawlers)
        ]
        try:
            time.sleep(5)
            run("submit", "wall-1_1", "--depth", depth, "--yes", env=env)
            busy, started = busy_seconds(), time.perf_counter()
            rate, refused = steady_rate(vk)
            cores = (busy_seconds() - busy) / (time.perf_counter() - started)
        finally:
            for process in processes:
                process.kill()
                process.wait()
    return f"{rate / TOKENS:.1f} calls a second per token, {refused:.2%} error 6, {cores:.1f} cores busy"


if __name__ == "__main__":
    for depth in sys.argv[1:] or ["quick"]:
        for crawlers in (1, 2, 3):
            print(f"{depth}, {crawlers} crawlers: {measure(crawlers, depth)}", flush=True)
