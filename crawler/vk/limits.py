"""VK's limits, and every assumption that we make about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

CALLS_AN_EXECUTE = 25
REPLY_BYTES = 5_000_000
IDS_A_PAGE = 1_000  # users.get, likes.getList and groups.getMembers
FRIENDS_A_PAGE = 5_000
COMMUNITIES_A_PAGE = 500  # groups.getById

# Requests sent exactly at the limit arrive unevenly and get error 6.
PACING_MARGIN = 1.05

# Caps are assumed to roll over 24 hours, which is also safe if they reset at midnight. The two
# extra minutes cover the rounding to minutes and the wait between recording a call and sending it.
CAP_WINDOW_MINUTES = 24 * 60 + 2
CAP_RETRY = timedelta(hours=1)  # error 29; blocks of 30 minutes to a night are reported
FLOOD_RETRY = timedelta(hours=3)  # error 9; hours are reported

MOSCOW_AHEAD = timedelta(hours=3)


@dataclass(frozen=True, kw_only=True)
class Limits:
    monthly_calls: int = 10_000
    user_requests_per_second: float = 3
    service_requests_per_second: float = 5
    daily_caps: Mapping[str, int] = field(default_factory=lambda: {"wall.get": 5_000, "groups.get": 5_000})
    script_bytes: int = 65_535  # of an `execute`; only reported, by one old client
    month_counts_inner_calls: bool = True  # otherwise a whole `execute` counts as one
    caps_belong_to_user: bool = True  # otherwise each token has its own

    def request_interval(self, *, is_service: bool) -> float:
        return PACING_MARGIN / (
            self.service_requests_per_second if is_service else self.user_requests_per_second
        )

    def calls_per_second(self, *, is_service: bool) -> float:
        return (1 if is_service else CALLS_AN_EXECUTE) / self.request_interval(is_service=is_service)


def month_of(now: float) -> str:
    """Name the budget's month, which is assumed to be the calendar month."""
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m}"


def months_charged(now: float) -> list[str]:
    """Name the months that a call counts toward. VK's may turn at midnight in Moscow or in UTC."""
    return sorted({month_of(now), month_of(now + MOSCOW_AHEAD.total_seconds())})


def month_start(now: float, *, months_ahead: int) -> float:
    today = datetime.fromtimestamp(now, UTC)
    year, month = divmod(today.year * 12 + today.month - 1 + months_ahead, 12)
    # The calendar repeats every 400 years, and an estimate can run past the last year that Python knows.
    cycles, year = divmod(year - 2000, 400)
    return datetime(2000 + year, month + 1, 1, tzinfo=UTC).timestamp() + cycles * 146_097 * 86_400


def minute_of(now: float) -> int:
    return int(now // 60)


def first_minute_in_cap_window(now: float) -> int:
    return minute_of(now) - CAP_WINDOW_MINUTES + 1


def leaves_cap_window(minute: int) -> float:
    """When the calls of that minute stop counting toward a daily cap."""
    return (minute + CAP_WINDOW_MINUTES) * 60.0
