"""What accounts have done: the audited posts that they liked, and their own posts if those were asked for."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from sqlalchemy import Connection, select

from friendprint.store import bulk
from friendprint.store.tables import likes, profiles, walls


class Post(TypedDict):
    text: str
    created_at: int
    likes: int | None
    reposts: int | None
    comments: int | None
    views: int | None
    attachments: int
    is_repost: bool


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
