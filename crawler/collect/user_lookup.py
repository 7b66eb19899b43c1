"""Asks users.get about many ids or names, tells unknown ones from a short reply, and reads own profiles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import GenericAlias
from typing import Any, NamedTuple

import orjson
from msgspec import UNSET

from friendprint.crawler.engine.caller import MOST_ASKS, Caller, attempt, attempt_all, pages
from friendprint.crawler.errors import Blocked, CallFailed, NotFound, Problem
from friendprint.crawler.vk.calls import OPEN_ACCOUNT, Call
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.crawler.vk.replies import OwnUser, ShortReply, User, is_masked, profile_of
from friendprint.store.accounts.profiles import Facts, Profile
from friendprint.store.db.tables import OWN_FACTS, ProfileState

BYTES_A_PROFILE = 160
BYTES_WITH_TEXTS = 500
# More failing parts than this mean that VK is failing, not that a few ids are bad.
MOST_FAILING_PARTS = 8
MOST_WITNESSES = 10
SMALL_PAGE = 20

OWN_FIELDS = ",".join(("followers_count", *OWN_FACTS))
UNKNOWN_FACTS: Facts = (None, None, None, None)


def users_call[U: User, T](
    keys: list[int | str], fields: str, kind: type[U], parse: Callable[[list[U]], T]
) -> Call[T]:
    # Neither ids nor names hold a quotation mark, and JSON is by far the quickest way to join numbers.
    params = {"user_ids": orjson.dumps(keys).decode()[1:-1].replace('"', ""), "fields": fields}
    bytes_each = BYTES_WITH_TEXTS if "status" in fields else BYTES_A_PROFILE
    call = Call(
        "users.get", params, parse, reply_bytes=bytes_each * len(keys), shape=GenericAlias(list, kind)
    )
    if len(keys) > 1:
        call.tries_left = 3  # after which the ids are tried in halves
    return call


async def look_up[Key: (int, str), U: User, T](
    vk: Caller, keys: Sequence[Key], fields: str, kind: type[U], parse: Callable[[list[U]], list[T]]
) -> tuple[list[T], dict[Key, Problem]]:
    """Return the users found for these ids or names, and the keys that could not be asked about.

    A key in neither is unknown to VK. VK drops such keys without a word, and a short reply looks the same.
    So they are asked for again among witnesses, ids known to exist, and a reply must have all of those.
    """
    search = _Search(vk, fields, kind, parse)
    missing = await search.ask(keys, [])
    for short_replies in range(MOST_ASKS):
        if not missing:
            break
        # Not all that came, or a reply that is always cut at the same length would have just those.
        witnesses = search.seen[: (len(search.seen) + 1) // 2] or [OPEN_ACCOUNT]
        asked, missing = missing, await search.ask(missing, witnesses)
        if len(missing) == len(asked):
            # A page can be cut down to just its witnesses. Asked for alone, they would be cut too.
            if short_replies or (len(missing) < SMALL_PAGE and len(witnesses) < MOST_WITNESSES):
                check = await attempt(search.ask_page([], witnesses))
                if isinstance(check, Problem):
                    search.problems |= dict.fromkeys(missing, check)
            break
    else:
        search.problems |= dict.fromkeys(missing, ShortReply("profiles", len(keys) - len(missing), len(keys)))
    return search.found, search.problems


class OwnProfile(NamedTuple):
    profile: Profile
    facts: Facts


def own_profile_of(user: OwnUser) -> OwnProfile:
    """Read what a batch's own account shows of itself. Only whether a field is filled is kept."""
    if is_masked(user):
        return OwnProfile((user.id, ProfileState.MASKED, None), UNKNOWN_FACTS)
    profile, facts = profile_of(user), [getattr(user, name) for name in OWN_FACTS]
    # VK leaves out an empty city or occupation, but sends an empty status or site.
    # So a profile with none of the fields was not shown to this token.
    # Nor was a closed one that is for signed-in people only, whatever empty fields it has.
    unseen = all(each is UNSET for each in facts) or (user.hidden and user.is_closed)
    if user.deactivated is not UNSET or unseen:
        return OwnProfile(profile, UNKNOWN_FACTS)
    status, city, occupation, site = map(bool, facts)
    # A closed profile shows the other three to everyone.
    return OwnProfile(profile, (status, city, occupation, site if profile[1] == ProfileState.OPEN else None))


@dataclass
class _Search[U: User, T]:
    vk: Caller
    fields: str
    kind: type[U]
    parse: Callable[[list[U]], list[T]]
    found: list[T] = field(default_factory=list)
    problems: dict[Any, Problem] = field(default_factory=dict)
    seen: list[int] = field(default_factory=list)  # some of the ids that came

    async def ask[Key: (int, str)](self, keys: Sequence[Key], witnesses: Sequence[int]) -> list[Key]:
        """Ask about the keys, and return those that VK dropped.

        A page that fails is halved until the bad key stands alone, so that it does not sink the rest.
        """
        dropped: list[Key] = []
        parts = pages(keys, IDS_A_PAGE - len(witnesses))
        while parts:
            results = await attempt_all(self.ask_page(part, witnesses) for part in parts)
            hopeless = sum(isinstance(result, CallFailed) for result in results) > MOST_FAILING_PARTS
            halves = []
            for part, result in zip(parts, results, strict=True):
                if not isinstance(result, Problem):
                    dropped += result
                elif len(part) > 1 and not isinstance(result, Blocked | ShortReply) and not hopeless:
                    halves += pages(part, (len(part) + 1) // 2)
                elif len(part) > 1 or not isinstance(result, NotFound):
                    self.problems |= dict.fromkeys(part, result)
            parts = halves
        return dropped

    async def ask_page[Key: (int, str)](self, keys: Sequence[Key], witnesses: Sequence[int]) -> list[Key]:
        # The witnesses go last, where a reply is most likely to be cut.
        asked: list[int | str] = [*keys, *(each for each in dict.fromkeys(witnesses) if each not in keys)]
        call = users_call(asked, self.fields, self.kind, partial(self._read, keys, witnesses))
        del asked  # hundreds of pages can wait at once
        found, dropped = await self.vk.call(call)
        self.found += found
        return dropped

    def _read[Key: (int, str)](
        self, keys: Sequence[Key], witnesses: Sequence[int], reply: list[U]
    ) -> tuple[list[T], list[Key]]:
        is_as_asked = (
            not witnesses and len(reply) == len(keys) and {user.id for user in reply}.issuperset(keys)
        )
        users, dropped = (reply, []) if is_as_asked else _sort_out(keys, witnesses, reply)
        found = self.parse(users)
        self.seen += [user.id for user in users[: 2 * MOST_WITNESSES - len(self.seen)]]
        return found, dropped


def _sort_out[Key: (int, str), U: User](
    keys: Sequence[Key], witnesses: Sequence[int], reply: list[U]
) -> tuple[list[U], list[Key]]:
    """Return the users that were asked for, and the keys that VK dropped."""
    came: dict[int | str, U] = {user.id: user for user in reply}
    if absent := sum(each not in came for each in witnesses):
        raise ShortReply("profiles known to exist", len(witnesses) - absent, len(witnesses))
    came |= {user.name: user for user in reply if isinstance(user, OwnUser)}
    return [came[key] for key in keys if key in came], [key for key in keys if key not in came]
