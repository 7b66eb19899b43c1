"""What every command that calls VK needs: its checks, its configuration and a clean stop."""

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from friendprint.app.config.secrets import open_vault
from friendprint.app.config.settings import Settings
from friendprint.crawler.engine.session import Crawler, CrawlerConfig
from friendprint.crawler.pool.availability import Cause, describe
from friendprint.crawler.pool.tokens import NO_TOKEN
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


def tune_interpreter() -> None:
    """Set the collector and thread switching for a crawl. Their defaults stall the loop or the database."""
    gc.freeze()
    sys.setswitchinterval(0.001)


async def stop_when_set(stop: threading.Event, crawler: Crawler) -> None:
    while not stop.is_set():  # noqa: ASYNC110 - the event belongs to the threads
        await asyncio.sleep(0.1)
    crawler.dispatcher.stop()


@contextmanager
def on_stop_signal(stop: Callable[[], object]) -> Iterator[None]:
    """Call `stop` on the first Ctrl-C or SIGTERM. A second one acts as it usually does."""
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
