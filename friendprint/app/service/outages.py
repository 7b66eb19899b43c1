"""Outwaits a database or Redis that is down, and says so."""

import logging
import threading
from collections.abc import Callable

from redis import RedisError

from friendprint.crawler.errors import LeaseLost
from friendprint.errors import StoreUnavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 2


def outwait[T](work: Callable[[], T], stop: threading.Event) -> T | None:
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
