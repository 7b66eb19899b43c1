"""The life of a long-running process: its logs, its database, its threads, outages and its clean stop."""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

import orjson
from redis import RedisError

from friendprint.app.config.database import open_database
from friendprint.app.config.settings import Settings
from friendprint.app.run.crawling import STOP_SIGNALS
from friendprint.crawler.errors import LeaseLost
from friendprint.errors import StoreUnavailable
from friendprint.store.db.database import Database
from friendprint.store.service import jobs
from friendprint.words import escape_controls

log = logging.getLogger(__name__)

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}

RETRY_SECONDS = 2

REPORT_EVERY_SECONDS = 1


@dataclass
class Process:
    settings: Settings
    database: Database
    stop: threading.Event
    _threads: ThreadPoolExecutor
    _parts: list[Future[object]] = field(default_factory=list)

    def start(self, part: Callable[[], object]) -> None:
        """Run a part in a thread, through outages. When any part ends, the whole process does."""
        self._parts.append(self._threads.submit(through_outages, part, self.stop))
        self._parts[-1].add_done_callback(lambda _: self.stop.set())

    def wait(self) -> None:
        wait_for_signal(self.stop)
        for part in self._parts:
            part.result()


@contextmanager
def long_running(name: str, settings: Settings) -> Iterator[Process]:
    log_as_json()
    stop = stop_on_signal()
    database = through_outages(lambda: open_database(settings), stop)
    if database is None:
        raise SystemExit(0)
    with database, ThreadPoolExecutor(max_workers=8) as threads:
        log.info(f"{name} started", extra={"database": database.name})
        try:
            yield Process(settings, database, stop, threads)
        finally:
            stop.set()
    log.info(f"{name} stopped")


def stop_on_signal() -> threading.Event:
    """Return an event that the first signal to stop sets. A second one ends the process at once."""
    stop = threading.Event()

    def handle(received: int, _frame: object) -> None:
        signal.signal(received, signal.SIG_DFL)
        stop.set()

    for number in STOP_SIGNALS:
        signal.signal(number, handle)
    return stop


def wait_for_signal(stop: threading.Event) -> None:
    while not stop.wait(0.5):  # on Windows, Ctrl-C cannot interrupt an endless wait
        pass


def through_outages[T](work: Callable[[], T], stop: threading.Event) -> T | None:
    """Run the work again after each outage. None if told to stop first."""
    while not stop.is_set():
        try:
            return work()
        except StoreUnavailable as error:
            log.warning("waiting for the database", extra={"error": str(error)})
        except RedisError as error:
            log.warning("waiting for Redis", extra={"error": str(error)})
        except LeaseLost:
            log.warning("this process stalled past its lease, and starts afresh")
        stop.wait(RETRY_SECONDS)
    return None


def report_as_worker(process: Process) -> None:
    """Note every second that this worker is alive, so that a long job is not taken for a death."""
    worker_id = f"{socket.gethostname()}-{os.getpid()}"
    while not process.stop.is_set():
        with process.database.write() as connection:
            jobs.note_worker(connection, worker_id, time.time())
        process.stop.wait(REPORT_EVERY_SECONDS)
    with process.database.write() as connection:
        jobs.drop_worker(connection, worker_id)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
        }
        line |= {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return escape_controls(orjson.dumps(line, default=str).decode())


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("friendprint").setLevel(logging.INFO)
