"""VK ID's token refresh: `refresh-anna.1` gives `anna.2` and `refresh-anna.2`, once."""

import re
from collections.abc import Mapping

from friendprint.sandbox.faults import Faults
from friendprint.sandbox.stats import Stats

REQUIRED = ("grant_type", "refresh_token", "client_id", "device_id", "state")


class VkId:
    def __init__(self, faults: Faults, stats: Stats) -> None:
        self._faults = faults
        self._stats = stats
        self._spent: set[str] = set()

    def refresh(self, form: Mapping[str, str]) -> dict[str, object]:
        given = re.fullmatch(r"refresh-(\w+)\.([0-9]+)", form.get("refresh_token", ""))
        if missing := [name for name in REQUIRED if not form.get(name)]:
            return self._refuse("invalid_request", f"{missing[0]} is missing")
        if not given or given[0] in self._spent:
            return self._refuse("invalid_grant", "refresh_token is invalid or has been used")
        if given[1].startswith("confidential") and not form.get("service_token", "").startswith("service"):
            return self._refuse("invalid_client", "service_token is missing or invalid")
        self._spent.add(given[0])
        self._stats.refreshes["granted"] += 1
        self._faults.revoke(f"{given[1]}.{given[2]}")
        new = f"{given[1]}.{int(given[2]) + 1}"
        return {
            "access_token": new,
            "refresh_token": f"refresh-{new}",
            "expires_in": 3_600,
            "state": form["state"],
        }

    def _refuse(self, error: str, description: str) -> dict[str, object]:
        self._stats.refreshes["refused"] += 1
        return {"error": error, "error_description": description}
