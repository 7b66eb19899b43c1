"""An account's recent posts, in one call."""

import time
from collections.abc import Sequence
from typing import Any

from friendprint.crawler.collect.caller import Caller, attempt_all
from friendprint.crawler.errors import NotFound, Problem, Problems, Refused
from friendprint.crawler.lease import Lease
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.replies import count_in, counted_items, if_whole, of_type, whole_number
from friendprint.store import activity
from friendprint.store.activity import Post

POSTS = 100
BYTES_A_POST = 3_000
LAST_DATE = 2**32


async def ensure_walls(vk: Caller, lease: Lease, account_ids: Sequence[int], fresh_after: float) -> Problems:
    fresh = await lease.read(activity.fresh_walls, account_ids, fresh_after)
    stale = [each for each in account_ids if each not in fresh]
    results = dict(zip(stale, await attempt_all(_fetch(vk, each) for each in stale), strict=True))
    fetched = {each: result for each, result in results.items() if not isinstance(result, Problem)}
    await lease.write_large(activity.save_walls, fetched, time.time())
    return {each: result for each, result in results.items() if isinstance(result, Problem)}


async def _fetch(vk: Caller, account_id: int) -> list[Post]:
    # What others wrote on the wall is not the account's text.
    params: dict[str, int | str] = {"owner_id": account_id, "count": POSTS, "filter": "owner"}
    try:
        return await vk.call_for_page(Call("wall.get", params, _posts, reply_bytes=POSTS * BYTES_A_POST))
    except (Refused, NotFound):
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
    ]
    return if_whole(posts, "posts", len(posts), min(total, POSTS))
