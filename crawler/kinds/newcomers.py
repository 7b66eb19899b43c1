"""Chooses and reads the pages of a list that show who is new in it. `known` are its stored members."""

import bisect
import itertools
import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from friendprint.crawler.engine.caller import attempt_all
from friendprint.crawler.errors import Problem
from friendprint.crawler.seeds import LARGEST_ID
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.crawler.vk.replies import Page


class Pages:
    """The pages of a list that one check has read. `most` counts the first, which gives the total."""

    def __init__(self, first: Page, fetch: Callable[[int], Awaitable[Page]], most: int) -> None:
        self.total = first.total
        self.count = max(1, math.ceil(first.total / IDS_A_PAGE))
        self.read = {0: first.ids}
        self.cut_short = False  # by the limit, or by a page that failed
        self._fetch, self._most = fetch, most

    @property
    def whole(self) -> bool:
        return len(self.read) == self.count

    @property
    def fits(self) -> bool:
        return self.count <= self._most

    def unread(self, numbers: Iterable[int]) -> list[int]:
        return [each for each in dict.fromkeys(numbers) if 0 <= each < self.count and each not in self.read]

    def ids(self) -> list[int]:
        return list(dict.fromkeys(each for number in sorted(self.read) for each in self.read[number]))

    async def add(self, numbers: Iterable[int]) -> None:
        """Read as many of these pages as the limit allows, in this order."""
        wanted = self.unread(numbers)
        allowed = [] if self.cut_short else wanted[: max(0, self._most - len(self.read))]
        for number, page in zip(allowed, await attempt_all(map(self._fetch, allowed)), strict=True):
            if not isinstance(page, Problem):
                self.read[number] = page.ids
        self.cut_short |= bool(self.unread(wanted))


# Which pages of a list to read, to find who is new in it. `known` are its stored members, by id.

QUIET_PAGES = 4  # read on a night when nothing has changed
READ_WHOLE_UP_TO = 25  # pages, once anything has changed
KNOWN_TO_STOP = 20  # a few known followers prove nothing, since one who comes back goes to the top
PAGES_A_ROUND = 10
BUSY_SHARE = 0.1  # of the pages; a list whose changes took more to find is read to its end
FIRST_LONG_ID = 200_000_000_000

type Order = Callable[[int], int]  # gives an id's key for sorting


def long_ids_first(member: int) -> int:
    return member - LARGEST_ID if member >= FIRST_LONG_ID else member


def order_of(ids: list[int]) -> Order | None:
    """Find the order that these ids are in, or None if it is neither of those that VK is known to use."""
    orders: list[Order] = [int, long_ids_first]
    return next((order for order in orders if ids == sorted(ids, key=order)), None)


class Changes(NamedTuple):
    came: list[int]
    left: int
    partial: bool  # there may be more
    to_store: list[int]
    to_remove: Sequence[int] = ()  # those who are known to have left


async def read_first(pages: Pages, known: Sequence[int], *, newest_first: bool) -> bool:
    """Reads on where the last check stopped. Returns whether newcomers can be told from now on."""
    end = min(pages.count, QUIET_PAGES) if newest_first else pages.count
    # One page back, since those who have left meanwhile have pulled the others forward.
    wanted = range(max(0, len(known) // IDS_A_PAGE - 1), end)
    await pages.add(wanted)
    for gap in pages.unread(wanted)[:1]:  # the next check goes by the number stored
        pages.read = {number: ids for number, ids in pages.read.items() if number < gap}
    return not pages.cut_short


async def changes_at_the_top(pages: Pages, known: Sequence[int], size: int) -> Changes:
    """Find the changes in a list with the newest first. Only its top is stored, so nobody below it is new."""
    stored, met = set(known), list[int]()
    for number in range(pages.count):
        await pages.add([number])
        met += [
            number * IDS_A_PAGE + at for at, each in enumerate(pages.read.get(number, ())) if each in stored
        ]
        if pages.cut_short or len(met) >= KNOWN_TO_STOP:
            break
    top = max(met[len(met) // 2] if met else 0, pages.total - size)
    ids = pages.ids()
    came = [each for each in ids[:top] if each not in stored]
    left = max(0, size + len(came) - pages.total)
    return Changes(came, left, pages.cut_short, [each for each in ids if each not in stored])


async def changes_anywhere(pages: Pages, known: Sequence[int], size: int, random: Random) -> Changes:
    """Find the changes in a list of any order. In an order of ids, they are found by halving."""
    # The ends, and other pages each night: as many may have come as gone, which the total does not show.
    between = range(1, pages.count - 1)
    await pages.add([pages.count - 1, *random.sample(between, min(len(between), QUIET_PAGES - 2))])
    stored, order = set(known), order_of(pages.ids())
    known = sorted(known, key=order)

    def next_pages() -> list[int]:
        more = _splits(pages, known, order, random) if order else _likely_pages(pages, stored, size, random)
        return random.sample(more, len(more))  # so that what the limit lets through is a fair part

    changed = pages.total != size or next_pages() or not stored.issuperset(pages.ids())
    if changed and pages.count <= READ_WHOLE_UP_TO:
        await pages.add(random.sample(range(pages.count), pages.count))
    while not pages.cut_short and (more := next_pages()):
        await pages.add(more)

    found = _found(pages, known, stored, size, order)
    # Where some came and some left, others may cancel out between two pages that were read.
    is_busy = found.partial and len(pages.read) > pages.count * BUSY_SHARE
    # In an unknown order only the total tells of newcomers, and each who left hides one.
    may_hide_more = changed and not order and (found.left or len(pages.read) > pages.count / 2)
    if pages.fits and (is_busy or may_hide_more):
        await pages.add(range(pages.count))
        return _found(pages, known, stored, size, order)
    return found


def _found(pages: Pages, known: Sequence[int], stored: set[int], size: int, order: Order | None) -> Changes:
    seen = pages.ids()
    came = [each for each in seen if each not in stored]
    gone = sorted(
        set(known if pages.whole else _covered(pages, known, order) if order else ()).difference(seen)
    )
    left = len(gone) if pages.whole or order else max(0, size + len(came) - pages.total)
    may_be_more = bool(left and (came or not order) and not pages.whole)
    return Changes(came, left, pages.cut_short or may_be_more, came, gone)


def _splits(pages: Pages, known: Sequence[int], order: Order, random: Random) -> list[int]:
    """A page near the middle of each unread stretch that no longer holds as many members as are stored for it."""
    found = []
    for low, high in itertools.pairwise(sorted(number for number, ids in pages.read.items() if ids)):
        start = bisect.bisect_right(known, order(pages.read[low][-1]), key=order)
        stored = bisect.bisect_left(known, order(pages.read[high][0]), key=order) - start
        if (unread := high - low - 1) and stored != unread * IDS_A_PAGE:
            found.append(random.randint(low + 1 + unread // 3, high - 1 - unread // 3))
    return pages.unread(found)


def _covered(pages: Pages, known: Sequence[int], order: Order) -> list[int]:
    """The stored members whose ids would put them on a page that was read."""
    covered: list[int] = []
    for number, ids in pages.read.items():
        if ids:
            before = pages.read.get(number - 1)
            start = (
                bisect.bisect_left(known, order(before[-1] if before else ids[0]), key=order) if number else 0
            )
            stop = bisect.bisect_right(known, order(ids[-1]), key=order)
            covered += known[start : None if number == pages.count - 1 else stop]
    return covered


def _likely_pages(pages: Pages, stored: set[int], size: int, random: Random) -> list[int]:
    """Those beside the newcomers found so far, or any others while these are fewer than the list has grown by."""
    new = {number: sum(each not in stored for each in ids) for number, ids in pages.read.items()}
    if beside := pages.unread(number + step for number in new if new[number] for step in (-1, 1)):
        return beside
    rest = pages.unread(range(pages.count)) if sum(new.values()) < pages.total - size else []
    return random.sample(rest, min(len(rest), PAGES_A_ROUND))
