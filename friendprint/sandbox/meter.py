"""Counts requests and calls, against the limits and for tests and benchmarks."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from friendprint.sandbox.calls import Call, Refusal, Token
from friendprint.sandbox.rules import Rules

DAY = 86_400


class Meter:
    def __init__(self, rules: Rules, clock: Callable[[], float]) -> None:
        self._rules = rules
        self._clock = clock
        self._arrivals: defaultdict[Token, deque[float]] = defaultdict(deque)
        self._daily: defaultdict[tuple[str, str], deque[float]] = defaultdict(deque)
        self._monthly: Counter[tuple[int, int]] = Counter()

    def admit(self, token: Token) -> None:
        now, rules = self._clock(), self._rules
        limits = {
            "user": rules.user_per_second,
            "service": rules.service_per_second,
            "community": rules.community_per_second,
        }
        arrivals = _since(self._arrivals[token], now - 1)
        if len(arrivals) >= limits[token.kind]:
            raise Refusal(6)
        arrivals.append(now)

    def charge(self, call: Call, *, inner: bool) -> None:
        now, rules = self._clock(), self._rules
        month = time.gmtime(now)[:2]
        if call.method == "execute":
            costs_month = not rules.inner_calls_count_monthly
        else:
            costs_month = rules.inner_calls_count_monthly or not inner
        if (costs_month or not inner) and self._monthly[month] >= rules.monthly_calls:
            raise Refusal(9)
        if call.method in rules.daily_caps and (rules.inner_calls_count_daily or not inner):
            holder = call.token.owner if rules.caps_belong_to == "user" else call.token.text
            day_start = now - DAY if rules.caps_reset == "rolling" else now - now % DAY
            today = _since(self._daily[holder, call.method], day_start)
            if len(today) >= rules.daily_caps[call.method]:
                raise Refusal(29)
            today.append(now)
        self._monthly[month] += costs_month


def _since(times: deque[float], start: float) -> deque[float]:
    while times and times[0] < start:
        times.popleft()
    return times


class Stats:
    def __init__(self) -> None:
        self.requests = 0
        self.calls = 0  # those that passed the limits; an execute counts as the calls inside it
        self.refreshes: Counter[str] = Counter()  # granted and refused
        self.requests_by_token: Counter[str] = Counter()
        self.calls_by_method: Counter[str] = Counter()
        self.calls_by_owner: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.refusals: Counter[int] = Counter()
        self.mishaps: Counter[str] = Counter()
        self.peak_in_flight: Counter[str] = Counter()
        self.served_again: Counter[str] = Counter()  # by kind of data; empty if nothing was fetched twice
        self._in_flight: Counter[str] = Counter()
        # By kind and by range of ids, since one set of millions would stall the server whenever it grows.
        self._served: defaultdict[str, defaultdict[int, set[int]]] = defaultdict(lambda: defaultdict(set))

    @contextmanager
    def request(self, token: str) -> Iterator[None]:
        self.requests += 1
        self.requests_by_token[token] += 1
        self._in_flight[token] += 1
        self.peak_in_flight[token] = max(self.peak_in_flight[token], self._in_flight[token])
        try:
            yield
        finally:
            self._in_flight[token] -= 1

    def count_call(self, call: Call) -> None:
        self.calls += 1
        self.calls_by_method[call.method] += 1
        self.calls_by_owner[call.token.owner][call.method] += 1

    def count_served(self, call: Call) -> None:
        for kind, ids in call.served:
            if repeats := self._note_served(kind, ids):
                self.served_again[kind] += repeats
            if kind == "details":  # they come with the followers, which need no call after that
                self._note_served("followers", ids)

    def _note_served(self, kind: str, ids: Iterable[int]) -> int:
        """Returns how many had been served before."""
        ranges, repeats = self._served[kind], 0
        for each in ids:
            seen = ranges[each >> 22]
            repeats += each in seen
            seen.add(each)
        return repeats

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}
