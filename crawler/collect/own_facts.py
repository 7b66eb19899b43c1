"""Reads what a batch's own account shows of itself. Only whether a field is filled is kept."""

from typing import NamedTuple

from msgspec import UNSET

from friendprint.crawler.vk.users import OwnUser, is_masked, profile_of
from friendprint.store.profiles import Facts, Profile
from friendprint.store.tables import OWN_FACTS, ProfileState

OWN_FIELDS = ",".join(("followers_count", *OWN_FACTS))
UNKNOWN: Facts = (None, None, None, None)


class OwnProfile(NamedTuple):
    profile: Profile
    facts: Facts


def own_profile_of(user: OwnUser) -> OwnProfile:
    if is_masked(user):
        return OwnProfile((user.id, ProfileState.MASKED, None), UNKNOWN)
    profile, facts = profile_of(user), [getattr(user, name) for name in OWN_FACTS]
    # VK leaves out an empty city or occupation, but sends an empty status or site.
    # So a profile with none of the fields was not shown to this token.
    # Nor was a closed one that is for signed-in people only, whatever empty fields it has.
    unseen = all(each is UNSET for each in facts) or (user.hidden and user.is_closed)
    if user.deactivated is not UNSET or unseen:
        return OwnProfile(profile, UNKNOWN)
    status, city, occupation, site = map(bool, facts)
    # A closed profile shows the other three to everyone.
    return OwnProfile(profile, (status, city, occupation, site if profile[1] == ProfileState.OPEN else None))
