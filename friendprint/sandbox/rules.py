"""VK's limits, and each point where its behaviour is a guess, as options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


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
