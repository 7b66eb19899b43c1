"""The ETA after the first tenth of a batch, beside the time that the rest really took.

The real crawler runs on PostgreSQL against a replayed data set. Whenever a limit has stopped it, the clock
jumps to the time at which it may go on, so weeks pass in minutes.

python -m benchmarks.crawler.eta DATASET [rate] [slow-rate] [budget] [caps]
"""

import asyncio
import sys
import time
from typing import Any
from unittest.mock import patch

from friendprint import words
from friendprint.app.config.database import open_database
from friendprint.app.config.settings import Settings
from friendprint.app.results.status import current_statuses
from friendprint.app.run.crawling import crawler_config
from friendprint.app.run.submitting import submit_request
from friendprint.crawler.engine.session import open_crawler
from friendprint.crawler.submit import Request
from friendprint.options import Options
from friendprint.sandbox import Faults, Population, Rules, Sandbox
from friendprint.sandbox.populations.replay import replay
from friendprint.scorer import load_dataset
from friendprint.store.db.database import Database
from tests.servers import PostgreSQL

CAPS = {"wall.get": 2_000, "groups.get": 2_000}
# The last two are bound by other limits, so a higher rate only shortens the benchmark.
CASES: dict[str, tuple[str, int, dict[str, Any]]] = {
    "rate": ("quick", 1, {}),
    "slow-rate": ("quick", 1, {"user_requests_per_second": 1}),
    "budget": ("quick", 1, {"monthly_calls": 400, "user_requests_per_second": 30}),
    "caps": ("sample", 3, {"daily_caps": CAPS, "user_requests_per_second": 30}),
}


class Clock:
    def __init__(self) -> None:
        self._real, self._skipped = time.time, 0.0

    def __call__(self) -> float:
        return self._real() + self._skipped

    def skip_to(self, moment: float) -> None:
        self._skipped += max(0, moment - self())


async def crawl(database: Database, settings: Settings, batch_id: int, clock: Clock) -> tuple[float, float]:
    """The ETA given at a tenth, and the time from then to the end."""

    async def at_a_tenth() -> tuple[float, float]:
        while True:
            [status] = await crawler.lease.read(current_statuses, settings, [batch_id])
            if status.crawled >= status.accounts / 10:
                return status.eta_seconds, clock()
            await asyncio.sleep(0.1)

    async with open_crawler(database, crawler_config(settings)) as crawler:
        watcher = asyncio.create_task(at_a_tenth())
        while block := await crawler.work.run_batch(batch_id):
            await asyncio.sleep(0.15)
            clock.skip_to(block.until)
            await crawler.lease.renew()
        eta, given_at = await watcher
        return eta, clock() - given_at


def measure(population: Population, database_url: str, depth: str, step: int, limits: dict[str, Any]) -> str:
    clock, limits = Clock(), {"monthly_calls": 100_000_000, "daily_caps": {}} | limits
    rate = limits.get("user_requests_per_second", 3)
    rules = Rules(
        user_per_second=rate, monthly_calls=limits["monthly_calls"], daily_caps=limits["daily_caps"]
    )
    with (
        patch("time.time", clock),
        Sandbox(population, rules=rules, faults=Faults(latency=0.05), clock=clock) as vk,
    ):
        settings = Settings(_env_file=None, vk_url=vk.url, tokens="anna", database_url=database_url, **limits)
        with open_database(settings) as database:
            with database.write() as connection:
                request = Request(
                    seeds=[str(seed) for seed in population.seeds[::step]], options=Options(depth=depth)
                )
                batch_id = submit_request(connection, request, settings, queued=False)
            eta, actual = asyncio.run(crawl(database, settings, batch_id, clock))
    times = f"ETA {words.duration(eta)}, took {words.duration(actual)}, error {eta / actual - 1:+.1%}"
    return f"{times}; {vk.stats.refusals[9] + vk.stats.refusals[29]} calls over a limit"


if __name__ == "__main__":
    replayed = replay(load_dataset(sys.argv[1]))
    with PostgreSQL() as postgresql:
        for name in sys.argv[2:] or CASES:
            print(
                f"bound by {name}: {measure(replayed, postgresql.new_database(), *CASES[name])}", flush=True
            )
