"""Collects all that a depth needs for some accounts. Whatever is stored and fresh is not fetched again."""

import itertools
import time
from collections.abc import Mapping, Sequence

from friendprint.crawler.collect.caller import Caller
from friendprint.crawler.collect.counters import Counters
from friendprint.crawler.collect.lists import Lists
from friendprint.crawler.collect.profiles import Profiles
from friendprint.crawler.collect.walls import ensure_walls
from friendprint.crawler.errors import Blocked, Problems
from friendprint.crawler.lease import Lease
from friendprint.depths import DEPTHS
from friendprint.store import friend_lists, profiles
from friendprint.store.batches import Batch
from friendprint.store.tables import Evidence, ProfileState
from friendprint.store.work import Finding

UNREADABLE: Mapping[int, Evidence] = {
    ProfileState.CLOSED: Evidence.CLOSED,
    ProfileState.DELETED: Evidence.DELETED,
    ProfileState.BANNED: Evidence.BANNED,
    ProfileState.NOT_FOUND: Evidence.NOT_FOUND,
}
HAS_A_WALL = (Evidence.OWN_LIST, Evidence.NO_FRIENDS)


class Collector:
    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._profiles = Profiles(lease)
        self._lists = Lists(lease)
        self._counters = Counters(lease)

    async def collect(
        self, vk: Caller, batch: Batch, account_ids: Sequence[int]
    ) -> tuple[list[Finding], Problems]:
        """A finding for each account that is now complete, and the problem of each other one."""
        findings, friends, problems = await self._find_friends(vk, batch, account_ids)

        from_vk, supplied = (
            [friends[each.account_id] for each in findings if each.evidence == kind]
            for kind in (Evidence.OWN_LIST, Evidence.SUPPLIED_LIST)
        )
        failed = await self._profiles.ensure_friends(vk, from_vk, supplied, batch.fresh_after)
        problems |= _problems_by_account(friends, failed)

        if DEPTHS[batch.depth].most_counted:
            complete = {account: ids for account, ids in friends.items() if account not in problems}
            wanted = await self._friends_to_count(batch.depth, complete)
            failed = await self._counters.ensure(vk, itertools.chain(*wanted.values()), batch.fresh_after)
            problems |= _problems_by_account(wanted, failed)

        if batch.options.with_posts:
            readable = [each.account_id for each in findings if each.evidence in HAS_A_WALL]
            problems |= await ensure_walls(vk, self._lease, readable, batch.fresh_after)
        return [finding for finding in findings if finding.account_id not in problems], problems

    async def _find_friends(
        self, vk: Caller, batch: Batch, account_ids: Sequence[int]
    ) -> tuple[list[Finding], dict[int, Sequence[int]], Problems]:
        # One look at all the accounts saves the call for the list of each closed or deleted one.
        # It goes first, or the queue would run empty before the calls for these lists could join it.
        problems = await self._profiles.ensure(vk.at_front_of_queue(), account_ids, batch.fresh_after)
        states = await self._lease.read(
            profiles.states, [each for each in account_ids if each not in problems]
        )
        readable = [each for each in account_ids if each in states and states[each] not in UNREADABLE]
        lists, failed = await self._lists.ensure(vk, readable, batch.fresh_after)
        problems |= failed
        supplied = await self._lease.read(friend_lists.supplied, batch.id, account_ids)

        findings, friends = [], {}
        for account in account_ids:
            if account in problems or account not in states:
                continue
            own = lists.get(account)
            if own and own.friends:
                evidence, friends[account] = Evidence.OWN_LIST, own.friends
            elif account in supplied:
                evidence, friends[account] = Evidence.SUPPLIED_LIST, supplied[account]
            else:
                evidence = (own.refusal or Evidence.NO_FRIENDS) if own else UNREADABLE[states[account]]
            findings.append(Finding(account, evidence, own.fetched_at if own else time.time()))
        return findings, friends, problems

    async def _friends_to_count(
        self, depth: str, friends: Mapping[int, Sequence[int]]
    ) -> dict[int, Sequence[int]]:
        states = await self._lease.read(profiles.states, list(set().union(*friends.values())))
        wanted: dict[int, Sequence[int]] = {}
        for account, ids in friends.items():
            open_ids = [each for each in ids if states.get(each) == ProfileState.OPEN]
            wanted[account] = DEPTHS[depth].friends_to_count(open_ids)
        return wanted


def _problems_by_account(friends: Mapping[int, Sequence[int]], failed: Problems) -> Problems:
    """An account with even one friend missing is not scored: the gap would look like a hidden friend."""
    problems: Problems = {}
    for account, ids in friends.items() if failed else ():
        if found := [failed[each] for each in ids if each in failed]:
            # An account that is waiting for a limit is tried again, and its failed calls with it.
            problems[account] = max(
                found, key=lambda problem: problem.until if isinstance(problem, Blocked) else 0
            )
    return problems
