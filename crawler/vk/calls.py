"""One call to a VK method, from the moment it is wanted until it is answered."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import orjson

from friendprint.crawler.vk.limits import CALLS_AN_EXECUTE

EXECUTE = "execute"
# A token can have users.get and still get no counters from it, so they are an ability of their own.
COUNTERS = "users.get counters"

OPEN_ACCOUNT = 1  # VK's founder, whose page is public
OPEN_COMMUNITY = 1  # VK's own, about its API

type Params = Mapping[str, int | str]


class Probe(NamedTuple):
    """A cheap call that shows whether a token has an ability."""

    ability: str
    params: Params
    parse: Callable[[Any], Any] = bool


class CountersWithheld(ValueError):
    """An open profile came without counters, which VK leaves out silently for some tokens."""


def method_of(ability: str) -> str:
    return ability.partition(" ")[0]


@dataclass(eq=False)
class Call[T]:
    ability: str  # the method, or COUNTERS
    params: Params
    parse: Callable[[Any], T]  # raises LookupError, TypeError or ValueError on a reply that makes no sense
    reply_bytes: int = 2_000  # a guess, to keep batches under VK's reply limit
    tries_left: int = 8  # only failures of this call count, not those of a batch around it
    shape: Any = Any  # the type that the reply is read into for `parse`

    batch_id: int | None = None
    rationed: bool = False  # its batch has a limit of calls, so a wasted one costs it an account
    rank: int = 0  # low goes first
    setbacks: int = 0
    met_error_page: bool = False
    times_sent: int = 0
    largest_batch: int = CALLS_AN_EXECUTE
    only_token: str | None = None  # the fingerprint of the token that must make the call
    answer: asyncio.Future[T] = field(default_factory=asyncio.Future)

    @property
    def method(self) -> str:
        return method_of(self.ability)

    @cached_property
    def code(self) -> str:
        """The call as it stands in a script. Ids go as strings, since a script's numbers may not hold 64 bits."""
        params = {name: str(value) if "_id" in name else value for name, value in self.params.items()}
        return f"API.{self.method}({orjson.dumps(params).decode()})"

    def fail(self, problem: Exception) -> None:
        if not self.answer.done():
            self.answer.set_exception(problem)
            # The caller may have been cancelled, and asyncio would log the problem as forgotten.
            self.answer.exception()


def script(calls: Iterable[Call[Any]]) -> str:
    """Join calls into a script for `execute`. It has no logic, which would break on the first failed call."""
    return "return [" + ",".join(call.code for call in calls) + "];"
