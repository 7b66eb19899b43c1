import asyncio

from friendprint.app.run.crawling import crawler_config
from friendprint.crawler.engine.session import open_crawler
from friendprint.crawler.pool import token_leases


async def test_a_heartbeat_that_ends_after_the_stop_leaves_no_token_in_use(world, monkeypatch):
    _, user = world({})
    negotiate = token_leases._negotiate

    def as_before_the_stop(connection, crawler_id, usable, *others):
        return negotiate(connection, crawler_id, dict.fromkeys(usable, True), *others)

    with user.database() as database:
        async with asyncio.timeout(60), open_crawler(database, crawler_config(user.settings())) as crawler:
            crawler.dispatcher.stop()
            await crawler.token_leases.close_all()
            monkeypatch.setattr(token_leases, "_negotiate", as_before_the_stop)
            await crawler.token_leases._beat()
            assert all(leased.closing for leased in crawler.token_leases.held.values())
