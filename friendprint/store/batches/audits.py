"""The pages of audits, and the candidates for their samples."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from sqlalchemy import Connection, func, select

from friendprint.store.db import bulk
from friendprint.store.db.tables import audiences, audit_candidates, audit_pages, entries, watches
from friendprint.store.scores import labels


class Post(TypedDict):
    """A post's counts. None is unknown."""

    owner_id: int  # of its first author
    id: int
    is_coauthored: bool  # so its likes come from other pages' audiences too
    date: int | None
    likes: int | None
    comments: int | None
    reposts: int | None
    views: int | None
    is_advert: bool
    not_following: float | None  # the share of its likers


class Page(NamedTuple):
    batch_id: int
    audit: int
    input: str
    account_id: int | None  # one of these two, once VK has said whose the page is
    community_id: int | None
    title: str | None
    posts: list[Post] | None  # newest first; None until the wall is read
    missing: dict[str, str] | None  # why, for the parts that are no audience
    calls_for_lists: int | None  # what the listing has left of its limit
    rounds: int  # of sampling, so far
    place: int  # among the audit's pages

    @property
    def owner_id(self) -> int:
        return self.account_id or -(self.community_id or 0)


def add_page(connection: Connection, batch_id: int, audit: int, place: int, given: str) -> None:
    """Put a batch at this place of an audit, where it replaces any other."""
    connection.execute(audit_pages.delete().filter_by(audit=audit, place=place))
    connection.execute(audit_pages.insert().values(batch_id=batch_id, audit=audit, place=place, input=given))


def page_of(connection: Connection, batch_id: int) -> Page | None:
    row = connection.execute(select(audit_pages).filter_by(batch_id=batch_id)).first()
    return Page(*row) if row else None


def pages_of(connection: Connection, audit: int) -> list[Page]:
    query = select(audit_pages).filter_by(audit=audit).order_by(audit_pages.c.place)
    return [Page(*row) for row in connection.execute(query)]


def newest(connection: Connection, *, most: int, before: int | None = None) -> list[int]:
    query = select(audit_pages.c.audit).distinct().order_by(audit_pages.c.audit.desc()).limit(most)
    return list(connection.scalars(query.where(audit_pages.c.audit < before) if before else query))


def change(connection: Connection, /, batch_id: int, **columns: Any) -> None:
    connection.execute(audit_pages.update().filter_by(batch_id=batch_id).values(columns))


def save_candidates(connection: Connection, batch_id: int, number: int, turns: Mapping[int, int]) -> None:
    """Replace an audience's candidates."""
    connection.execute(audit_candidates.delete().filter_by(batch_id=batch_id, number=number))
    names = ["account_id", "turn"]
    for part in bulk.parts(sorted(turns.items())):
        connection.execute(
            bulk.insert_rows(connection, audit_candidates, names, part, batch_id=batch_id, number=number)
        )


def candidates(connection: Connection, batch_id: int) -> dict[int, list[int]]:
    """Each audience's candidates, in turn."""
    row, found = audit_candidates.c, defaultdict(list)
    query = select(row.number, row.account_id).filter_by(batch_id=batch_id).order_by(row.turn, row.account_id)
    for number, account_id in connection.execute(query):
        found[number].append(account_id)
    return dict(sorted(found.items()))


def accounts_taken(connection: Connection, batch_id: int) -> set[int]:
    query = select(bulk.joined(entries.c.account_id)).where(
        entries.c.batch_id == batch_id, entries.c.account_id.is_not(None)
    )
    return set(bulk.split(connection.scalar(query)))


def suspects_in(connection: Connection, batch_id: int, *, from_number: int) -> list[tuple[int, int]]:
    """Each likely bot of the batch, with the number of each audience that listed it."""
    row = audit_candidates.c
    query = select(row.account_id, row.number).join(
        entries, (entries.c.batch_id == row.batch_id) & (entries.c.account_id == row.account_id)
    )
    query = query.where(row.batch_id == batch_id, row.number >= from_number)
    rows = connection.execute(query.where(labels.verdict(entries) == "likely_bot"))
    return [(account_id, number) for account_id, number in rows]


def people_behind_seeds(connection: Connection) -> Sequence[tuple[str, int]]:
    """Each seed that has stood for a person's page or followers, with that person."""
    pages = select(audit_pages.c.input, audit_pages.c.account_id).where(audit_pages.c.account_id.is_not(None))
    found = [(text, person) for text, person in connection.execute(pages)]
    for given, name in (
        (audiences.c.input, audiences.c.name),
        (entries.c.input, entries.c.audience),
        (watches.c.page, watches.c.audience),
    ):
        query = select(given, func.replace(name, ":followers", "")).where(name.like("id%:followers"))
        found += [(text, int(person.removeprefix("id"))) for text, person in connection.execute(query)]
    return found


def why_no_page(connection: Connection, batch_id: int) -> str | None:
    """What became of a seed that stood for nobody."""
    why: str | None = connection.scalar(select(entries.c.reason).filter_by(batch_id=batch_id, position=0))
    return why
