"""Which daily caps are used up, on how many tokens, and when the first comes free."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from friendprint.app.tokens.states import TokenState
from friendprint.crawler.limits import Limits, first_minute_in_cap_window, leaves_cap_window
from friendprint.crawler.pool.pauses import Cause
from friendprint.store import monitoring
from friendprint.store.database import Connection


@dataclass(frozen=True)
class CapReached:
    method: str
    tokens: int
    resumes_at: float


def caps_reached(
    connection: Connection, tokens: Sequence[TokenState], limits: Limits, now: float
) -> list[CapReached]:
    free_at = defaultdict(list)
    by_our_count = {}
    for method, cap in limits.daily_caps.items():
        if any(use.method == method and use.used >= cap for token in tokens for use in token.caps):
            minute = monitoring.oldest_minute_at_cap(connection, method, cap, first_minute_in_cap_window(now))
            by_our_count[method] = leaves_cap_window(minute) if minute else now
    for token in tokens:
        ends = {
            use.method: by_our_count[use.method]
            for use in token.caps
            if use.method in by_our_count and use.used >= limits.daily_caps[use.method]
        }
        for trouble in token.troubles:
            if trouble.cause == Cause.CAP and trouble.method and trouble.until:
                ends[trouble.method] = max(trouble.until, ends.get(trouble.method, now))
        for method, end in ends.items():
            free_at[method].append(end)
    return [CapReached(method, len(ends), min(ends)) for method, ends in sorted(free_at.items())]
