"""`users.get` with its traps, and the stubs that VK puts in place of long ids."""

import math
import zlib
from bisect import bisect_left
from typing import Any

import numpy as np

from friendprint.sandbox.calls import LARGEST_ID, Call, Refusal, Token
from friendprint.sandbox.populations.accounts import (
    COUNTERS,
    DETAILS,
    LONG_IDS,
    Ids,
    State,
    distinct,
    random_by_id,
)
from friendprint.sandbox.populations.population import Audience, Population
from friendprint.sandbox.rules import Rules

STUB_USER, STUB_COMMUNITY = 651_622_024, -204_255_825
MOST_IDS = 1_000
NOBODY = 0

_NAME = {"first_name": "Simulated", "last_name": "Account"}
_PROFILES: dict[int, dict[str, Any]] = {
    State.UNKNOWN: {**_NAME, "deactivated": "deleted"},
    State.OPEN: {**_NAME, "can_access_closed": True, "is_closed": False},
    State.CLOSED: {**_NAME, "can_access_closed": False, "is_closed": True},
    State.CLOSED_BUT_READABLE: {**_NAME, "can_access_closed": True, "is_closed": True},
    State.HIDDEN: {**_NAME, "can_access_closed": True, "is_closed": False, "hidden": 1},
    # Deactivated profiles claim to be open, so only `deactivated` tells.
    State.DELETED: {**_NAME, "deactivated": "deleted", "can_access_closed": True, "is_closed": False},
    State.BANNED: {**_NAME, "deactivated": "banned", "can_access_closed": True, "is_closed": False},
}
_BLANK = {"deactivated", "hidden"}  # a profile with either key tells nothing more
_FILLED = {
    "status": "A simulated status",
    "city": {"id": 1, "title": "Moscow"},
    "occupation": {"id": 1, "name": "A simulated firm", "type": "work"},
    "site": "https://example.com",
}


def users_get(call: Call, population: Population, rules: Rules, *, with_counters: bool) -> list[Any]:
    asked, fields = call.words("user_ids") or call.words("user_id"), call.words("fields")
    if len(asked) > MOST_IDS:
        raise Refusal(100, f"user_ids should hold at most {MOST_IDS} ids")
    if not asked:
        is_user = call.token.kind == "user"
        return [{"id": owner_id(call.token), **_PROFILES[State.OPEN]}] if is_user else []

    ids = distinct([account_id(word, population) for word in asked])
    ids = ids[np.argsort(random_by_id(ids, "reply order"))]
    states = states_of(ids, population, rules)
    if rules.unknown_ids == "error" and not states.all():
        raise Refusal(113)
    shown = ids != NOBODY if rules.unknown_ids == "deactivated" else states != State.UNKNOWN
    ids, states = ids[shown], states[shown]

    users = profiles(ids, states, fields, population)
    kind = "followers" if "followers_count" in fields else "profile"
    kind = kind if set(DETAILS).isdisjoint(fields) else "details"
    if "counters" in fields and with_counters and len(asked) == 1 and users:
        kind = "counters"
        if _BLANK.isdisjoint(users[0]):
            users[0]["counters"] = _counters(users[0]["id"], State(states[0]), population)
    call.served.append((kind, ids.tolist()))
    return users


def states_of(ids: Ids, population: Population, rules: Rules) -> Ids:
    """The accounts' states, with the rules' share of the open ones hidden."""
    states = population.accounts.states(ids)
    if rules.hidden_share:
        chosen = (states == State.OPEN) & (random_by_id(ids, "hidden") < rules.hidden_share)
        for row in np.flatnonzero(chosen):
            if int(ids[row]) not in population.seeds_and_pages:
                states[row] = State.HIDDEN
    return states


def profiles(ids: Ids, states: Ids, fields: list[str], population: Population) -> list[dict[str, Any]]:
    users = [
        {"id": id_, **_PROFILES[state]} for id_, state in zip(ids.tolist(), states.tolist(), strict=True)
    ]
    if "followers_count" in fields:
        followers = population.accounts.followers_count(ids)
        readable = (states == State.OPEN) | (states == State.CLOSED_BUT_READABLE)
        rows = np.flatnonzero(readable & ~np.isnan(followers))
        for row, count in zip(rows.tolist(), followers[rows].astype(np.int64).tolist(), strict=True):
            users[row]["followers_count"] = count
    for user in users if population.titles else ():
        if user["id"] in population.titles:
            _describe_blogger(user, population)
    if not set(DETAILS).isdisjoint(fields):
        _add_details(users, population.accounts.details(ids).tolist(), fields)
    for field in {"screen_name", "domain"}.intersection(fields):
        for user in users:
            user[field] = population.name_of.get(user["id"], f"id{user['id']}")
    return users


def _describe_blogger(user: dict[str, Any], population: Population) -> None:
    user["first_name"], _, user["last_name"] = population.titles[user["id"]].partition(" ")
    if "followers_count" in user:
        counters = visible_counters(user["id"], population)
        user["followers_count"] = counters.get("followers", 0) + counters.get("friends", 0)


def _add_details(users: list[dict[str, Any]], details: list[list[float]], fields: list[str]) -> None:
    """Add the details asked for. An empty text comes as "", an empty object and a closed profile's site do not."""
    for user, row in zip(users, details, strict=True):
        for name, has in zip(DETAILS, row, strict=True):
            if (
                name not in fields
                or not _BLANK.isdisjoint(user)
                or (name == "site" and not user["can_access_closed"])
            ):
                continue
            if has == 1:
                user[name] = _FILLED[name]
            elif has == 0 and isinstance(_FILLED[name], str):
                user[name] = ""


def account_id(word: str, population: Population) -> int:
    digits = word.removeprefix("id")
    if digits.isdecimal() and len(digits) < 20:
        return number if (number := int(digits)) <= LARGEST_ID else NOBODY
    return max(population.names.get(word.lower(), NOBODY), NOBODY)


def owner_id(token: Token) -> int:
    return 1 + zlib.crc32(token.owner.encode()) % 1_000_000_000


def visible_counters(account: int, population: Population) -> dict[str, int]:
    values = population.accounts.counters(account).tolist()
    shown = {name: int(value) for name, value in zip(COUNTERS, values, strict=True) if not math.isnan(value)}
    followers = population.followers.get(account)
    return shown if followers is None else shown | {"followers": len(followers)}


def split_subscriptions(total: int) -> tuple[int, int]:
    """Split a count of subscriptions into people and public pages, which are by far the most."""
    people = math.ceil(total / 40)
    return people, total - people


def _counters(account: int, state: State, population: Population) -> dict[str, int]:
    true = visible_counters(account, population)
    shown = {name: count for name, count in true.items() if name in {"friends", "followers", "albums"}}
    if "subscriptions" in true:
        shown["subscriptions"], shown["pages"] = split_subscriptions(true["subscriptions"])
    if state is State.CLOSED:
        return {"albums": 0} | {name: shown[name] for name in ("friends", "pages") if name in shown}
    if "photos" in true:
        # VK adds profile and wall photos, which are in no album of the user's own.
        shown["photos"] = true["photos"] + 1 + account % 37
    return shown


def refuse_long_target(call: Call) -> None:
    """Raise error 35 for a call about one long id, where a stub cannot stand in."""
    for name in ("user_id", "owner_id", "group_id"):
        digits = str(call.params.get(name, "")).removeprefix("-")
        if digits.isdecimal() and int(digits) >= LONG_IDS:
            raise Refusal(35)


def with_stubs(reply: Any) -> Any:
    """Put a stub in the place of each long id. No other number in a reply is that large."""
    match reply:
        case {"type": "group" | "page", "id": int(community)} if community >= LONG_IDS:
            return {**reply, "id": -STUB_COMMUNITY}
        case dict():
            return {key: with_stubs(part) for key, part in reply.items()}
        case list():
            return [with_stubs(part) for part in reply]
        case int() if abs(reply) >= LONG_IDS:
            return STUB_USER if reply > 0 else STUB_COMMUNITY
    return reply


def page_with_long_ids_first(members: Audience, page: slice) -> list[int]:
    """Read a page of members, given in rising order, as if the long ids stood before the others."""
    size = len(members)
    short = bisect_left(range(size), LONG_IDS, key=lambda at: members[at : at + 1][0])
    start, stop = (short + min(place, size) for place in (page.start, page.stop))
    return [*members[start:stop], *members[max(start - size, 0) : max(stop - size, 0)]]
