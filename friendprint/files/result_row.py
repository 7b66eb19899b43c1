"""The row that every account asked for gets, whatever the output format."""

from datetime import datetime
from typing import NamedTuple


class ResultRow(NamedTuple):
    input: str
    account_id: int | None
    verdict: str
    probability: float | None
    reason: str
    friends: int | None
    depth: str
    model: str
    crawled_at: datetime | None
    probability_alone: float | None = None  # before its audience is taken into account
