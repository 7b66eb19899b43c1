"""Takes a page of an audit from its seed to its first samples."""

import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any

from friendprint.crawler.audiences.commenters import Commenters
from friendprint.crawler.audiences.followers import Followers
from friendprint.crawler.audiences.likers import Item
from friendprint.crawler.audiences.members import Community
from friendprint.crawler.budget.call_limit import wait_out
from friendprint.crawler.collect import sizing
from friendprint.crawler.collect.listing import NOBODY, audience_of, give_up, is_vks_failure, why_unread
from friendprint.crawler.collect.readers import reader_of
from friendprint.crawler.collect.sampling import Sampler, Stratum
from friendprint.crawler.collect.sizing import resolve_names
from friendprint.crawler.engine.caller import Caller, all_or_problem, attempt
from friendprint.crawler.errors import Blocked, NotFound, Problem, Refused
from friendprint.crawler.kinds import BatchKind, page_samples
from friendprint.crawler.kinds.page_samples import Scope, add_round
from friendprint.crawler.seeds import LARGEST_ID, parse_seed
from friendprint.crawler.sources.walls import BYTES_A_POST, LAST_DATE
from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.errors import quotable
from friendprint.crawler.vk.replies import Page as Listed
from friendprint.crawler.vk.replies import (
    an_id,
    count_in,
    counted_items,
    flag_in,
    if_whole,
    is_nearly_all,
    of_type,
    whole_number,
)
from friendprint.scorer.shares import UNCLEAR, conclusion_of
from friendprint.store.batches import audiences, audits, batches, seed_entries, work
from friendprint.store.batches.audits import Page, Post
from friendprint.store.batches.batches import Batch, Shortfall
from friendprint.store.batches.seed_entries import POSITIONS_A_SEED, Unlisted
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage
from friendprint.store.service import spending
from friendprint.words import N_, from_store

# Reads a page's title and recent posts. Of a post, only its counts are kept.


async def read_title(vk: Caller, owner_id: int) -> str:
    """Read a page's title. Raise NotFound for a nameless community, which VK sends for an unknown number."""

    def title(pages: Callable[[Any], Any], *fields: str) -> Callable[[Any], str | None]:
        def parse(reply: Any) -> str | None:
            own = [each for each in of_type(list, pages(reply)) if each["id"] == abs(owner_id)]
            return (
                " ".join(of_type(str, each.get(field, "")) for each in own for field in fields)
                if own
                else None
            )

        return parse

    if owner_id > 0:
        call = Call("users.get", {"user_ids": owner_id}, title(list, "first_name", "last_name"))
    else:
        call = Call("groups.getById", {"group_ids": -owner_id}, title(lambda reply: reply["groups"], "name"))
    if (found := await vk.call(call)) == "" and owner_id < 0:
        raise NotFound
    return quotable(found or "").strip()


async def read_posts(vk: Caller, owner_id: int, most: int) -> list[Post]:
    """Read a page's own posts, newest first. One more is asked for, since a pinned post comes first."""
    params: dict[str, int | str] = {"owner_id": owner_id, "count": most + 1, "filter": "owner"}
    parse = partial(_posts, wall=owner_id, asked=most + 1)
    call = Call("wall.get", params, parse, reply_bytes=(most + 1) * BYTES_A_POST)
    by_id = {(post["owner_id"], post["id"]): post for post in await vk.call_for_page(call)}
    return sorted(by_id.values(), key=lambda post: (post["date"] or 0, post["id"]), reverse=True)[:most]


def _posts(reply: Any, *, wall: int, asked: int) -> list[Post]:
    total, items = counted_items(reply)
    posts = [
        Post(
            owner_id=(owner := whole_number(post.get("owner_id", wall), -LARGEST_ID, LARGEST_ID)),
            id=an_id(post["id"]),
            is_coauthored=owner != wall or "coowners" in post,
            date=whole_number(post["date"], 0, LAST_DATE) if "date" in post else None,
            likes=count_in(post.get("likes", {}), "count"),
            comments=count_in(post.get("comments", {}), "count"),
            reposts=count_in(post.get("reposts", {}), "count"),
            views=count_in(post.get("views", {}), "count"),
            is_advert=flag_in(post, "marked_as_ads"),
            not_following=None,
        )
        for post in items
    ]
    return if_whole(posts, "posts", len(posts), min(total, asked))


# Takes a page from its seed to its first samples. A part that VK refuses is noted, and the rest goes on.

FORBIDDEN = N_("VK does not allow this with these tokens")
HIDDEN_WALL = N_("hidden: VK does not show its wall")
NO_PAGE = N_("its audit is gone; start another")


class AuditPage(BatchKind):
    """A page of an audit. Its one seed stands for its followers, and its posts' likers and commenters."""

    needs_every_audience = False
    fills_its_limit = True

    async def prepare(self, sampler: Sampler) -> None:
        await _list_and_draw(sampler)

    def add_round(self, connection: Connection, batch: Batch) -> bool:
        """Spend what the page has left where its first scores have left doubt."""
        page = audits.page_of(connection, batch.id)
        if not (page and 0 < page.rounds < page_samples.ROUNDS) or batch.unread:
            return False
        numbers = {each.name: each.number for each in audiences.of_batch(connection, batch.id)}
        seen = {
            numbers[each.audience]: page_samples.Seen(
                each.bot_share, conclusion_of(each.bot_share_low, each.bot_share_high) != UNCLEAR
            )
            for each in batch.summary.audiences
            if each.audience in numbers
        }
        return add_round(connection, batch, page, seen)


KIND = AuditPage


async def _list_and_draw(sampler: Sampler) -> None:
    vk, lease, batch = sampler.vk, sampler.lease, sampler.batch
    scope = page_samples.scope_of(batch.options.most_calls or 0)
    await resolve_names(vk, lease, batch)
    await _wait_for_the_name(sampler)
    page = await lease.read(audits.page_of, batch.id)
    seeds = await lease.read(seed_entries.unlisted, batch.id)
    if not page or not (page.owner_id or seeds):
        await lease.write(_end_without_a_page, batch.id, NO_PAGE)
        return
    if page.posts is None and not await _read_page(sampler, audience_of(seeds[0]), scope):
        await lease.write(_end_without_a_page, batch.id, why_unread(NotFound()))
        return
    newest = await sizing.newest_ids_of(vk, lease, batch)
    await lease.write(batches.change, batch.id, newest_id=newest.short, newest_long_id=newest.long)
    await all_or_problem(_list(sampler, each, scope) for each in await lease.read(_to_list, batch.id))

    listed = await lease.read(audits.candidates, batch.id)
    few = {number: _thinned(ids, number, scope) for number, ids in listed.items()}
    # As new as the crawl will want them, so that it does not ask again.
    kinds = await sampler.strata(sorted({each for ids in few.values() for each in ids}), batch.created_at)
    await lease.write_large(_draw, batch, listed, few, kinds)


async def _wait_for_the_name(sampler: Sampler) -> None:
    batch = await sampler.lease.read(batches.get, sampler.batch.id)
    page = await sampler.lease.read(audits.page_of, sampler.batch.id)
    if batch and batch.failed and page and not page.owner_id:
        why = await sampler.lease.read(audits.why_no_page, batch.id)
        try:
            wait_out(batch, from_store(why or ""))
        except Blocked:
            await sampler.lease.write(work.retry_failed, batch)
            raise


async def _part[T](sampler: Sampler, reading: Awaitable[T]) -> T | Problem | str:
    """Return the part, or why the page has to do without it. Raise Blocked if it may yet be had."""
    found = await attempt(reading)
    if isinstance(found, Blocked):
        if sampler.vk.is_forbidden(found):
            return FORBIDDEN
        raise found
    if isinstance(found, Problem) and is_vks_failure(found):
        wait_out(sampler.batch, found.why)
    return found


async def _read_page(sampler: Sampler, followers: object, scope: Scope) -> bool:
    """Store the page's title and posts. Return False if VK knows no such page."""
    assert isinstance(followers, Followers | Community)  # an audit takes no other seed
    vk, owner = sampler.vk, followers.id if isinstance(followers, Followers) else -followers.id
    title = await attempt(read_title(vk, owner))
    if isinstance(title, NotFound) and owner < 0:
        return False
    posts = await _part(sampler, read_posts(vk, owner, scope.posts))
    missing = {}
    if not isinstance(posts, list):
        why = HIDDEN_WALL if isinstance(posts, Refused) else posts
        missing["posts"] = why if isinstance(why, str) else why_unread(why)
        posts = []
    if owner > 0 and (block := vk.dispatcher.block_on("friends.get")) and vk.is_forbidden(block):
        missing["friends"] = FORBIDDEN
    title = "" if isinstance(title, Problem) else title
    await sampler.lease.write(_save_page, sampler.batch.id, owner, title, posts, missing)
    return True


def _save_page(
    connection: Connection, batch_id: int, owner: int, title: str, posts: list[Post], missing: dict[str, str]
) -> None:
    whose = {"account_id": owner} if owner > 0 else {"community_id": -owner}
    audits.change(connection, batch_id, title=title, posts=posts, missing=missing, **whose)
    for part, why in missing.items():  # so that the batch, too, says what was not seen
        name = f"{page_samples.page_name(owner)}/{part}"
        batches.note_shortfall(connection, batch_id, name, Shortfall(wanted=0, missing=0, why_nobody=why))
    seeds = {}
    for place, post in enumerate(posts):
        if post["likes"] != 0:
            seeds[page_samples.likers_of(place)] = str(Item("post", post["owner_id"], post["id"]))
        if post["comments"] != 0:
            seeds[page_samples.commenters_of(place)] = str(Commenters(post["owner_id"], post["id"]))
    rows = [(number * POSITIONS_A_SEED, name, name) for number, name in seeds.items()]
    seed_entries.add_unlisted(connection, batch_id, rows)


def _to_list(connection: Connection, batch_id: int) -> list[Unlisted]:
    """The seeds to list, without the pools that a batch gets back as seeds when it starts over."""
    seeds = seed_entries.unlisted(connection, batch_id)
    return [each for each in seeds if parse_seed(each.audience)]


async def _list(sampler: Sampler, seed: Unlisted, scope: Scope) -> None:
    audience = audience_of(seed)
    reader = reader_of(audience, sampler.vk, sampler.batch.options)
    calls = scope.calls_for_followers if seed.number == page_samples.FOLLOWERS else scope.calls_a_post

    async def read() -> Listed:
        return await reader.spread(await reader.count() if reader.has_places else 0, calls, seed.audience)

    found = await _part(sampler, read())
    if isinstance(found, str | Problem):
        await sampler.lease.write(give_up, sampler.batch.id, seed, found)
        return
    if not found.ids:
        why = N_("VK listed nobody") if found.total else NOBODY
        await sampler.lease.write(give_up, sampler.batch.id, seed, why)
        return
    is_whole = is_nearly_all(len(found.ids), found.total)
    fell_short = reader.has_places and not is_whole and found.total <= calls * audience.page_size
    # Only a whole list can tell who is not in it.
    ids = found.ids if is_whole else _thinned(found.ids, seed.number, scope)
    missing = found.total - len(found.ids) if fell_short else 0
    await sampler.lease.write_large(_save_list, sampler.batch.id, seed, Listed(found.total, ids), missing)


def _thinned(ids: Sequence[int], number: int, scope: Scope) -> list[int]:
    most = scope.most_followers if number == page_samples.FOLLOWERS else scope.most_of_a_post
    return random.Random(number).sample(sorted(ids), min(most, len(ids)))


def _save_list(connection: Connection, batch_id: int, seed: Unlisted, found: Listed, missing: int) -> None:
    audits.save_candidates(connection, batch_id, seed.number, dict.fromkeys(found.ids, 0))
    audience_of(seed).record(connection, found.ids)
    saved = audiences.Audience(seed.number, seed.input, seed.audience, found.total)
    audiences.save(connection, batch_id, saved)
    seed_entries.remove(connection, batch_id, [seed.position])
    if missing:
        shortfall = Shortfall(wanted=found.total, missing=missing, why_nobody=None)
        batches.note_shortfall(connection, batch_id, seed.audience, shortfall)


def _draw(
    connection: Connection,
    batch: Batch,
    listed: Mapping[int, Sequence[int]],
    few: Mapping[int, Sequence[int]],
    kinds: Mapping[int, Stratum],
) -> None:
    if not (page := audits.page_of(connection, batch.id)):
        _end_without_a_page(connection, batch.id, NO_PAGE)
        return
    left_over = [each.position for each in seed_entries.unlisted(connection, batch.id)]
    seed_entries.remove(connection, batch.id, left_over)
    sizes = {each.number: each.size for each in audiences.of_batch(connection, batch.id)}
    few = {number: few[number] for number in sizes if number in few}
    pools = page_samples.pools(few, page.posts or ())
    turns = page_samples.turns_of(few, kinds, page_samples.page_name(page.owner_id))
    for number, queue in page_samples.queues_of(few, turns, pools).items():
        audits.save_candidates(connection, batch.id, number, {each: turns[each] for each in queue})
        if number not in few:
            pooled = pools[number]
            size = max(
                len({each for post in pooled for each in listed[post]}), *map(sizes.__getitem__, pooled)
            )
            name = page_samples.pool_name(page.owner_id, number)
            audiences.save(connection, batch.id, audiences.Audience(number, name, name, size))
    posts = _with_outsiders(page, listed, sizes.get(page_samples.FOLLOWERS, 0))
    left = spending.calls_left(connection, [batch.id])[batch.id]
    audits.change(connection, batch.id, posts=posts, calls_for_lists=left)
    batches.change(connection, batch.id, population=sum(sizes.values()) or None)
    add_round(connection, batch, page._replace(calls_for_lists=left, rounds=0), {})


def _with_outsiders(page: Page, listed: Mapping[int, Sequence[int]], size: int) -> list[Post]:
    """Notes the share of each post's likers who do not follow the page, if all who do are known."""
    followers, posts = set(listed.get(page_samples.FOLLOWERS, ())), [post.copy() for post in page.posts or ()]
    if followers and is_nearly_all(len(followers), size) and "friends" not in (page.missing or {}):
        for number in page_samples.pools(listed, posts)[page_samples.ALL_LIKERS]:
            outside = sum(each not in followers and each != page.owner_id for each in listed[number])
            posts[page_samples.post_of(number)]["not_following"] = round(outside / len(listed[number]), 4)
    return posts


def _end_without_a_page(connection: Connection, batch_id: int, why: str) -> None:
    for each in seed_entries.unlisted(connection, batch_id):
        give_up(connection, batch_id, each, why)
    batches.change(connection, batch_id, stage=Stage.CRAWLING, crawler_id=None)
