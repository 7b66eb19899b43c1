"""Runs a batch from its seeds to its scores, in this process."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from friendprint import words
from friendprint.app.config.database import check_source
from friendprint.app.config.secrets import token_kinds
from friendprint.app.config.settings import Settings
from friendprint.app.results.status import (
    MOST_AUDIENCES_NAMED,
    NoSuchBatch,
    Status,
    current_statuses,
    empty_audiences,
    get_batch,
)
from friendprint.app.run.crawling import (
    check_tokens,
    crawler_config,
    on_stop_signal,
    stop_when_set,
)
from friendprint.app.run.holds import audiences_among_accounts, sample_advice
from friendprint.app.run.planning import estimate_batch
from friendprint.app.run.resuming import resume_scan, starts_over_at
from friendprint.app.run.submitting import checked, submit_request
from friendprint.crawler.budget.consent import Budget, objection_to
from friendprint.crawler.budget.plan import Estimate
from friendprint.crawler.engine.session import Crawler, open_crawler
from friendprint.crawler.errors import Blocked, LeaseLost, Outage, Stopped
from friendprint.crawler.pool.availability import ANY
from friendprint.crawler.submit import Request, unfinished_scan
from friendprint.errors import CrawlError, OverBudget, UserError
from friendprint.options import Options
from friendprint.store.batches import audiences, batches, seed_entries
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Database
from friendprint.store.db.tables import SEED_STAGES, BatchState, Stage
from friendprint.words import _, count, plural

if TYPE_CHECKING:
    from friendprint.app.scoring.batch_scorer import BatchScorer

type Step = Callable[[Crawler], Awaitable[Blocked | None]]

# Listing this many takes ten calls, and shows which of them are stored already and so cost nothing.
LISTED_BEFORE_THE_PLAN = 10_000
# A scan this short imports the scorer while it waits for VK. A longer one needs the memory more than the moment.
SHORT_SCAN_CALLS = 10_000
MOST_PASSES = 4  # for a kind that adds a round, and for accounts whose stored lists have changed meanwhile


class Progress:
    """Shows a run to its user. This one shows nothing."""

    def plan(self, ahead: Estimate, notes: Sequence[str], *, resumed: bool) -> None:
        """A scan has been counted."""

    def show(self, status: Status, note: str) -> None:
        """A batch has come further."""


@dataclass(frozen=True)
class Outcome:
    status: Status
    block: Blocked | None  # what cut the crawl short
    troubles: list[str]  # tokens and methods that went out of use
    empty_audiences: str  # why some yielded nobody, or ""
    starts_over_at: float  # if it is resumed after that

    @property
    def batch_id(self) -> int:
        return self.status.batch

    @property
    def interrupted(self) -> bool:
        return self.status.state == BatchState.RUNNING and isinstance(self.block, Stopped)

    @property
    def unfinished(self) -> str:
        """Why some seeds still have no result, and what to do; or ""."""
        status, block = self.status, self.block
        if status.state in (BatchState.HELD, BatchState.PAUSED, BatchState.CANCELLED):
            return _("Stopped: batch {batch} was {state}.", batch=status.batch, state=_(status.state))
        if status.pending:
            stopped = plural(
                "Stopped with {n:,} account still pending: {cause}.",
                "Stopped with {n:,} accounts still pending: {cause}.",
                status.pending,
                cause=block or _("their lists changed"),
            )
            return f"{stopped} {_how_to_resume(block, self.starts_over_at)}"
        if status.failed:
            return plural(
                "VK kept failing on {n:,} seed. Run the same command again to retry.",
                "VK kept failing on {n:,} seeds. Run the same command again to retry.",
                status.failed,
            )
        return ""


def _how_to_resume(block: Blocked | None, too_old_at: float) -> str:
    if block is None or isinstance(block, Stopped):
        how = _("Run the same command again to resume.")
    elif isinstance(block, Outage):
        how = _("Run the same command again when VK answers to resume.")
    elif block.for_good:
        how = _("Run the same command again once that is put right to resume.")
    elif block.until < too_old_at:
        how = _("Run the same command again after {time} to resume.", time=words.moment(block.until))
    else:
        return _(
            "Run the same command again after {time}. Its data is too old by then, so it starts over.",
            time=words.moment(block.until),
        )
    limit = _("After {time} its data is too old, and it starts over.", time=words.moment(too_old_at))
    return f"{how} {limit}"


def progress_note(status: Status, note: str) -> str:
    """The words that follow a count such as 5/60."""
    line = _("accounts, {calls}, ETA {eta}") if status.eta_seconds else _("accounts, {calls}")
    line = line.format(calls=count(status.calls, "call"), eta=words.duration(status.eta_seconds or 0))
    note = note or status.waiting_for or ""
    return f"{line} ({note})" if note else line


class Runner:
    """Takes batches of any kind through their crawl and their scoring, as the service does for the queue.

    It makes an event loop of its own, so a caller with a running one gives it a thread.
    """

    def __init__(self, settings: Settings, progress: Progress | None = None) -> None:
        self.settings = settings
        self._progress = progress or Progress()
        self._stopped = threading.Event()
        self._troubles: list[str] = []

    def stop(self) -> None:
        """Stop from any thread. What was crawled is still scored."""
        self._stopped.set()

    def check_access(self, database: Database, options: Options) -> None:
        with database.read() as connection:
            check_tokens(token_kinds(connection, self.settings), options)
        check_source(database, self.settings)

    def scan(self, database: Database, request: Request, *, can_ask: bool = False) -> Outcome:
        """Run a new scan, or resume the same one. A caller who `can_ask` needs a yes for plain ids too."""
        request = checked(request, self.settings)
        self.check_access(database, request.options)
        with database.write() as connection:
            earlier = unfinished_scan(connection, request)
            if earlier and resume_scan(connection, earlier, self.settings):
                batch_id, earlier = earlier.id, None
            else:
                batch_id = submit_request(connection, request, self.settings, queued=False)

        async def agree(crawler: Crawler) -> Blocked | None:
            if block := await _count(crawler, batch_id):
                return block
            await self._show_plan_and_agree(crawler, batch_id, yes=request.yes, can_ask=can_ask)
            if earlier:  # it was too old to go on
                await crawler.lease.write(
                    batches.switch, earlier.id, sources=[BatchState.RUNNING], target=BatchState.CANCELLED
                )
            return None

        outcome = self.outcome(database, batch_id, self.finish(database, [batch_id], first=agree))
        if outcome.empty_audiences and not outcome.status.accounts:  # an older result must stay
            raise UserError(outcome.empty_audiences)
        return outcome

    def finish(
        self, database: Database, batch_ids: Sequence[int], *, first: Step | None = None
    ) -> Blocked | None:
        """Crawl and score these batches, round after round. Return what cut that short."""
        to_do = [each for each in _read(database, batch_ids) if each.state != BatchState.DONE]
        for _pass in range(MOST_PASSES):
            if not to_do:
                break
            block, first = self._crawl_through_stalls(database, to_do, first), None
            _fail_if_nothing_worked(database, to_do[0], block)
            try:
                scorer = _batch_scorer()(database, self.settings)
                for batch in to_do:
                    scorer.score_batch(batch.id)
            except KeyboardInterrupt:
                block = Stopped()
            if block:
                return block
            to_do = [
                each
                for each in _read(database, batch_ids)
                if each.state == BatchState.RUNNING and each.pending
            ]
        return None

    def outcome(self, database: Database, batch_id: int, block: Blocked | None) -> Outcome:
        with database.read() as connection:
            batch = get_batch(connection, batch_id)
            [status], empty = current_statuses(connection, self.settings, [batch_id]), empty_audiences(batch)
            too_old_at = starts_over_at(connection, batch, self.settings)
        self._progress.show(status, "")
        return Outcome(status, block, self._troubles, " ".join(empty[:MOST_AUDIENCES_NAMED]), too_old_at)

    def _crawl_through_stalls(
        self, database: Database, to_do: list[Batch], first: Step | None
    ) -> Blocked | None:
        while True:
            with suppress(LeaseLost):
                return asyncio.run(self._crawl(database, to_do, first))

    async def _crawl(self, database: Database, to_do: list[Batch], first: Step | None) -> Blocked | None:
        payer = None if to_do[0].queued else to_do[0].id  # of the calls that introduce the tokens
        async with open_crawler(database, crawler_config(self.settings), batch_id=payer) as crawler:
            pool, stopper = (
                crawler.dispatcher.pool,
                asyncio.create_task(stop_when_set(self._stopped, crawler)),
            )
            with on_stop_signal(crawler.dispatcher.stop):
                await crawler.token_leases.introduced()
                if not first:
                    asyncio.get_running_loop().run_in_executor(None, _batch_scorer)
                block = None if pool.usable(time.time()) else pool.blocked(ANY, time.time())
                if not (block := block or (first and await first(crawler))):
                    blocks = [await self._crawl_one(crawler, each.id) for each in to_do]
                    block = next(filter(None, blocks), None)
            stopper.cancel()
            self._troubles = pool.troubles(time.time())
        return block

    async def _crawl_one(self, crawler: Crawler, batch_id: int) -> Blocked | None:
        async with asyncio.TaskGroup() as tasks:
            reporter = tasks.create_task(self._report_progress(crawler, batch_id))
            block = await crawler.work.run_batch(batch_id)
            reporter.cancel()
        return block

    async def _show_plan_and_agree(
        self, crawler: Crawler, batch_id: int, *, yes: bool, can_ask: bool
    ) -> None:
        read = crawler.lease.read
        batch, counted = await read(get_batch, batch_id), await read(audiences.of_batch, batch_id)
        ahead = await read(estimate_batch, self.settings, batch)
        self._progress.plan(ahead, await read(audiences_among_accounts, batch_id), resumed=batch.approved)
        if ahead.calls <= SHORT_SCAN_CALLS:
            asyncio.get_running_loop().run_in_executor(None, _batch_scorer)
        # Someone who lists accounts knows how many there are. A link can hide a million.
        is_known = not can_ask and all(each.number == audiences.ONE_BY_ONE for each in counted)
        budget = Budget(ahead.capacity.month_left, any_month=yes or batch.approved or is_known)
        if objection_to(ahead.calls, budget):
            await crawler.lease.write(batches.change, batch_id, state=BatchState.CANCELLED)
            raise _over_budget(ahead)
        await crawler.lease.write(batches.change, batch_id, approved=True)

    async def _report_progress(self, crawler: Crawler, batch_id: int) -> None:
        with suppress(NoSuchBatch):  # a night's check can turn out to be another page's
            while True:
                started = time.monotonic()
                [status] = await crawler.lease.read(current_statuses, self.settings, [batch_id])
                waiting = (
                    [] if crawler.token_leases.held else [_("waiting for tokens that another process holds")]
                )
                self._progress.show(
                    status, "; ".join(crawler.dispatcher.pool.troubles(time.time()) or waiting)
                )
                await asyncio.sleep(max(1, 20 * (time.monotonic() - started)))


def _batch_scorer() -> type[BatchScorer]:
    from friendprint.app.scoring.batch_scorer import BatchScorer  # slow, so it is imported while VK answers

    return BatchScorer


def _read(database: Database, batch_ids: Sequence[int]) -> list[Batch]:
    with database.read() as connection:
        return [batch for each in batch_ids for batch in batches.matching(connection, id=each)]


async def _count(crawler: Crawler, batch_id: int) -> Blocked | None:
    """Count a scan's audiences, and list them too if that is cheap."""
    if block := await crawler.work.run_batch(batch_id, [Stage.SIZING]):
        return block
    unlisted = await crawler.lease.read(seed_entries.unlisted, batch_id)
    batch = await crawler.lease.read(get_batch, batch_id)
    if batch.pending + sum(each.audience_size or 0 for each in unlisted) <= LISTED_BEFORE_THE_PLAN:
        return await crawler.work.run_batch(batch_id, SEED_STAGES)
    return None


def _over_budget(ahead: Estimate) -> OverBudget:
    sentences = [
        plural(
            "Nothing was crawled: {n:,} call is more than the month has left.",
            "Nothing was crawled: {n:,} calls are more than the month has left.",
            ahead.calls,
        ),
        sample_advice(ahead.sample_that_fits),
        _(
            "Use --sample, --depth profile for a cheap look at everyone, or --yes to go as far as the budget allows."
        ),
    ]
    return OverBudget(" ".join(sentences))


def _fail_if_nothing_worked(database: Database, batch: Batch, block: Blocked | None) -> None:
    """Raise for bad tokens or no network, which must not leave an empty result. A queued batch just waits."""
    if (
        block
        and not batch.queued
        and not isinstance(block, Stopped)
        and (block.for_good or isinstance(block, Outage))
    ):
        with database.read() as connection:
            if not get_batch(connection, batch.id).crawled:
                raise CrawlError(words.sentence(str(block)))
