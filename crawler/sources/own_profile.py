"""An account's own profile, which says whether anything else of it can be read."""

import time
from collections.abc import Mapping, Sequence

from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.errors import Problems
from friendprint.crawler.sources import Collected, Source
from friendprint.crawler.vk.calls import OPEN_ACCOUNT, Probe
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.options import DEPTHS, Options
from friendprint.store.accounts import profiles
from friendprint.store.batches import work
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.work import Finding
from friendprint.store.db.tables import Evidence, ProfileState

STATE_LASTS_SECONDS = 86_400
# Parts of a batch vary in size by chance, and nearly all must fit one call.
ACCOUNTS_A_CALL = 900
UNREADABLE: Mapping[int, Evidence] = {
    ProfileState.CLOSED: Evidence.CLOSED,
    ProfileState.MASKED: Evidence.MASKED,
    ProfileState.DELETED: Evidence.DELETED,
    ProfileState.BANNED: Evidence.BANNED,
    ProfileState.NOT_FOUND: Evidence.NOT_FOUND,
}


class OwnProfile(Source):
    step = 10
    probes = (Probe("users.get", {"user_ids": OPEN_ACCOUNT}),)

    @staticmethod
    def wanted(options: Options) -> bool:
        return True

    @staticmethod
    def calls_an_account(options: Options) -> Mapping[str, float]:
        return {"users.get": 1 / (ACCOUNTS_A_CALL if DEPTHS[options.depth].reads_friends else IDS_A_PAGE)}

    async def collect(self, vk: Caller, batch: Batch, found: Collected) -> None:
        # No earlier batch's word is taken: an account can be banned or closed any day.
        checked_after = max(batch.created_at, time.time() - STATE_LASTS_SECONDS)
        if await self._lease.read(profiles.stale_own, found.account_ids, checked_after):
            found.problems |= await self._fetch(vk, batch, found.account_ids, checked_after)
        answered = [each for each in found.account_ids if each not in found.problems]
        states = await self._lease.read(profiles.states, answered)
        for each in answered:
            if each in states:
                found.findings[each] = Finding(
                    each, UNREADABLE.get(states[each], Evidence.PROFILE), time.time()
                )

    async def _fetch(self, vk: Caller, batch: Batch, ids: Sequence[int], checked_after: float) -> Problems:
        along: list[int] = []
        if DEPTHS[batch.depth].reads_friends:  # only the claims of other depths fill calls by themselves
            along = await self._lease.read(work.pending_beside, batch, ids, about=ACCOUNTS_A_CALL)
        # It goes first, or the queue would run empty before the calls for these accounts' lists could join it.
        return await self._profiles.ensure(vk.at_front_of_queue(), ids, checked_after, along=along)


SOURCE = OwnProfile
