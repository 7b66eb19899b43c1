"""Checks watched pages in this process, beside the service or without one."""

import time
from collections.abc import Sequence

from friendprint.app.config.settings import Settings
from friendprint.app.run.runner import Runner
from friendprint.app.service.scoring_jobs import ScoringJobs
from friendprint.app.watching.checks import DELIVERY, FEWEST_CALLS, close_checks, start_check
from friendprint.app.watching.history import WatchedPage, page_of, watched_pages
from friendprint.app.watching.managing import add_watch, find_watch, remove_watch
from friendprint.crawler.errors import Blocked
from friendprint.errors import UserError
from friendprint.options import Options
from friendprint.store.batches import watches
from friendprint.store.batches.watches import Watch
from friendprint.store.db.database import Database
from friendprint.store.service import jobs, tokens
from friendprint.words import _


def add_and_count(database: Database, settings: Settings, text: str, calls: int | None) -> WatchedPage:
    """Watch a page and count it, with a few calls. A new page that cannot be read is not kept."""
    Runner(settings).check_access(database, Options())
    with database.write() as connection:
        watch = add_watch(connection, settings, text, calls)
        if watches.checks(connection, watch_id=watch.id, limit=1):
            return page_of(connection, watch)
        start_check(connection, settings, watch, time.time(), most_calls=FEWEST_CALLS)
    block = finish_checks(database, settings, [watch])
    with database.write() as connection:
        found = find_watch(connection, text)
        page = page_of(connection, found)
        problem = str(block) if block else page.problem
        if found.id != watch.id or not problem or (block and not block.for_good):
            return page
        remove_watch(connection, text)
    raise UserError(_("{page} cannot be watched: {cause}.", page=watch.page, cause=problem.rstrip(".")))


def check_now(database: Database, settings: Settings) -> list[WatchedPage]:
    """Check every page with what is left of its allowance for the night."""
    Runner(settings).check_access(database, Options())
    with database.write() as connection:
        tokens.end_rests(connection)
        close_checks(connection, time.time())
        for watch in (every := watches.find(connection)):
            start_check(connection, settings, watch, time.time())
    finish_checks(database, settings, every)
    if settings.webhook_url:  # or else they are left to a service that may have the address
        with database.read() as connection:
            deliveries = jobs.keys(connection, kind=DELIVERY)
        for key in deliveries:
            ScoringJobs(database, settings).run(key)
    with database.read() as connection:
        return watched_pages(connection)


def finish_checks(database: Database, settings: Settings, pages: Sequence[Watch]) -> Blocked | None:
    """Run the open checks of these pages. They are queued, so the service finishes what is cut short here."""
    with database.read() as connection:
        checks = [
            check
            for each in pages
            for check in watches.checks(connection, watch_id=each.id, finished_at=None)
        ]
    block = Runner(settings).finish(database, [check.batch_id for check in checks if check.batch_id])
    with database.write() as connection:
        close_checks(connection, time.time())
    return block
