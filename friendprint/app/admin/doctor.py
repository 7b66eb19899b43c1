"""Checks the database, Redis, the model, each token, our assumptions about VK and the budget."""

import asyncio
import itertools
import time
from collections.abc import Iterator

from friendprint import words
from friendprint.app.admin.token_check import Check, check_token, failed
from friendprint.app.admin.vk_checks import check_behaviours, check_followers_count, check_id_ranges
from friendprint.app.config.database import check_source, open_database
from friendprint.app.config.settings import Settings
from friendprint.app.run.crawling import crawler_config
from friendprint.app.scoring.models import check_model
from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.engine.session import open_crawler
from friendprint.crawler.pool.tokens import NO_TOKEN
from friendprint.crawler.vk.limits import month_of, month_start
from friendprint.errors import CrawlError, ScorerError, SettingsError, StoreError, UserError
from friendprint.store.db.database import Database
from friendprint.store.service import spending
from friendprint.words import N_, _

COUNT_COVERS = N_(
    "this counts only the calls made through this database, while VK also counts your other databases and programs; "
    "if you have any, divide FRIENDPRINT_MONTHLY_CALLS and FRIENDPRINT_DAILY_CAPS among them"
)


def examine(settings: Settings) -> Iterator[Check]:
    yield _redis(settings)
    try:
        check_model(settings.model)
        yield Check(
            N_("model"), True, _("loads"), private=_("model: {name} loads", name=settings.model or "forest")
        )
    except ScorerError as error:
        yield failed("model", _("does not load"), error)
    try:
        with open_database(settings) as database:
            check_source(database, settings)
            yield Check(
                N_("database"), True, _("answers"), private=_("database: {name} answers", name=database.name)
            )
            try:
                yield from asyncio.run(_tokens(database, settings))
            except (CrawlError, SettingsError) as error:
                yield failed(N_("tokens"), _("cannot be used"), error)
            yield _budget(database, settings)
    except (StoreError, UserError) as error:
        yield failed("database", _("cannot record calls, so no token is tried"), error)


def _redis(settings: Settings) -> Check:
    if settings.redis_url is None:
        return Check("Redis", True, _("not set, so scoring runs in the crawler's process"))
    from redis import RedisError

    from friendprint.app.service.crawl import open_queue

    try:
        queue = open_queue(settings)
        return Check(
            "Redis",
            True,
            _(
                "answers, with {jobs} waiting",
                jobs=words.count(queue.count if queue is not None else 0, "job"),
            ),
        )
    except (RedisError, UserError) as error:
        return failed("Redis", _("does not answer"), error)


def _budget(database: Database, settings: Settings) -> Check:
    now = time.time()
    with database.read() as connection:
        left = max(0, settings.monthly_calls - spending.in_month(connection, month_of(now)))
    renewed = words.moment(month_start(now, months_ahead=1))
    text = _("{left:,} of {budget:,} calls are left", left=left, budget=settings.monthly_calls)
    return Check(
        N_("budget"),
        left > 0,
        f"{text}; {_(COUNT_COVERS)}",
        private=_("budget: {left} until {time}; {caveat}", left=text, time=renewed, caveat=_(COUNT_COVERS)),
    )


async def _tokens(database: Database, settings: Settings) -> list[Check]:
    async with open_crawler(database, crawler_config(settings)) as crawler:
        await crawler.token_leases.introduced()
        vk, tokens = Caller(crawler.dispatcher, None), list(crawler.dispatcher.pool.tokens.values())
        # A stored token's label is the user's own text, and may be a person's name.
        numbered = {token.fingerprint: token.label for token in settings.parsed_tokens()}
        stored = (_("stored token {number}", number=number) for number in itertools.count(1))
        checks = await asyncio.gather(
            *(check_token(vk, token, numbered.get(token.fingerprint) or next(stored)) for token in tokens)
        )
        if not crawler.dispatcher.block_on("users.get"):
            checks += [await check_id_ranges(vk, crawler.lease), await check_followers_count(vk)]
            checks += await check_behaviours(vk)
    return checks or [Check("tokens", False, _(NO_TOKEN))]
