"""Counts requests and calls against the per-second, daily and monthly limits."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable

from friendprint.sandbox.calls import Call, Token
from friendprint.sandbox.errors import Refusal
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
