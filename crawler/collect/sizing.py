"""A batch's first stage: resolves its names, counts its audiences and sizes their samples."""

import sys
from collections.abc import Mapping

from friendprint.crawler.audiences import Audience
from friendprint.crawler.collect import names, newest_id
from friendprint.crawler.collect.caller import Caller, attempt_all, pages
from friendprint.crawler.collect.drawing import not_drawn
from friendprint.crawler.collect.listing import NOBODY, audience_of, give_up, note_population
from friendprint.crawler.collect.newest_id import NewestIds
from friendprint.crawler.collect.readers import reader_of
from friendprint.crawler.errors import Blocked, Problem, Refused
from friendprint.crawler.lease import Lease
from friendprint.crawler.limits import IDS_A_PAGE
from friendprint.crawler.seeds import AccountId, ScreenName, as_meant, parse_seed
from friendprint.store import audiences, batches, seed_entries
from friendprint.store.audiences import ONE_BY_ONE
from friendprint.store.batches import Batch
from friendprint.store.database import Connection
from friendprint.store.seed_entries import Unlisted
from friendprint.store.tables import Stage


async def size_up(vk: Caller, lease: Lease, batch: Batch) -> None:
    """If this raises Blocked, it goes on from there next time."""
    await resolve_names(vk, lease, batch)
    await _count(vk, lease, batch)
    newest = await newest_id.of_batch(vk, lease, batch)
    await lease.write_large(_end_sizing, batch, newest)


async def resolve_names(vk: Caller, lease: Lease, batch: Batch) -> None:
    unlisted = await lease.read(seed_entries.unlisted, batch.id)
    named = [
        (seed.name, each) for each in unlisted if isinstance(seed := parse_seed(each.audience), ScreenName)
    ]
    for part in pages(named, 20 * IDS_A_PAGE):
        owners = await names.resolve(vk, lease, [name for name, _ in part])
        await lease.write_large(_replace_names, batch, {each: owners[name] for name, each in part})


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


def _replace_names(connection: Connection, batch: Batch, owners: Mapping[Unlisted, names.Owner]) -> None:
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


def size_samples(connection: Connection, batch: Batch) -> None:
    """Of a batch that is counted. Nothing is drawn yet, so the user may still choose another size."""
    most = batch.options.sample_size or sys.maxsize
    for each in seed_entries.unlisted(connection, batch.id):
        seed_entries.change(
            connection, batch.id, each.position, audience_wanted=min(each.audience_size or 0, most)
        )
    note_population(connection, batch)
