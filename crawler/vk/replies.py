"""Reads the parts of VK's replies, and says how much of a list may be missing.

A part of the wrong type raises TypeError or ValueError, which fails that try of the call. Nothing is
converted: `int("12")` or `int(True)` would turn a broken reply into a plausible one.
"""

import json
from typing import Annotated, Any, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType

from friendprint.crawler.errors import CallFailed
from friendprint.crawler.seeds import LARGEST_ID
from friendprint.store.accounts.profiles import Profile
from friendprint.store.db.tables import ProfileState
from friendprint.words import N_, Message

LARGEST_COUNT = 2**31 - 1  # the most that the database's columns hold
MOST_HIDDEN_FRIENDS = 30  # assumed
# What VK puts in the place of a long id. A community's is negative where it owns or writes something.
STUB_USER, STUB_COMMUNITY = 651_622_024, 204_255_825
COMMUNITY_TYPES = ("group", "page", "event")

type Flag = bool | Annotated[int, Meta(ge=0, le=1)]  # VK writes both

_CLOSED = (ProfileState.CLOSED, ProfileState.CLOSED_BUT_READABLE)
_SHORT_OF = {
    "accounts": N_("a short reply, with {got:,} of {expected:,} accounts"),
    "profiles": N_("a short reply, with {got:,} of {expected:,} profiles"),
}


class ShortReply(CallFailed, ValueError):
    """VK sent less than it has. From a parse function it has the call made again, as any ValueError does."""

    def __init__(self, what: str, got: int, expected: int, *, partial: Any = None) -> None:
        if message := _SHORT_OF.get(what):
            why = Message(message, got=got, expected=expected)
        else:
            why = Message(
                "a short reply, with {got:,} of {expected:,} {what}", got=got, expected=expected, what=what
            )
        super().__init__(why)
        self.got = got
        self.expected = expected
        self.partial = partial  # what did come, for a caller that can make do with it


def holds_stub(reply: bytes) -> bool:
    """Tell whether a stub stands for an id anywhere in this JSON. The same digits in a text do not count."""
    if b"%d" % STUB_USER not in reply and b"%d" % STUB_COMMUNITY not in reply:
        return False
    return _holds_stub(json.loads(reply.decode(errors="replace")))


def of_type[T](kind: type[T], value: object) -> T:
    if type(value) is not kind:  # isinstance would take a bool for an int
        raise TypeError
    return value


def an_id(value: object) -> int:
    return whole_number(value, 1, LARGEST_ID)


def a_count(value: object) -> int:
    return whole_number(value, 0, LARGEST_COUNT)


def whole_number(value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError
    return value


def count_in(holder: object, key: str) -> int | None:
    """Read a count. Return None where VK left it out, as it does with a hidden one."""
    fields = of_type(dict, holder)
    return a_count(fields[key]) if key in fields else None


def flag_in(holder: dict[str, Any], key: str) -> bool:
    """Read a flag, which VK writes both as a boolean and as 0 or 1."""
    value = holder.get(key, False)
    return value if type(value) is bool else bool(whole_number(value, 0, 1))


def counted_items(reply: Any) -> tuple[int, list[Any]]:
    """The total, and the items of one page of any list."""
    return a_count(reply["count"]), of_type(list, reply["items"])


def is_nearly_all(got: int, expected: int) -> bool:
    """Tell whether so little is missing that it is not worth a call, such as a few deactivated accounts."""
    return expected - got <= min(expected / 10, 3 + expected / 100)


def is_far_short(got: int, expected: int, *, earlier: int = 0) -> bool:
    """Tell whether more is missing than VK leaves out on purpose. `earlier` items came on the pages before."""
    return expected - got > min((earlier + expected) / 3, MOST_HIDDEN_FRIENDS + expected / 20)


def if_whole[T](value: T, what: str, got: int, expected: int) -> T:
    if not is_nearly_all(got, expected):
        raise ShortReply(what, got, expected, partial=value)
    return value


class Page(NamedTuple):
    total: int
    ids: list[int]


def counted_ids(reply: Any) -> tuple[int, list[int]]:
    """The total, and the ids on one page of any list. A community, which can like too, is negative."""
    total, ids = counted_items(reply)
    if ids and type(ids[0]) is dict:
        return total, [
            -an_id(each["id"]) if each.get("type") in COMMUNITY_TYPES else an_id(each["id"]) for each in ids
        ]
    if ids and (set(map(type, ids)) != {int} or max(ids) > LARGEST_ID):
        raise TypeError
    return total, ids


def people_among(ids: list[int]) -> list[int]:
    return ids if min(ids, default=1) > 0 else [each for each in ids if each > 0]


def whole_page(
    reply: Any, *, what: str, offset: int, size: int, counted: int, with_communities: bool = False
) -> Page:
    """Read a page of ids, or raise ShortReply.

    `counted` is the total of an earlier reply, since an empty page can come with a total of 0.
    """
    total, ids = counted_ids(reply)
    believed = total if is_nearly_all(total, counted) else counted
    expected = max(0, min(size, believed - offset))
    page = Page(total if ids else believed, ids if with_communities else people_among(ids))
    return if_whole(page, what, len(ids), expected)


class User(Struct, gc=False):
    """A profile from users.get. These are most of what VK sends, so only the fields named here are read."""

    id: Annotated[int, Meta(ge=1, le=LARGEST_ID)]
    deactivated: str | UnsetType = UNSET
    is_closed: Flag = False
    can_access_closed: Flag = False
    hidden: Flag = False  # its owner shows it to signed-in people only
    followers_count: Annotated[int, Meta(ge=0, le=LARGEST_COUNT)] | UnsetType = UNSET


class OwnUser(User):
    """One of a batch's own accounts. Of the first four fields, only whether they are filled counts."""

    status: Any = UNSET
    city: Any = UNSET
    occupation: Any = UNSET
    site: Any = UNSET
    screen_name: str = ""
    domain: str = ""

    @property
    def name(self) -> str:
        return (self.screen_name or self.domain).lower()


def state_of(user: User) -> ProfileState:
    if user.deactivated is not UNSET:
        return ProfileState.BANNED if user.deactivated == "banned" else ProfileState.DELETED
    if user.is_closed:
        return _CLOSED[user.can_access_closed]
    return ProfileState.OPEN


def is_masked(user: User) -> bool:
    """Whether VK keeps an open profile from this token. Only for a call that asked for `followers_count`."""
    return bool(user.hidden) and user.followers_count is UNSET and state_of(user) == ProfileState.OPEN


def profile_of(user: User) -> Profile:
    # What our own tokens happen to be allowed to see must not change a friend's features.
    state, followers = state_of(user), user.followers_count
    return user.id, state, None if state or followers is UNSET else followers


def _holds_stub(part: object, *, of_communities: bool = False) -> bool:
    match part:
        case dict():
            # Without its sign, the stub community has the number of an ordinary user.
            if (of_communities or part.get("type") in COMMUNITY_TYPES) and part.get("id") == STUB_COMMUNITY:
                return True
            return any(_holds_stub(value, of_communities=key == "groups") for key, value in part.items())
        case list():
            return any(_holds_stub(each, of_communities=of_communities) for each in part)
    return part in (STUB_USER, -STUB_COMMUNITY)
