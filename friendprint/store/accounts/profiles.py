"""The profiles, likes and posts of scanned accounts, and the counters of their friends."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypedDict

from sqlalchemy import Connection, case, func, select

from friendprint.store.db import bulk
from friendprint.store.db.tables import OWN_FACTS, ProfileState, counters, likes, own_facts, profiles, walls

# The counters that each of the four calls brings.
PARTS = {
    "overview": ("friends", "subscriptions", "albums"),
    "photos": ("photos",),
    "posts": ("posts",),
    "groups": ("groups",),
}

type Profile = tuple[int, ProfileState, int | None]  # id, state, followers
type Facts = tuple[bool | None, ...]  # one for each of OWN_FACTS
type CounterRow = tuple[int | None, ...]  # the profile's id, then the counters of one part


class CounterGaps(NamedTuple):
    profile_id: int
    parts: list[str]
    albums: int | None


class Post(TypedDict):
    text: str
    created_at: int
    likes: int | None
    reposts: int | None
    comments: int | None
    views: int | None
    attachments: int
    is_repost: bool


def save(connection: Connection, rows: Iterable[Profile], now: float) -> None:
    # Only an open profile has followers, so any other state travels in their place, negated.
    # One order for every writer keeps concurrent ones from deadlocking.
    values = {profile_id: -state if state else followers for profile_id, state, followers in rows}
    ids = sorted(values)
    for pairs in bulk.number_pairs(connection, ids, [values[each] for each in ids]):
        profile_id, value = pairs.selected_columns
        state, followers = case((value < 0, -value), else_=0), case((value >= 0, value))
        columns = select(profile_id, state, followers)
        statement = bulk.insert_from(
            connection, profiles, ["id", "state", "followers"], columns, fetched_at=now
        )
        new = statement.excluded
        differs = (new.state != profiles.c.state) | new.followers.is_distinct_from(profiles.c.followers)
        changes = {"state": new.state, "followers": new.followers, "fetched_at": now}
        changes["changed_at"] = case((differs, now), else_=profiles.c.changed_at)
        connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=changes))


def save_own(connection: Connection, rows: Collection[tuple[Profile, Facts]], now: float) -> None:
    """Store the profiles and facts of a batch's own accounts, each at most once."""
    save(connection, (profile for profile, _ in rows), now)
    facts = [(profile[0], *facts) for profile, facts in rows]
    bulk.upsert_rows(connection, own_facts, ["account_id", *OWN_FACTS], facts, fetched_at=now)


def stale_own(connection: Connection, ids: Sequence[int], fresh_after: float) -> list[int]:
    """Return those of a batch's own accounts whose profile or facts are missing or stale."""
    query = select(bulk.joined(own_facts.c.account_id)).where(
        bulk.key_among(connection, own_facts.c.account_id, ids),
        own_facts.c.fetched_at >= fresh_after,
        profiles.c.id == own_facts.c.account_id,
        profiles.c.fetched_at >= fresh_after,
    )
    fresh = set(bulk.split(connection.scalar(query)))
    return [each for each in ids if each not in fresh]


def states(connection: Connection, ids: Sequence[int]) -> dict[int, int]:
    query = select(bulk.joined(profiles.c.id), bulk.joined(profiles.c.state))
    found, found_states = connection.execute(
        query.where(bulk.key_among(connection, profiles.c.id, ids))
    ).one()
    return dict(zip(bulk.split(found), bulk.split(found_states), strict=True))


def save_counters(
    connection: Connection, rows_by_part: Mapping[str, Sequence[CounterRow]], now: float
) -> None:
    # Every row is locked first, in one order, since the parts below cover different profiles.
    touched = {row[0] for rows in rows_by_part.values() for row in rows}
    lock = bulk.insert_rows(connection, counters, ["profile_id"], sorted((each,) for each in touched))
    connection.execute(
        lock.on_conflict_do_update(index_elements=["profile_id"], set_={"posts": counters.c.posts})
    )
    for part, rows in rows_by_part.items():
        bulk.update_rows(connection, counters, ["profile_id", *PARTS[part]], rows, same={f"{part}_at": now})


def last_counted_at(connection: Connection, ids: Sequence[int]) -> float:
    query = select(*(func.max(counters.c[f"{part}_at"]) for part in PARTS))
    times = connection.execute(query.where(bulk.key_among(connection, counters.c.profile_id, ids))).one()
    return max(each or 0.0 for each in times)


def counter_gaps(connection: Connection, ids: Sequence[int], fresh_after: float) -> list[CounterGaps]:
    """For each profile that lacks a fresh part, which ones."""
    times = [func.coalesce(counters.c[f"{part}_at"], 0) for part in PARTS]
    query = select(counters.c.profile_id, counters.c.albums, *times)
    rows = connection.execute(query.where(bulk.key_among(connection, counters.c.profile_id, ids)))
    known = {
        profile_id: CounterGaps(
            profile_id,
            [p for p, at in zip(PARTS, fetched, strict=True) if at < fresh_after or not at],
            albums,
        )
        for profile_id, albums, *fetched in rows
    }
    gaps = (known.get(profile_id) or CounterGaps(profile_id, list(PARTS), None) for profile_id in ids)
    return [each for each in gaps if each.parts]


def save_likes(connection: Connection, item: str, account_ids: Sequence[int], now: float) -> None:
    rows = [(account_id,) for account_id in set(account_ids)]
    bulk.upsert_rows(connection, likes, ["account_id"], rows, item=item, fetched_at=now)


def likes_of(connection: Connection, account_ids: Sequence[int]) -> list[tuple[int, str]]:
    query = select(likes.c.account_id, likes.c.item).where(
        likes.c.account_id.in_(bulk.numbers(connection, account_ids))
    )
    return [(account_id, item) for account_id, item in connection.execute(query)]


def followers_of(connection: Connection, account_ids: Sequence[int]) -> list[tuple[int, int | None]]:
    query = select(profiles.c.id, profiles.c.followers).where(
        profiles.c.id.in_(bulk.numbers(connection, account_ids))
    )
    return [(account_id, followers) for account_id, followers in connection.execute(query)]


def save_walls(connection: Connection, posts: Mapping[int, Sequence[Post]], now: float) -> None:
    for account_id in sorted(posts):
        bulk.upsert(connection, walls, account_id=account_id, posts=posts[account_id], fetched_at=now)


def walls_of(connection: Connection, account_ids: Sequence[int]) -> dict[int, list[Post]]:
    query = select(walls.c.account_id, walls.c.posts).where(
        walls.c.account_id.in_(bulk.numbers(connection, account_ids))
    )
    return dict(connection.execute(query).all())


def fresh_walls(connection: Connection, account_ids: Sequence[int], fresh_after: float) -> set[int]:
    query = select(walls.c.account_id).where(walls.c.account_id.in_(bulk.numbers(connection, account_ids)))
    return set(connection.scalars(query.where(walls.c.fetched_at >= fresh_after)))


def has_walls(connection: Connection) -> bool:
    return connection.scalar(select(walls.c.account_id).limit(1)) is not None
