"""One scan from seeds to scores, in this process."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Protocol

from crawler import forecast
from crawler.capacity import read_capacity
from crawler.errors import Blocked, LeaseLost, Outage, Stopped
from crawler.plan import Capacity, Plan, estimate
from crawler.pool.pauses import ANY
from crawler.session import Crawler, open_crawler
from crawler.submit import Request, unfinished_scan
from ops.batches.status import Status, get_batch, statuses_now
from ops.batches.submitting import submit_request, without_tokens
from ops.crawling import crawler_config, on_stop_signal
from ops.errors import UserError
from ops.scoring.batch_scorer import BatchScorer
from ops.settings import Settings
from ops.tokens.stored import token_kinds
from ops.words import sentence
from store import batches, results, seeds
from store.database import Connection, Database
from store.tables import BatchState, Stage

# Listing this many takes ten calls, and shows which of them are stored already and so cost nothing.
LISTED_BEFORE_THE_PLAN = 10_000


@dataclass(frozen=True)
class Forecast:
    accounts: int
    depth: str
    plan: Plan
    capacity: Capacity
    sample_that_fits: int
    has_audience: bool
    resumed: bool


class Watcher(Protocol):
    def approve(self, ahead: Forecast) -> bool: ...

    def show(self, status: Status, note: str) -> None: ...


@dataclass
class Outcome:
    batch_id: int
    block: Blocked | None = None  # what cut the crawl short
    troubles: list[str] = field(default_factory=list)  # tokens and methods that went out of use


class Scan:
    def __init__(self, database: Database, settings: Settings, scorer: BatchScorer, watcher: Watcher) -> None:
        self._database = database
        self._settings = settings
        self._scorer = scorer
        self._watcher = watcher

    def run(self, request: Request) -> Outcome:
        request = without_tokens(request, self._settings)
        with self._database.write() as connection:
            earlier = unfinished_scan(connection, request)
            batch_id = earlier or submit_request(connection, request, self._settings, queued=False)
            if earlier:
                self._reopen(connection, earlier, request)

        outcome = Outcome(batch_id)
        while True:
            try:
                asyncio.run(self._crawl(outcome))
                break
            except LeaseLost:
                continue
        self._fail_if_nothing_worked(outcome)
        try:
            self._scorer.score_batch(batch_id)
        except KeyboardInterrupt:
            outcome.block = Stopped()
        return outcome

    def status(self, connection: Connection, batch_id: int) -> Status:
        return statuses_now(connection, self._settings, [batch_id])[0]

    def _reopen(self, connection: Connection, batch_id: int, request: Request) -> None:
        # The model, the labels or the settings may have changed, and one result should not mix old and new.
        results.score_again(connection, batch_id)
        batches.change(connection, batch_id, waiting_for=None, resumes_at=None)
        batches.change(connection, batch_id, model=request.model, base_rate=request.base_rate)
        if self._settings.newest_id:
            batches.change(connection, batch_id, newest_id=self._settings.newest_id, newest_long_id=None)

    async def _crawl(self, outcome: Outcome) -> None:
        batch_id = outcome.batch_id
        async with open_crawler(self._database, crawler_config(self._settings), batch_id=batch_id) as crawler:
            with on_stop_signal(crawler.dispatcher.stop):
                outcome.block, has_audience = await self._size_up(crawler, batch_id)
                if not outcome.block:
                    ahead = await crawler.lease.read(self._forecast, batch_id, has_audience)
                    if not self._watcher.approve(ahead):
                        await crawler.lease.write(batches.change, batch_id, state=BatchState.CANCELLED)
                        raise UserError(
                            "Nothing was crawled. Use --sample, or --yes to go as far as the budget allows."
                        )
                    await crawler.lease.write(batches.change, batch_id, approved=True)
                    async with asyncio.TaskGroup() as tasks:
                        progress = tasks.create_task(self._report_progress(crawler, batch_id))
                        outcome.block = await crawler.work.run_batch(batch_id)
                        progress.cancel()
            outcome.troubles = crawler.dispatcher.pool.troubles(time.time())

    async def _size_up(self, crawler: Crawler, batch_id: int) -> tuple[Blocked | None, bool]:
        await crawler.holding.introduced()
        pool = crawler.dispatcher.pool
        if not pool.usable(time.time()):
            return pool.blocked(ANY, time.time()), False
        if block := await crawler.work.run_batch(batch_id, [Stage.SIZING]):
            return block, False
        audiences = await crawler.lease.read(seeds.unlisted, batch_id)
        if sum(each.audience_size or 0 for each in audiences) <= LISTED_BEFORE_THE_PLAN:
            block = await crawler.work.run_batch(batch_id, [Stage.LISTING])
        return block, bool(audiences)

    def _forecast(self, connection: Connection, batch_id: int, has_audience: bool) -> Forecast:
        batch, now = get_batch(connection, batch_id), time.time()
        capacity = read_capacity(
            connection, self._settings.limits, token_kinds(connection, self._settings), now
        )
        accounts = forecast.accounts_to_crawl(connection, batch)
        return Forecast(
            accounts=accounts,
            depth=batch.depth,
            plan=estimate(forecast.calls_expected(connection, batch), capacity, now),
            capacity=capacity,
            sample_that_fits=forecast.largest_sample(
                batch.population or accounts, batch.depth, capacity.month_left
            ),
            has_audience=has_audience,
            resumed=batch.approved,
        )

    async def _report_progress(self, crawler: Crawler, batch_id: int) -> None:
        while True:
            started = time.monotonic()
            status = await crawler.lease.read(self.status, batch_id)
            waiting = [] if crawler.holding.lines else ["waiting for tokens that another process holds"]
            self._watcher.show(status, "; ".join(crawler.dispatcher.pool.troubles(time.time()) or waiting))
            await asyncio.sleep(max(0.5, 20 * (time.monotonic() - started)))

    def _fail_if_nothing_worked(self, outcome: Outcome) -> None:
        """Bad tokens or no network are errors, and must not replace an older result with an empty one."""
        block = outcome.block
        if block and not isinstance(block, Stopped) and (block.for_good or isinstance(block, Outage)):
            with self._database.read() as connection:
                if not get_batch(connection, outcome.batch_id).crawled:
                    raise UserError(sentence(str(block)))
