"""Sends one HTTP request to VK: a single call, or several in an `execute`."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, Self
from urllib.parse import urlsplit

import aiohttp
from msgspec import UNSET, Raw, Struct, UnsetType, json
from yarl import URL

from friendprint.crawler.vk.calls import EXECUTE, Call, script
from friendprint.crawler.vk.errors import STUB_CAME, Failure, Remedy, from_http, from_vk, quotable
from friendprint.crawler.vk.replies import holds_stub
from friendprint.words import N_, Message, edited

API_VERSION = "5.199"
# Without X-Owner, VK puts a stub in the place of each long id.
HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "X-Owner": "long"}
NOT_VK = Failure(Remedy.RETRY, N_("a reply that is not from the VK API"))
UNEXPLAINED = Failure(Remedy.SEND_ALONE, N_("a failed call that VK did not explain"))
FALSE = Raw(b"false")


class Reply[T](Struct):
    """VK's reply, with each answer kept as text until its call reads it. Parsed, it takes ten times the memory."""

    response: T | UnsetType = UNSET
    error: dict[str, Any] | UnsetType = UNSET
    execute_errors: list[dict[str, Any]] = []


class Client:
    def __init__(self, url: str, *, timeout: float) -> None:
        self.url = url.rstrip("/") + "/"
        self.host = urlsplit(url).netloc.rpartition("@")[2]
        self._timeout = timeout
        tracing = aiohttp.TraceConfig()
        tracing.on_request_chunk_sent.append(_tell_sender)  # the headers wait for the body, and leave with it
        self.session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=6 * timeout, connect=timeout, sock_read=timeout),
            connector=aiohttp.TCPConnector(limit=0),  # waiting for a connection would undo the pacing
            trace_configs=[tracing],
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.session.close()

    async def send(
        self, secret: str, calls: Sequence[Call[Any]], *, on_sent: Callable[[], Awaitable[None]]
    ) -> Failure | list[Raw | Failure]:
        """The failure of the whole request, or for each call its reply or its own Failure."""
        if len(calls) == 1:
            method, params = calls[0].method, calls[0].params
        else:
            method, params = EXECUTE, {"code": script(calls)}
        try:
            async with self.session.post(
                self.url + method,
                # yarl encodes thousands of ids in C, where aiohttp would do it in Python.
                data=URL.build(query={**params, "v": API_VERSION}).raw_query_string.encode(),
                headers={"Authorization": f"Bearer {secret}", **HEADERS},
                allow_redirects=False,
                trace_request_ctx={"on_sent": on_sent},
            ) as response:
                if response.status != 200:
                    return from_http(response.status)
                body = await response.read()
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            timed_out = isinstance(error, TimeoutError)
            return Failure(
                Remedy.RETRY, N_("no connection could be made"), timed_out=timed_out, never_sent=True
            )
        except TimeoutError:
            seconds = format(self._timeout, "g")
            return Failure(Remedy.RETRY, Message("no answer in {seconds} s", seconds=seconds), timed_out=True)
        except aiohttp.ClientError:
            return Failure(Remedy.RETRY, N_("the connection broke"))
        try:
            return read_reply(body, calls, secret)
        except LookupError, TypeError, ValueError, AttributeError:
            return NOT_VK


async def _tell_sender(session: aiohttp.ClientSession, context: SimpleNamespace, details: object) -> None:
    if context.trace_request_ctx:
        await context.trace_request_ctx["on_sent"]()


def read_reply(body: bytes, calls: Sequence[Call[Any]], secret: str) -> Failure | list[Raw | Failure]:
    shape: Any = Reply[Raw] if len(calls) == 1 else Reply[list[Raw]]
    reply = json.decode(body, type=shape)
    if reply.error is not UNSET:
        return _failure(reply.error, secret)
    if reply.response is UNSET:
        return NOT_VK
    answers: list[Raw] = [reply.response] if len(calls) == 1 else reply.response
    results: list[Raw | Failure] = [STUB_CAME if holds_stub(bytes(each)) else each for each in answers]
    if len(calls) == 1:
        return results
    if len(results) != len(calls):
        return Failure(Remedy.SPLIT, N_("a reply with the wrong number of results"))
    failed = [index for index, result in enumerate(results) if result == FALSE]
    errors = [error for error in reply.execute_errors if error.get("method") != EXECUTE]
    # Errors carry no index. They can be trusted only if they line up with the failed calls.
    lined_up = [calls[index].method for index in failed] == [error.get("method") for error in errors]
    for order, index in enumerate(failed):
        results[index] = _failure(errors[order], secret) if lined_up else UNEXPLAINED
    return results


def _failure(error: dict[str, Any], secret: str) -> Failure:
    # The error's other fields can echo the token, and are dropped here.
    failure = from_vk(int(error["error_code"]), error.get("error_subcode"), str(error.get("error_msg", "")))
    return replace(failure, text=edited(failure.text, lambda text: quotable(text, secret)))
