"""An account's recent posts, in one call."""

import time
from collections.abc import Mapping
from typing import Any

from friendprint.crawler.engine.caller import Caller, attempt_all
from friendprint.crawler.errors import NotFound, Problem, Refused
from friendprint.crawler.sources import Collected, Source
from friendprint.crawler.vk.calls import OPEN_ACCOUNT, Call, Probe
from friendprint.crawler.vk.replies import count_in, counted_items, if_whole, of_type, whole_number
from friendprint.options import Options
from friendprint.store.accounts import profiles
from friendprint.store.accounts.profiles import Post
from friendprint.store.batches.batches import Batch
from friendprint.store.db.tables import Evidence

POSTS = 100
BYTES_A_POST = 3_000
LAST_DATE = 2**32
HAS_A_WALL = (Evidence.OWN_LIST, Evidence.NO_FRIENDS, Evidence.PROFILE)


class Walls(Source):
    step = 40
    probes = (Probe("wall.get", {"owner_id": OPEN_ACCOUNT, "count": 1}),)
    job = "with_posts"

    @staticmethod
    def wanted(options: Options) -> bool:
        return options.with_posts

    @staticmethod
    def calls_an_account(options: Options) -> Mapping[str, float]:
        return {"wall.get": 1}

    async def collect(self, vk: Caller, batch: Batch, found: Collected) -> None:
        readable = [each.account_id for each in found.findings.values() if each.evidence in HAS_A_WALL]
        fresh = await self._lease.read(profiles.fresh_walls, readable, batch.fresh_after)
        stale = [each for each in readable if each not in fresh]
        results = dict(zip(stale, await attempt_all(_fetch(vk, each) for each in stale), strict=True))
        fetched = {each: result for each, result in results.items() if not isinstance(result, Problem)}
        await self._lease.write_large(profiles.save_walls, fetched, time.time())
        found.problems |= {each: result for each, result in results.items() if isinstance(result, Problem)}


async def _fetch(vk: Caller, account_id: int) -> list[Post]:
    # What others wrote on the wall is not the account's text.
    params: dict[str, int | str] = {"owner_id": account_id, "count": POSTS, "filter": "owner"}
    try:
        return await vk.call_for_page(Call("wall.get", params, _posts, reply_bytes=POSTS * BYTES_A_POST))
    except Refused, NotFound:
        return []


def _posts(reply: Any) -> list[Post]:
    total, items = counted_items(reply)
    posts = [
        Post(
            text=of_type(str, post.get("text", "")).replace("\0", ""),
            created_at=whole_number(post["date"], 0, LAST_DATE),
            likes=count_in(post.get("likes", {}), "count"),
            reposts=count_in(post.get("reposts", {}), "count"),
            comments=count_in(post.get("comments", {}), "count"),
            views=count_in(post.get("views", {}), "count"),
            attachments=len(of_type(list, post.get("attachments", []))),
            is_repost="copy_history" in post,
        )
        for post in items
        if "date" in of_type(dict, post)
    ]
    return if_whole(posts, "posts", len(items), min(total, POSTS))


SOURCE = Walls
