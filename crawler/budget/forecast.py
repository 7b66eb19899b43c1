"""The calls that accounts need, and those that a batch still needs."""

import bisect
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from friendprint.crawler.audiences import Audience
from friendprint.crawler.collect import sampling
from friendprint.crawler.kinds import kind_of
from friendprint.crawler.seeds import parse_seed
from friendprint.crawler.sources import Source, beyond_the_depth, sources_for
from friendprint.crawler.sources.own_profile import OwnProfile
from friendprint.options import DEPTHS, Options
from friendprint.store.batches import audiences, seed_entries, work
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage
from friendprint.store.service import spending

MOST_COST_OF_A_HALF_DONE = (
    3  # half-done accounts, having friends, can cost this many times the batch's average
)


def calls_for(
    accounts: float, options: Options, sources: Sequence[type[Source]] | None = None
) -> dict[str, float]:
    """Count the calls that average accounts need, by method. `sources` narrows it to these."""
    calls: dict[str, float] = defaultdict(float)
    for source in sources_for(options) if sources is None else sources:
        for method, count in source.calls_an_account(options).items():
            calls[method] += accounts * count
    return dict(calls)


def calls_an_account(options: Options) -> float:
    return sum(calls_for(1, options).values())


def calls_at_most(calls: float, options: Options) -> dict[str, float]:
    """Share these calls out by method, as average accounts would use them."""
    return calls_for(calls / calls_an_account(options), options)


def methods_by_depth() -> dict[str, list[str]]:
    return {depth: list(calls_for(1, Options(depth=depth))) for depth in DEPTHS}


def calls_by_progress(
    options: Options, spent: Mapping[str, int], *, finished: int, half_done: int, untouched: int
) -> dict[str, float]:
    """What the rest of a batch will cost, going by what was spent on its finished and half-done accounts."""
    usual, seen, sources = calls_for(1, options), finished + half_done, sources_for(options)
    # In average accounts: how much each method has done, and how much there is to do for those seen.
    done = {method: spent.get(method, 0) / calls for method, calls in usual.items()}
    needed = dict(done)
    for source in sources:
        # While one method is capped the others run ahead, and show what it will cost.
        others = [other.calls_an_account(options) for other in sources if other is not source]
        furthest = 0.0
        for method in source.in_lockstep:
            most_by_others = seen * sum(math.ceil(calls.get(method, 0)) for calls in others)
            furthest = max(furthest, done[method] - most_by_others / usual[method])
        for method in source.in_lockstep:
            behind = max(0, furthest - done[method])
            needed[method] += min(behind, half_done * MOST_COST_OF_A_HALF_DONE * furthest / max(1, seen))
    # The first few accounts say little, so the usual cost counts as that of some more of them.
    trust = 3 if DEPTHS[options.depth].most_counted else 20
    return {
        method: calls
        * (needed[method] - done[method] + untouched * (needed[method] + trust) / (seen + trust))
        for method, calls in usual.items()
    }


MOST_HALF_DONE = 200_000  # keeps a status quick
SAMPLE_MARGIN = 1.1  # an audience can have longer lists than the average
SPARE_CALLS = 10
OVERRUN = 0.1  # accounts that have already cost more than usual are still not finished


def accounts_to_crawl(connection: Connection, batch: Batch) -> int:
    unlisted = seed_entries.unlisted_accounts(connection, batch.id) if batch.unlisted else 0
    return _pending_after_the_draw(batch) + unlisted


def _pending_after_the_draw(batch: Batch) -> int:
    if batch.stage in (Stage.SIZING, Stage.DRAWING):
        return min(batch.pending, batch.options.sample_size or batch.pending)
    return batch.pending


def accounts_not_stored(connection: Connection, batch: Batch) -> int:
    """Count the accounts to crawl, less those that another batch has lately crawled as deeply."""
    depths = list(DEPTHS)
    stored = work.count_crawled_before(
        connection, batch.id, depths[depths.index(batch.depth) :], batch.fresh_after
    )
    return accounts_to_crawl(connection, batch) - stored * _pending_after_the_draw(batch) // max(
        1, batch.pending
    )


def calls_expected(connection: Connection, batch: Batch) -> dict[str, float]:
    """Forecast a batch before its crawl: the listing, the accounts that are not stored, and a check of the rest."""
    if kind_of(batch).fills_its_limit:
        return _calls_to_its_limit(connection, batch)
    every, new = accounts_to_crawl(connection, batch), accounts_not_stored(connection, batch)
    plain = Options(depth=batch.depth)
    calls = _sum(calls_for(new, plain), calls_for(every - new, plain, [OwnProfile]))
    calls = _with_options(calls, batch, every)
    return _sum(calls, _calls_to_list(connection, batch))


def _calls_to_its_limit(connection: Connection, batch: Batch) -> dict[str, float]:
    """The calls that it has left, less one, so that rounding never asks for more than its limit."""
    left = spending.calls_left(connection, [batch.id])[batch.id]
    return calls_at_most(max(0, left - 1), batch.options)


def _calls_to_list(connection: Connection, batch: Batch) -> dict[str, float]:
    calls: dict[str, float] = defaultdict(float)
    options = batch.options
    calls["users.get"] = sampling.calls_to_choose(batch.pending, _pending_after_the_draw(batch), options)
    for each in seed_entries.unlisted(connection, batch.id) if batch.unlisted else ():
        if not isinstance(audience := parse_seed(each.audience), Audience):
            continue
        if size := each.audience_size:
            wanted = each.audience_wanted or size
            left = max(0, 1 - (each.places_listed or 0) / wanted)
            listing = sampling.calls_to_list(size, wanted, options, audience.page_size)
            calls[audience.probe.ability] += round(left * listing)
            calls["users.get"] += left * sampling.calls_to_choose(size, wanted, options)
        else:
            calls[audience.probe.ability] += 2  # to count it, and for its first page
    return calls


def calls_to_go(connection: Connection, running: Sequence[Batch]) -> dict[int, dict[str, float]]:
    """Forecast the rest of each running batch by what its accounts have cost so far."""
    to_go = {}
    for batch in running:
        if kind_of(batch).fills_its_limit:
            to_go[batch.id] = _calls_to_its_limit(connection, batch)
            continue
        to_crawl = accounts_to_crawl(connection, batch)
        half_done = work.count_half_done(connection, batch, most=MOST_HALF_DONE)
        spent = spending.of_batch(connection, batch.id)
        settled = spending.settled_of_batch(connection, batch.id)
        finished = batch.crawled + batch.done + batch.failed
        calls = calls_by_progress(
            Options(depth=batch.depth),
            settled,
            finished=finished,
            half_done=half_done,
            untouched=to_crawl - half_done,
        )
        for method, count in calls.items():
            # What the accounts in flight have spent says nothing of the cost, but need not be spent again.
            in_flight = spent.get(method, 0) - settled.get(method, 0)
            calls[method] = max(count - in_flight, min(count, in_flight * OVERRUN))
        listing = {} if batch.stage == Stage.SIZING else _calls_to_list(connection, batch)
        to_go[batch.id] = _sum(_with_options(calls, batch, to_crawl), listing)
    return to_go


def with_rivals(own: Mapping[str, float], rivals: Iterable[Mapping[str, float]]) -> dict[str, float]:
    """The calls made until this batch ends. Batches take turns, so each other one makes at most as many."""
    calls, total = defaultdict(float, own), sum(own.values())
    for rival in rivals:
        share = min(1, total / max(1, sum(rival.values())))
        for method, count in rival.items():
            # A rival's other methods take time and budget, but their caps do not hold this batch.
            calls[method if own.get(method) else "other"] += count * share
    return calls


def calls_to_gather(size: int, options: Options, most: int | None) -> float:
    """Count the calls that size and list an audience, and choose its sample."""
    wanted = size if most is None else min(size, most)
    return 1 + sampling.calls_to_list(size, wanted, options) + sampling.calls_to_choose(size, wanted, options)


def largest_sample(sizes: Sequence[int], options: Options, calls: float) -> int:
    """The most to take from each of audiences of these sizes, so that listing and crawl fit in these calls."""
    alike = Counter(sizes)

    def cost(most: int) -> float:
        accounts = sum(count * min(size, most) for size, count in alike.items())
        listing = sum(count * calls_to_gather(size, options, most) for size, count in alike.items())
        # A small sample can by chance hold several very long lists.
        crawl = SAMPLE_MARGIN * (accounts + 3 * math.sqrt(accounts)) * calls_an_account(options)
        return crawl + listing + SPARE_CALLS

    return max(0, bisect.bisect_right(range(max(sizes, default=0) + 1), calls, key=cost) - 1)


def sample_that_fits(connection: Connection, batch: Batch, calls: float) -> int:
    sizes = [each.size for each in audiences.of_batch(connection, batch.id)]
    return largest_sample(sizes or [accounts_to_crawl(connection, batch)], batch.options, calls)


def _with_options(calls: Mapping[str, float], batch: Batch, accounts: float) -> dict[str, float]:
    """Add the calls of options beyond the depth, in full: an earlier batch need not have stored them."""
    return _sum(calls, calls_for(accounts, batch.options, beyond_the_depth(batch.options)))


def _sum(calls: Mapping[str, float], added: Mapping[str, float]) -> dict[str, float]:
    return {method: calls.get(method, 0) + added.get(method, 0) for method in {**calls, **added}}
