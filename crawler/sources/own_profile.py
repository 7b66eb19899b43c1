"""An account's own profile, which says whether anything else of it can be read."""

import time
from collections.abc import Mapping

from friendprint.crawler.collect.caller import Caller
from friendprint.crawler.sources import Collected, Source
from friendprint.crawler.vk.calls import OPEN_ACCOUNT, Probe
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
        return {"users.get": 0.02}  # a claim's accounts share one call

    async def collect(self, vk: Caller, batch: Batch, found: Collected) -> None:
        # It goes first, or the queue would run empty before the calls for these accounts' lists could join it.
        found.problems |= await self._profiles.ensure(
            vk.at_front_of_queue(), found.account_ids, batch.fresh_after
        )
        answered = [each for each in found.account_ids if each not in found.problems]
        states = await self._lease.read(profiles.states, answered)
        for each in answered:
            if each in states:
                # A readable account has no friends until a later source finds some.
                found.findings[each] = Finding(
                    each, UNREADABLE.get(states[each], Evidence.NO_FRIENDS), time.time()
                )


SOURCE = OwnProfile
