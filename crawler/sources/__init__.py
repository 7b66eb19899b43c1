"""The sources of evidence about an account. Each module here is one, and names its class `SOURCE`."""

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import Blocked, Problems
from friendprint.crawler.vk.calls import Probe
from friendprint.options import Options
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.work import Finding

if TYPE_CHECKING:  # a status reads the costs from here, and should not wait for NumPy to load
    from friendprint.crawler.collect.profiles import Profiles
    from friendprint.store.accounts.friend_rows import Ints


@dataclass
class Collected:
    """What the sources have found so far about some accounts. One with a problem is not complete."""

    account_ids: Sequence[int]
    findings: dict[int, Finding] = field(default_factory=dict)
    open_friends: dict[int, Ints] = field(default_factory=dict)
    problems: Problems = field(default_factory=dict)

    def note_failed_friends(self, friends: Mapping[int, Iterable[int]], failed: Problems) -> None:
        """Fail each account with a failed friend, since the gap would look like a hidden friend."""
        for account, ids in friends.items() if failed else ():
            if found := [failed[each] for each in ids if each in failed]:
                # An account that is waiting for a limit is tried again, and its failed calls with it.
                self.problems[account] = max(
                    found, key=lambda problem: problem.until if isinstance(problem, Blocked) else 0
                )


class Source(ABC):
    step: ClassVar[int]  # lower ones collect first
    probes: ClassVar[Sequence[Probe]]  # one for each ability that it needs
    job: ClassVar[str] = ""  # for `doctor`, if an option and not the depth asks for it: that option's name
    in_lockstep: ClassVar[Sequence[str]] = ()  # the methods that it calls once for each of the same friends

    def __init__(self, lease: Lease, profiles: Profiles) -> None:
        self._lease = lease
        self._profiles = profiles

    @staticmethod
    @abstractmethod
    def wanted(options: Options) -> bool: ...

    @staticmethod
    @abstractmethod
    def calls_an_account(options: Options) -> Mapping[str, float]:
        """Return the calls by method, for an average account of the training data."""

    @abstractmethod
    async def collect(self, vk: Caller, batch: Batch, found: Collected) -> None:
        """Fetch and store what is not stored and fresh, and add to `found`."""


@cache
def all_sources() -> list[type[Source]]:
    modules = (importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return sorted((module.SOURCE for module in modules), key=lambda source: source.step)


def sources_for(options: Options) -> list[type[Source]]:
    return [source for source in all_sources() if source.wanted(options)]


def beyond_the_depth(options: Options) -> list[type[Source]]:
    """Return the sources that options other than the depth add."""
    return [source for source in sources_for(options) if not source.wanted(Options(depth=options.depth))]


def abilities_of(sources: Sequence[type[Source]]) -> list[str]:
    return list(dict.fromkeys(probe.ability for source in sources for probe in source.probes))


class Collector:
    def __init__(self, lease: Lease, profiles: Profiles) -> None:
        self._sources = {source: source(lease, profiles) for source in all_sources()}

    async def collect(
        self, vk: Caller, batch: Batch, account_ids: Sequence[int]
    ) -> tuple[list[Finding], Problems]:
        """Return a finding for each account that is now complete, and the problem of each other one."""
        found = Collected(account_ids)
        for source in sources_for(batch.options):
            await self._sources[source].collect(vk, batch, found)
        return [
            each for each in found.findings.values() if each.account_id not in found.problems
        ], found.problems
