"""One scan from seeds to scores, in this process."""

import asyncio
import threading
import time
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from friendprint import words
from friendprint.app.batches.planning import Forecast, forecast_batch
from friendprint.app.batches.resuming import resume_scan, starts_over_at
from friendprint.app.batches.sample_advice import sample_advice
from friendprint.app.batches.status import (
    MOST_AUDIENCES_NAMED,
    Status,
    empty_audiences,
    get_batch,
    statuses_now,
)
from friendprint.app.batches.submitting import checked, submit_request
from friendprint.app.crawling import (
    check_tokens,
    crawler_config,
    on_stop_signal,
    stop_when_set,
    through_stalls,
)
from friendprint.app.database import check_source
from friendprint.app.settings import Settings
from friendprint.app.tokens.stored import token_kinds
from friendprint.crawler.errors import Blocked, Outage, Stopped
from friendprint.crawler.pool.pauses import ANY
from friendprint.crawler.session import Crawler, open_crawler
from friendprint.crawler.submit import Request, unfinished_scan
from friendprint.errors import CrawlError, OverBudget, UserError
from friendprint.store import audiences, batches, seed_entries
from friendprint.store.database import Connection, Database
from friendprint.store.tables import SEED_STAGES, BatchState, Stage
from friendprint.words import _, count, plural

# Listing this many takes ten calls, and shows which of them are stored already and so cost nothing.
LISTED_BEFORE_THE_PLAN = 10_000
# A scan this short imports the scorer while it waits for VK. A longer one needs the memory more than the moment.
SHORT_SCAN_CALLS = 10_000


class Watcher(Protocol):
    def begin(self, ahead: Forecast) -> None: ...

    def show(self, status: Status, note: str) -> None: ...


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
    """It follows a count such as 5/60."""
    line = _("accounts, {calls}, ETA {eta}") if status.eta_seconds else _("accounts, {calls}")
    line = line.format(calls=count(status.calls, "call"), eta=words.duration(status.eta_seconds or 0))
    note = note or status.waiting_for or ""
    return f"{line} ({note})" if note else line


class Scan:
    """`yes` consents to more than the month's budget covers. A caller who `can_ask` needs it for plain ids too."""

    def __init__(self, settings: Settings, watcher: Watcher, *, yes: bool, can_ask: bool = False) -> None:
        self._settings = settings
        self._watcher = watcher
        self._yes = yes
        self._can_ask = can_ask
        self._stopped = threading.Event()
        self._troubles: list[str] = []
        self._outdated: int | None = None  # the batch of the same scan that was too old to go on

    def run(self, database: Database, request: Request) -> Outcome:
        """It makes an event loop of its own, so a caller with a running one gives it a thread."""
        outcome = self.crawl_and_score(database, self._open(database, checked(request, self._settings)))
        if outcome.empty_audiences and not outcome.status.accounts:  # an older result must stay
            raise UserError(outcome.empty_audiences)
        return outcome

    def crawl_and_score(self, database: Database, batch_id: int) -> Outcome:
        block = through_stalls(lambda: self._crawl(database, batch_id))
        _fail_if_nothing_worked(database, batch_id, block)
        try:
            from friendprint.app.scoring.batch_scorer import BatchScorer

            BatchScorer(database, self._settings).score_batch(batch_id)
        except KeyboardInterrupt:
            block = Stopped()
        with database.read() as connection:
            batch = get_batch(connection, batch_id)
            status, empty = self._status(connection, batch_id), empty_audiences(batch)
            too_old_at = starts_over_at(connection, batch, self._settings)
        self._watcher.show(status, "")
        return Outcome(status, block, self._troubles, " ".join(empty[:MOST_AUDIENCES_NAMED]), too_old_at)

    def stop(self) -> None:
        """From any thread. What was crawled is still scored."""
        self._stopped.set()

    def _status(self, connection: Connection, batch_id: int) -> Status:
        return statuses_now(connection, self._settings, [batch_id])[0]

    def _open(self, database: Database, request: Request) -> int:
        """The request's batch: a new one, or that of the same scan cut short."""
        with database.read() as connection:
            check_tokens(token_kinds(connection, self._settings), request.options)
        check_source(database, self._settings)
        with database.write() as connection:
            batch = unfinished_scan(connection, request)
            if batch and resume_scan(connection, batch, self._settings):
                return batch.id
            self._outdated = batch.id if batch else None
            return submit_request(connection, request, self._settings, queued=False)

    async def _crawl(self, database: Database, batch_id: int) -> Blocked | None:
        async with open_crawler(database, crawler_config(self._settings), batch_id=batch_id) as crawler:
            with on_stop_signal(crawler.dispatcher.stop):
                async with asyncio.TaskGroup() as tasks:
                    helpers = [tasks.create_task(stop_when_set(self._stopped, crawler))]
                    block, has_audience = await self._size_up(crawler, batch_id)
                    if not block:
                        await self._begin(crawler, batch_id, has_audience)
                        helpers.append(tasks.create_task(self._report_progress(crawler, batch_id)))
                        block = await crawler.work.run_batch(batch_id)
                    for helper in helpers:
                        helper.cancel()
            self._troubles = crawler.dispatcher.pool.troubles(time.time())
        return block

    async def _begin(self, crawler: Crawler, batch_id: int, has_audience: bool) -> None:
        ahead = await crawler.lease.read(forecast_batch, self._settings, batch_id)
        self._watcher.begin(ahead)
        if ahead.plan.calls <= SHORT_SCAN_CALLS:
            asyncio.get_running_loop().run_in_executor(
                None, import_module, "friendprint.app.scoring.batch_scorer"
            )
        # Someone who lists accounts knows how many there are. A link can hide a million.
        if (has_audience or self._can_ask) and not (ahead.plan.fits_month or self._yes or ahead.resumed):
            await crawler.lease.write(batches.change, batch_id, state=BatchState.CANCELLED)
            raise _over_budget(ahead)
        await crawler.lease.write(batches.change, batch_id, approved=True)
        if self._outdated:
            await crawler.lease.write(
                batches.switch, self._outdated, sources=[BatchState.RUNNING], target=BatchState.CANCELLED
            )

    async def _size_up(self, crawler: Crawler, batch_id: int) -> tuple[Blocked | None, bool]:
        await crawler.token_leases.introduced()
        pool = crawler.dispatcher.pool
        if not pool.usable(time.time()):
            return pool.blocked(ANY, time.time()), False
        if block := await crawler.work.run_batch(batch_id, [Stage.SIZING]):
            return block, False
        unlisted = await crawler.lease.read(seed_entries.unlisted, batch_id)
        batch = await crawler.lease.read(get_batch, batch_id)
        if batch.pending + sum(each.audience_size or 0 for each in unlisted) <= LISTED_BEFORE_THE_PLAN:
            block = await crawler.work.run_batch(batch_id, SEED_STAGES)
        counted = await crawler.lease.read(
            audiences.of_batch, batch_id
        )  # an earlier run may have listed them
        return block, any(each.number != audiences.ONE_BY_ONE for each in counted)

    async def _report_progress(self, crawler: Crawler, batch_id: int) -> None:
        while True:
            started = time.monotonic()
            status = await crawler.lease.read(self._status, batch_id)
            waiting = (
                [] if crawler.token_leases.held else [_("waiting for tokens that another process holds")]
            )
            self._watcher.show(status, "; ".join(crawler.dispatcher.pool.troubles(time.time()) or waiting))
            await asyncio.sleep(max(1, 20 * (time.monotonic() - started)))


def _over_budget(ahead: Forecast) -> OverBudget:
    sentences = [
        plural(
            "Nothing was crawled: {n:,} call is more than the month has left.",
            "Nothing was crawled: {n:,} calls are more than the month has left.",
            ahead.plan.calls,
        ),
        sample_advice(ahead.sample_that_fits),
        _(
            "Use --sample, --depth profile for a cheap look at everyone, or --yes to go as far as the budget allows."
        ),
    ]
    return OverBudget(" ".join(sentences))


def _fail_if_nothing_worked(database: Database, batch_id: int, block: Blocked | None) -> None:
    """Bad tokens or no network are errors, and must not replace an older result with an empty one."""
    if block and not isinstance(block, Stopped) and (block.for_good or isinstance(block, Outage)):
        with database.read() as connection:
            if not get_batch(connection, batch_id).crawled:
                raise CrawlError(words.sentence(str(block)))
