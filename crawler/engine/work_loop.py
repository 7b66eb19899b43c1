"""Claims work from the database, has it collected, and records how it ended."""

import asyncio
import itertools
import logging
import time
from collections import defaultdict
from collections.abc import Collection, Coroutine, Mapping, Sequence
from typing import Any

from friendprint.crawler.budget import call_limit, consent
from friendprint.crawler.budget.forecast import calls_an_account
from friendprint.crawler.collect.profiles import Profiles
from friendprint.crawler.collect.sampling import Sampler
from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.engine.claims import (
    CALLS_A_CLAIM,
    MOST_CLAIMS,
    SECONDS_IN_FLIGHT,
    BatchPass,
    InFlight,
    claim_sizes,
)
from friendprint.crawler.engine.concurrency import Wakeup
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.engine.preflight import Preflight
from friendprint.crawler.errors import Blocked, Problems, Stopped
from friendprint.crawler.kinds import kind_of
from friendprint.crawler.pool.dispatcher import Dispatcher
from friendprint.crawler.pool.token_leases import TokenLeases
from friendprint.crawler.sources import Collector
from friendprint.crawler.vk.limits import Limits, month_of
from friendprint.options import DEPTHS
from friendprint.store.batches import batches, work
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.work import Claim, Finding
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import SEED_STAGES, BatchState, Evidence, Stage
from friendprint.store.service import spending
from friendprint.words import to_store

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
WITH_A_LIST = (Evidence.OWN_LIST, Evidence.SUPPLIED_LIST)


class WorkLoop:
    def __init__(self, lease: Lease, dispatcher: Dispatcher, token_leases: TokenLeases) -> None:
        self._lease = lease
        self._dispatcher = dispatcher
        self._token_leases = token_leases
        self._profiles = Profiles(lease)  # shared, since one account can be another's friend
        self._collector = Collector(lease, self._profiles)
        self._preflight = Preflight(lease, dispatcher)
        self._passes: dict[int, BatchPass] = defaultdict(BatchPass)
        self._ranks = itertools.count(1)
        self._calls_in_flight = 0.0
        self._job_done = Wakeup()

    async def run_batch(self, batch_id: int, stages: Collection[Stage] = tuple(Stage)) -> Blocked | None:
        """Take one batch through these stages. Returns what stopped that, if anything."""
        batch_pass = self._passes[batch_id]
        async with asyncio.TaskGroup() as jobs:
            while not self._dispatcher.stopped:
                idle = not batch_pass.claims
                batch = await self._lease.read(batches.get, batch_id)
                if batch is None or batch.state != BatchState.RUNNING:
                    self._dispatcher.withdraw({batch_id})
                    return None
                if batch.stage not in stages or not (batch.stage in SEED_STAGES or batch.pending):
                    return None
                if await self._start_jobs(jobs, batch):
                    continue
                if idle and batch_pass.blocked:
                    return batch_pass.blocked
                if idle == (not batch_pass.claims):
                    await self._job_done.wait(POLL_SECONDS)
        return Stopped()

    async def run_queue(self) -> None:
        """Work on every queued batch, in turns, until stopped."""
        token_changes = 0
        async with asyncio.TaskGroup() as jobs:
            while not self._dispatcher.stopped:
                if token_changes != self._token_leases.token_changes:
                    token_changes = self._token_leases.token_changes
                    for batch_pass in self._passes.values():
                        batch_pass.restart()
                queued = await self._lease.read(batches.matching, queued=True, state=BatchState.RUNNING)
                self._let_go(self._passes.keys() - {batch.id for batch in queued})
                queued.sort(key=lambda batch: self._passes[batch.id].last_served)
                if not any([await self._start_jobs(jobs, batch) for batch in queued]):
                    await self._job_done.wait(POLL_SECONDS)

    def _let_go(self, batch_ids: set[int]) -> None:
        """Drop the batches that have left the queue. One that comes back starts afresh."""
        under_way = {each for each in batch_ids if self._passes[each].claims}
        self._dispatcher.withdraw(under_way)
        for each in batch_ids - under_way:
            del self._passes[each]

    async def _start_jobs(self, jobs: asyncio.TaskGroup, batch: Batch) -> bool:
        if consent.is_due(batch, now := time.time()):
            await self._lease.write(consent.hold_unless_agreed, batch, self._dispatcher.pool.limits, {}, now)
            return True
        if batch.options.most_calls and await self._lease.read(call_limit.is_spent, batch):
            return await self._lease.write(call_limit.end_crawl, batch, self._lease.crawler_id)
        batch_pass = self._passes[batch.id]
        if batch_pass.blocked and batch_pass.blocked.until <= time.time():
            batch_pass.restart()
        # A crawler that waits for its turn at the tokens leaves the work to those that have them.
        waiting_for_turn = not self._token_leases.calls_per_second() and self._dispatcher.pool.usable(
            time.time()
        )
        if batch_pass.halted or waiting_for_turn:
            return False

        if batch.stage in SEED_STAGES:
            mine = not batch.crawler_id and await self._lease.write(
                batches.claim_seeds, batch, self._lease.crawler_id
            )
            if mine:
                self._start(jobs, batch, [])
            return mine
        claims = await self._claim(batch, batch_pass)
        for accounts in claims:
            self._start(jobs, batch, accounts)
        return bool(claims)

    def _start(self, jobs: asyncio.TaskGroup, batch: Batch, accounts: Sequence[Claim]) -> None:
        """Start a job for these accounts or, without any, for the batch's seeds."""
        batch_pass = self._passes[batch.id]
        vk = Caller(self._dispatcher, batch.id, self._ranks, rationed=bool(batch.options.most_calls))
        vk = vk.at_back_of_queue()
        job = self._crawl(vk, batch, accounts) if accounts else self._prepare(vk, batch)
        calls = len(accounts) * calls_an_account(batch.options)
        batch_pass.claims += 1
        batch_pass.last_served = vk.rank
        self._add_calls_in_flight(calls)
        jobs.create_task(self._run_job(job, vk, batch, calls))

    def _add_calls_in_flight(self, calls: float) -> None:
        self._calls_in_flight += calls
        room = min(self._token_leases.calls_per_second() * SECONDS_IN_FLIGHT, MOST_CLAIMS * CALLS_A_CLAIM)
        self._token_leases.has_backlog = self._calls_in_flight > room / 2

    async def _claim(self, batch: Batch, batch_pass: BatchPass) -> list[list[Claim]]:
        in_flight = InFlight(
            claims=sum(each.claims for each in self._passes.values()),
            own_claims=batch_pass.claims,
            calls=self._calls_in_flight,
        )
        rate = self._token_leases.calls_per_second()
        if not (batch.pending and in_flight.has_room(batch.options, rate)):
            return []

        def take(connection: Connection) -> tuple[list[int], list[Claim]]:
            left = _uncommitted_budget(connection, self._dispatcher.pool.limits, self._lease.crawler_id)
            sizes = claim_sizes(batch.options, in_flight, rate, month_left=left)
            return sizes, work.claim(
                connection,
                batch.id,
                self._lease.crawler_id,
                after_turn=batch_pass.after_turn,
                most=sum(sizes),
            )

        sizes, claimed = await self._lease.write(take)
        if claimed:
            batch_pass.after_turn = claimed[-1].turn
        elif sizes and not batch_pass.blocked:
            batch_pass.restart()  # to find accounts that another crawler has let go
        left = iter(claimed)
        return [part for size in sizes if (part := list(itertools.islice(left, size)))]

    async def _run_job(
        self, job: Coroutine[Any, Any, Blocked | None], vk: Caller, batch: Batch, calls: float
    ) -> None:
        batch_pass = self._passes[batch.id]
        block = await job
        if vk.rationed:
            await self._lease.write(batches.count_answered, batch.id, vk.tally.answered)
        if block and not isinstance(block, Stopped):
            if not batch_pass.blocked:
                log.warning(f"batch {batch.id} waits: {block}", extra={"batch": batch.id})
            batch_pass.meet(block, made_progress=bool(calls and vk.tally.answered))
            resumes_at = None if block.for_good else block.until
            await self._lease.write(
                batches.change, batch.id, waiting_for=to_store(block.why), resumes_at=resumes_at
            )
        if batch_pass.claims == 1 and batch_pass.halted and await self._preflight.fall_back(batch):
            batch_pass.restart()
        batch_pass.claims -= 1
        self._add_calls_in_flight(-calls)
        self._job_done.send()

    async def _prepare(self, vk: Caller, batch: Batch) -> Blocked | None:
        try:
            kind = kind_of(batch)
            checks = await self._lease.read(kind.checks_tokens_first, batch)
            if checks and (lack := await self._preflight.check(batch)):
                raise lack
            if batch.waiting_for:
                await self._lease.write(batches.change, batch.id, waiting_for=None, resumes_at=None)
            await kind.prepare(Sampler(vk, self._lease, batch, self._profiles))
        except Blocked as block:
            await self._lease.write(batches.change, batch.id, crawler_id=None)
            return block
        return None

    async def _crawl(self, vk: Caller, batch: Batch, accounts: Sequence[Claim]) -> Blocked | None:
        account_ids = [each.account_id for each in accounts]
        if lack := await self._preflight.check(batch):
            await self._lease.write(work.release, batch.id, account_ids)
            return lack
        findings, problems = await self._collector.collect(vk, batch, account_ids)
        await self._lease.write(_record, batch, accounts, findings, problems, vk.tally.sent)
        blocks = [problem for problem in problems.values() if isinstance(problem, Blocked)]
        return max(blocks, key=lambda block: block.until, default=None)


def _uncommitted_budget(connection: Connection, limits: Limits, crawler_id: str) -> float:
    """The month's calls, less what other crawlers need to finish the accounts that they have begun."""
    spent = spending.lock_month(connection, month_of(time.time()))
    elsewhere = work.held_by_others(connection, crawler_id)
    promised = sum(accounts * calls_an_account(options) for options, accounts in elsewhere)
    return limits.monthly_calls - spent - promised


def _in_step(batch: Batch, findings: Sequence[Finding], problems: Problems) -> Sequence[Finding]:
    """Put back as large a part of the accounts without a list as of those whose lists were held up.

    The former cost little and always finish. What is done of a batch must stay a fair sample of it.
    """
    blocked = sum(isinstance(problem, Blocked) for problem in problems.values())
    if not (blocked and DEPTHS[batch.depth].reads_friends):
        return findings
    listed = [each for each in findings if each.evidence in WITH_A_LIST]
    others = [each for each in findings if each.evidence not in WITH_A_LIST]
    return listed + others[: round(len(others) * len(listed) / (len(listed) + blocked))]


def _record(
    connection: Connection,
    batch: Batch,
    claimed: Sequence[Claim],
    findings: Sequence[Finding],
    problems: Problems,
    calls: Mapping[str, int],
) -> None:
    findings = _in_step(batch, findings, problems)
    failed = {
        each: to_store(problem.why) for each, problem in problems.items() if not isinstance(problem, Blocked)
    }
    if work.mark_crawled(connection, batch.id, findings) < len(claimed):
        work.release(connection, batch.id, [each.account_id for each in claimed])
    if failed:
        work.mark_failed(connection, batch.id, failed, time.time())
    if batch.waiting_for and not problems:
        batches.change(connection, batch.id, waiting_for=None, resumes_at=None)
    if any(calls.values()):
        work.note_reached(connection, batch.id, claimed[-1].turn)
    spending.settle(connection, batch.id, calls)  # last, since spenders wait for its rows
