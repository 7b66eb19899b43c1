"""Each account's one current score, the features behind it, and its history."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from friendprint.options import DEPTHS
from friendprint.store.batches.work import Finding
from friendprint.store.db import bulk
from friendprint.store.db.tables import Evidence, current_scores, features, score_history
from friendprint.store.scores import labels
from friendprint.store.scores.labels import Selection
from friendprint.store.scores.results import Score

DEPTH_ORDER = {name: place for place, name in enumerate(DEPTHS)}
_SAVED = ["account_id", "evidence", "crawled_at", "verdict", "probability", "reason", "friends", "model"]


class Current(NamedTuple):
    account_id: int
    depth: str
    evidence: str
    newest_id: int
    newest_long_id: int | None
    crawled_at: float
    read_at: float
    scorer: str | None
    verdict: str
    probability: float | None
    reason: str
    friends: int | None
    model: str
    label: str | None


_CURRENT = select(current_scores, labels.label(current_scores))


class Past(NamedTuple):
    account_id: int
    scored_at: float
    depth: str
    model: str
    verdict: str
    probability: float | None


def save(
    connection: Connection,
    scores: Sequence[Score],
    *,
    depth: str,
    newest_ids: tuple[int, int],
    scorer: str,
    read_at: float,
) -> set[int]:
    """Make these the current scores, except where a newer or a deeper one stands. Returns those made so."""
    if not scores:
        return set()
    rows = sorted([getattr(score, name) for name in _SAVED] for score in scores)
    same = {"depth": depth, "scorer": scorer, "read_at": read_at}
    same["newest_id"], same["newest_long_id"] = newest_ids
    statement = bulk.insert_rows(connection, current_scores, _SAVED, rows, **same)
    old, new = current_scores.c, statement.excluded
    # Depth means nothing for an account without a list of its own.
    no_shallower = (case(DEPTH_ORDER, value=old.depth) <= DEPTH_ORDER[depth]) | (
        old.evidence != Evidence.OWN_LIST
    )
    # A look at the profile says less than a list that was read earlier.
    no_weaker = (new.evidence != Evidence.PROFILE) | (old.evidence != Evidence.OWN_LIST)
    statement = statement.on_conflict_do_update(
        index_elements=["account_id"],
        set_={name: new[name] for name in [*_SAVED[1:], *same]},
        where=(old.read_at <= read_at) & no_weaker & (no_shallower | (old.crawled_at < new.crawled_at)),
    )
    saved = list(connection.scalars(statement.returning(old.account_id)))
    _extend_history(connection, saved)
    return set(saved)


def news_among(connection: Connection, findings: Sequence[Finding]) -> list[Finding]:
    """Keep the findings that no current score rests on yet: of a new account, another state or a newer list."""
    ids = bulk.numbers(connection, [each.account_id for each in findings])
    query = select(*(current_scores.c[name] for name in Finding._fields))
    known = {
        row.account_id: row for row in connection.execute(query.where(current_scores.c.account_id.in_(ids)))
    }
    return [
        each
        for each in findings
        if not (old := known.get(each.account_id))
        or old.evidence != each.evidence
        or (each.evidence == Evidence.OWN_LIST and old.crawled_at < each.crawled_at)
    ]


def replace_features(
    connection: Connection,
    account_ids: Collection[int],
    feature_set: str | None,
    vectors: Mapping[int, bytes],
) -> None:
    """Store the features of accounts just scored. One without a vector loses the older one that it had."""
    connection.execute(
        features.delete().where(features.c.account_id.in_(bulk.numbers(connection, list(account_ids))))
    )
    if kept := sorted(vectors.keys() & account_ids):
        rows = [{"account_id": each, "feature_set": feature_set, "vector": vectors[each]} for each in kept]
        connection.execute(features.insert(), rows)


def stored_features(
    connection: Connection, feature_set: str | None, account_ids: Sequence[int]
) -> dict[int, bytes]:
    query = select(features.c.account_id, features.c.vector).filter_by(feature_set=feature_set)
    return dict(
        connection.execute(
            query.where(features.c.account_id.in_(bulk.numbers(connection, account_ids)))
        ).all()
    )


def page(
    connection: Connection,
    *,
    after: int,
    most: int | None = None,
    up_to: int | None = None,
    only: Selection | None = None,
) -> list[Current]:
    query = _CURRENT.where(current_scores.c.account_id > after)
    if only:
        query = query.where(labels.selected(current_scores, only))
    if up_to is not None:
        query = query.where(current_scores.c.account_id <= up_to)
    return [
        Current(*row) for row in connection.execute(query.order_by(current_scores.c.account_id).limit(most))
    ]


def with_own_lists(connection: Connection) -> list[tuple[int, int, int | None]]:
    """List each account that was scored by its own list, with the newest ids at the time."""
    query = select(current_scores.c.account_id, current_scores.c.newest_id, current_scores.c.newest_long_id)
    query = query.filter_by(evidence=Evidence.OWN_LIST).order_by("account_id")
    return [(account_id, short, long) for account_id, short, long in connection.execute(query)]


def history(connection: Connection, account_id: int) -> list[Past]:
    query = select(score_history).filter_by(account_id=account_id).order_by(score_history.c.scored_at)
    return [Past(*row) for row in connection.execute(query)]


def every_nth_id(connection: Connection, step: int) -> list[int]:
    place = func.row_number().over(order_by=current_scores.c.account_id)
    numbered = select(current_scores.c.account_id, place.label("place")).subquery()
    return sorted(connection.scalars(select(numbered.c.account_id).where(numbered.c.place % step == 0)))


def stalest(connection: Connection, *, before: float, most: int) -> list[Current]:
    query = _CURRENT.where(current_scores.c.crawled_at < before)
    return [
        Current(*row) for row in connection.execute(query.order_by(current_scores.c.crawled_at).limit(most))
    ]


def mark_outdated(connection: Connection, account_ids: Sequence[int]) -> None:
    chosen = bulk.numbers(connection, account_ids)
    connection.execute(
        current_scores.update().where(current_scores.c.account_id.in_(chosen)).values(scorer=None)
    )
    connection.execute(features.delete().where(features.c.account_id.in_(chosen)))


def _extend_history(connection: Connection, account_ids: Sequence[int]) -> None:
    """Add the current scores that differ from the last ones recorded."""
    now, past = current_scores.c, score_history.alias("past").c
    last = score_history.alias("last").c
    latest = (
        select(func.max(last.scored_at)).where(last.account_id == now.account_id).correlate(current_scores)
    )
    unchanged = select(past.account_id).where(
        past.account_id == now.account_id,
        past.scored_at == latest.scalar_subquery(),
        past.model == now.model,
        past.verdict == now.verdict,
        past.probability.is_not_distinct_from(now.probability),
    )
    changed = select(now.account_id, now.read_at, now.depth, now.model, now.verdict, now.probability).where(
        now.account_id.in_(bulk.numbers(connection, account_ids)), ~unchanged.exists()
    )
    connection.execute(
        bulk.insert_from(connection, score_history, Past._fields, changed).on_conflict_do_nothing()
    )
