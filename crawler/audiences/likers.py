"""Those who liked or reposted a post, a photo, a video, a product or a comment."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from friendprint.crawler.audiences import Audience
from friendprint.crawler.seeds import is_id
from friendprint.crawler.vk.calls import OPEN_COMMUNITY, Params, Probe
from friendprint.options import Options
from friendprint.store.accounts import profiles
from friendprint.store.db.database import Connection
from friendprint.words import N_

REPOSTS_WITHHELD = N_("VK did not list its reposts, and may list them only to the owner")
ITEM_TYPES = {
    "wall": "post",
    "photo": "photo",
    "video": "video",
    "clip": "video",
    "product": "market",
    "market": "market",
    "wall_comment": "comment",
    "photo_comment": "photo_comment",
    "video_comment": "video_comment",
    "clip_comment": "video_comment",
    "product_comment": "market_comment",
    "topic_comment": "topic_comment",
}


@dataclass(frozen=True)
class Item(Audience):
    """Something that can be liked, in the terms of `likes.getList`. A community's `owner_id` is negative."""

    type: str
    owner_id: int
    item_id: int

    spelling = re.compile(rf"({'|'.join(ITEM_TYPES)})(-?[0-9]+)_([0-9]+)")
    job, about = "likers", N_("a post's likers")
    probe = Probe("likes.getList", {"type": "post", "owner_id": -OPEN_COMMUNITY, "item_id": 1, "count": 1})
    bytes_each = 200

    def __str__(self) -> str:
        prefix = next(prefix for prefix, type_ in ITEM_TYPES.items() if type_ == self.type)
        return f"{prefix}{self.owner_id}_{self.item_id}"

    @classmethod
    def parse(cls, spelled: re.Match[str]) -> Self | None:
        item = cls(ITEM_TYPES[spelled[1]], int(spelled[2]), int(spelled[3]))
        return item if is_id(abs(item.owner_id)) and is_id(item.item_id) else None

    def params(self, options: Options) -> Params:
        who = "copies" if options.reposts else "likes"
        item: Params = {"type": self.type, "owner_id": self.owner_id, "item_id": self.item_id}
        # The plain list counts communities and leaves them out, so it would look like a short reply.
        return {**item, "filter": who, "extended": 1}

    def why_withheld(self, options: Options) -> str | None:
        return REPOSTS_WITHHELD if options.reposts else None

    def counted_as(self, options: Options) -> str:
        return "accounts" if options.reposts else "likes"

    def record(self, connection: Connection, account_ids: Sequence[int]) -> None:
        profiles.save_likes(connection, str(self), account_ids, time.time())


KIND = Item
