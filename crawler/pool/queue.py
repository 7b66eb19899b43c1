"""Calls waiting for a token, and how they are packed into requests."""

import heapq
import itertools
import math
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from friendprint.crawler.vk.calls import Call, script
from friendprint.crawler.vk.limits import REPLY_BYTES

ROOM_BYTES = int(REPLY_BYTES * 0.8)  # reply sizes are guesses
SMALLEST_ROOM_BYTES = 200_000
MOST_PASSED_OVER = 25  # for each need, so that packing takes no longer with a long queue

type Waiting = tuple[int, int, Call[Any]]  # by rank, then by arrival


class Need(NamedTuple):
    """What a token must be able to do, or be, to make a call."""

    ability: str
    only_token: str | None


class CallQueue:
    def __init__(self) -> None:
        self._heaps: dict[Need, list[Waiting]] = {}
        self._arrivals = itertools.count()
        self._room_bytes = float(ROOM_BYTES)
        self._too_large_bytes = math.inf  # the least that proved too large, until as much gets through

    def put(self, call: Call[Any]) -> None:
        heap = self._heaps.setdefault(Need(call.ability, call.only_token), [])
        heapq.heappush(heap, (call.rank, next(self._arrivals), call))

    def needs(self) -> list[Need]:
        return [need for need, heap in self._heaps.items() if heap]

    def count(self, needs: Iterable[Need]) -> int:
        return sum(len(self._heaps[need]) for need in needs)

    def take(self, needs: Iterable[Need], most: int, script_bytes: int) -> list[Call[Any]]:
        """Take the first calls by rank that fit in one request. Shorter ones fill the room that a long one leaves."""
        heaps = {need: self._heaps[need] for need in needs}
        passed_over: dict[Need, list[Waiting]] = {need: [] for need in heaps}
        calls: list[Call[Any]] = []
        reply_size, script_size = 0, len(script([])) - 1  # the first call has no comma
        while open_needs := [
            n for n, heap in heaps.items() if heap and len(passed_over[n]) < MOST_PASSED_OVER
        ]:
            need = min(open_needs, key=lambda need: heaps[need][0])
            call = heaps[need][0][2]
            longer = script_size + len(call.code.encode()) + 1
            if calls and len(calls) < most and longer > script_bytes:
                passed_over[need].append(heapq.heappop(heaps[need]))
                continue
            most = min(most, call.largest_batch)
            reply_size, script_size = reply_size + call.reply_bytes, longer
            if calls and (len(calls) >= most or reply_size > self._room_bytes):
                break
            calls.append(heapq.heappop(heaps[need])[2])
        for need, waiting in passed_over.items():
            for each in waiting:
                heapq.heappush(heaps[need], each)
        return calls

    def take_any(self, need: Need) -> Call[Any]:
        """Take one call at random, since the first may be for a target that always fails."""
        heap = self._heaps[need]
        *_, call = heap.pop(random.randrange(len(heap)))
        heapq.heapify(heap)
        return call

    def drain(self) -> list[Call[Any]]:
        """Take every call out, in order."""
        waiting, self._heaps = sorted(itertools.chain(*self._heaps.values())), {}
        return [call for *_, call in waiting]

    def fail_blocked(self, block_on: Callable[[str, str | None], Exception | None]) -> None:
        for need in self.needs():
            if problem := block_on(*need):
                for *_, call in self._heaps.pop(need):
                    call.fail(problem)

    def error_page_means_too_large(self, calls: Sequence[Call[Any]]) -> bool:
        """Guess whether the reply was too large. VK also sends that page by chance, but then it does not repeat."""
        repeated = sum(call.met_error_page for call in calls) > len(calls) / 2
        for call in calls:
            call.met_error_page = True
        return repeated or _reply_bytes(calls) >= self._too_large_bytes

    def reply_was_too_large(self, calls: Iterable[Call[Any]]) -> None:
        """Pack less from now on: each oversized request spends its calls for nothing."""
        size = _reply_bytes(calls)
        self._too_large_bytes = min(self._too_large_bytes, size)
        if size > self._room_bytes / 2:
            self._room_bytes = max(size / 2, SMALLEST_ROOM_BYTES)

    def reply_fitted(self, calls: Iterable[Call[Any]]) -> None:
        self._room_bytes = min(self._room_bytes * 1.02, ROOM_BYTES)
        if _reply_bytes(calls) >= self._too_large_bytes:
            self._too_large_bytes = math.inf


def _reply_bytes(calls: Iterable[Call[Any]]) -> int:
    return sum(call.reply_bytes for call in calls)
