"""What a scan will cost, before any call is spent on it."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from friendprint.app.config.secrets import token_kinds
from friendprint.app.config.settings import Settings
from friendprint.app.run.holds import LARGE_AUDIENCE
from friendprint.crawler.budget import consent, forecast
from friendprint.crawler.budget.plan import Capacity, Estimate, estimate, read_capacity
from friendprint.crawler.collect import sampling
from friendprint.crawler.seeds import AccountId, ScreenName, as_meant, parse_seed
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.options import Options
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.service import leases

ASSUMED_AUDIENCE = 1_000


@dataclass(kw_only=True)
class ScanPlan:
    """The cost of some seeds, as the HTTP API and the dashboard show it."""

    accounts: int  # that the figures are for
    audiences: int  # posts and communities, whose sizes only VK knows
    names: int  # screen names, which may be communities'; with any, the figures are the least that it takes
    unusable: int
    is_guess: bool  # there are names, or audiences were taken to have ASSUMED_AUDIENCE accounts each
    held_above: int  # a batch that is counted at more calls waits for consent
    calls: int
    seconds: int | None  # None while no token can do the work
    limit: str
    tokens: int
    fits_month: bool
    month_left: int
    sample_that_fits: int


def estimate_batch(connection: Connection, settings: Settings, batch: Batch) -> Estimate:
    """Estimate a scan in this process, which pays nothing for what is stored."""
    now = time.time()
    capacity = read_capacity(connection, settings.limits, token_kinds(connection, settings), now)
    return replace(
        estimate(forecast.calls_expected(connection, batch), capacity, now),
        accounts=forecast.accounts_to_crawl(connection, batch),
        depth=batch.depth,
        sample_that_fits=forecast.sample_that_fits(connection, batch, capacity.month_left),
    )


def estimate_accounts(
    connection: Connection,
    settings: Settings,
    accounts: int,
    options: Options,
    *,
    tokens: int | None,
    sizes: Sequence[int] = (),
    listing: float | None = None,
) -> Estimate:
    """Estimate accounts of which none is stored, with no other batch running. `sizes` are the audiences'."""
    now = time.time()
    capacity = planned_capacity(connection, settings, now, tokens)
    calls = forecast.calls_for(accounts, options)
    calls["listing"] = accounts / IDS_A_PAGE if listing is None else listing
    sample = forecast.largest_sample(sizes or [accounts], options, capacity.month_left)
    return replace(
        estimate(calls, capacity, now), accounts=accounts, depth=options.depth, sample_that_fits=sample
    )


def estimate_seeds(
    connection: Connection,
    settings: Settings,
    seeds: Iterable[str],
    options: Options,
    *,
    accounts: int | None = None,
    tokens: int | None = None,
) -> ScanPlan:
    """Estimate some seeds or, for a caller who has none, a number of `accounts`."""
    parsed = {as_meant(seed, options) if (seed := parse_seed(text)) else text for text in seeds}
    ids, names, unusable = (
        sum(isinstance(seed, kind) for seed in parsed) for kind in (AccountId, ScreenName, str)
    )
    audiences = len(parsed) - ids - names - unusable
    most = options.sample_size
    # A sample bounds an audience of any size. Without one, its size is a guess.
    size = max(LARGE_AUDIENCE, most) if most else ASSUMED_AUDIENCE
    one_by_one = accounts or ids + names
    if not accounts or most:
        accounts = min(one_by_one, most or one_by_one) + audiences * (most or size)
    listing = audiences * forecast.calls_to_gather(size, options, most)
    listing += sampling.calls_to_choose(one_by_one, most or one_by_one, options)
    sizes = [one_by_one, *[LARGE_AUDIENCE] * audiences]
    ahead = estimate_accounts(
        connection, settings, accounts, options, tokens=tokens, sizes=sizes, listing=listing
    )
    # Who gives a name and a sample has agreed to that sample of whatever the name stands for.
    of_names = names * most * forecast.calls_an_account(options) if most else 0
    return ScanPlan(
        accounts=accounts,
        audiences=audiences,
        names=names,
        unusable=unusable,
        is_guess=bool(names or (audiences and not most)),
        held_above=consent.allowance(ahead.calls + of_names),
        calls=ahead.calls,
        seconds=round(ahead.seconds) if ahead.capacity.can_make(forecast.calls_for(1, options)) else None,
        limit=ahead.limit,
        tokens=len(ahead.capacity.tokens),
        fits_month=ahead.fits_month,
        month_left=round(ahead.capacity.month_left),
        sample_that_fits=ahead.sample_that_fits,
    )


def planned_capacity(
    connection: Connection, settings: Settings, now: float, tokens: int | None = None
) -> Capacity:
    """The capacity of this many tokens: by default all that are known, and at least one."""
    kinds = list((token_kinds(connection, settings) | leases.tokens_in_use(connection, now)).items())
    tokens = tokens or len(kinds) or 1
    # Tokens beyond the known ones are taken to be user tokens of other users.
    kinds += [(f"planned {number}", False) for number in range(tokens)]
    return read_capacity(connection, settings.limits, dict(kinds[:tokens]), now)
