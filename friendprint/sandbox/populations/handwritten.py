"""Populations that a test writes out, and audiences that change from day to day."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from friendprint.sandbox.calls import Refusal
from friendprint.sandbox.populations.accounts import COUNTERS, DETAILS, AccountTable, IdRanges, State
from friendprint.sandbox.populations.population import Audience, Item, Population
from friendprint.sandbox.rules import DAY


@dataclass(frozen=True, kw_only=True)
class Account:
    """An account that a test describes. A counter of None is hidden, and that of friends is the list's length."""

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
    """Build a population of these accounts and audiences.

    A friend who is not described is a default `Account`. Other ids exist only up to the newest ids.
    """
    everyone = dict.fromkeys((friend for each in accounts.values() for friend in each.friends), Account())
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


class Clock:
    """A clock that can be put forward. Its day 0 begins when a changing audience is first read."""

    def __init__(self, source: Callable[[], float]) -> None:
        self._source = source
        self._skipped = 0.0

    def __call__(self) -> float:
        return self._source() + self._skipped

    def skip(self, days: float) -> None:
        self._skipped += days * DAY

    @property
    def day(self) -> int:
        start = self._start
        return int((self() - start) // DAY)

    @cached_property
    def _start(self) -> float:
        return self._source()


class Change(NamedTuple):
    came: Sequence[int] = ()
    left: Sequence[int] = ()
    hidden: bool = False  # on that day alone


@dataclass
class Changing:
    """An audience with `changes` on day 1, day 2 and so on. After the last, it stays as it is."""

    first: Sequence[int]
    changes: Sequence[Change]
    order: Literal["by id", "newest first", "oldest first", "scattered"] = "by id"
    clock: Clock = field(init=False, repr=False)  # that of the sandbox which serves it
    _latest: dict[int, list[int]] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self._on(self.clock.day))

    def __getitem__(self, page: slice) -> list[int]:
        if 0 < (day := self.clock.day) <= len(self.changes) and self.changes[day - 1].hidden:
            raise Refusal(15)
        return self._on(day)[page]

    def _on(self, day: int) -> list[int]:
        if day not in self._latest:
            self._latest = {day: self._ordered(self._by_arrival(day))}
        return self._latest[day]

    def _by_arrival(self, day: int) -> list[int]:
        members = dict.fromkeys(self.first)
        for change in self.changes[: max(0, day)]:
            for each in change.left:
                members.pop(each, None)
            members |= dict.fromkeys(change.came)
        return list(members)

    def _ordered(self, members: list[int]) -> list[int]:
        if self.order == "by id":
            return sorted(members)
        if self.order == "scattered":
            return sorted(members, key=lambda each: each * 0x9E3779B97F4A7C15 % 2**64)
        return members[::-1] if self.order == "newest first" else members
