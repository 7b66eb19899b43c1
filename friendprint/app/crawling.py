"""What every command that calls VK needs: its checks, its configuration and a clean stop."""

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from friendprint.app.settings import Settings
from friendprint.app.tokens.stored import open_vault
from friendprint.crawler.errors import LeaseLost
from friendprint.crawler.pool.pauses import Cause, describe
from friendprint.crawler.pool.tokens import NO_TOKEN
from friendprint.crawler.session import Crawler, CrawlerConfig
from friendprint.crawler.sources import abilities_of, sources_for
from friendprint.crawler.vk.calls import COUNTERS
from friendprint.errors import SettingsError
from friendprint.options import Options
from friendprint.words import _, sentence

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
