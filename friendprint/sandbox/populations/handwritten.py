"""A tiny population that a test writes out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from friendprint.sandbox.populations.accounts import COUNTERS, DETAILS, AccountTable, State
from friendprint.sandbox.populations.id_ranges import IdRanges
from friendprint.sandbox.populations.population import Audience, Item, Population


@dataclass(frozen=True, kw_only=True)
class Account:
    """A counter of None is hidden. The friend counter is the length of the list."""

    friends: Sequence[int] = ()
    state: State = State.OPEN
    name: str | None = None
    hides_friend_count: bool = False
    groups: int | None = 20
    followers: int | None = 30
    subscriptions: int | None = 40
    albums: int | None = 2
    photos: int | None = 60
    posts: int | None = 70
    details: Collection[str] = ("status", "city")  # those of DETAILS that it has filled in

    def counters(self) -> list[int | None]:
        friends = None if self.hides_friend_count else len(self.friends)
        return [friends, *(getattr(self, counter) for counter in COUNTERS[1:])]


def handwritten(
    accounts: Mapping[int, Account],
    *,
    members: Mapping[int, Audience | None] | None = None,
    likers: Mapping[Item, Audience | None] | None = None,
    reposters: Mapping[Item, Audience] | None = None,
    community_names: Mapping[str, int] | None = None,
    newest_id: int = 0,
    newest_long_id: int = 0,
) -> Population:
    """A friend who is not described is a default `Account`. Other ids exist only up to the newest ids."""
    everyone = {friend: Account() for account in accounts.values() for friend in account.friends}
    everyone.update(accounts)
    table = AccountTable(
        np.array(list(everyone), dtype=np.int64),
        np.array([account.state for account in everyone.values()], dtype=np.int64),
        np.array([account.counters() for account in everyone.values()], float).reshape(-1, len(COUNTERS)),
        {owner: np.array(account.friends, dtype=np.int64) for owner, account in accounts.items()},
        IdRanges(newest_id, newest_long_id),
        np.array(
            [[name in account.details for name in DETAILS] for account in everyone.values()], float
        ).reshape(-1, len(DETAILS)),
    )
    names = {account.name: owner for owner, account in accounts.items() if account.name}
    names.update({name: -community for name, community in (community_names or {}).items()})
    return Population(
        accounts=table,
        seeds=list(accounts),
        names=names,
        members=members or {},
        likers=likers or {},
        reposters=reposters or {},
    )
