"""Things going wrong: at random from a seed, or exactly as a test scripts them."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from friendprint.sandbox.calls import Call, Refusal, Token


class Mishap(StrEnum):
    """A fault of a whole request."""

    HTML_404 = "html404"
    HTML_500 = "html500"
    HTML_502 = "html502"
    ERROR_1 = "error1"
    ERROR_10 = "error10"
    DROP = "drop"
    INNER_FAILURE = "inner_failure"  # one call inside execute gets error 10
    MISALIGNED = "misaligned"  # the same, but execute_errors leaves it out
    SHORT = "short"  # one call loses half of its items or more, and keeps its count
    HANG = "hang"


# A hang costs the client its whole time-out, so it happens only when scripted.
RANDOM_MISHAPS = [mishap for mishap in Mishap if mishap is not Mishap.HANG]


@dataclass
class _Trigger:
    """Picks the calls that a scripted fault hits."""

    method: str | None
    token: str | None
    target: int | None
    times: int | None
    params: Mapping[str, object] = field(default_factory=dict)

    def fires(self, call: Call) -> bool:
        if self.times == 0 or self.method not in (None, call.method):
            return False
        if self.token not in (None, call.token.text):
            return False
        if self.target is not None and not call.is_about(self.target):
            return False
        if any(str(call.params.get(name)) != str(value) for name, value in self.params.items()):
            return False
        if self.times is not None:
            self.times -= 1
        return True


class Faults:
    """The faults of one sandbox.

    `latency` and `jitter` are seconds. In scripts, None means any method, any token or every time.
    """

    def __init__(self, *, latency: float = 0, jitter: float = 0, fail_rate: float = 0, seed: int = 0) -> None:
        self.latency = latency
        self.jitter = jitter
        self.fail_rate = fail_rate
        self.random = random.Random(seed)
        self._refusals: list[tuple[_Trigger, int, int | None]] = []
        self._mishaps: list[tuple[_Trigger, Mishap]] = []
        self._changes: list[tuple[_Trigger, Callable[[Any], Any]]] = []
        self._without_counters: set[str] = set()

    def fail(
        self,
        method: str | None,
        code: int,
        *,
        token: str | None = None,
        target: int | None = None,
        times: int | None = None,
        subcode: int | None = None,
    ) -> None:
        """Refuse a method, alone or inside execute. "execute" and None refuse whole requests."""
        self._refusals.append((_Trigger(method, token, target, times), code, subcode))

    def revoke(self, token: str) -> None:
        self.fail(None, 5, token=token)

    def cause(
        self, mishap: str, *, method: str | None = None, token: str | None = None, times: int | None = 1
    ) -> None:
        """Make the next requests meet a `Mishap`. `method` is the request's own, such as "execute"."""
        self._mishaps.append((_Trigger(method, token, None, times), Mishap(mishap)))

    def alter(
        self,
        method: str,
        change: Callable[[Any], Any],
        *,
        target: int | None = None,
        times: int | None = None,
        **params: object,
    ) -> None:
        """Send `change(reply)` for the calls of a method that have these parameters, alone or inside execute."""
        self._changes.append((_Trigger(method, None, target, times, params), change))

    def shorten(self, method: str, *, keep: float = 0.5, **which: Any) -> None:
        """Send only the first `keep` of the items, a share, and the count of all of them."""
        self.alter(method, lambda reply: shortened(reply, keep), **which)

    def mistype(self, method: str, path: Sequence[str | int], value: object, **which: Any) -> None:
        """Put the value at a path in the reply, such as ["items", 0]. The empty path is the whole reply."""
        self.alter(method, lambda reply: replaced(reply, path, value), **which)

    def meanwhile(self, method: str, happen: Callable[[], object], **which: Any) -> None:
        """Let something happen just after a call is answered, such as a like joining a list."""

        def unchanged(reply: Any) -> Any:
            happen()
            return reply

        self.alter(method, unchanged, **which)

    def withhold_counters(self, token: str) -> None:
        self._without_counters.add(token)

    def clear(self) -> None:
        """Forget everything scripted."""
        self._refusals, self._mishaps, self._changes, self._without_counters = [], [], [], set()

    def check(self, call: Call) -> None:
        for trigger, code, subcode in self._refusals:
            if trigger.fires(call):
                raise Refusal(code, subcode=subcode)

    def altered(self, call: Call, reply: Any, mishap: Mishap | None) -> Any:
        if mishap is Mishap.SHORT:
            reply = shortened(reply, self.random.uniform(0, 0.5))
        for trigger, change in self._changes:
            if trigger.fires(call):
                reply = change(reply)
        return reply

    def mishap_for(self, request: Call) -> Mishap | None:
        for trigger, mishap in self._mishaps:
            if trigger.fires(request):
                return mishap
        return self.random.choice(RANDOM_MISHAPS) if self.random.random() < self.fail_rate else None

    def withholds_counters(self, token: Token) -> bool:
        return token.text in self._without_counters


def shortened(reply: Any, keep: float) -> Any:
    if isinstance(reply, list):
        return reply[: int(len(reply) * keep)]
    return {key: shortened(part, keep) if isinstance(part, list) else part for key, part in reply.items()}


def replaced(reply: Any, path: Sequence[str | int], value: object) -> Any:
    if not path:
        return value
    copy = reply.copy()
    copy[path[0]] = replaced(reply[path[0]], path[1:], value) if path[1:] else value
    return copy
