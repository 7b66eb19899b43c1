"""An account's friend list, and the profile of each friend."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.sources import Collected, Source
from friendprint.crawler.vk.calls import OPEN_ACCOUNT, Probe
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.options import DEPTHS, Options
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.work import Finding
from friendprint.store.db.tables import Evidence

if TYPE_CHECKING:
    from friendprint.crawler.collect.profiles import Profiles

FRIENDS = 343  # on an average list


class Friends(Source):
    step = 20
    probes = (Probe("friends.get", {"user_id": OPEN_ACCOUNT, "offset": 1, "count": 1}),)

    def __init__(self, lease: Lease, profiles: Profiles) -> None:
        from friendprint.crawler.collect.friends import FriendFetcher, ListFetcher

        super().__init__(lease, profiles)
        self._lists = ListFetcher(lease)
        self._friends = FriendFetcher(lease, profiles)

    @staticmethod
    def wanted(options: Options) -> bool:
        return DEPTHS[options.depth].reads_friends

    @staticmethod
    def calls_an_account(options: Options) -> Mapping[str, float]:
        return {"friends.get": 1, "users.get": FRIENDS / IDS_A_PAGE}

    async def collect(self, vk: Caller, batch: Batch, found: Collected) -> None:
        readable = [each.account_id for each in found.findings.values() if each.evidence == Evidence.PROFILE]
        lists, failed = await self._lists.ensure(vk, readable, batch.fresh_after)
        found.problems |= failed
        supplied = await self._lists.supplied(batch.id, found.account_ids)

        from_vk, from_user = {}, {}
        for account in [each for each in found.findings if each not in found.problems]:
            if own := lists.get(account):
                evidence = Evidence.OWN_LIST if len(own.friends) else own.refusal or Evidence.NO_FRIENDS
                found.findings[account] = Finding(account, evidence, own.fetched_at)
            if own and len(own.friends):
                from_vk[account] = own
            elif account in supplied:
                found.findings[account] = found.findings[account]._replace(evidence=Evidence.SUPPLIED_LIST)
                from_user[account] = supplied[account]
        for account, outcome in (await self._friends.ensure(vk, batch, from_vk, from_user)).items():
            found.open_friends[account] = outcome.open_friends
            found.note_failed_friends({account: outcome.failed}, outcome.failed)


SOURCE = Friends
