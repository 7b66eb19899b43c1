"""A night's check of a watched page: a scan whose first step puts the page's newcomers in its place."""

import time
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from friendprint.crawler.audiences import Audience
from friendprint.crawler.audiences.followers import Followers
from friendprint.crawler.audiences.members import Community, check_exists
from friendprint.crawler.budget.call_limit import FAILING, OUT_OF_CALLS
from friendprint.crawler.budget.forecast import calls_an_account
from friendprint.crawler.collect import sizing
from friendprint.crawler.collect.listing import why_unread
from friendprint.crawler.collect.sampling import Sampler
from friendprint.crawler.engine.caller import Caller, attempt
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import Blocked, CallFailed, NotFound, Problem, Refused
from friendprint.crawler.kinds import BatchKind
from friendprint.crawler.kinds.newcomers import (
    Changes,
    Pages,
    changes_anywhere,
    changes_at_the_top,
    read_first,
)
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.crawler.vk.replies import Page, counted_ids, whole_page
from friendprint.store.batches import audiences, batches, seed_entries, watches
from friendprint.store.batches.audiences import ONE_BY_ONE
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.watches import Watch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage
from friendprint.store.service import spending
from friendprint.words import N_

# An empty reply that was believed would make everybody a newcomer the night after.
MOST_TO_VANISH = 20
EMPTY = N_("VK shows nobody in this audience")
CALLS_BESIDE_THE_ACCOUNTS = 5  # for the newest ids, a probe and the profiles of the sample
DEARER_ACCOUNTS = 1.1


class DueCheck(NamedTuple):
    check_id: int
    watch: Watch


class NightCheck(BatchKind):
    def checks_tokens_first(self, connection: Connection, batch: Batch) -> bool:
        return not _due(connection, batch.id)  # a quiet night has no account to crawl

    async def prepare(self, sampler: Sampler) -> None:
        if check := await sampler.lease.read(_due, sampler.batch.id):
            await _find_newcomers(sampler.vk, sampler.lease, sampler.batch, check)
        else:
            await super().prepare(sampler)


KIND = NightCheck


def _due(connection: Connection, batch_id: int) -> DueCheck | None:
    """The check whose list is yet to be read, or None once its newcomers are known."""
    for check in watches.checks(connection, batch_id=batch_id, size=None, problem=None):
        return DueCheck(check.id, *watches.find(connection, id=check.watch_id))
    return None


def pages_allowed(calls: int, *, first_reading: bool) -> int:
    """Count the calls that may go to the list: half, or in a first reading all but a few for retries."""
    return calls - 1 - calls // 20 if first_reading else calls // 2


async def _find_newcomers(vk: Caller, lease: Lease, batch: Batch, due: DueCheck) -> None:
    """Read the page's list, unless the newcomers of its last check are still to be judged."""
    if await lease.write(_judge_the_last_again, batch, due):
        return
    try:
        audience = await _audience_of(vk, lease, due.watch)
        if await lease.write(_name, batch, due, str(audience)):
            await _read(vk, lease, batch, due, audience)
    except Blocked:
        raise
    except Problem as problem:
        await lease.write(_give_up, batch, due, problem)


def _judge_the_last_again(connection: Connection, batch: Batch, due: DueCheck) -> bool:
    """Take over the newcomers that VK's failures left unjudged. Beside later ones, a wave would be diluted.

    Only once, or accounts that always fail would stop the watch.
    """
    ended = [
        each for each in watches.checks(connection, watch_id=due.watch.id, limit=50) if each.size is not None
    ]
    unjudged = [
        each
        for each in ended[:2]
        if each.came and each.wave is None and each.problem in (OUT_OF_CALLS, FAILING)
    ]
    if not (len(unjudged) == 1 and (last := unjudged[0]) is ended[0] and last.batch_id):
        return False
    accounts = audiences.members(connection, last.batch_id, ONE_BY_ONE)
    found = {"size": last.size, "came": last.came, "left": last.left, "partial": last.partial}
    watches.change_check(connection, due.check_id, **found)
    _set_accounts(connection, batch, accounts)
    return True


async def _audience_of(vk: Caller, lease: Lease, watch: Watch) -> Audience:
    seed: object = parse_seed(watch.audience or watch.page)
    if isinstance(seed, ScreenName):
        seed = (await sizing.resolve(vk, lease, [seed.name]))[seed.name]
    if isinstance(seed, AccountId):
        return Followers(seed.id)
    if isinstance(seed, Audience):
        return seed
    raise seed if isinstance(seed, Problem) else NotFound()


def _name(connection: Connection, batch: Batch, due: DueCheck, audience: str) -> bool:
    """Store the page's audience. Return False if another watch has it already, and takes this one's place."""
    watch = due.watch
    for same in watches.find(connection, audience=audience):
        if same.id != watch.id:
            watches.remove(connection, watch.id)
            calls = watch.calls_a_night if watch.calls_given else same.calls_a_night
            watches.change(connection, same.id, page=watch.page, calls_a_night=calls)
            batches.remove(connection, batch.id)
            return False
    watches.change(connection, watch.id, audience=audience)
    return True


async def _read(vk: Caller, lease: Lease, batch: Batch, due: DueCheck, audience: Audience) -> None:
    async def fetch(number: int, counted: int | None = None) -> Page:
        def parse(reply: Any) -> Page:
            total = counted_ids(reply)[0] if counted is None else counted
            return whole_page(reply, what="accounts", offset=offset, size=IDS_A_PAGE, counted=total)

        offset = number * IDS_A_PAGE
        params = {"offset": offset, "count": IDS_A_PAGE, **audience.params(batch.options)}
        return await vk.call_for_page(
            Call(audience.probe.ability, params, parse, reply_bytes=audience.bytes_each * IDS_A_PAGE)
        )

    size, newest_first = due.watch.size, isinstance(audience, Followers)
    calls_left = await lease.read(spending.calls_left, [batch.id])
    most = pages_allowed(calls_left.get(batch.id, 0), first_reading=size is None)
    first = await attempt(fetch(0))
    if (
        isinstance(audience, Community)
        and (isinstance(first, Refused) or first == Page(0, []))
        and size is None
    ):
        await check_exists(vk, audience.id)
    if isinstance(first, Problem):
        raise first
    if not first.ids and (size or 0) > MOST_TO_VANISH:
        raise CallFailed(EMPTY)
    pages = Pages(first, lambda number: fetch(number, first.total), most)
    known = await lease.read(watches.members, due.watch.id)
    if size is None:
        ready = await read_first(pages, known, newest_first=newest_first)
        await lease.write_large(_save_first, batch, due, pages, known, ready)
    elif newest_first:
        await lease.write_large(_save, batch, due, pages, await changes_at_the_top(pages, known, size))
    else:
        changes = await changes_anywhere(pages, known, size, Random(batch.id))
        await lease.write_large(_save, batch, due, pages, changes)


def _save_first(
    connection: Connection, batch: Batch, due: DueCheck, pages: Pages, known: list[int], ready: bool
) -> None:
    if watches.find(connection, id=due.watch.id, lock=True):
        new = sorted(set(pages.ids()).difference(known))
        watches.change_members(connection, due.watch.id, add=new, remove=[])
        watches.change(connection, due.watch.id, size=pages.total if ready else None)
        listed = len(known) + len(new)
        watches.change_check(connection, due.check_id, size=pages.total, listed=listed, partial=not ready)
    _set_accounts(connection, batch, [])


def _save(connection: Connection, batch: Batch, due: DueCheck, pages: Pages, changes: Changes) -> None:
    accounts: list[int] = []
    if watches.find(connection, id=due.watch.id, lock=True):
        accounts = changes.came and list(dict.fromkeys(_not_judged_last_time(connection, due) + changes.came))
        watches.change_members(connection, due.watch.id, add=changes.to_store, remove=changes.to_remove)
        watches.change(connection, due.watch.id, size=pages.total)
        found = {"came": len(changes.came), "left": changes.left, "partial": changes.partial}
        watches.change_check(connection, due.check_id, size=pages.total, **found)
    _set_accounts(connection, batch, accounts)


def _not_judged_last_time(connection: Connection, due: DueCheck) -> list[int]:
    """The last newcomers, if they were too few or not all read. Their lists are stored."""
    last = watches.last_with_newcomers(connection, due.watch.id)
    if last and last.batch_id and last.wave is None and (last.problem or not last.judged):
        return audiences.members(connection, last.batch_id, ONE_BY_ONE)
    return []


def _give_up(connection: Connection, batch: Batch, due: DueCheck, problem: Problem) -> None:
    watches.change_check(connection, due.check_id, problem=why_unread(problem))
    _set_accounts(connection, batch, [])


def _set_accounts(connection: Connection, batch: Batch, accounts: list[int]) -> None:
    """Make it an ordinary batch of these accounts, or of as large a sample as its calls cover."""
    seed_entries.remove(connection, batch.id, [0])
    rows = [(at * seed_entries.POSITIONS_A_SEED, str(each), each) for at, each in enumerate(accounts)]
    seed_entries.add_accounts(connection, batch.id, rows)
    calls = spending.calls_left(connection, [batch.id]).get(batch.id, 0)  # none if it was removed meanwhile
    calls -= CALLS_BESIDE_THE_ACCOUNTS + len(accounts) // IDS_A_PAGE
    covered = max(1, int(calls / (DEARER_ACCOUNTS * calls_an_account(batch.options))))
    options = replace(batch.options, sample_size=covered) if covered < len(accounts) else batch.options
    batches.change(connection, batch.id, options=options, crawler_id=None)
    if not accounts:
        batches.change(connection, batch.id, stage=Stage.SCORING)
        batches.finish(connection, batch.id, time.time())
