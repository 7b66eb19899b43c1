"""The calls that a batch still needs, from how far it has come."""

import bisect
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from friendprint.crawler import costs, sampling
from friendprint.crawler.audiences import Audience
from friendprint.crawler.seeds import parse_seed
from friendprint.crawler.sources import beyond_the_depth
from friendprint.depths import DEPTHS
from friendprint.options import Options
from friendprint.store import audiences, seed_entries, spending, work
from friendprint.store.batches import Batch
from friendprint.store.database import Connection

MOST_HALF_DONE = 200_000  # keeps a status quick
SAMPLE_MARGIN = 1.1  # an audience can have longer lists than the average
SPARE_CALLS = 10
OVERRUN = 0.1  # accounts that have already cost more than usual are still not finished


def accounts_to_crawl(connection: Connection, batch: Batch) -> int:
    return batch.pending + (seed_entries.unlisted_accounts(connection, batch.id) if batch.unlisted else 0)


def accounts_not_stored(connection: Connection, batch: Batch) -> int:
    """Those to crawl, less the ones that another batch has lately crawled at least as deeply."""
    depths = list(DEPTHS)
    stored = work.count_crawled_before(
        connection, batch.id, depths[depths.index(batch.depth) :], batch.fresh_after
    )
    return accounts_to_crawl(connection, batch) - stored


def calls_expected(connection: Connection, batch: Batch) -> dict[str, float]:
    """Before crawling: the listing, and the usual cost of each account that is not stored already."""
    calls = costs.calls_for(accounts_not_stored(connection, batch), Options(depth=batch.depth))
    for each in seed_entries.unlisted(connection, batch.id):
        if isinstance(audience := parse_seed(each.audience), Audience):
            method = audience.probe.ability
            listing = sampling.calls_to_list(
                each.audience_size or 0, each.audience_wanted or 0, audience.page_size
            )
            calls[method] = calls.get(method, 0) + round(listing)
    return _with_options(calls, batch, accounts_to_crawl(connection, batch))


def calls_to_go(connection: Connection, running: Sequence[Batch]) -> dict[int, dict[str, float]]:
    """While crawling: for each batch, going by what its accounts have cost so far."""
    to_go = {}
    for batch in running:
        to_crawl = accounts_to_crawl(connection, batch)
        half_done = work.count_half_done(connection, batch, most=MOST_HALF_DONE)
        spent = spending.of_batch(connection, batch.id)
        settled = spending.settled_of_batch(connection, batch.id)
        finished = batch.crawled + batch.done + batch.failed
        calls = costs.calls_to_go(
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
        to_go[batch.id] = _with_options(calls, batch, to_crawl)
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


def largest_sample(sizes: Sequence[int], options: Options, calls: float) -> int:
    """The most to take from each of audiences of these sizes, so that listing and crawl fit in these calls."""
    alike = Counter(sizes)

    def cost(most: int) -> float:
        accounts = sum(count * min(size, most) for size, count in alike.items())
        listing = sum(count * sampling.calls_to_list(size, min(size, most)) for size, count in alike.items())
        # A small sample can by chance hold several very long lists.
        crawl = SAMPLE_MARGIN * (accounts + 3 * math.sqrt(accounts)) * costs.calls_an_account(options)
        return crawl + listing + SPARE_CALLS

    return max(0, bisect.bisect_right(range(max(sizes, default=0) + 1), calls, key=cost) - 1)


def sample_that_fits(connection: Connection, batch: Batch, calls: float) -> int:
    sizes = [each.size for each in audiences.of_batch(connection, batch.id)]
    return largest_sample(sizes or [accounts_to_crawl(connection, batch)], batch.options, calls)


def _with_options(calls: Mapping[str, float], batch: Batch, accounts: float) -> dict[str, float]:
    """What options add to the depth counts in full: an earlier batch of that depth need not have stored it."""
    added = costs.calls_for(accounts, batch.options, beyond_the_depth(batch.options))
    return {method: calls.get(method, 0) + added.get(method, 0) for method in {**calls, **added}}
