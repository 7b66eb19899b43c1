"""Takes a batch from seeds to accounts: first counts its audiences, then lists them or a sample of them."""

import bisect
import itertools
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from friendprint.crawler import sampling
from friendprint.crawler.collect import names, newest_id
from friendprint.crawler.collect.caller import Caller, attempt_all, pages
from friendprint.crawler.collect.lists import Page, counted_ids, whole_page
from friendprint.crawler.collect.newest_id import NewestIds
from friendprint.crawler.errors import Blocked, CallFailed, Problem, Refused
from friendprint.crawler.lease import Lease
from friendprint.crawler.limits import IDS_A_PAGE
from friendprint.crawler.seeds import AccountId, Community, Item, ScreenName, parse_seed
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.errors import INVALID_PARAMETER
from friendprint.crawler.vk.replies import ShortReply
from friendprint.store import activity, batches, seed_entries
from friendprint.store.batches import Batch, Shortfall
from friendprint.store.database import Connection
from friendprint.store.seed_entries import Unlisted
from friendprint.store.tables import Stage

T = TypeVar("T")

CALLS_A_WRITE = 100
HALF_A_PAGE = IDS_A_PAGE // 2
NOBODY = "nobody is in this audience"


class Listed(NamedTuple):
    """What came of listing some groups of places."""

    members: list[int]
    places: int  # those that are dealt with
    missing: int  # those of them for which VK showed nobody
    problem: Problem | None


def page_call(audience: str, offset: int, count: int, parse: Callable[[Any], T], *, reposts: bool) -> Call[T]:
    params: dict[str, int | str] = {"offset": offset, "count": count}
    match parse_seed(audience):
        case Item(kind, owner_id, item_id):
            params |= {"type": kind, "owner_id": owner_id, "item_id": item_id}
            params["filter"] = "copies" if reposts else "likes"
            return Call("likes.getList", params, parse, reply_bytes=11 * count)
        case Community(group_id):
            return Call("groups.getMembers", params | {"group_id": group_id}, parse, reply_bytes=11 * count)
        case _:
            raise ValueError(f"{audience} is no audience")


class Audiences:
    def __init__(self, lease: Lease) -> None:
        self._lease = lease

    async def advance(self, vk: Caller, batch: Batch) -> None:
        """Take the batch through its current stage. If that raises Blocked, it goes on from there next time."""
        if batch.stage == Stage.SIZING:
            await self._resolve_names(vk, batch)
            await self._count(vk, batch)
            newest = NewestIds(batch.newest_id, batch.newest_long_id)
            if not any(newest):
                newest = await newest_id.measure(vk, self._lease, batch.fresh_after)
            await self._lease.write_large(_end_sizing, batch, newest)
        else:
            for audience in await self._lease.read(seed_entries.unlisted, batch.id):
                await self._list(vk, batch, audience)
            await self._lease.write(batches.change, batch.id, stage=Stage.CRAWLING, crawler_id=None)

    async def _resolve_names(self, vk: Caller, batch: Batch) -> None:
        unlisted = await self._lease.read(seed_entries.unlisted, batch.id)
        named = [
            (seed.name, each)
            for each in unlisted
            if isinstance(seed := parse_seed(each.audience), ScreenName)
        ]
        for part in pages(named, 20 * IDS_A_PAGE):
            owners = await names.resolve(vk, self._lease, [name for name, _ in part])
            await self._lease.write_large(
                _replace_names, batch.id, {each: owners[name] for name, each in part}
            )

    async def _count(self, vk: Caller, batch: Batch) -> None:
        uncounted = [
            each
            for each in await self._lease.read(seed_entries.unlisted, batch.id)
            if each.audience_size is None
        ]
        calls = (
            page_call(each.audience, 0, 1, counted_ids, reposts=batch.options.reposts) for each in uncounted
        )
        results = await attempt_all(map(vk.call, calls))
        for audience, result in zip(uncounted, results, strict=True):
            if isinstance(result, Blocked):
                continue
            if isinstance(result, Problem):
                await self._lease.write(_give_up, batch.id, audience, result)
            elif not result[0]:
                await self._lease.write(_give_up, batch.id, audience, NOBODY)
            else:
                sizes = {"audience_size": result[0], "audience_wanted": result[0], "places_listed": 0}
                await self._lease.write(seed_entries.change, batch.id, audience.position, **sizes)
        if block := next((result for result in results if isinstance(result, Blocked)), None):
            raise block

    async def _list(self, vk: Caller, batch: Batch, audience: Unlisted) -> None:
        seed = f"{batch.fingerprint} {audience.position}"
        groups = sampling.pages_to_list(audience.audience_size or 0, audience.audience_wanted or 0, seed)
        listed = audience.places_listed or 0
        groups_listed = bisect.bisect_right(list(itertools.accumulate(map(len, groups))), listed)
        list_part = _list_all if audience.audience_wanted == audience.audience_size else _list_sample
        for part in pages(groups[groups_listed:], CALLS_A_WRITE):
            found = await list_part(_Pages(vk, audience, batch.options.reposts), part)
            await self._lease.write_large(_add_members, batch.id, audience, found, listed)
            listed += found.places
            if isinstance(found.problem, Blocked):
                raise found.problem
            if found.problem:
                await self._lease.write(
                    _give_up, batch.id, audience._replace(places_listed=listed), found.problem
                )
                return
        await self._lease.write(_end_listing, batch.id, audience)


class _Pages(NamedTuple):
    vk: Caller
    audience: Unlisted
    reposts: bool

    async def read(self, spans: Iterable[tuple[int, int]]) -> tuple[list[Page], Problem | None]:
        """The pages at these offsets and of these sizes, up to the first that failed."""
        read: list[Page] = []
        for result in await attempt_all(itertools.starmap(self._page, spans)):
            if isinstance(result, Problem):
                return read, result
            read.append(result)
        return read, None

    async def _page(self, offset: int, size: int) -> Page:
        counted = self.audience.audience_size or 0
        parse = partial(whole_page, what="accounts", offset=offset, size=size, counted=counted)
        try:
            return await self.vk.call(
                page_call(self.audience.audience, offset, size, parse, reposts=self.reposts)
            )
        except ShortReply as short:
            # Each member is scored by itself, so those that came are of use. The status tells of the rest.
            page: Page = short.partial
            return page


async def _list_sample(source: _Pages, groups: Sequence[Sequence[int]]) -> Listed:
    """If the list has shifted since it was counted, others stand at the places drawn, and they do as well."""
    read, problem = await source.read((group[0], group[-1] - group[0] + 1) for group in groups)
    members = [
        page.ids[at - group[0]]
        for group, page in zip(groups, read, strict=False)
        for at in group
        if at - group[0] < len(page.ids)
    ]
    places = sum(map(len, groups[: len(read)]))
    return Listed(members, places, places - len(members), problem)


async def _list_all(source: _Pages, groups: Sequence[Sequence[int]]) -> Listed:
    """A like that comes or goes shifts the list, and people slip between two pages or past the last one.

    So if the total has changed, the stretch is read again, with a margin and in pages that overlap by half.
    """
    read, problem = await source.read((group[0], IDS_A_PAGE) for group in groups)
    start, counted = groups[0][0], source.audience.audience_size or 0
    end = start + sum(map(len, groups[: len(read)]))
    totals = [counted, *(page.total for page in read)]
    if (drift := max(totals) - min(totals)) and max(totals) > IDS_A_PAGE:
        stop = min(end + drift, max(totals))
        offsets = range(max(0, start - drift - HALF_A_PAGE), stop, HALF_A_PAGE)
        again, problem = ([], problem) if problem else await source.read((at, IDS_A_PAGE) for at in offsets)
        read += again
        end = start if problem else end  # so that the stretch is read again
    members = list(dict.fromkeys(each for page in read for each in page.ids))
    return Listed(members, end - start, max(0, end - start - len(members)), problem)


def _give_up(connection: Connection, batch_id: int, audience: Unlisted, problem: Problem | str) -> None:
    failed_at = None
    if isinstance(problem, str):
        reason = problem
    elif isinstance(problem, Refused):
        reason = "closed: VK does not show who is in this audience"
    # An invalid parameter is what VK calls a post that does not exist.
    elif isinstance(problem, CallFailed) and problem.code != INVALID_PARAMETER:
        reason, failed_at = str(problem), time.time()
    else:
        reason = "not found"
    seed_entries.give_up(connection, batch_id, audience.position, reason, failed_at=failed_at)
    if isinstance(parse_seed(audience.audience), ScreenName):
        return
    wanted, listed = audience.audience_wanted or 0, audience.places_listed or 0
    if not listed:
        shortfall = Shortfall(wanted=wanted, missing=wanted, why_nobody=reason)
        batches.note_shortfall(connection, batch_id, audience.audience, shortfall)
    elif not failed_at:  # or a retry will list the rest
        _count_missing(connection, batch_id, audience, wanted - listed)


def _replace_names(connection: Connection, batch_id: int, owners: Mapping[Unlisted, names.Owner]) -> None:
    for each, owner in owners.items():
        if isinstance(owner, Problem):
            _give_up(connection, batch_id, each, owner)
    seed_entries.remove(
        connection, batch_id, [each.position for each in owners if not isinstance(owners[each], Problem)]
    )
    rows = [(each.position, each.input, owner) for each, owner in owners.items()]
    seed_entries.add_accounts(
        connection, batch_id, [(at, text, o.id) for at, text, o in rows if isinstance(o, AccountId)]
    )
    seed_entries.add_unlisted(
        connection, batch_id, [(at, text, str(o)) for at, text, o in rows if isinstance(o, Community)]
    )
    seed_entries.add_unusable(
        connection, batch_id, [(at, text, o) for at, text, o in rows if isinstance(o, str)]
    )


def _add_members(
    connection: Connection, batch_id: int, audience: Unlisted, found: Listed, listed: int
) -> None:
    seed_entries.add_members(connection, batch_id, audience, found.members)
    if isinstance(parse_seed(audience.audience), Item):
        activity.save_likes(connection, audience.audience, found.members, time.time())
    seed_entries.change(connection, batch_id, audience.position, places_listed=listed + found.places)
    if not listed:  # an earlier try may have yielded nobody
        batches.note_shortfall(connection, batch_id, audience.audience, None)
    _count_missing(connection, batch_id, audience, found.missing)


def _count_missing(connection: Connection, batch_id: int, audience: Unlisted, missing: int) -> None:
    if missing:
        if earlier := batches.shortfalls(connection, batch_id).get(audience.audience):
            missing += earlier["missing"]
        shortfall = Shortfall(wanted=audience.audience_wanted or 0, missing=missing, why_nobody=None)
        batches.note_shortfall(connection, batch_id, audience.audience, shortfall)


def _end_listing(connection: Connection, batch_id: int, audience: Unlisted) -> None:
    shortfall = batches.shortfalls(connection, batch_id).get(audience.audience)
    if shortfall and shortfall["missing"] >= shortfall["wanted"]:
        seed_entries.change(connection, batch_id, audience.position, places_listed=0)  # where a retry starts
        nobody = ShortReply("accounts", 0, shortfall["wanted"])
        _give_up(connection, batch_id, audience._replace(places_listed=0), nobody)
    else:
        seed_entries.remove(connection, batch_id, [audience.position])


def _end_sizing(connection: Connection, batch: Batch, newest: NewestIds) -> None:
    accounts = seed_entries.account_positions(connection, batch.id)
    audiences = seed_entries.unlisted(connection, batch.id)
    sizes = [1] * len(accounts) + [each.audience_size or 0 for each in audiences]
    sampled = batch.options.sample_size is not None and batch.options.sample_size < sum(sizes)
    if batch.options.sample_size and sampled:
        shares = sampling.split_sample(sizes, batch.options.sample_size, batch.fingerprint)
        seed_entries.remove(
            connection, batch.id, [at for at, share in zip(accounts, shares, strict=False) if not share]
        )
        for audience, share in zip(audiences, shares[len(accounts) :], strict=True):
            seed_entries.change(connection, batch.id, audience.position, audience_wanted=share)
    stage = Stage.LISTING if audiences else Stage.CRAWLING
    population = sum(sizes) if sampled else None
    batches.change(connection, batch.id, newest_id=newest.short, newest_long_id=newest.long)
    batches.change(connection, batch.id, stage=stage, crawler_id=None, population=population)
