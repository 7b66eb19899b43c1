"""Runs a call of the Python interface in its language, and a crawl in a thread with a loop of its own."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import wraps

from friendprint.app.config.settings import Settings, load_settings
from friendprint.options import OPTIONS
from friendprint.words import language


def in_its_language[**Given, Answer](function: Callable[Given, Answer]) -> Callable[Given, Answer]:
    """The function's texts and errors follow its keyword `lang`, or else FRIENDPRINT_LANG."""

    @wraps(function)
    def run(*arguments: Given.args, **keywords: Given.kwargs) -> Answer:
        names = keywords.keys() & Settings.model_fields.keys() - OPTIONS.keys()
        with language(load_settings(**{name: keywords[name] for name in names}).lang):
            return function(*arguments, **keywords)

    return run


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
