"""Finds out who stands behind screen names."""

import time
from collections.abc import Sequence
from typing import Any

from friendprint.crawler.audiences.members import Community, named_communities
from friendprint.crawler.collect.caller import Caller, attempt_all, pages
from friendprint.crawler.collect.own_facts import OWN_FIELDS, OwnProfile, own_profile_of
from friendprint.crawler.collect.user_lookup import look_up
from friendprint.crawler.errors import Blocked, CallFailed, NotFound, Problem, Refused
from friendprint.crawler.lease import Lease
from friendprint.crawler.limits import COMMUNITIES_A_PAGE
from friendprint.crawler.seeds import AccountId, Seed
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.errors import INVALID_PARAMETER
from friendprint.crawler.vk.replies import an_id
from friendprint.crawler.vk.users import OwnUser
from friendprint.store import profiles
from friendprint.words import N_

# VK fails a call in which it knows no community, so one that exists goes with each page of names.
KNOWN_COMMUNITY = "1"
MOST_ASKED_SINGLY = 200  # a call each, where VK fails the page all the same

type Owner = Seed | str | Problem  # or why the name stands for nobody, or could not be asked about


async def resolve(vk: Caller, lease: Lease, names: Sequence[str]) -> dict[str, Owner]:
    """Raises Blocked if some name cannot be asked about with the tokens as they are."""
    owners = await _users(vk, lease, names)
    # A short reply looks like unknown names, so a name is no community's only if it is missed twice.
    for _ in range(2):
        owners |= await _communities(vk, [name for name in names if name not in owners])
    return {name: owners.get(name, N_("not found")) for name in names}


async def _users(vk: Caller, lease: Lease, names: Sequence[str]) -> dict[str, Owner]:
    found, problems = await look_up(vk, names, f"{OWN_FIELDS},screen_name,domain", OwnUser, _named_profiles)
    owners: dict[str, Owner] = {name: _unanswered(problem) for name, problem in problems.items()}
    await lease.write_large(
        profiles.save_own, {own.profile[0]: own for _, own in found}.values(), time.time()
    )
    return owners | {name: AccountId(own.profile[0]) for name, own in found}


async def _communities(vk: Caller, names: Sequence[str]) -> dict[str, Owner]:
    owners: dict[str, Owner] = {}
    parts = pages(names, COMMUNITIES_A_PAGE - 1)
    while parts:
        results = await attempt_all(vk.call(_communities_call(part)) for part in parts)
        singly: list[str] = []
        for part, result in zip(parts, results, strict=True):
            if not isinstance(result, Problem):
                owners |= {name: result[name] for name in part if name in result}
            elif len(part) == 1 and _is_unknown(result):
                continue
            elif 1 < len(part) <= MOST_ASKED_SINGLY - len(singly) and (
                _is_unknown(result) or isinstance(result, Refused)
            ):
                singly += part
            else:
                owners |= dict.fromkeys(part, _unanswered(result))
        parts = pages(singly, 1)
    return owners


def _communities_call(names: Sequence[str]) -> Call[dict[str, Community]]:
    def parse(reply: dict[str, Any]) -> dict[str, Community]:
        named = named_communities(reply)
        return {each.get("screen_name", "").lower(): Community(an_id(each["id"])) for each in named}

    asked = [*names, KNOWN_COMMUNITY] if len(names) > 1 else names
    return Call("groups.getById", {"group_ids": ",".join(asked)}, parse, reply_bytes=1_000 * len(asked))


def _is_unknown(problem: Problem) -> bool:
    return isinstance(problem, NotFound) or (
        isinstance(problem, CallFailed) and problem.code == INVALID_PARAMETER
    )


def _unanswered(problem: Problem) -> CallFailed:
    """Without its code, which would be read as a fact about the name."""
    if isinstance(problem, Blocked):
        raise problem
    return CallFailed(str(problem))


def _named_profiles(users: list[OwnUser]) -> list[tuple[str, OwnProfile]]:
    return [(user.name, own_profile_of(user)) for user in users]
