"""Spends what a page has left where its first scores have left doubt."""

from friendprint.crawler.kinds.page_samples import ROUNDS, Seen, add_round
from friendprint.scorer.shares import UNCLEAR, conclusion_of
from friendprint.store.batches import audiences, audits, batches
from friendprint.store.db.database import Connection


def begin_second_round(connection: Connection, batch_id: int) -> bool:
    """For a batch that is judged and would now be finished. False if it is no page, or has no more to do."""
    page, batch = audits.page_of(connection, batch_id), batches.get(connection, batch_id)
    if not (page and batch and 0 < page.rounds < ROUNDS) or batch.unread:
        return False
    numbers = {each.name: each.number for each in audiences.of_batch(connection, batch_id)}
    seen = {
        numbers[each["audience"]]: Seen(
            each.get("bot_share"),
            conclusion_of(each.get("bot_share_low"), each.get("bot_share_high")) != UNCLEAR,
        )
        for each in (batch.summary or {}).get("audiences", [])
        if each["audience"] in numbers
    }
    return add_round(connection, batch, page, seen)
