"""Reads an audience from VK. A kind that is no plain list of ids brings a reader of its own."""

from functools import partial
from typing import Any, ClassVar

from friendprint.crawler.audiences import Audience
from friendprint.crawler.collect import sampling
from friendprint.crawler.engine.caller import Caller, all_or_problem
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.replies import Page, ShortReply, counted_ids, people_among, whole_page
from friendprint.options import Options


class Reader:
    has_places: ClassVar[bool] = True  # otherwise it has no `page`, and `count` is only an upper bound

    def __init__(self, audience: Audience, vk: Caller, options: Options) -> None:
        self._audience, self._vk, self._options = audience, vk, options

    async def count(self) -> int:
        total: int = (await self._vk.call(self._call(0, 1, counted_ids)))[0]
        return total

    async def page(self, offset: int, size: int, counted: int) -> Page:
        """Read the ids at these places. A community among them is negative."""
        parse = partial(
            whole_page, what="accounts", offset=offset, size=size, counted=counted, with_communities=True
        )
        try:
            page: Page = await self._vk.call(self._call(offset, size, parse))
        except ShortReply as short:
            # Each member is scored by itself, so those that came are of use. The status tells of the rest.
            page = short.partial
        return page

    async def spread(self, counted: int, calls: int, seed: str) -> Page:
        """Read everyone, or as many as these calls can from all over the audience. The total counts people."""
        groups = sampling.even_pages(counted, self._audience.page_size)
        chosen = sampling.evenly(groups, calls, seed)
        read = await all_or_problem(self.page(each[0], len(each), counted) for each in chosen)
        ids = list(dict.fromkeys(each for page in read for each in page.ids))
        people, places = people_among(ids), sum(map(len, chosen))
        communities = (len(ids) - len(people)) * counted / max(1, places, len(ids))
        return Page(counted - round(communities), people)

    def _call(self, offset: int, count: int, parse: Any) -> Call[Any]:
        params = {"offset": offset, "count": count, **self._audience.params(self._options)}
        return Call(
            self._audience.probe.ability, params, parse, reply_bytes=self._audience.bytes_each * count
        )


def reader_of(audience: Audience, vk: Caller, options: Options) -> Reader:
    return (audience.reader or Reader)(audience, vk, options)
