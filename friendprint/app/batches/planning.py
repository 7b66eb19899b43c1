"""What a scan will cost, before any call is spent on it."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from friendprint.app.batches.sample_advice import LARGE_AUDIENCE
from friendprint.app.batches.status import get_batch
from friendprint.app.settings import Settings
from friendprint.app.tokens.stored import token_kinds
from friendprint.crawler import costs, forecast
from friendprint.crawler.capacity import read_capacity
from friendprint.crawler.limits import IDS_A_PAGE
from friendprint.crawler.plan import Capacity, Plan, estimate
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.depths import DEPTHS
from friendprint.options import Options
from friendprint.store import leases
from friendprint.store.database import Connection

ASSUMED_AUDIENCE = 1_000


@dataclass(frozen=True)
class Forecast:
    accounts: int
    depth: str
    plan: Plan
    capacity: Capacity
    sample_that_fits: int
    resumed: bool = False


@dataclass(kw_only=True)
class Estimate:
    accounts: int  # that the figures are for
    audiences: int  # posts and communities, whose sizes only VK knows
    names: int  # screen names, each taken to be one account
    unusable: int
    is_guess: bool  # audiences were taken to have ASSUMED_AUDIENCE accounts each
    calls: int
    seconds: int
    limit: str
    tokens: int
    fits_month: bool
    month_left: int
    sample_that_fits: int


def forecast_batch(connection: Connection, settings: Settings, batch_id: int) -> Forecast:
    """For a scan in this process, which pays nothing for what is stored."""
    batch, now = get_batch(connection, batch_id), time.time()
    capacity = read_capacity(connection, settings.limits, token_kinds(connection, settings), now)
    accounts = forecast.accounts_to_crawl(connection, batch)
    plan = estimate(forecast.calls_expected(connection, batch), capacity, now)
    sample = forecast.sample_that_fits(connection, batch, capacity.month_left)
    return Forecast(accounts, batch.depth, plan, capacity, sample, resumed=batch.approved)


def forecast_accounts(
    connection: Connection,
    settings: Settings,
    accounts: int,
    options: Options,
    *,
    tokens: int | None,
    sizes: Sequence[int] = (),
) -> Forecast:
    """The usual cost, if no account is stored yet and no other batch runs. `sizes` are the audiences'."""
    now = time.time()
    capacity = _planned_capacity(connection, settings, now, tokens)
    calls = costs.calls_for(accounts, options)
    if not DEPTHS[options.depth].reads_friends:  # beside friend lists, the listing is too little to count
        calls["listing"] = accounts / IDS_A_PAGE
    plan = estimate(calls, capacity, now)
    sample = forecast.largest_sample(sizes or [accounts], options, capacity.month_left)
    return Forecast(accounts, options.depth, plan, capacity, sample)


def estimate_seeds(
    connection: Connection,
    settings: Settings,
    seeds: Iterable[str],
    options: Options,
    *,
    accounts: int | None = None,
    tokens: int | None = None,
) -> Estimate:
    """`accounts` is for a caller who knows their number and has no seeds."""
    parsed = {parse_seed(text) or text for text in seeds}
    ids, names, unusable = (
        sum(isinstance(seed, kind) for seed in parsed) for kind in (AccountId, ScreenName, str)
    )
    audiences = len(parsed) - ids - names - unusable
    if audiences:
        sizes = [ids + names, *[max(LARGE_AUDIENCE, options.sample_size or 0)] * audiences]
        accounts = accounts or ids + names + audiences * ASSUMED_AUDIENCE
    else:
        accounts = accounts or ids + names
        sizes = [accounts]
    if most := options.sample_size:
        accounts = sum(min(size, most) for size in sizes)
    ahead = forecast_accounts(connection, settings, accounts, options, tokens=tokens, sizes=sizes)
    return Estimate(
        accounts=accounts,
        audiences=audiences,
        names=names,
        unusable=unusable,
        is_guess=bool(audiences) and not options.sample_size,
        calls=ahead.plan.calls,
        seconds=round(ahead.plan.seconds),
        limit=ahead.plan.binding,
        tokens=len(ahead.capacity.tokens),
        fits_month=ahead.plan.fits_month,
        month_left=round(ahead.capacity.month_left),
        sample_that_fits=ahead.sample_that_fits,
    )


def _planned_capacity(connection: Connection, settings: Settings, now: float, tokens: int | None) -> Capacity:
    """For this many tokens; by default those that are set, stored or with a running crawler, and at least one."""
    kinds = list((token_kinds(connection, settings) | leases.tokens_in_use(connection, now)).items())
    tokens = tokens or len(kinds) or 1
    # Tokens beyond the known ones are taken to be user tokens of other users.
    kinds += [(f"planned {number}", False) for number in range(tokens)]
    return read_capacity(connection, settings.limits, dict(kinds[:tokens]), now)
