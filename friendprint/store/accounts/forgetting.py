"""Removes stored data by account or by age, also from inside packed friend lists."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sqlalchemy import Column, ColumnElement, Connection, Text, cast, func, or_, select

from friendprint.store.accounts import friend_lists, list_index, packing
from friendprint.store.accounts.friend_lists import StoredList
from friendprint.store.accounts.friend_rows import FriendRows, Ints, distinct, find
from friendprint.store.batches.batches import UNFINISHED, move, note_shortfall, shortfall_of
from friendprint.store.batches.seed_entries import POSITIONS_A_SEED
from friendprint.store.batches.summary import AudienceFigures, Summary
from friendprint.store.db import bulk, tables
from friendprint.store.db.tables import batches, counters, current_scores, entries, profiles
from friendprint.store.scores import scores
from friendprint.words import N_, from_store

type Mentions = Callable[[str], bool]

FORGOTTEN = "[forgotten]"
UNTITLED = N_("untitled")
# By name, so that a new table is covered from the start.
_NAMING_ACCOUNTS = [profiles.c.id] + [
    column
    for table in tables.metadata.sorted_tables
    for column in table.columns
    if column.name in ("account_id", "profile_id") and table is not entries
]
# A row goes if this text names a forgotten account. A page has no id until VK has been asked about it.
_NAMING_IN_WORDS = (
    tables.likes.c.item,
    tables.watches.c.page,
    tables.watches.c.audience,
    tables.audit_pages.c.input,
)
# Texts of users and of VK, and what takes the place of one that names a forgotten account.
_TEXTS = (
    (batches.c.title, UNTITLED),
    (batches.c.request_key, None),
    (tables.audiences.c.input, FORGOTTEN),
    (tables.audiences.c.name, FORGOTTEN),
    (tables.labels.c.group_name, FORGOTTEN),
    (tables.labels.c.quality, FORGOTTEN),
)
_IN_WORDS = entries.c.input.is_distinct_from(cast(entries.c.account_id, Text))


def forget_accounts(
    connection: Connection, account_ids: Sequence[int], mentions: Mentions
) -> tuple[int, set[int]]:
    """Remove all that names the accounts. Return how many rows went or changed, and the batches that lost one."""
    chosen = bulk.numbers(connection, account_ids)
    removed, tied = remove_from_lists(connection, account_ids)
    scores.mark_outdated(connection, sorted(tied))
    removed += sum(
        connection.execute(column.table.delete().where(column.in_(chosen))).rowcount
        for column in _NAMING_ACCOUNTS
    )

    # Their own entries, and the seeds that are no account or none yet: names, items and broken links.
    inputs = _mentioning(connection, entries.c.input, mentions, _IN_WORDS)
    theirs = entries.c.account_id.in_(chosen) | (entries.c.account_id.is_(None) & entries.c.input.in_(inputs))
    # A batch's title is made of its first two seeds.
    titled = select(entries.c.batch_id).where(theirs, entries.c.position.in_([0, POSITIONS_A_SEED]))
    connection.execute(batches.update().where(batches.c.id.in_(titled)).values(title=UNTITLED))
    statement = entries.delete().where(theirs).returning(entries.c.batch_id, entries.c.state)
    gone = Counter((batch_id, state) for batch_id, state in connection.execute(statement))
    for (batch_id, state), count in gone.items():
        move(connection, batch_id, count, source=state, target=None)

    # Those who liked their posts keep their rows.
    removed += _replace(connection, entries.c.input, inputs, FORGOTTEN)
    removed += _forget_in_texts(connection, mentions) + _forget_in_json(connection, mentions)
    removed += _forget_in_shortfalls(connection, mentions)
    return removed + gone.total(), {batch_id for batch_id, _ in gone}


def forget_before(connection: Connection, cutoff: float) -> int:
    """Remove all older data, and return how many rows went. Labels are the user's own work, and stay."""
    old_scores = select(current_scores.c.account_id).where(current_scores.c.crawled_at < cutoff)
    times = counters.c.overview_at, counters.c.photos_at, counters.c.posts_at, counters.c.groups_at
    statements = (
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
    removed = sum(connection.execute(statement).rowcount for statement in statements)
    return removed + remove_lists_before(connection, cutoff)


def remove_from_lists(connection: Connection, account_ids: Sequence[int]) -> tuple[int, set[int]]:
    """Remove the accounts' lists, and them from all others.

    Return how many lists went or changed, and the accounts that VK's lists tied to them.
    """
    table, forgotten = tables.friend_lists, distinct(account_ids)
    statement = table.delete().where(bulk.key_among(connection, table.c.account_id, account_ids))
    own = connection.execute(statement.returning(table.c.segment, table.c.friend_ids)).all()
    owners = set().union(*list_index.lists_naming(connection, account_ids).values())
    naming: list[tuple[int | None, int]] = [(None, each) for each in sorted(owners)]
    naming += [
        (batch_id, account_id)
        for batch_id, account_id, each in friend_lists.every(connection, tables.supplied_lists)
        if len(find(forgotten, each.friends)[0])
    ]
    for batch_id, account_id in naming:
        _strike_out(connection, batch_id, account_id, forgotten)
    # Only now, with those lists locked, can no new segment take them in as they were.
    segments = list_index.segments_naming(connection, account_ids) | {
        row.segment for row in own if row.segment
    }
    list_index.drop_segments(connection, segments)
    return len(own) + len(naming), owners.union(*(packing.unpack_ids(row.friend_ids).tolist() for row in own))


def remove_lists_before(connection: Connection, cutoff: float) -> int:
    """Remove old lists, and old data that newer ones took over. Return how many lists went or changed."""
    own = tables.friend_lists
    count = connection.execute(own.delete().where(own.c.fetched_at < cutoff)).rowcount
    for table in (own, tables.supplied_lists):
        for batch_id, account_id, each in friend_lists.every(connection, table):
            rows = each.rows()
            if (rows.lacking(cutoff) != rows.lacking(0)).any():
                newer = FriendRows.unknown(rows.ids).updated(rows[~rows.lacking(cutoff)])
                friend_lists.amend(connection, account_id, each, newer, batch_id)
                count += 1
    list_index.drop_segments(connection, list_index.segments_with_dead_slots(connection, beyond=0))
    return count


def given_as(connection: Connection, account_ids: Sequence[int]) -> list[str]:
    """The seeds that have stood for these accounts."""
    own = entries.c.account_id.in_(bulk.numbers(connection, account_ids))
    return list(connection.scalars(select(entries.c.input).where(own, tables.GIVEN_IN_WORDS).distinct()))


def is_mentioned(connection: Connection, mentions: Mentions) -> bool:
    return bool(
        _mentioning(connection, batches.c.title, mentions)
        or _mentioning(connection, tables.watches.c.page, mentions)
        or _mentioning(connection, entries.c.input, mentions, _IN_WORDS)
    )


def _strike_out(connection: Connection, batch_id: int | None, account_id: int, forgotten: Ints) -> None:
    table, in_batch = friend_lists.table_of(batch_id)
    this = [*in_batch, table.c.account_id == account_id]
    if row := connection.execute(select(table).where(*this).with_for_update()).first():
        old = StoredList.of(row)
        new = old.with_rows(old.rows()[~np.isin(old.friends, forgotten)])
        if batch_id is None or len(new.friends):
            connection.execute(table.update().where(*this).values(new.columns()))
        else:
            connection.execute(table.delete().where(*this))


def _forget_in_texts(connection: Connection, mentions: Mentions) -> int:
    removed = sum(
        connection.execute(
            column.table.delete().where(column.in_(_mentioning(connection, column, mentions)))
        ).rowcount
        for column in _NAMING_IN_WORDS
    )
    return removed + sum(
        _replace(connection, column, _mentioning(connection, column, mentions), stand_in)
        for column, stand_in in _TEXTS
    )


def _forget_in_shortfalls(connection: Connection, mentions: Mentions) -> int:
    keys = connection.execute(select(tables.shortfalls.c.batch_id, tables.shortfalls.c.audience))
    theirs = [(batch_id, audience) for batch_id, audience in keys if mentions(audience)]
    for batch_id, audience in theirs:
        shortfall = shortfall_of(connection, batch_id, audience)
        note_shortfall(connection, batch_id, audience, None)
        note_shortfall(connection, batch_id, FORGOTTEN, shortfall)
    return len(theirs)


def _forget_in_json(connection: Connection, mentions: Mentions) -> int:
    def without(record: dict[str, Any], *keys: str) -> dict[str, Any]:
        return record | {key: FORGOTTEN for key in keys if mentions(record.get(key) or "")}

    def of_summary(summary: Summary) -> Summary:
        cleaned = [AudienceFigures(**without(vars(each), "audience", "input")) for each in summary.audiences]
        return replace(summary, audiences=cleaned)

    cleaners: list[tuple[Column[Any], Callable[[Any], Any]]] = [
        (batches.c.summary, of_summary),
        (tables.walls.c.posts, lambda posts: [without(post, "text") for post in posts]),
    ]
    changed = 0
    for column, clean in cleaners:
        [key] = column.table.primary_key
        rows = connection.execute(select(key, column).execution_options(yield_per=1_000))
        for row_key, new in [(row_key, new) for row_key, old in rows if old and (new := clean(old)) != old]:
            changed += connection.execute(
                column.table.update().where(key == row_key).values({column: new})
            ).rowcount
    return changed


def _mentioning(
    connection: Connection, column: Column[str], mentions: Mentions, *conditions: ColumnElement[bool]
) -> list[str]:
    query = select(column).where(column.is_not(None), *conditions).distinct()
    texts = connection.scalars(query.execution_options(yield_per=10_000))
    if column is batches.c.title:  # by its words, since JSON's escapes can hide a name
        return [each for each in texts if mentions(from_store(each))]
    return list(filter(mentions, texts))


def _replace(connection: Connection, column: Column[str], texts: Sequence[str], stand_in: str | None) -> int:
    return connection.execute(
        column.table.update().where(column.in_(texts)).values({column: stand_in})
    ).rowcount
