"""A community's members."""

import re
from dataclasses import dataclass
from typing import Any, Self

from friendprint.crawler.audiences import Audience
from friendprint.crawler.collect.readers import Reader
from friendprint.crawler.engine.caller import Caller, attempt
from friendprint.crawler.errors import NotFound, Refused
from friendprint.crawler.seeds import is_id
from friendprint.crawler.vk.calls import OPEN_COMMUNITY, Call, Params, Probe
from friendprint.options import Options
from friendprint.words import N_


def named_communities(reply: Any) -> list[dict[str, Any]]:
    """Return the real communities in a reply of groups.getById. For an unknown number VK can send a nameless one."""
    return [each for each in reply["groups"] if each.get("name") != ""]


async def check_exists(vk: Caller, community_id: int) -> None:
    """Raise NotFound if VK sends a nameless community for this number."""

    def is_nameless(reply: Any) -> bool:
        return bool(reply["groups"]) and not named_communities(reply)

    if await attempt(vk.call(Call("groups.getById", {"group_ids": community_id}, is_nameless))) is True:
        raise NotFound


class MemberReader(Reader):
    """Reads a community's members, and checks that one which seems empty or hidden exists."""

    async def count(self) -> int:
        community_id = int(self._audience.params(self._options)["group_id"])
        try:
            total = await super().count()
        except Refused:
            await check_exists(self._vk, community_id)
            raise
        if not total:
            await check_exists(self._vk, community_id)
        return total


@dataclass(frozen=True)
class Community(Audience):
    id: int  # positive

    spelling = re.compile(r"(?:club|public|event|-)([0-9]+)")
    job, about = "members", N_("a community's members")
    probe = Probe("groups.getMembers", {"group_id": OPEN_COMMUNITY, "count": 1})
    reader = MemberReader

    def __str__(self) -> str:
        return f"club{self.id}"

    @classmethod
    def parse(cls, spelled: re.Match[str]) -> Self | None:
        return cls(number) if is_id(number := int(spelled[1])) else None

    def params(self, options: Options) -> Params:
        return {"group_id": self.id}


KIND = Community
