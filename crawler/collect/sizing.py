"""A batch's first stage: resolves its names, counts its audiences and finds VK's newest ids."""

import sys
import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from friendprint.crawler.audiences import Audience
from friendprint.crawler.audiences.members import Community, named_communities
from friendprint.crawler.collect.listing import NOBODY, audience_of, give_up, note_population
from friendprint.crawler.collect.readers import reader_of
from friendprint.crawler.collect.sampling import not_drawn
from friendprint.crawler.collect.user_lookup import OWN_FIELDS, OwnProfile, look_up, own_profile_of
from friendprint.crawler.engine.caller import Caller, attempt_all, pages
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import Blocked, CallFailed, NotFound, Problem, Refused
from friendprint.crawler.seeds import AccountId, ScreenName, Seed, as_meant, parse_seed
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.errors import INVALID_PARAMETER
from friendprint.crawler.vk.limits import COMMUNITIES_A_PAGE, IDS_A_PAGE
from friendprint.crawler.vk.replies import OwnUser, User, an_id, profile_of
from friendprint.store.accounts import profiles
from friendprint.store.batches import audiences, batches, seed_entries
from friendprint.store.batches.audiences import ONE_BY_ONE
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.seed_entries import Unlisted
from friendprint.store.db import facts
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import ProfileState, Stage
from friendprint.words import N_

# VK fails a call in which it knows no community, so one that exists goes with each page of names.
KNOWN_COMMUNITY = "1"
MOST_ASKED_SINGLY = 200  # a call each, where VK fails the page all the same

type Resolved = Seed | str | Problem  # or why the name stands for nobody, or could not be asked about

NEWEST_IDS_FACT = "newest ids"
# The first range is probed evenly, from where it stood before 2020. The second is young and vast, so its
# probes spread out: each is 7% further from its start.
SHORT_PROBES = range(580_000_000, 1_900_000_000, 1_900_000)
LONG_PROBES = [200_000_000_000 + round(1_000 * 8e8 ** (step / 300)) for step in range(300)]
# They fit one call, and those that VK drops are asked for again in a second.
PROBES = [*SHORT_PROBES, *LONG_PROBES]
# Special accounts lie beyond the ids that people are given, but they stand alone.
NEIGHBOURS, LIVE_NEIGHBOURS = 8, 2
# An id not yet issued can come back as deactivated, so only these count.
LIVE = (ProfileState.OPEN, ProfileState.CLOSED, ProfileState.CLOSED_BUT_READABLE)


async def size_up(vk: Caller, lease: Lease, batch: Batch) -> None:
    """Resolve the batch's names and count its audiences. After Blocked, the next call goes on from there."""
    await resolve_names(vk, lease, batch)
    await _count(vk, lease, batch)
    newest = await newest_ids_of(vk, lease, batch)
    await lease.write_large(_end_sizing, batch, newest)


async def resolve_names(vk: Caller, lease: Lease, batch: Batch) -> None:
    unlisted = await lease.read(seed_entries.unlisted, batch.id)
    named = [
        (seed.name, each) for each in unlisted if isinstance(seed := parse_seed(each.audience), ScreenName)
    ]
    for part in pages(named, 20 * IDS_A_PAGE):
        owners = await resolve(vk, lease, [name for name, _ in part])
        await lease.write_large(_replace_names, batch, {each: owners[name] for name, each in part})


async def resolve(vk: Caller, lease: Lease, names: Sequence[str]) -> dict[str, Resolved]:
    """Find whose each screen name is. Raise Blocked if the tokens cannot ask about one."""
    owners = await _users(vk, lease, names)
    # A short reply looks like unknown names, so a name is no community's only if it is missed twice.
    for _ in range(2):
        owners |= await _communities(vk, [name for name in names if name not in owners])
    return {name: owners.get(name, N_("not found")) for name in names}


def size_samples(connection: Connection, batch: Batch) -> None:
    """Set the size of each sample of a counted batch. Nothing is drawn yet, so the user may still change it."""
    most = batch.options.sample_size or sys.maxsize
    for each in seed_entries.unlisted(connection, batch.id):
        seed_entries.change(
            connection, batch.id, each.position, audience_wanted=min(each.audience_size or 0, most)
        )
    note_population(connection, batch)


class NewestIds(NamedTuple):
    """The highest id in use in each of VK's two ranges, or None where it showed no account."""

    short: int | None
    long: int | None


def highest_in_use(probes: Sequence[int], live: Collection[int]) -> int | None:
    hits = [probe in live for probe in probes]
    crowded = (at for at, hit in enumerate(hits) if hit and sum(hits[:at][-NEIGHBOURS:]) >= LIVE_NEIGHBOURS)
    return max((probes[at] for at in crowded), default=None)


async def newest_ids_of(vk: Caller, lease: Lease, batch: Batch) -> NewestIds:
    """Return the newest ids that the batch has already, or else today's."""
    own = NewestIds(batch.newest_id, batch.newest_long_id)
    return own if any(own) else await find_newest_ids(vk, lease, batch.fresh_after)


async def find_newest_ids(vk: Caller, lease: Lease, fresh_after: float) -> NewestIds:
    """Probe VK for its newest ids, unless the last answer is fresh."""
    if known := await lease.read(facts.get, NEWEST_IDS_FACT, noted_after=fresh_after):
        return NewestIds(*orjson.loads(known))
    users, problems = await look_up(vk, PROBES, "", User, lambda users: list(map(profile_of, users)))
    if block := next((each for each in problems.values() if isinstance(each, Blocked)), None):
        raise block
    # A part of the probes could put an end too early, which is worse than the published ends.
    live = set() if problems else {user_id for user_id, state, _ in users if state in LIVE}
    found = NewestIds(highest_in_use(SHORT_PROBES, live), highest_in_use(LONG_PROBES, live))
    if not any(isinstance(problem, CallFailed) for problem in problems.values()):
        await lease.write(facts.note, NEWEST_IDS_FACT, orjson.dumps(list(found)).decode(), time.time())
    return found


async def _users(vk: Caller, lease: Lease, names: Sequence[str]) -> dict[str, Resolved]:
    found, problems = await look_up(vk, names, f"{OWN_FIELDS},screen_name,domain", OwnUser, _named_profiles)
    owners: dict[str, Resolved] = {name: _unanswered(problem) for name, problem in problems.items()}
    await lease.write_large(
        profiles.save_own, {own.profile[0]: own for _, own in found}.values(), time.time()
    )
    return owners | {name: AccountId(own.profile[0]) for name, own in found}


async def _communities(vk: Caller, names: Sequence[str]) -> dict[str, Resolved]:
    owners: dict[str, Resolved] = {}
    parts = pages(names, COMMUNITIES_A_PAGE - 1)
    while parts:
        results = await attempt_all(vk.call(_communities_call(part)) for part in parts)
        singly: list[str] = []
        for part, result in zip(parts, results, strict=True):
            if not isinstance(result, Problem):
                owners |= {name: result[name] for name in part if name in result}
            elif len(part) == 1 and _is_unknown(result):
                continue
            elif 1 < len(part) <= MOST_ASKED_SINGLY - len(singly) and (
                _is_unknown(result) or isinstance(result, Refused)
            ):
                singly += part
            else:
                owners |= dict.fromkeys(part, _unanswered(result))
        parts = pages(singly, 1)
    return owners


def _communities_call(names: Sequence[str]) -> Call[dict[str, Community]]:
    def parse(reply: dict[str, Any]) -> dict[str, Community]:
        named = named_communities(reply)
        return {each.get("screen_name", "").lower(): Community(an_id(each["id"])) for each in named}

    asked = [*names, KNOWN_COMMUNITY] if len(names) > 1 else names
    return Call("groups.getById", {"group_ids": ",".join(asked)}, parse, reply_bytes=1_000 * len(asked))


def _is_unknown(problem: Problem) -> bool:
    return isinstance(problem, NotFound) or (
        isinstance(problem, CallFailed) and problem.code == INVALID_PARAMETER
    )


def _unanswered(problem: Problem) -> CallFailed:
    """Turn a problem into a failure without a code, which would be read as a fact about the name."""
    if isinstance(problem, Blocked):
        raise problem
    return CallFailed(problem.why)


def _named_profiles(users: list[OwnUser]) -> list[tuple[str, OwnProfile]]:
    return [(user.name, own_profile_of(user)) for user in users]


async def _count(vk: Caller, lease: Lease, batch: Batch) -> None:
    uncounted = [
        each for each in await lease.read(seed_entries.unlisted, batch.id) if each.audience_size is None
    ]
    results = await attempt_all(reader_of(audience_of(each), vk, batch.options).count() for each in uncounted)
    for audience, result in zip(uncounted, results, strict=True):
        if isinstance(result, Blocked):
            continue
        if isinstance(result, Refused) or not result:
            why = audience_of(audience).why_withheld(batch.options) or result or NOBODY
            await lease.write(give_up, batch.id, audience, why)
        elif isinstance(result, Problem):
            await lease.write(give_up, batch.id, audience, result)
        else:
            sizes = {"audience_size": result, "audience_wanted": result, "places_listed": 0}
            await lease.write(seed_entries.change, batch.id, audience.position, **sizes)
    if block := next((result for result in results if isinstance(result, Blocked)), None):
        raise block


def _replace_names(connection: Connection, batch: Batch, owners: Mapping[Unlisted, Resolved]) -> None:
    for each, owner in owners.items():
        if isinstance(owner, Problem):
            give_up(connection, batch.id, each, owner)
    seed_entries.remove(
        connection, batch.id, [each.position for each in owners if not isinstance(owners[each], Problem)]
    )
    rows = [
        (
            each.position,
            each.input,
            owner if isinstance(owner, str | Problem) else as_meant(owner, batch.options),
        )
        for each, owner in owners.items()
    ]
    seed_entries.add_named(
        connection, batch.id, [(at, text, o.id) for at, text, o in rows if isinstance(o, AccountId)]
    )
    seed_entries.add_unlisted(
        connection, batch.id, [(at, text, str(o)) for at, text, o in rows if isinstance(o, Audience)]
    )
    seed_entries.add_unusable(
        connection, batch.id, [(at, text, o) for at, text, o in rows if isinstance(o, str)]
    )


def _end_sizing(connection: Connection, batch: Batch, newest: NewestIds) -> None:
    known = audiences.of_batch(connection, batch.id)
    new, drawn_before = not_drawn(connection, batch.id)
    if new:  # a batch that is counted again before its draw has them all still
        size = len(new) + sum(each.size for each in known if each.number == ONE_BY_ONE and drawn_before)
        audiences.save(connection, batch.id, audiences.Audience(ONE_BY_ONE, "", "", size))
    numbers = {each.name: each.number for each in known}
    for each in seed_entries.unlisted(connection, batch.id):
        if numbers.setdefault(each.audience, each.number) != each.number:  # given both by name and by id
            seed_entries.remove(connection, batch.id, [each.position])
            continue
        size = each.audience_size or 0
        audiences.save(connection, batch.id, audiences.Audience(each.number, each.input, each.audience, size))
    size_samples(connection, batch)
    batches.change(connection, batch.id, newest_id=newest.short, newest_long_id=newest.long)
    batches.change(connection, batch.id, stage=Stage.DRAWING, crawler_id=None)
