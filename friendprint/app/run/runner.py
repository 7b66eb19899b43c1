"""Runs a batch from its seeds to its scores, in this process."""

import asyncio
import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol

from friendprint import words
from friendprint.app.config.database import check_source
from friendprint.app.config.secrets import open_vault, token_kinds
from friendprint.app.config.settings import Settings
from friendprint.app.results.status import (
    MOST_AUDIENCES_NAMED,
    Status,
    empty_audiences,
    get_batch,
    statuses_now,
)
from friendprint.app.run.holds import sample_advice
from friendprint.app.run.planning import Forecast, forecast_batch
from friendprint.app.run.resuming import resume_scan, starts_over_at
from friendprint.app.run.submitting import checked, submit_request
from friendprint.crawler.engine.session import Crawler, CrawlerConfig, open_crawler
from friendprint.crawler.errors import Blocked, LeaseLost, Outage, Stopped
from friendprint.crawler.pool.availability import ANY, Cause, describe
from friendprint.crawler.pool.tokens import NO_TOKEN
from friendprint.crawler.sources import abilities_of, sources_for
from friendprint.crawler.submit import Request, unfinished_scan
from friendprint.crawler.vk.calls import COUNTERS
from friendprint.errors import CrawlError, OverBudget, SettingsError, UserError
from friendprint.options import Options
from friendprint.store.batches import audiences, batches, seed_entries
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import SEED_STAGES, BatchState, Stage
from friendprint.words import _, count, plural, sentence

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def check_tokens(is_service: Mapping[str, bool], options: Options) -> None:
    if not is_service:
        raise SettingsError(_(NO_TOKEN))
    if COUNTERS in abilities_of(sources_for(options)) and all(is_service.values()):
        raise SettingsError(sentence(describe(Cause.SERVICE_TOKEN, "", "")))


def crawler_config(settings: Settings) -> CrawlerConfig:
    return CrawlerConfig(
        vk_url=settings.vk_url,
        tokens=settings.parsed_tokens(),
        limits=settings.limits,
        timeout_seconds=settings.timeout_seconds,
        refresh_url=settings.token_refresh_url,
        vault=open_vault(settings),
    )


def through_stalls[T](crawl: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """Run a crawl in a loop of its own, and again with a new lease whenever a stall has cost it the old one."""
    while True:
        with suppress(LeaseLost):
            return asyncio.run(crawl())


def tune_interpreter() -> None:
    """For a process that crawls. Both defaults stall the event loop or the database thread."""
    gc.freeze()
    sys.setswitchinterval(0.001)


async def stop_when_set(stop: threading.Event, crawler: Crawler) -> None:
    while not stop.is_set():  # noqa: ASYNC110 - the event belongs to the threads
        await asyncio.sleep(0.1)
    crawler.dispatcher.stop()


@contextmanager
def on_stop_signal(stop: Callable[[], object]) -> Iterator[None]:
    """The first Ctrl-C or SIGTERM calls `stop`. A second one acts as it usually does."""
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield
        return
    loop = asyncio.get_running_loop()
    before = {number: signal.getsignal(number) for number in STOP_SIGNALS}

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def handle(*_signal: object) -> None:
        restore()
        loop.call_soon_threadsafe(stop)

    for number in STOP_SIGNALS:
        signal.signal(number, handle)
    try:
        yield
    finally:
        restore()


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
