"""VK's limits, and each point where its behaviour is a guess, as options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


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


# What VK's users report and VK does not document.
QUIRKS: dict[str, Any] = {
    "hidden_share": 0.25,
    "long_ids_first": True,
    "threads_without_items": True,
    "nameless_communities": True,
    "others_reposts": "refused",
    "scope_limits_tokens": True,
}
