"""A crawl has an event loop and a thread of its own, so it does not care where it is called from."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait


def in_a_thread[T](run: Callable[[], T]) -> Future[T]:
    thread = ThreadPoolExecutor(1, "friendprint")
    result = thread.submit(contextvars.copy_context().run, run)
    thread.shutdown(wait=False)
    return result


def wait_for_result[T](stop: Callable[[], None], result: Future[T]) -> T:
    try:
        while not wait([result], timeout=0.2).done:  # on Windows, an endless wait cannot be interrupted
            pass
    except KeyboardInterrupt:
        stop()
        wait([result])
        raise
    return result.result()


async def await_result[T](stop: Callable[[], None], result: Future[T]) -> T:
    try:
        return await asyncio.wrap_future(result)
    except asyncio.CancelledError:
        stop()
        await asyncio.to_thread(wait, [result])
        raise
