"""VK ID: the sign-in with PKCE, and the refresh. `refresh-anna.1` gives `anna.2` and `refresh-anna.2`, once."""

import base64
import hashlib
import re
import secrets
import zlib
from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from friendprint.sandbox.calls import Stats
from friendprint.sandbox.faults import Faults
from friendprint.sandbox.methods import VK_ID_TOKEN

TO_AUTHORIZE = {
    "response_type": "code",
    "client_id": "[0-9]+",
    "redirect_uri": r"https?://(?!localhost:(?!80\b))\S+",
    "state": r"[\w-]{32,}",
    "code_challenge": r"[\w-]{43}",
    "code_challenge_method": "S256",
}
TO_REDEEM = ("code", "code_verifier", "client_id", "device_id", "redirect_uri", "state")
TO_REFRESH = ("grant_type", "refresh_token", "client_id", "device_id", "state")
USER_OF_APP = {"1": "anna", "2": "confidential"}  # any other app is new, and its tokens can do little
CODE_SECONDS = 600


class SignInRefusal(Exception):
    def as_json(self) -> dict[str, object]:
        return {"error": self.args[0], "error_description": self.args[1]}


class _Grant(NamedTuple):
    asked: Mapping[str, str]  # with the device id
    expires_at: float


class VkId:
    def __init__(self, faults: Faults, stats: Stats, clock: Callable[[], float]) -> None:
        self._faults = faults
        self._stats = stats
        self._clock = clock
        self._spent: set[str] = set()
        self._grants: dict[str, _Grant] = {}
        self._devices: dict[str, str] = {}  # by refresh token, for those given here
        self._sign_ins = 0
        self.scopes: dict[str, frozenset[str]] = {}  # by access token

    def authorize(self, query: Mapping[str, str]) -> str:
        """Signs the user in at once, and gives the address that the browser is sent to."""
        for name, pattern in TO_AUTHORIZE.items():
            if not re.fullmatch(pattern, query.get(name, ""), re.ASCII):
                raise SignInRefusal("invalid_request", f"{name} is missing or invalid")
        code, device_id = secrets.token_urlsafe(), secrets.token_urlsafe()
        self._grants[code] = _Grant({**query, "device_id": device_id}, self._clock() + CODE_SECONDS)
        answer = urlencode({"code": code, "state": query["state"], "device_id": device_id})
        return query["redirect_uri"] + ("&" if "?" in query["redirect_uri"] else "?") + answer

    def give_tokens(self, form: Mapping[str, str]) -> dict[str, object]:
        is_refresh = form.get("grant_type") != "authorization_code"
        try:
            if missing := [name for name in (TO_REFRESH if is_refresh else TO_REDEEM) if not form.get(name)]:
                raise SignInRefusal("invalid_request", f"{missing[0]} is missing")
            return self.refresh(form) if is_refresh else self.redeem(form)
        except SignInRefusal as refusal:
            if is_refresh:
                self._stats.refreshes["refused"] += 1
            return refusal.as_json()

    def redeem(self, form: Mapping[str, str]) -> dict[str, object]:
        grant = self._grants.pop(form["code"], None)
        if not grant or grant.expires_at < self._clock():
            raise SignInRefusal("invalid_grant", "code is invalid, has expired or has been used")
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        given = {**form, "code_challenge": base64.urlsafe_b64encode(digest).decode().rstrip("=")}
        for name in ("code_challenge", "client_id", "device_id", "redirect_uri"):
            if given[name] != grant.asked[name]:
                raise SignInRefusal("invalid_grant", f"{name} does not match the sign-in")
        user = USER_OF_APP.get(form["client_id"], VK_ID_TOKEN)
        _check_app(user, form)
        self._sign_ins += 1
        number = 1_000 * self._sign_ins
        self.scopes[f"{user}.{number}"] = frozenset(grant.asked.get("scope", "").split())
        return self._new_pair(user, number, form)

    def refresh(self, form: Mapping[str, str]) -> dict[str, object]:
        given = re.fullmatch(r"refresh-(\w+)\.([0-9]+)", form["refresh_token"])
        if not given or given[0] in self._spent:
            raise SignInRefusal("invalid_grant", "refresh_token is invalid or has been used")
        if self._devices.get(given[0], form["device_id"]) != form["device_id"]:
            raise SignInRefusal("invalid_grant", "device_id does not match the sign-in")
        _check_app(given[1], form)
        self._spent.add(given[0])
        self._stats.refreshes["granted"] += 1
        user, number = given[1], int(given[2])
        self._faults.revoke(old := f"{user}.{number}")
        if old in self.scopes:
            self.scopes[f"{user}.{number + 1}"] = self.scopes[old]
        return self._new_pair(user, number + 1, form)

    def _new_pair(self, user: str, number: int, form: Mapping[str, str]) -> dict[str, object]:
        self._devices[f"refresh-{user}.{number}"] = form["device_id"]
        return {
            "access_token": f"{user}.{number}",
            "refresh_token": f"refresh-{user}.{number}",
            "expires_in": 3_600,
            "user_id": zlib.crc32(user.encode()) % 10**8,
            "state": form["state"],
        }


def _check_app(user: str, form: Mapping[str, str]) -> None:
    if user.startswith("confidential") and not form.get("service_token", "").startswith("service"):
        raise SignInRefusal("invalid_client", "service_token is missing or invalid")
