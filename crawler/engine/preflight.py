"""Finds out what tokens can do, and stops a batch that they cannot finish or lets it do with less."""

import asyncio
import math
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from friendprint.crawler.audiences import Audience, kinds
from friendprint.crawler.budget import forecast
from friendprint.crawler.engine.caller import Caller, attempt_all
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import Blocked, CallFailed, Outage, Refused
from friendprint.crawler.kinds import kind_of
from friendprint.crawler.pool.availability import Cause
from friendprint.crawler.pool.dispatcher import Dispatcher
from friendprint.crawler.pool.tokens import Token
from friendprint.crawler.seeds import parse_seed
from friendprint.crawler.sources import abilities_of, all_sources, beyond_the_depth, sources_for
from friendprint.crawler.vk.calls import EXECUTE, OPEN_COMMUNITY, Call, Probe
from friendprint.crawler.vk.errors import INVALID_PARAMETER
from friendprint.options import DEPTHS, PROFILE, Options
from friendprint.store.batches import batches, seed_entries, work
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage
from friendprint.store.service import leases
from friendprint.store.service.tokens import Pause
from friendprint.words import N_

NAMES = Probe("groups.getById", {"group_ids": OPEN_COMMUNITY})
FIRST = ("users.get", NAMES.ability)  # even the weakest tokens have these


class Job(NamedTuple):
    about: str
    abilities: list[str]


class Outcome(StrEnum):
    WORKS = "works"
    REFUSED = "refused"
    NOT_FOR_SERVICE_KEYS = "not for service keys"
    # The others say nothing of what the token may do.
    BUDGET_SPENT = "budget spent"
    PAUSED = "paused"
    TOKEN_UNUSABLE = "token unusable"
    NO_ANSWER = "no answer"


class Trial(NamedTuple):
    outcome: Outcome
    code: int = 0  # of VK's error
    pause: Pause | None = None


def jobs() -> dict[str, Job]:
    """All that a token can be asked to do. What is no depth can be done at the shallowest."""
    least = sources_for(Options(depth=PROFILE))
    base = abilities_of(least)
    return {
        **{name: Job(name, abilities_of(sources_for(Options(depth=name)))) for name in DEPTHS},
        **{kind.job: Job(kind.about, [*base, kind.probe.ability]) for kind in kinds()},
        "names": Job(N_("names"), [*base, NAMES.ability]),
        **{
            source.job: Job("--" + source.job.replace("_", "-"), abilities_of([*least, source]))
            for source in all_sources()
            if source.job
        },
    }


def _probes() -> dict[str, Probe]:
    of_sources = (each for source in all_sources() for each in source.probes)
    return {each.ability: each for each in (NAMES, *of_sources, *(kind.probe for kind in kinds()))}


def probe_call(ability: str, only_token: str | None = None) -> Call[Any]:
    return Call(*_probes()[ability], tries_left=4, only_token=only_token)


async def probe(vk: Caller, token: Token) -> dict[str, Trial]:
    """Tries every ability."""

    async def try_together(abilities: Iterable[str]) -> dict[str, Trial]:
        calls = [probe_call(each, token.fingerprint) for each in abilities]
        results = await attempt_all(map(vk.call, calls))
        return {
            c.ability: _trial(result, pause_on(c.ability)) for c, result in zip(calls, results, strict=True)
        }

    def pause_on(ability: str) -> Pause | None:
        return vk.dispatcher.pool.pause_on(token, ability, time.time())

    # Two calls share an `execute`, so a token that may not batch loses only two.
    trials = await try_together(FIRST)
    trials |= await try_together(each for each in _probes() if each not in FIRST)
    if pause := pause_on(EXECUTE):
        return trials | {EXECUTE: _paused(pause)}
    if (token.fingerprint, EXECUTE) in vk.dispatcher.pool.last_allowed:
        return trials | {EXECUTE: Trial(Outcome.WORKS)}
    spent = any(trial.outcome is Outcome.BUDGET_SPENT for trial in trials.values())
    return trials | {EXECUTE: Trial(Outcome.BUDGET_SPENT if spent else Outcome.NO_ANSWER)}


def can_do(job: Job, trials: Mapping[str, Trial]) -> bool | None:
    """Whether the token can do the job, or None if that could not be found out now."""
    outcomes = {trials[ability].outcome for ability in job.abilities}
    if outcomes & {Outcome.REFUSED, Outcome.NOT_FOR_SERVICE_KEYS, Outcome.TOKEN_UNUSABLE}:
        return False
    return outcomes == {Outcome.WORKS} or None


def _trial(result: object, pause: Pause | None) -> Trial:
    if isinstance(result, Blocked):
        if pause:
            return _paused(pause)
        return Trial(Outcome.NO_ANSWER if isinstance(result, Outage) else Outcome.BUDGET_SPENT)
    # An answer about the target, even a refusal, shows that the token may ask.
    if isinstance(result, CallFailed) and result.code != INVALID_PARAMETER:
        return Trial(Outcome.NO_ANSWER, result.code)
    return Trial(Outcome.WORKS, result.code if isinstance(result, Refused | CallFailed) else 0)


def _paused(pause: Pause) -> Trial:
    if pause.cause == Cause.FORBIDDEN:
        outcome = Outcome.REFUSED
    elif pause.cause == Cause.SERVICE_TOKEN:
        outcome = Outcome.NOT_FOR_SERVICE_KEYS
    else:
        outcome = Outcome.TOKEN_UNUSABLE if pause.until == math.inf else Outcome.PAUSED
    return Trial(outcome, pause.code, pause)


TRUSTED_SECONDS = 86_400  # how long an answer shows that the token may call that method
FEW_ACCOUNTS = 10  # with no counters to collect, so few find a refusal about as cheaply as a probe would


class Needs(NamedTuple):
    abilities: list[str]
    worth_probing: list[str]  # those that the batch would first try after other spending


def needs_of(connection: Connection, batch: Batch) -> Needs:
    unlisted = (parse_seed(each.audience) for each in seed_entries.unlisted(connection, batch.id))
    listing = list(dict.fromkeys(seed.probe.ability for seed in unlisted if isinstance(seed, Audience)))
    if not kind_of(batch).needs_every_audience:
        listing = []
    sources, added = sources_for(batch.options), beyond_the_depth(batch.options)
    # Accounts that are stored already need none of the depth's methods.
    crawling = abilities_of(sources if forecast.accounts_not_stored(connection, batch) else added)

    few = batch.pending <= FEW_ACCOUNTS and not (DEPTHS[batch.depth].most_counted or added or batch.unlisted)
    later = [] if few else [ability for ability in crawling if ability not in abilities_of(sources[:1])]
    if batch.stage == Stage.SIZING and batch.unlisted > 1:  # counting a lone audience is its own probe
        later += listing
    return Needs(crawling + listing, later)


def _change_depth(connection: Connection, batch: Batch, refused_tokens: set[str]) -> bool:
    others_may_try = batch.queued and leases.tokens_in_use(connection, time.time()).keys() - refused_tokens
    if others_may_try or work.has_lists(connection, batch.id):
        return False
    batches.change(connection, batch.id, options=batch.options, waiting_for=None, resumes_at=None)
    return True


class Preflight:
    def __init__(self, lease: Lease, dispatcher: Dispatcher) -> None:
        self._lease = lease
        self._dispatcher = dispatcher
        self._pool = dispatcher.pool
        self._needs: dict[tuple[int, str, str], Needs] = {}
        # A probe that settled nothing is repeated only for another batch or other tokens.
        self._probed: set[tuple[int, str, frozenset[str]]] = set()
        self._one_at_a_time = asyncio.Lock()

    async def check(self, batch: Batch) -> Blocked | None:
        """What the tokens lack for this batch. A limit that will pass is no lack."""
        async with self._one_at_a_time:
            if (key := (batch.id, batch.stage, batch.depth)) not in self._needs:
                self._needs[key] = await self._lease.read(needs_of, batch)
            needs = self._needs[key]
            if not self._pool.lacking(needs.abilities, time.time()):
                await self._probe(batch.id, needs.worth_probing)
            return self._pool.lacking(needs.abilities, time.time())

    async def fall_back(self, batch: Batch) -> bool:
        """Go on with profiles alone, if no depth was given and friend lists are all that the tokens lack."""
        if (
            batch.options.depth_given
            or batch.fell_back
            or not self._pool.lacking(["friends.get"], time.time())
        ):
            return False
        shallow = batch._replace(options=replace(batch.options, depth=PROFILE))
        abilities = (await self._lease.read(needs_of, shallow)).abilities
        if not self._pool.lacking(abilities, time.time()):
            await self._probe(batch.id, abilities)
        if self._pool.lacking(abilities, time.time()):
            return False
        return await self._lease.write(_change_depth, shallow, set(self._pool.tokens))

    async def _probe(self, batch_id: int, abilities: list[str]) -> None:
        now, doubts = time.time(), []
        for ability in abilities:
            candidates = frozenset(
                fingerprint
                for fingerprint, token in self._pool.tokens.items()
                if not self._pool.pause_on(token, ability, now)
            )
            shown_at = max(
                (self._pool.last_allowed.get((each, ability), 0) for each in candidates), default=now
            )
            if shown_at < now - TRUSTED_SECONDS and (batch_id, ability, candidates) not in self._probed:
                doubts.append((batch_id, ability, candidates))
        # A refused call passes to the next token, until one answers or none is left.
        vk = Caller(self._dispatcher, batch_id)
        results = await attempt_all(vk.call(probe_call(ability)) for _, ability, _ in doubts)
        self._probed |= {
            doubt for doubt, result in zip(doubts, results, strict=True) if not isinstance(result, Blocked)
        }
