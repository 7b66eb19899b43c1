"""Takes a batch from seeds to accounts: first counts its audiences, then lists them or a sample of them."""

import bisect
import itertools
import time
from collections.abc import Mapping, Sequence

from crawler import sampling
from crawler.collect import names, newest_id
from crawler.collect.caller import Caller, attempt_all, pages
from crawler.collect.lists import counted_ids
from crawler.collect.newest_id import NewestIds
from crawler.errors import Blocked, CallFailed, Problem, Refused
from crawler.lease import Lease
from crawler.limits import IDS_A_PAGE
from crawler.seeds import AccountId, Community, Item, ScreenName, parse_seed
from crawler.vk.calls import Call
from crawler.vk.errors import INVALID_PARAMETER
from store import activity, batches, seeds
from store.batches import Batch
from store.database import Connection
from store.seeds import Unlisted
from store.tables import Stage

CALLS_A_WRITE = 100


def page_call(audience: str, offset: int, count: int, *, reposts: bool) -> Call[tuple[int, list[int]]]:
    params: dict[str, int | str] = {"offset": offset, "count": count}
    match parse_seed(audience):
        case Item(kind, owner_id, item_id):
            params |= {"type": kind, "owner_id": owner_id, "item_id": item_id}
            params["filter"] = "copies" if reposts else "likes"
            return Call("likes.getList", params, counted_ids, reply_bytes=11 * count)
        case Community(group_id):
            return Call(
                "groups.getMembers", params | {"group_id": group_id}, counted_ids, reply_bytes=11 * count
            )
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
            for audience in await self._lease.read(seeds.unlisted, batch.id):
                await self._list(vk, batch, audience)
            await self._lease.write(batches.change, batch.id, stage=Stage.CRAWLING, crawler_id=None)

    async def _resolve_names(self, vk: Caller, batch: Batch) -> None:
        unlisted = await self._lease.read(seeds.unlisted, batch.id)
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
            each for each in await self._lease.read(seeds.unlisted, batch.id) if each.audience_size is None
        ]
        calls = (page_call(each.audience, 0, 1, reposts=batch.reposts) for each in uncounted)
        results = await attempt_all(map(vk.call, calls))
        for audience, result in zip(uncounted, results, strict=True):
            if isinstance(result, Blocked):
                continue
            if isinstance(result, Problem):
                await self._lease.write(_give_up, batch.id, audience, result)
            elif not result[0]:
                await self._lease.write(
                    seeds.give_up, batch.id, audience.position, "nobody is in this audience"
                )
            else:
                sizes = {"audience_size": result[0], "audience_wanted": result[0], "places_listed": 0}
                await self._lease.write(seeds.change, batch.id, audience.position, **sizes)
        if block := next((result for result in results if isinstance(result, Blocked)), None):
            raise block

    async def _list(self, vk: Caller, batch: Batch, audience: Unlisted) -> None:
        seed = f"{batch.fingerprint} {audience.position}"
        groups = sampling.pages_to_list(audience.audience_size or 0, audience.audience_wanted or 0, seed)
        listed = audience.places_listed or 0
        groups_listed = bisect.bisect_right(list(itertools.accumulate(map(len, groups))), listed)
        for part in pages(groups[groups_listed:], CALLS_A_WRITE):
            calls = (
                page_call(audience.audience, g[0], g[-1] - g[0] + 1, reposts=batch.reposts) for g in part
            )
            members, problem = [], None
            for places, result in zip(part, await attempt_all(map(vk.call, calls)), strict=True):
                if isinstance(result, Problem):
                    problem = result
                    break
                # The list may have shrunk since it was counted.
                ids = dict(enumerate(result[1], start=places[0]))
                members += [
                    (audience.position + 1 + at, audience.input, ids[at]) for at in places if at in ids
                ]
                listed += len(places)
            await self._lease.write_large(_add_members, batch.id, audience, members, listed)
            if isinstance(problem, Blocked):
                raise problem
            if problem:
                await self._lease.write(_give_up, batch.id, audience, problem)
                return
        await self._lease.write(seeds.remove, batch.id, [audience.position])


def _give_up(connection: Connection, batch_id: int, audience: Unlisted, problem: Problem) -> None:
    if isinstance(problem, Refused):
        seeds.give_up(
            connection, batch_id, audience.position, "closed: VK does not show who is in this audience"
        )
    # An invalid parameter is what VK calls a post that does not exist.
    elif isinstance(problem, CallFailed) and problem.code != INVALID_PARAMETER:
        seeds.give_up(connection, batch_id, audience.position, str(problem), failed_at=time.time())
    else:
        seeds.give_up(connection, batch_id, audience.position, "not found")


def _replace_names(connection: Connection, batch_id: int, owners: Mapping[Unlisted, names.Owner]) -> None:
    for each, owner in owners.items():
        if isinstance(owner, Problem):
            _give_up(connection, batch_id, each, owner)
    seeds.remove(
        connection, batch_id, [each.position for each in owners if not isinstance(owners[each], Problem)]
    )
    rows = [(each.position, each.input, owner) for each, owner in owners.items()]
    seeds.add_accounts(
        connection, batch_id, [(at, text, o.id) for at, text, o in rows if isinstance(o, AccountId)]
    )
    seeds.add_unlisted(
        connection, batch_id, [(at, text, str(o)) for at, text, o in rows if isinstance(o, Community)]
    )
    seeds.add_unusable(connection, batch_id, [(at, text, o) for at, text, o in rows if isinstance(o, str)])


def _add_members(
    connection: Connection,
    batch_id: int,
    audience: Unlisted,
    members: Sequence[tuple[int, str, int]],
    listed: int,
) -> None:
    seeds.add_accounts(connection, batch_id, members)
    if isinstance(parse_seed(audience.audience), Item):
        activity.save_likes(connection, audience.audience, [member[2] for member in members], time.time())
    seeds.change(connection, batch_id, audience.position, places_listed=listed)


def _end_sizing(connection: Connection, batch: Batch, newest: NewestIds) -> None:
    accounts = seeds.account_positions(connection, batch.id)
    audiences = seeds.unlisted(connection, batch.id)
    sizes = [1] * len(accounts) + [each.audience_size or 0 for each in audiences]
    sampled = batch.sample_size is not None and batch.sample_size < sum(sizes)
    if batch.sample_size and sampled:
        shares = sampling.split_sample(sizes, batch.sample_size, batch.fingerprint)
        seeds.remove(
            connection, batch.id, [at for at, share in zip(accounts, shares, strict=False) if not share]
        )
        for audience, share in zip(audiences, shares[len(accounts) :], strict=True):
            seeds.change(connection, batch.id, audience.position, audience_wanted=share)
    stage = Stage.LISTING if audiences else Stage.CRAWLING
    population = sum(sizes) if sampled else None
    batches.change(connection, batch.id, newest_id=newest.short, newest_long_id=newest.long)
    batches.change(connection, batch.id, stage=stage, crawler_id=None, population=population)
