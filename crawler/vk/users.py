"""The profiles that users.get sends. They are most of all that VK sends, so only the fields named here are read."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from friendprint.crawler.seeds import LARGEST_ID
from friendprint.crawler.vk.replies import LARGEST_COUNT
from friendprint.store.profiles import Profile
from friendprint.store.tables import ProfileState

type Flag = bool | Annotated[int, Meta(ge=0, le=1)]  # VK writes both

_CLOSED = (ProfileState.CLOSED, ProfileState.CLOSED_BUT_READABLE)


class User(Struct, gc=False):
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
