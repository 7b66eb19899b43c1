"""Those who commented on a post, or replied in one of its threads. No text is kept."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

from friendprint.crawler.audiences import Audience
from friendprint.crawler.audiences.likers import Item
from friendprint.crawler.collect import sampling
from friendprint.crawler.collect.readers import Reader
from friendprint.crawler.engine.caller import all_or_problem
from friendprint.crawler.seeds import LARGEST_ID, is_id
from friendprint.crawler.vk.calls import OPEN_COMMUNITY, Call, Params, Probe
from friendprint.crawler.vk.replies import (
    Page,
    a_count,
    an_id,
    counted_items,
    if_whole,
    of_type,
    whole_number,
)
from friendprint.options import Options
from friendprint.words import N_

COMMENTS_A_PAGE = 100
REPLIES_ALONG = 10  # of each thread, at no further call
BYTES_A_COMMENT = 2_000  # with its share of replies


class Comments(NamedTuple):
    total: int  # with all replies
    on_this_level: int
    authors: list[int]  # one for each comment that came; 0 where it is deleted
    long_threads: dict[int, range]  # the places of the replies that did not come, by comment


class CommentReader(Reader):
    """Reads the authors of comments. One person can write many, so the audience's size is unknown until then."""

    has_places = False

    async def count(self) -> int:
        return (await self._read(0, 1)).total

    async def spread(self, counted: int, calls: int, seed: str) -> Page:
        first = await self._read(0)
        offsets = range(COMMENTS_A_PAGE, first.on_this_level, COMMENTS_A_PAGE)
        read = [first, *await all_or_problem(map(self._read, sampling.evenly(offsets, calls - 1, seed)))]
        replies = [
            (offset, comment)
            for page in read
            for comment, unread in page.long_threads.items()
            for offset in unread[::COMMENTS_A_PAGE]
        ]
        chosen = sampling.evenly(replies, calls - len(read), seed)
        is_whole = len(read) > len(offsets) and len(chosen) == len(replies)
        read += await all_or_problem(self._read(offset, comment_id=comment) for offset, comment in chosen)

        authors, owner = [each for page in read for each in page.authors], self._params["owner_id"]
        # A community can comment too, and the page's own replies are not its audience.
        people = list(dict.fromkeys(each for each in authors if each > 0 and each != owner))
        unread = 0 if is_whole else max(0, first.total / max(1, len(authors)) - 1)
        return Page(round(len(people) * (1 + unread)), people)

    @property
    def _params(self) -> Params:
        return self._audience.params(self._options)

    async def _read(self, offset: int, size: int = COMMENTS_A_PAGE, **thread: int) -> Comments:
        params = {
            **self._params,
            "offset": offset,
            "count": size,
            **(thread or {"thread_items_count": REPLIES_ALONG}),
        }
        parse = partial(_comments, offset=offset, size=size)
        call = Call(self._audience.probe.ability, params, parse, reply_bytes=BYTES_A_COMMENT * size)
        return await self._vk.call_for_page(call, offset=offset)


def _comments(reply: Any, *, offset: int, size: int) -> Comments:
    total, items = counted_items(reply)
    on_this_level = a_count(reply.get("current_level_count", total))
    authors: list[int] = []
    long_threads = {}
    for comment in items:
        thread = of_type(dict, comment).get("thread", {"count": 0})
        length, replies = counted_items({"items": []} | thread)
        authors += map(_author, [comment, *replies])
        if length > len(replies):
            long_threads[an_id(comment["id"])] = range(len(replies), length)
    found = Comments(total, on_this_level, authors, long_threads)
    return if_whole(found, "comments", len(items), max(0, min(size, on_this_level - offset)))


def _author(comment: object) -> int:
    return whole_number(of_type(dict, comment).get("from_id", 0), -LARGEST_ID, LARGEST_ID)


@dataclass(frozen=True)
class Commenters(Audience):
    owner_id: int
    post_id: int

    spelling = re.compile(r"wall(-?[0-9]+)_([0-9]+):comments")
    job, about = "commenters", N_("a post's commenters")
    probe = Probe("wall.getComments", {"owner_id": -OPEN_COMMUNITY, "post_id": 1, "count": 1})
    page_size = COMMENTS_A_PAGE
    reader = CommentReader

    def __str__(self) -> str:
        return f"wall{self.owner_id}_{self.post_id}:comments"

    @classmethod
    def parse(cls, spelled: re.Match[str]) -> Self | None:
        found = cls(int(spelled[1]), int(spelled[2]))
        return found if is_id(abs(found.owner_id)) and is_id(found.post_id) else None

    @classmethod
    def in_place_of(cls, seed: object, options: Options) -> Self | None:
        if options.comments and isinstance(seed, Item) and seed.type == "post":
            return cls(seed.owner_id, seed.item_id)
        return None

    def params(self, options: Options) -> Params:
        return {"owner_id": self.owner_id, "post_id": self.post_id}


KIND = Commenters
