"""Queues the stalest accounts to be crawled again, inside their share of the budget."""

import logging
import math
from collections import defaultdict

from friendprint.app.batches.submitting import submit_request
from friendprint.app.settings import Settings
from friendprint.crawler.costs import calls_an_account
from friendprint.crawler.limits import month_of, month_start
from friendprint.crawler.submit import Request
from friendprint.depths import DEPTHS
from friendprint.options import Options
from friendprint.store import batches, scores, spending
from friendprint.store.batches import UNFINISHED, Batch
from friendprint.store.database import Connection
from friendprint.store.tables import BatchState

log = logging.getLogger(__name__)

KEY = "recrawl "
DAY = 86_400
MOST_A_NIGHT = 200_000


def queue_stale_accounts(connection: Connection, settings: Settings, night: str, now: float) -> None:
    """What is left of the share is spread over the nights left in the month."""
    earlier = batches.with_key_starting(connection, KEY)
    if not settings.recrawl_share or any(batch.state in UNFINISHED for batch in earlier):
        return
    nights_left = math.ceil((month_start(now, months_ahead=1) - now) / DAY)
    allowance = _share_left(connection, settings, earlier, now) / nights_left

    cost = {depth: calls_an_account(Options(depth=depth)) for depth in DEPTHS}
    by_depth = defaultdict(list)
    most = min(MOST_A_NIGHT, max(0, int(allowance / min(cost.values()))))
    for account in scores.stalest(connection, before=now - settings.fresh_days * DAY, most=most):
        allowance -= cost[account.depth]
        if allowance < 0:
            break
        by_depth[account.depth].append(str(account.account_id))
    for depth, seeds in by_depth.items():
        key = f"{KEY}{month_of(now)} {night} {depth}"
        request = Request(
            seeds=seeds, options=Options(depth=depth), title=f"Stale accounts, {night}", key=key
        )
        submit_request(connection, request, settings, queued=True)
        log.info("stale accounts queued", extra={"accounts": len(seeds), "depth": depth})


def stop_at_share(connection: Connection, settings: Settings, now: float) -> None:
    """The accounts may cost more than the average that they were chosen by."""
    if not settings.recrawl_share:
        return
    earlier = batches.with_key_starting(connection, KEY)
    running = [batch for batch in earlier if batch.state == BatchState.RUNNING and batch.pending]
    if running and _share_left(connection, settings, earlier, now) <= 0:
        for batch in running:
            batches.switch(connection, batch.id, sources=UNFINISHED, target=BatchState.CANCELLED)


def _share_left(connection: Connection, settings: Settings, earlier: list[Batch], now: float) -> float:
    start = month_start(now, months_ahead=0)
    this_month = [b for b in earlier if b.state in UNFINISHED or (b.finished_at or b.created_at) >= start]
    spent = sum(sum(spending.of_batch(connection, batch.id).values()) for batch in this_month)
    return settings.recrawl_share * settings.monthly_calls - spent
