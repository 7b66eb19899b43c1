"""Lists the accounts of a batch's audiences, or those drawn for its sample."""

import bisect
import itertools
import sys
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from friendprint.crawler.audiences import Audience
from friendprint.crawler.collect import sampling
from friendprint.crawler.collect.readers import Reader, reader_of
from friendprint.crawler.collect.sampling import Sampler
from friendprint.crawler.engine.caller import attempt, attempt_all
from friendprint.crawler.errors import Blocked, CallFailed, Problem, Refused
from friendprint.crawler.seeds import ScreenName, parse_seed
from friendprint.crawler.vk.errors import INVALID_PARAMETER
from friendprint.crawler.vk.replies import Page, ShortReply, people_among
from friendprint.store.batches import audiences, batches, seed_entries
from friendprint.store.batches.batches import Batch, Shortfall
from friendprint.store.batches.seed_entries import Unlisted
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage
from friendprint.words import N_, to_store

CALLS_A_WRITE = 100
NOBODY = N_("nobody is in this audience")


class Listed(NamedTuple):
    """What came of listing some groups of places."""

    members: list[int]
    places: int  # those that are dealt with
    missing: int  # those of them for which VK showed nobody
    problem: Problem | None
    communities: int = 0  # in the part of the audience that the places stand for


def audience_of(entry: Unlisted) -> Audience:
    if not isinstance(audience := parse_seed(entry.audience), Audience):
        raise ValueError(f"{entry.audience} is no audience")
    return audience


async def list_audiences(sampler: Sampler) -> None:
    """Add an entry for each account of the batch's audiences. After Blocked, the next call goes on from there."""
    lease, batch = sampler.lease, sampler.batch
    for audience in await lease.read(seed_entries.unlisted, batch.id):
        await _list(sampler, audience)
    await lease.write(batches.change, batch.id, stage=Stage.CRAWLING, crawler_id=None)


def note_population(connection: Connection, batch: Batch) -> None:
    """Store how many accounts a sampled batch stands for."""
    sizes = [each.size for each in audiences.of_batch(connection, batch.id)]
    is_sampled = max(sizes, default=0) > (batch.options.sample_size or sys.maxsize)
    batches.change(connection, batch.id, population=sum(sizes) if is_sampled else None)


def why_unread(problem: Problem) -> str:
    """Say why an audience or a page was not read, in the form to store."""
    if isinstance(problem, Refused):
        return N_("hidden: VK does not show who is in this audience")
    return to_store(problem.why) if is_vks_failure(problem) else N_("not found")


def give_up(connection: Connection, batch_id: int, audience: Unlisted, problem: Problem | str) -> None:
    """Record why an audience cannot be listed, and how many accounts are missing for that."""
    reason = problem if isinstance(problem, str) else why_unread(problem)
    failed_at = time.time() if is_vks_failure(problem) else None
    seed_entries.give_up(connection, batch_id, audience.position, reason, failed_at=failed_at)
    if isinstance(parse_seed(audience.audience), ScreenName):
        return
    wanted, listed = audience.audience_wanted or 0, audience.places_listed or 0
    if not listed:
        shortfall = Shortfall(wanted=wanted, missing=wanted, why_nobody=reason)
        batches.note_shortfall(connection, batch_id, audience.audience, shortfall)
    elif not failed_at:  # or a retry will list the rest
        _count_missing(connection, batch_id, audience, wanted - listed)


async def _list(sampler: Sampler, audience: Unlisted) -> None:
    lease, batch = sampler.lease, sampler.batch
    size, wanted, listed = (
        audience.audience_size or 0,
        audience.audience_wanted or 0,
        audience.places_listed or 0,
    )
    run, seed = (
        sampling.candidates_an_account(wanted, batch.options),
        f"{batch.fingerprint} {audience.position}",
    )
    reader = reader_of(audience_of(audience), sampler.vk, batch.options)
    if not reader.has_places:
        await _list_at_once(sampler, reader, audience, seed)
        return
    groups = sampling.pages_to_list(size, wanted, run, seed, audience_of(audience).page_size)
    # Each group of candidates gives its part of the sample, so `due` counts the sample's places.
    ends = list(itertools.accumulate(map(len, groups)))
    due = [wanted * end // ends[-1] for end in ends]
    source = _Pages(reader, audience)
    for first in range(bisect.bisect_right(due, listed), len(groups), CALLS_A_WRITE):
        part = groups[first : first + CALLS_A_WRITE]
        if wanted == size:
            found = await _list_all(source, part)
        else:
            found = await _list_sample(source, part, [each - listed for each in due[first:]], sampler)
        await lease.write_large(_add_members, batch, audience, found, listed)
        listed += found.places
        if isinstance(found.problem, Blocked):
            raise found.problem
        if found.problem:
            await lease.write(give_up, batch.id, audience._replace(places_listed=listed), found.problem)
            return
    await lease.write(_end_listing, batch, audience)


class _Pages(NamedTuple):
    reader: Reader
    audience: Unlisted

    async def read(self, spans: Iterable[tuple[int, int]]) -> tuple[list[Page], Problem | None]:
        """Read the pages at these offsets and of these sizes, up to the first that fails."""
        read: list[Page] = []
        counted = self.audience.audience_size or 0
        for result in await attempt_all(self.reader.page(*span, counted) for span in spans):
            if isinstance(result, Problem):
                return read, result
            read.append(result)
        return read, None


async def _list_at_once(sampler: Sampler, reader: Reader, audience: Unlisted, seed: str) -> None:
    """List an audience whose members have no places. A sample reads no more pages than it has accounts."""
    lease, batch = sampler.lease, sampler.batch
    most = batch.options.sample_size or sys.maxsize
    found = await attempt(reader.spread(audience.audience_size or 0, most, seed))
    if isinstance(found, Blocked):
        raise found
    if isinstance(found, Problem) or not found.ids:
        await lease.write(give_up, batch.id, audience, found if isinstance(found, Problem) else NOBODY)
        return
    members = await sampler.choose(found.ids, most)
    await lease.write_large(_add_at_once, batch, audience, found.total, members)


def _add_at_once(
    connection: Connection, batch: Batch, audience: Unlisted, size: int, members: list[int]
) -> None:
    _add_members(connection, batch, audience, Listed(members, len(members), 0, None), 0)
    _end_listing(connection, batch, audience)
    _resize(connection, batch, audience, size)


def _size_of(connection: Connection, batch: Batch, audience: Unlisted) -> int | None:
    sizes = {each.number: each.size for each in audiences.of_batch(connection, batch.id)}
    return sizes.get(audience.number)


def _resize(connection: Connection, batch: Batch, audience: Unlisted, size: int) -> None:
    audiences.resize(connection, batch.id, audience.number, size)
    note_population(connection, batch)


async def _list_sample(
    source: _Pages, groups: Sequence[Sequence[int]], due: Sequence[int], sampler: Sampler
) -> Listed:
    """List those at the places drawn. If the list has shifted since it was counted, others there do as well."""
    read, problem = await source.read((group[0], group[-1] - group[0] + 1) for group in groups)
    if not read:
        return Listed([], 0, 0, problem)
    candidates = {
        page.ids[at - group[0]]: None
        for group, page in zip(groups, read, strict=False)
        for at in group
        if at - group[0] < len(page.ids)
    }
    # Those that VK did not show are missing from the sample too, and the status says so.
    places = due[len(read) - 1]
    asked = sum(map(len, groups[: len(read)]))
    filled = min(round(places * len(candidates) / asked), len(candidates))
    people = people_among(list(candidates))
    stands_for = (source.audience.audience_size or 0) * places / (source.audience.audience_wanted or 1)
    communities = round(stands_for * (len(candidates) - len(people)) / asked)
    return Listed(await sampler.choose(people, filled), places, places - filled, problem, communities)


async def _list_all(source: _Pages, groups: Sequence[Sequence[int]]) -> Listed:
    """List everyone in a stretch of the audience.

    A like that comes or goes shifts the list, and people slip between two pages or past the last one. So if the
    total has changed, the stretch is read again, with a margin and in pages that overlap by half.
    """
    size = audience_of(source.audience).page_size
    read, problem = await source.read((group[0], size) for group in groups)
    start, counted = groups[0][0], source.audience.audience_size or 0
    end = start + sum(map(len, groups[: len(read)]))
    totals = [counted, *(page.total for page in read)]
    if (drift := max(totals) - min(totals)) and max(totals) > size:
        stop = min(end + drift, max(totals))
        offsets = range(max(0, start - drift - size // 2), stop, size // 2)
        again, problem = ([], problem) if problem else await source.read((at, size) for at in offsets)
        read += again
        end = start if problem else end  # so that the stretch is read again
    ids = list(dict.fromkeys(each for page in read for each in page.ids))
    people = people_among(ids)
    communities = len(ids) - len(people) if end > start else 0
    return Listed(people, end - start, max(0, end - start - len(ids)), problem, communities)


def is_vks_failure(problem: Problem | str) -> bool:
    """Tell whether VK failed. An invalid parameter does not count: VK says that of a missing post."""
    return isinstance(problem, CallFailed) and problem.code != INVALID_PARAMETER


def _add_members(
    connection: Connection, batch: Batch, audience: Unlisted, found: Listed, listed: int
) -> None:
    if found.communities and (size := _size_of(connection, batch, audience)):  # VK's total includes them
        _resize(connection, batch, audience, max(len(found.members), size - found.communities))
    seed_entries.add_members(connection, batch.id, audience, found.members)
    audience_of(audience).record(connection, found.members)
    seed_entries.change(connection, batch.id, audience.position, places_listed=listed + found.places)
    if not listed:  # an earlier try may have yielded nobody
        batches.note_shortfall(connection, batch.id, audience.audience, None)
    _count_missing(connection, batch.id, audience, found.missing)


def _count_missing(connection: Connection, batch_id: int, audience: Unlisted, missing: int) -> None:
    if missing:
        if earlier := batches.shortfall_of(connection, batch_id, audience.audience):
            missing += earlier["missing"]
        shortfall = Shortfall(wanted=audience.audience_wanted or 0, missing=missing, why_nobody=None)
        batches.note_shortfall(connection, batch_id, audience.audience, shortfall)


def _end_listing(connection: Connection, batch: Batch, audience: Unlisted) -> None:
    shortfall = batches.shortfall_of(connection, batch.id, audience.audience)
    why: Problem | str
    if shortfall and shortfall["missing"] >= shortfall["wanted"]:
        why = audience_of(audience).why_withheld(batch.options) or ShortReply(
            "accounts", 0, shortfall["wanted"]
        )
    elif _size_of(connection, batch, audience) == 0:  # all were communities
        why = NOBODY
    else:
        seed_entries.remove(connection, batch.id, [audience.position])
        return
    seed_entries.change(connection, batch.id, audience.position, places_listed=0)  # where a retry starts
    give_up(connection, batch.id, audience._replace(places_listed=0), why)
