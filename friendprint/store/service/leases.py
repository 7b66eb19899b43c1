"""Which crawlers are alive, which of them holds each token, and how VK has lately answered them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, func, select

from friendprint.store.db import bulk
from friendprint.store.db.tables import crawler_tokens, crawlers, recent_replies, tokens

# Made once, since every write runs it.
_PIN = select(crawlers.c.id).filter_by(id=bindparam("crawler_id")).with_for_update(read=True, key_share=True)

MINUTES_KEPT = 5


@dataclass(frozen=True)
class Replies:
    """How many requests of the last five minutes failed, which one does if VK spoils any of its calls."""

    requests: int = 0
    failed: int = 0

    @property
    def failure_rate(self) -> float | None:
        return self.failed / self.requests if self.requests else None


def join(connection: Connection, crawler_id: str, expires_at: float) -> None:
    connection.execute(crawlers.insert().values(id=crawler_id, expires_at=expires_at))


def renew(connection: Connection, crawler_id: str, expires_at: float) -> None:
    connection.execute(crawlers.update().filter_by(id=crawler_id).values(expires_at=expires_at))


def pin(connection: Connection, crawler_id: str) -> bool:
    """Whether the crawler still has its lease. If so, nobody can end it during this transaction."""
    return connection.scalar(_PIN, {"crawler_id": crawler_id}) is not None


def leave(connection: Connection, crawler_id: str) -> None:
    connection.execute(crawlers.delete().filter_by(id=crawler_id))


def end_expired(connection: Connection, now: float) -> None:
    expired = select(crawlers.c.id).where(crawlers.c.expires_at < now).with_for_update(skip_locked=True)
    connection.execute(crawlers.delete().where(crawlers.c.id.in_(expired)))


def alive(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(select(crawlers.c.id).where(crawlers.c.expires_at >= now)))


def expiries(connection: Connection, now: float) -> list[float]:
    """Return when each lease that stands will expire."""
    return list(connection.scalars(select(crawlers.c.expires_at).where(crawlers.c.expires_at >= now)))


def declare_tokens(connection: Connection, crawler_id: str, usable: Mapping[str, bool]) -> None:
    connection.execute(crawler_tokens.delete().filter_by(crawler_id=crawler_id))
    if usable:
        rows = [{"crawler_id": crawler_id, "fingerprint": each, "usable": usable[each]} for each in usable]
        connection.execute(crawler_tokens.insert(), rows)


def declared_tokens(connection: Connection, *, usable: bool = True) -> list[tuple[str, str, bool]]:
    """Each crawler with each token that it could use, and whether that is a service token."""
    query = select(crawler_tokens.c.crawler_id, tokens.c.fingerprint, tokens.c.is_service).join_from(
        crawler_tokens, tokens, tokens.c.fingerprint == crawler_tokens.c.fingerprint
    )
    rows = connection.execute(query.where(crawler_tokens.c.usable == usable))
    return [(crawler, token, is_service) for crawler, token, is_service in rows]


def take_free(connection: Connection, crawler_id: str, fingerprints: Collection[str]) -> list[str]:
    free = select(tokens.c.fingerprint).where(
        tokens.c.fingerprint.in_(fingerprints), tokens.c.crawler_id.is_(None)
    )
    statement = tokens.update().where(tokens.c.fingerprint.in_(free.with_for_update(skip_locked=True)))
    return list(connection.scalars(statement.values(crawler_id=crawler_id).returning(tokens.c.fingerprint)))


def give_back(connection: Connection, crawler_id: str, fingerprint: str) -> None:
    statement = tokens.update().filter_by(fingerprint=fingerprint, crawler_id=crawler_id)
    connection.execute(statement.values(crawler_id=None))


def tokens_in_use(connection: Connection, now: float) -> dict[str, bool]:
    """The tokens that live crawlers have, and whether each is a service token."""
    live = set(alive(connection, now))
    return {
        token: is_service for crawler, token, is_service in declared_tokens(connection) if crawler in live
    }


def note_pace(connection: Connection, crawler_id: str, pace: float | None) -> None:
    connection.execute(crawlers.update().filter_by(id=crawler_id).values(pace=pace))


def mean_pace(connection: Connection, now: float) -> float:
    return connection.scalar(select(func.avg(crawlers.c.pace)).where(crawlers.c.expires_at >= now)) or 1.0


def note_starved(connection: Connection, crawler_id: str, now: float) -> None:
    connection.execute(crawlers.update().filter_by(id=crawler_id).values(starved_at=now))


def last_starved_at(connection: Connection) -> float:
    return connection.scalar(select(func.max(crawlers.c.starved_at))) or 0


def total(parts: Iterable[Replies]) -> Replies:
    parts = list(parts)
    return Replies(sum(each.requests for each in parts), sum(each.failed for each in parts))


def add_replies(connection: Connection, by_token: Mapping[str, Replies], minute: int) -> None:
    columns = recent_replies.c
    for fingerprint, new in sorted(by_token.items()):
        connection.execute(
            recent_replies.delete()
            .filter_by(fingerprint=fingerprint)
            .where(columns.minute <= minute - MINUTES_KEPT)
        )
        statement = bulk.insert(connection, recent_replies).values(
            fingerprint=fingerprint, minute=minute, requests=new.requests, failed=new.failed
        )
        sums = {"requests": columns.requests + new.requests, "failed": columns.failed + new.failed}
        connection.execute(
            statement.on_conflict_do_update(index_elements=["fingerprint", "minute"], set_=sums)
        )


def by_token(connection: Connection, minute: int) -> dict[str, Replies]:
    columns = recent_replies.c
    query = select(columns.fingerprint, func.sum(columns.requests), func.sum(columns.failed))
    rows = connection.execute(
        query.where(columns.minute > minute - MINUTES_KEPT).group_by(columns.fingerprint)
    )
    return {fingerprint: Replies(requests, failed) for fingerprint, requests, failed in rows}


def note_silence(
    connection: Connection, crawler_id: str, *, answered_at: float | None, unanswered_since: float | None
) -> None:
    statement = crawlers.update().filter_by(id=crawler_id)
    connection.execute(statement.values(answered_at=answered_at, unanswered_since=unanswered_since))


def silent_since(connection: Connection, now: float) -> float | None:
    """Since when some live crawler has waited for an answer, and none has had one."""
    query = select(func.min(crawlers.c.unanswered_since), func.max(crawlers.c.answered_at))
    asked, answered = connection.execute(query.where(crawlers.c.expires_at >= now)).one()
    return None if asked is None else float(max(asked, answered or 0))
