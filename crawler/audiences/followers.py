"""A person's friends and followers. VK lists them apart, and both see the person's posts."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from friendprint.crawler.audiences import Audience
from friendprint.crawler.collect.readers import Reader
from friendprint.crawler.errors import Blocked
from friendprint.crawler.seeds import AccountId, is_id
from friendprint.crawler.vk.calls import OPEN_ACCOUNT, Params, Probe
from friendprint.crawler.vk.replies import Page
from friendprint.options import Options
from friendprint.words import N_


class FriendsThenFollowers(Reader):
    """Reads friends and followers as one list. The friends come first, so a new follower shifts none of them."""

    async def count(self) -> int:
        return await super().count() + len(await self._friends)

    async def page(self, offset: int, size: int, counted: int) -> Page:
        friends = await self._friends
        ids = list(friends[offset : offset + size])
        if len(ids) == size or counted <= len(friends):
            return Page(counted, ids)
        rest = await super().page(max(0, offset - len(friends)), size - len(ids), counted - len(friends))
        return Page(rest.total + len(friends), ids + rest.ids)

    @cached_property
    def _friends(self) -> asyncio.Task[Sequence[int]]:
        return asyncio.create_task(self._fetch_friends())

    async def _fetch_friends(self) -> Sequence[int]:
        from friendprint.crawler.collect.friends import fetch_list  # reading a seed needs no NumPy

        try:
            own = await fetch_list(self._vk, int(self._audience.params(self._options)["user_id"]))
        except Blocked as block:
            if self._vk.is_forbidden(block):  # the followers alone are still an answer
                return []
            raise
        return list(map(int, own.friends))


@dataclass(frozen=True)
class Followers(Audience):
    id: int

    spelling = re.compile(r"id([0-9]+):followers")
    job, about = "followers", N_("a person's followers")
    probe = Probe("users.getFollowers", {"user_id": OPEN_ACCOUNT, "count": 1})
    reader = FriendsThenFollowers

    def __str__(self) -> str:
        return f"id{self.id}:followers"

    @classmethod
    def parse(cls, spelled: re.Match[str]) -> Self | None:
        return cls(number) if is_id(number := int(spelled[1])) else None

    @classmethod
    def in_place_of(cls, seed: object, options: Options) -> Self | None:
        return cls(seed.id) if options.followers and isinstance(seed, AccountId) else None

    def params(self, options: Options) -> Params:
        return {"user_id": self.id}


KIND = Followers
