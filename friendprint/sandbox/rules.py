"""VK's limits and the guesses about its behaviour, as options, and the limiter that enforces them."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from friendprint.sandbox.calls import Call, Refusal, Token

DAY = 86_400
# What VK's users report and VK does not document.
QUIRKS: dict[str, Any] = {
    "hidden_share": 0.25,
    "long_ids_first": True,
    "threads_without_items": True,
    "nameless_communities": True,
    "others_reposts": "refused",
    "scope_limits_tokens": True,
}


@dataclass(kw_only=True)
class Rules:
    """Read on every request, so a test may change them while the sandbox runs."""

    user_per_second: int = 3
    service_per_second: int = 5
    community_per_second: int = 20
    daily_caps: Mapping[str, int] = field(default_factory=lambda: {"wall.get": 5_000, "groups.get": 5_000})
    monthly_calls: int = 100_000_000
    max_reply_bytes: int = 5 * 2**20
    max_script_bytes: int = 65_535

    inner_calls_count_monthly: bool = True  # otherwise a whole execute is one call
    inner_calls_count_daily: bool = True
    caps_belong_to: Literal["user", "token"] = "user"
    caps_reset: Literal["rolling", "midnight"] = "rolling"
    unknown_ids: Literal["dropped", "deactivated", "error"] = "dropped"
    oversized_reply: Literal["error", "html404", "html500"] = "error"
    new_service_keys_read_lists: bool = False  # friends.get and groups.get
    trailing_execute_error: bool = False
    followers_in_friends_get: bool = False
    ignores_long_id_header: bool = False  # as behind a proxy that drops X-Owner
    hidden_share: float = 0  # of the open profiles, other than seeds and pages, that come with `hidden: 1`
    long_ids_first: bool = False  # among members
    threads_without_items: bool = False
    nameless_communities: bool = False  # for unknown numbers
    others_reposts: Literal["listed", "refused", "empty"] = "listed"
    scope_limits_tokens: bool = False


class Limiter:
    """Counts requests and calls, and refuses those over a second's, a day's or a month's limit."""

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
