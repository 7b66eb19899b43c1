"""Reads a page's title and recent posts. Of a post, only its counts are kept."""

from collections.abc import Callable
from functools import partial
from typing import Any

from friendprint.crawler.collect.caller import Caller
from friendprint.crawler.errors import NotFound
from friendprint.crawler.seeds import LARGEST_ID
from friendprint.crawler.sources.walls import BYTES_A_POST, LAST_DATE
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.errors import quotable
from friendprint.crawler.vk.replies import (
    an_id,
    count_in,
    counted_items,
    flag_in,
    if_whole,
    of_type,
    whole_number,
)
from friendprint.store.audits import Post


async def read_title(vk: Caller, owner_id: int) -> str:
    """Raise NotFound for a community without a name, which is how VK can answer for an unknown number."""

    def title(pages: Callable[[Any], Any], *fields: str) -> Callable[[Any], str | None]:
        def parse(reply: Any) -> str | None:
            own = [each for each in of_type(list, pages(reply)) if each["id"] == abs(owner_id)]
            return (
                " ".join(of_type(str, each.get(field, "")) for each in own for field in fields)
                if own
                else None
            )

        return parse

    if owner_id > 0:
        call = Call("users.get", {"user_ids": owner_id}, title(list, "first_name", "last_name"))
    else:
        call = Call("groups.getById", {"group_ids": -owner_id}, title(lambda reply: reply["groups"], "name"))
    if (found := await vk.call(call)) == "" and owner_id < 0:
        raise NotFound
    return quotable(found or "").strip()


async def read_posts(vk: Caller, owner_id: int, most: int) -> list[Post]:
    """The page's own, newest first. One more is asked for, since a pinned post comes first however old."""
    params: dict[str, int | str] = {"owner_id": owner_id, "count": most + 1, "filter": "owner"}
    parse = partial(_posts, wall=owner_id, asked=most + 1)
    call = Call("wall.get", params, parse, reply_bytes=(most + 1) * BYTES_A_POST)
    by_id = {(post["owner_id"], post["id"]): post for post in await vk.call_for_page(call)}
    return sorted(by_id.values(), key=lambda post: (post["date"] or 0, post["id"]), reverse=True)[:most]


def _posts(reply: Any, *, wall: int, asked: int) -> list[Post]:
    total, items = counted_items(reply)
    posts = [
        Post(
            owner_id=(owner := whole_number(post.get("owner_id", wall), -LARGEST_ID, LARGEST_ID)),
            id=an_id(post["id"]),
            is_coauthored=owner != wall or "coowners" in post,
            date=whole_number(post["date"], 0, LAST_DATE) if "date" in post else None,
            likes=count_in(post.get("likes", {}), "count"),
            comments=count_in(post.get("comments", {}), "count"),
            reposts=count_in(post.get("reposts", {}), "count"),
            views=count_in(post.get("views", {}), "count"),
            is_advert=flag_in(post, "marked_as_ads"),
            not_following=None,
        )
        for post in items
    ]
    return if_whole(posts, "posts", len(posts), min(total, asked))
