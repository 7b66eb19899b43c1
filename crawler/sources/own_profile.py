"""An account's own profile, which says whether anything else of it can be read."""

import time
from collections.abc import Mapping

from friendprint.crawler.collect.caller import Caller
from friendprint.crawler.limits import IDS_A_PAGE
from friendprint.crawler.sources import Collected, Source
from friendprint.crawler.vk.calls import OPEN_ACCOUNT, Probe
from friendprint.depths import DEPTHS
from friendprint.options import Options
from friendprint.store import profiles
from friendprint.store.batches import Batch
from friendprint.store.tables import Evidence, ProfileState
from friendprint.store.work import Finding

UNREADABLE: Mapping[int, Evidence] = {
    ProfileState.CLOSED: Evidence.CLOSED,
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
        # A claim's accounts share a call. Only where nothing else is fetched do they fill whole pages.
        return {"users.get": 0.02 if DEPTHS[options.depth].reads_friends else 1 / IDS_A_PAGE}

    async def collect(self, vk: Caller, batch: Batch, found: Collected) -> None:
        # It goes first, or the queue would run empty before the calls for these accounts' lists could join it.
        found.problems |= await self._profiles.ensure(
            vk.at_front_of_queue(), found.account_ids, batch.fresh_after
        )
        answered = [each for each in found.account_ids if each not in found.problems]
        states = await self._lease.read(profiles.states, answered)
        for each in answered:
            if each in states:
                found.findings[each] = Finding(
                    each, UNREADABLE.get(states[each], Evidence.PROFILE), time.time()
                )


SOURCE = OwnProfile
