"""Checks the database, Redis, the model, each token and the budget."""

import asyncio
import time
from collections.abc import Iterator
from typing import NamedTuple

from crawler.collect import newest_id
from crawler.collect.caller import Caller, attempt
from crawler.errors import CrawlError
from crawler.limits import month_of, month_start
from crawler.pool.pauses import ANY
from crawler.pool.tokens import NO_TOKEN, Token
from crawler.probing import probe
from crawler.session import Crawler, open_crawler
from ops import words
from ops.crawling import crawler_config
from ops.database import check_source, open_database
from ops.errors import UserError
from ops.scoring.models import check_model
from ops.settings import Settings
from scorer.errors import ScorerError
from store import spending
from store.database import Database
from store.errors import StoreError


class Check(NamedTuple):
    name: str
    ok: bool
    text: str


def examine(settings: Settings) -> Iterator[Check]:
    yield _redis(settings)
    try:
        check_model(settings.model)
        yield Check("model", True, f"{settings.model or 'forest'} loads")
    except ScorerError as error:
        yield Check("model", False, str(error))
    try:
        with open_database(settings) as database:
            check_source(database, settings)
            yield Check("database", True, f"{database.name} answers")
            try:
                yield from asyncio.run(_tokens(database, settings))
            except CrawlError as error:
                yield Check("tokens", False, str(error))
            yield _budget(database, settings)
    except (StoreError, UserError) as error:
        yield Check(
            "database", False, f"{error} Tokens are not tried, since their calls could not be recorded."
        )


def _redis(settings: Settings) -> Check:
    if settings.redis_url is None:
        return Check("Redis", True, "not set, so scoring runs in the crawler's process")
    from redis import RedisError

    from ops.service.job_queue import open_queue

    try:
        queue = open_queue(settings)
        return Check(
            "Redis",
            True,
            f"answers, with {words.count(queue.count if queue is not None else 0, 'job')} waiting",
        )
    except (RedisError, UserError) as error:
        return Check("Redis", False, f"does not answer: {error}")


def _budget(database: Database, settings: Settings) -> Check:
    now = time.time()
    with database.read() as connection:
        left = max(0, settings.monthly_calls - spending.in_month(connection, month_of(now)))
    renewed = words.moment(month_start(now, months_ahead=1))
    return Check("budget", left > 0, f"{left:,} of {settings.monthly_calls:,} calls are left until {renewed}")


async def _tokens(database: Database, settings: Settings) -> list[Check]:
    async with open_crawler(database, crawler_config(settings)) as crawler:
        await crawler.holding.introduced()
        tokens = list(crawler.dispatcher.pool.tokens.values())
        checks = await asyncio.gather(*(_token(crawler, token) for token in tokens))
        if crawler.holding.calls_per_second() and any(check.ok for check in checks):
            fresh_after = time.time() - settings.fresh_days * 86_400
            found: object = settings.newest_id
            found = found or await attempt(
                newest_id.measure(Caller(crawler.dispatcher, None), crawler.lease, fresh_after)
            )
            text = str(found)
            checks.append(Check("newest id", True, text))
    return checks or [Check("tokens", False, NO_TOKEN)]


async def _token(crawler: Crawler, token: Token) -> Check:
    if block := crawler.dispatcher.block_on(ANY, token.fingerprint):
        return Check(token.label, False, str(block))
    # If a running crawler holds the token, this waits for a turn with it.
    abilities = await probe(Caller(crawler.dispatcher, None), token)
    supports = f"supports {', '.join(abilities.depths) or 'no depth'}"
    text = "; ".join(
        [
            f"{'service' if token.is_service else 'user'} token, {supports}",
            *dict.fromkeys(abilities.lacking.values()),
        ]
    )
    return Check(token.label, bool(abilities.depths), text)
