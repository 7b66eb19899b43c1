"""Removes stored data, by account or by age."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, func, or_, select

from friendprint.store import bulk, scores, tables
from friendprint.store.batches import UNFINISHED, move
from friendprint.store.seed_entries import POSITIONS_A_SEED
from friendprint.store.tables import (
    batches,
    counters,
    current_scores,
    entries,
    friend_lists,
    friendships,
    profiles,
)

_NAMING_ACCOUNTS = (
    profiles.c.id,
    tables.own_facts.c.account_id,
    tables.audience_members.c.account_id,
    counters.c.profile_id,
    friend_lists.c.account_id,
    friendships.c.account_id,
    friendships.c.friend_id,
    tables.supplied_friends.c.account_id,
    tables.supplied_friends.c.friend_id,
    tables.likes.c.account_id,
    tables.walls.c.account_id,
    tables.labels.c.account_id,
    current_scores.c.account_id,
    tables.features.c.account_id,
    tables.score_history.c.account_id,
)


def forget_accounts(connection: Connection, account_ids: Sequence[int]) -> tuple[int, set[int]]:
    """Returns how many rows went, and the batches that lost one."""
    chosen = bulk.numbers(connection, account_ids)
    listing_them = select(friendships.c.account_id).where(friendships.c.friend_id.in_(chosen))
    listed_by_them = select(friendships.c.friend_id).where(friendships.c.account_id.in_(chosen))
    scores.mark_outdated(connection, list(connection.scalars(listing_them.union(listed_by_them))))
    removed = sum(
        connection.execute(column.table.delete().where(column.in_(chosen))).rowcount
        for column in _NAMING_ACCOUNTS
    )

    # A batch's title is made of its first two seeds.
    titled = select(entries.c.batch_id).where(
        entries.c.account_id.in_(chosen), entries.c.position.in_([0, POSITIONS_A_SEED])
    )
    connection.execute(batches.update().where(batches.c.id.in_(titled)).values(title="untitled"))
    statement = (
        entries.delete()
        .where(entries.c.account_id.in_(chosen))
        .returning(entries.c.batch_id, entries.c.state)
    )
    gone = Counter((batch_id, state) for batch_id, state in connection.execute(statement))
    for (batch_id, state), count in gone.items():
        move(connection, batch_id, count, source=state, target=None)
    return removed + gone.total(), {batch_id for batch_id, _ in gone}


def forget_before(connection: Connection, cutoff: float) -> int:
    """Returns how many rows went. Labels are the user's own work, and stay."""
    old_lists = select(friend_lists.c.account_id).where(friend_lists.c.fetched_at < cutoff)
    old_scores = select(current_scores.c.account_id).where(current_scores.c.crawled_at < cutoff)
    times = counters.c.overview_at, counters.c.photos_at, counters.c.posts_at, counters.c.groups_at
    statements = (
        friendships.delete().where(friendships.c.account_id.in_(old_lists)),
        friend_lists.delete().where(friend_lists.c.fetched_at < cutoff),
        profiles.delete().where(profiles.c.fetched_at < cutoff),
        tables.own_facts.delete().where(tables.own_facts.c.fetched_at < cutoff),
        tables.likes.delete().where(tables.likes.c.fetched_at < cutoff),
        tables.walls.delete().where(tables.walls.c.fetched_at < cutoff),
        counters.delete().where(or_(*(at < cutoff for at in times))),
        tables.features.delete().where(tables.features.c.account_id.in_(old_scores)),
        tables.score_history.delete().where(
            (tables.score_history.c.scored_at < cutoff) | tables.score_history.c.account_id.in_(old_scores)
        ),
        current_scores.delete().where(current_scores.c.crawled_at < cutoff),
        # A queued batch that is still going is work that the operator expects to be done.
        batches.delete().where(
            func.coalesce(batches.c.finished_at, batches.c.created_at) < cutoff,
            ~(batches.c.queued & batches.c.state.in_(UNFINISHED)),
        ),
    )
    return sum(connection.execute(statement).rowcount for statement in statements)
