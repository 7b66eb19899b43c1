"""`wall.get` for a page's wall, and `wall.getComments`."""

from collections.abc import Sequence
from typing import Any

from friendprint.sandbox.calls import Call, Refusal
from friendprint.sandbox.populations.population import Comment, Item, Population, WallPost
from friendprint.sandbox.rules import DAY, Rules

FIRST_DATE = 1_790_000_000
MOST_REPLIES_ALONG = 10
THREAD = 100_000  # the ids between two comments, which go to the replies


def wall_get(call: Call, owner: int, population: Population) -> dict[str, Any]:
    if (wall := population.walls.get(owner, ())) is None:
        raise Refusal(15, "wall is disabled")
    newest_first = sorted(enumerate(wall, 1), key=lambda each: (not each[1].is_pinned, -each[0]))
    shown = newest_first[call.page(default=20, most=100)]
    return {"count": len(wall), "items": [_post(owner, number, post, population) for number, post in shown]}


def _post(owner: int, number: int, post: WallPost, population: Population) -> dict[str, Any]:
    first_owner, first_number = post.address(owner, number)
    counts = {
        "likes": None if post.likers is None else len(post.likers),
        "comments": _total(post.comments or ()),
        "reposts": len(population.reposters.get(Item("post", first_owner, first_number), [])),
        "views": post.views,
    }
    coowners = {"coowner_post_id": {"owner_id": owner, "post_id": number}}
    return {
        "id": first_number,
        "owner_id": first_owner,
        **({"coowners": coowners} if post.first_author else {}),
        "date": post.date or FIRST_DATE + number * DAY,
        "text": "A simulated post",
        **{name: {"count": count} for name, count in counts.items() if count is not None},
        **{flag: 1 for flag in ("is_pinned", "marked_as_ads") if getattr(post, flag)},
    }


def comments_get(call: Call, population: Population, rules: Rules) -> dict[str, Any]:
    if (comments := _post_at((call.number("owner_id"), call.number("post_id")), population).comments) is None:
        raise Refusal(212)
    page, along = call.page(default=10, most=100), call.number("thread_items_count", 0)
    if not 0 <= along <= MOST_REPLIES_ALONG:
        raise Refusal(100, f"thread_items_count should be at most {MOST_REPLIES_ALONG}")
    by_id = {at * THREAD: comment for at, comment in enumerate(comments, 1)}
    if thread := call.number("comment_id", 0):
        if thread not in by_id:
            raise Refusal(100, "comment_id is invalid")
        level = _replies(thread, by_id[thread])
    else:
        along = 0 if rules.threads_without_items else along
        level = [_comment(id_, each.author) | _thread(id_, each, along) for id_, each in by_id.items()]
    return {"count": _total(comments), "current_level_count": len(level), "items": level[page]}


def _post_at(address: tuple[int, int], population: Population) -> WallPost:
    for owner, wall in population.walls.items():
        for number, post in enumerate(wall or (), 1):
            if post.address(owner, number) == address:
                return post
    raise Refusal(100, "post_id is invalid")


def _thread(comment_id: int, comment: Comment, along: int) -> dict[str, Any]:
    items = _replies(comment_id, comment)[:along]
    return {"thread": {"count": len(comment.replies), **({"items": items} if items else {})}}


def _replies(comment_id: int, comment: Comment) -> list[dict[str, Any]]:
    return [_comment(id_, author) for id_, author in enumerate(comment.replies, comment_id + 1)]


def _comment(comment_id: int, author: int) -> dict[str, Any]:
    written = {"text": "A simulated comment"} if author else {"text": "", "deleted": True}
    return {"id": comment_id, "from_id": author, "date": FIRST_DATE, **written}


def _total(comments: Sequence[Comment]) -> int:
    return sum(1 + len(each.replies) for each in comments)
