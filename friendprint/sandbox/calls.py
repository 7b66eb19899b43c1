"""A call to a method, the errors that VK answers with, and the counts of both."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

LARGEST_ID = 2**63 - 1
MESSAGES = {
    1: "Unknown error occurred",
    2: "Application is disabled. Enable your application or use test mode",
    3: "Unknown method passed",
    5: "User authorization failed: invalid access_token",
    6: "Too many requests per second",
    7: "Permission to perform this action is denied",
    8: "Invalid request",
    9: "Flood control",
    10: "Internal server error",
    12: "Unable to compile code",
    13: "Runtime error occurred during code invocation",
    14: "Captcha needed",
    15: "Access denied",
    17: "Validation required",
    18: "User was deleted or banned",
    19: "Content blocked",
    27: "Group authorization failed: method is unavailable with group auth",
    28: "Application authorization failed: method is unavailable with service token",
    29: "Rate limit reached",
    30: "This profile is private",
    35: "Client update needed",
    36: "Method execution was interrupted due to timeout",
    37: "User was banned",
    42: "IP is not allowed",
    100: "One of the parameters specified was missing or invalid",
    104: "Not found",
    113: "Invalid user id",
    125: "Invalid group id",
    200: "Access denied",
    203: "Access to group denied",
    212: "Access to post comments denied",
    232: "Reaction can not be applied to the object",
    260: "Access to the groups list is denied due to the user's privacy settings",
    1051: "Method is not available for this profile type",
    1117: "Access token has expired",
    3610: "User is deactivated",
}


class Refusal(Exception):
    """An error of the VK API."""

    def __init__(self, code: int, detail: str = "", *, subcode: int | None = None) -> None:
        message = MESSAGES.get(code, MESSAGES[1])
        super().__init__(f"{message}: {detail}" if detail else message)
        self.code = code
        self.subcode = subcode

    def as_json(self) -> dict[str, Any]:
        subcode = {} if self.subcode is None else {"error_subcode": self.subcode}
        return {"error_code": self.code, **subcode, "error_msg": str(self)}


class ErrorPage(Exception):
    """An HTML page in place of an answer."""

    def __init__(self, status: int) -> None:
        self.status = status


@dataclass(frozen=True)
class Token:
    """An access token. It needs no registration, since its text says what it is."""

    text: str
    scope: frozenset[str] | None = None  # known for a token that a sign-in gave

    @property
    def kind(self) -> Literal["user", "service", "community"]:
        if self.text.startswith("service"):
            return "service"
        return "community" if self.text.startswith("community") else "user"

    @property
    def owner(self) -> str:
        return self.text.partition(".")[0]


@dataclass
class Call:
    token: Token
    method: str
    params: Mapping[str, Any]
    takes_long_ids: bool = True
    # What the answer reveals, as (kind of data, account ids). It is counted only if the answer is sent.
    served: list[tuple[str, list[int]]] = field(default_factory=list)

    def number(self, name: str, default: int | None = None) -> int:
        try:
            number = int(str(self.params.get(name, default)))
        except ValueError:
            raise Refusal(100, f"{name} is undefined or not an integer") from None
        if abs(number) > LARGEST_ID:
            raise Refusal(100, f"{name} is out of range")
        return number

    def words(self, name: str) -> list[str]:
        """Read a list parameter, which is comma-separated, or inside execute may be an array."""
        value = self.params.get(name, "")
        if isinstance(value, list):
            return [str(word) for word in value]
        return str(value).replace(" ", "").split(",") if value != "" else []

    def page(self, *, default: int, most: int) -> slice:
        offset, count = self.number("offset", 0), self.number("count", default)
        if offset < 0 or not 0 <= count <= most:
            raise Refusal(100, f"offset should be positive and count at most {most}")
        return slice(offset, offset + (count or default))

    def is_about(self, target: int) -> bool:
        names = ("user_ids", "user_id", "owner_id", "group_id")
        return any(str(target) in self.words(name) for name in names)


class Stats:
    """Counts of what the sandbox was asked and what it answered, for tests and benchmarks."""

    def __init__(self) -> None:
        self.requests = 0
        self.calls = 0  # those that passed the limits; an execute counts as the calls inside it
        self.refreshes: Counter[str] = Counter()  # granted and refused
        self.requests_by_token: Counter[str] = Counter()
        self.calls_by_method: Counter[str] = Counter()
        self.calls_by_owner: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.refusals: Counter[int] = Counter()
        self.mishaps: Counter[str] = Counter()
        self.peak_in_flight: Counter[str] = Counter()
        self.served_again: Counter[str] = Counter()  # by kind of data; empty if nothing was fetched twice
        self._in_flight: Counter[str] = Counter()
        # By kind and by range of ids, since one set of millions would stall the server whenever it grows.
        self._served: defaultdict[str, defaultdict[int, set[int]]] = defaultdict(lambda: defaultdict(set))

    @contextmanager
    def request(self, token: str) -> Iterator[None]:
        self.requests += 1
        self.requests_by_token[token] += 1
        self._in_flight[token] += 1
        self.peak_in_flight[token] = max(self.peak_in_flight[token], self._in_flight[token])
        try:
            yield
        finally:
            self._in_flight[token] -= 1

    def count_call(self, call: Call) -> None:
        self.calls += 1
        self.calls_by_method[call.method] += 1
        self.calls_by_owner[call.token.owner][call.method] += 1

    def count_served(self, call: Call) -> None:
        for kind, ids in call.served:
            if repeats := self._note_served(kind, ids):
                self.served_again[kind] += repeats
            if kind == "details":  # they come with the followers, which need no call after that
                self._note_served("followers", ids)

    def _note_served(self, kind: str, ids: Iterable[int]) -> int:
        """Note the ids as served, and return how many had been served before."""
        ranges, repeats = self._served[kind], 0
        for each in ids:
            seen = ranges[each >> 22]
            repeats += each in seen
            seen.add(each)
        return repeats

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}
