"""An audience's entries in the order of their ids, in which two batches can be walked side by side."""

from sqlalchemy import Connection, func, select

from friendprint.store.results import ENTRIES, Entry
from friendprint.store.tables import BatchState, audience_members, audiences, batches, entries


def count_members(connection: Connection, batch_id: int, number: int) -> int:
    query = select(func.count()).select_from(audience_members).filter_by(batch_id=batch_id, number=number)
    return connection.scalar(query) or 0


def earlier_runs(connection: Connection, batch_id: int, *, most: int) -> list[int]:
    """The finished batches that have one of its posts, communities or people, newest first."""
    own = audiences.alias()
    names = select(own.c.name).where(own.c.batch_id == batch_id, own.c.name != "")
    query = select(batches.c.id).join(audiences).where(audiences.c.name.in_(names), batches.c.id < batch_id)
    query = query.where(batches.c.state == BatchState.DONE).distinct().order_by(batches.c.id.desc())
    return list(connection.scalars(query.limit(most)))


def page_by_id(connection: Connection, batch_id: int, number: int, *, after: int, most: int) -> list[Entry]:
    member = audience_members.c
    # As a sum, the batch's number cannot lead the planner to walk the batch for each member.
    its_entry = (entries.c.account_id == member.account_id) & (entries.c.batch_id + 0 == batch_id)
    query = ENTRIES.join_from(audience_members, entries, its_entry)
    query = query.where(member.batch_id == batch_id, member.number == number, member.account_id > after)
    return [Entry(*row) for row in connection.execute(query.order_by(member.account_id).limit(most))]
