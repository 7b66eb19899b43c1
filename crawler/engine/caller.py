"""How a piece of work makes its calls."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from friendprint.crawler.errors import Blocked, CallFailed, NotFound, Problem, Refused, Stopped
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.replies import ShortReply, is_far_short

if TYPE_CHECKING:  # a plan reads the sources' costs, and should not wait for aiohttp to load
    from friendprint.crawler.pool.dispatcher import Dispatcher


# For what comes short. VK may be leaving it out on purpose, so it gets fewer tries than an error.
MOST_ASKS = 3


@dataclass
class Tally:
    answered: int = 0
    sent: Counter[str] = field(default_factory=Counter)  # by method, with the tries that failed


@dataclass(frozen=True)
class Caller:
    """Calls for one batch. Older work goes first, so what is begun is finished before the budget ends."""

    dispatcher: Dispatcher
    batch_id: int | None
    ranks: Iterator[int] = field(default_factory=itertools.count)
    rank: int = 0
    tally: Tally = field(default_factory=Tally)
    rationed: bool = False

    def at_back_of_queue(self) -> Self:
        return replace(self, rank=next(self.ranks))

    def at_front_of_queue(self) -> Self:
        return replace(self, rank=0)

    def is_forbidden(self, block: Blocked) -> bool:
        """Whether the tokens lack that call's method, and work otherwise."""
        return block.for_good and not self.dispatcher.block_on("users.get") and not isinstance(block, Stopped)

    async def call[T](self, call: Call[T]) -> T:
        """Make a call. If its reply keeps coming short, raise the ShortReply that had the most."""
        parse = call.parse
        shorts: list[ShortReply] = []

        def noting_shorts(reply: Any) -> T:
            try:
                return parse(reply)
            except ShortReply as short:
                shorts.append(short)
                if len(shorts) == MOST_ASKS:
                    call.tries_left = 0
                raise

        call.batch_id, call.rank, call.parse = self.batch_id, self.rank, noting_shorts
        call.rationed = self.rationed
        try:
            answer = await self.dispatcher.submit(call)
        except Refused, NotFound:
            self.tally.answered += 1
            raise
        except CallFailed:
            if len(shorts) < MOST_ASKS:
                raise
            raise max(shorts, key=lambda short: short.got) from None
        finally:
            call.parse = parse  # or a cycle would keep the answer in memory
            self.tally.sent[call.method] += call.times_sent
        self.tally.answered += 1
        return answer

    async def call_for_page[T](self, call: Call[T], *, offset: int = 0) -> T:
        """Make a call for a page of a list. One that stays a little short is all that VK shows."""
        try:
            return await self.call(call)
        except ShortReply as short:
            if is_far_short(short.got, short.expected, earlier=offset):
                raise
            page: T = short.partial
            return page


async def attempt[T](work: Awaitable[T]) -> T | Problem:
    try:
        return await work
    except Problem as problem:
        return problem


async def attempt_all[T](works: Iterable[Awaitable[T]]) -> list[T | Problem]:
    """Run all at once. One's problem is its own result, and does not disturb the others."""
    return await asyncio.gather(*map(attempt, works))


async def all_or_problem[T](works: Iterable[Awaitable[T]]) -> list[T]:
    """Run all at once, and raise the first problem only when all have ended."""
    results = await attempt_all(works)
    if problem := next((each for each in results if isinstance(each, Problem)), None):
        raise problem
    return [each for each in results if not isinstance(each, Problem)]


def pages[T](items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
