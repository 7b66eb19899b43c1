"""VK calls over the last hour, day or week."""

from dataclasses import dataclass
from typing import Literal

from friendprint.crawler.limits import minute_of
from friendprint.store import monitoring
from friendprint.store.database import Connection

Span = Literal["hour", "day", "week"]
STEPS_AND_MINUTES = {"hour": (60, 1), "day": (48, 30), "week": (56, 180)}


@dataclass(frozen=True)
class Throughput:
    starts_at: float
    step_seconds: int
    calls: list[int]  # in each step; the last is still under way


def read_throughput(connection: Connection, span: Span, now: float) -> Throughput:
    steps, minutes = STEPS_AND_MINUTES[span]
    first_minute = (minute_of(now) // minutes - steps + 1) * minutes
    calls = monitoring.calls_over_time(connection, first_minute, minutes_a_step=minutes)
    return Throughput(first_minute * 60, minutes * 60, [calls.get(step, 0) for step in range(steps)])
