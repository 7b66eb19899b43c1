"""A batch with a limit of calls: how it meets a failing VK, and how its crawl ends at the limit."""

import time

from friendprint.crawler.collect.listing import give_up
from friendprint.crawler.errors import Blocked
from friendprint.crawler.sources.own_profile import UNREADABLE
from friendprint.options import DEPTHS
from friendprint.store.accounts import profiles
from friendprint.store.batches import audiences, batches, seed_entries, work
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.work import Finding
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import SEED_STAGES, Evidence, Stage
from friendprint.store.service import spending
from friendprint.words import N_, Message

OUT_OF_CALLS = N_("the limit of calls was reached")
FAILING = N_("VK kept failing")
# After this a part that still fails is given up, or one broken post would hold its page back for ever.
PATIENCE_SECONDS = 3_600
SHORTEST_WAIT_SECONDS = 60
FEW_CALLS, FEW_LOST = 5, 0.03  # to try the tokens, and of the limit
FEW_UNREAD = 0.1  # of a batch's accounts; with more, its answer does not stand for them all


def wait_out(batch: Batch, why: str) -> None:
    """Raise Blocked while the batch should wait for a failure of VK's to pass. Each wait doubles its age."""
    now = time.time()
    if (age := now - batch.created_at) < PATIENCE_SECONDS:
        cause = Message("VK keeps failing ({why})", why=why)
        raise Blocked(cause, now + max(age, SHORTEST_WAIT_SECONDS))


def is_spent(connection: Connection, batch: Batch) -> bool:
    return spending.calls_left(connection, [batch.id]).get(batch.id, 1) <= 0


def is_mostly_read(batch: Batch) -> bool:
    """Whether the limit and VK's failures have left out only a few of its accounts."""
    left_out = batch.unread + batch.failed + batch.pending
    return left_out <= FEW_UNREAD * (left_out + batch.crawled + batch.done)


def lost_many_calls(connection: Connection, batch: Batch) -> bool:
    """Whether kills and VK's failures took enough of its limit to change its samples."""
    if batch.calls_answered is None:
        return False
    lost = sum(spending.of_batch(connection, batch.id).values()) - batch.calls_answered
    return lost > FEW_CALLS + FEW_LOST * (batch.options.most_calls or 0)


def can_be_topped_up(connection: Connection, batch: Batch) -> bool:
    return bool(batch.failed or batch.unread) or lost_many_calls(connection, batch)


def end_crawl(connection: Connection, batch: Batch, crawler_id: str) -> bool:
    """End the crawl of a batch that has spent its limit. Return False if there is nothing to do yet.

    The accounts that are left are taken out of its samples, which stay fair.
    """
    if batch.stage in SEED_STAGES:
        if not batches.claim_seeds(connection, batch, crawler_id):
            return False
        for each in seed_entries.unlisted(connection, batch.id):
            give_up(connection, batch.id, each, OUT_OF_CALLS)
        if batch.pending:  # a night's newcomers, who belong to no audience yet
            _keep_as_one_audience(connection, batch)
        batches.change(connection, batch.id, stage=Stage.CRAWLING, crawler_id=None)
        return True
    claims = work.claim(connection, batch.id, crawler_id, after_turn=-1, most=batch.pending)
    left = [each.account_id for each in claims]
    work.release(connection, batch.id, left)
    if not left or len(left) < batch.pending:  # the others may still be finished
        return False
    if not DEPTHS[batch.depth].reads_friends:
        states, now = profiles.states(connection, left), time.time()
        found = [Finding(each, UNREADABLE.get(states[each], Evidence.PROFILE), now) for each in states]
        work.mark_crawled(connection, batch.id, found)
        left = [each for each in left if each not in states]
    seed_entries.remove(connection, batch.id, seed_entries.pending_positions(connection, batch.id))
    batches.change(connection, batch.id, unread=batch.unread + len(left))
    return True


def _keep_as_one_audience(connection: Connection, batch: Batch) -> None:
    accounts = list(seed_entries.given_one_by_one(connection, batch.id).values())
    audiences.save(connection, batch.id, audiences.Audience(audiences.ONE_BY_ONE, "", "", len(accounts)))
    audiences.add_members(connection, batch.id, audiences.ONE_BY_ONE, accounts)
