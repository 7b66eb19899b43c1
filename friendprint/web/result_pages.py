"""One page of a batch's results, sorted and filtered."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from friendprint.app.evidence.account import NotScanned, find_account
from friendprint.app.results.rows import RowCounts, name_of, row_of
from friendprint.app.results.tally import tally_of_batch
from friendprint.crawler.seeds import LARGEST_ID
from friendprint.errors import UserError
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.scores import browsing
from friendprint.store.scores.browsing import Place, Placed, SortKey
from friendprint.store.scores.labels import LabelFilter, Selection
from friendprint.store.scores.results import Entry
from friendprint.web.errors import BadField

Verdict = Literal["likely_bot", "uncertain", "likely_human", "unscored"]
Cursor = Annotated[str, Field(pattern=r"^(([0-9]{1,19}(\.[0-9]{1,30})?(e-[0-9]{1,3})?)?_[0-9]{1,18})?$")]
AccountText = Annotated[str, Field(max_length=2_000)]

SORTS: dict[str, tuple[SortKey, bool]] = {
    "-probability": ("probability", True),
    "probability": ("probability", False),
    "-friends": ("friends", True),
    "friends": ("friends", False),
    "account": ("account_id", False),
    "-account": ("account_id", True),
    "input": ("position", False),
}


class RowFilter(BaseModel):
    """The same for a table and for its download."""

    verdict: Verdict | Literal[""] = Field("", description="A labelled account goes by its label.")
    label: LabelFilter = Field("", description="`none` is not reviewed, and `any` is reviewed.")
    account: AccountText = Field("", description="Only this id, link or screen name.")

    @property
    def filter(self) -> RowFilter:
        return RowFilter(verdict=self.verdict, label=self.label, account=self.account)

    def selection(self, connection: Connection) -> Selection:
        return Selection(
            frozenset([self.verdict] if self.verdict else browsing.VERDICTS),
            label=self.label,
            account_id=account_id_of(connection, self.account) if self.account else None,
        )

    def address(self, path: str, **changes: str | None) -> str:
        """Add this query to a path. A change to None leaves a parameter out."""
        given = self.model_dump(exclude_defaults=True) | changes
        query = urlencode({name: value for name, value in sorted(given.items()) if value})
        return f"{path}?{query}" if query else path


class ResultQuery(RowFilter):
    sort: Literal["-probability", "probability", "-friends", "friends", "account", "-account", "input"] = (
        Field(
            "-probability", description="A minus puts the highest first. `input` is the order of the seeds."
        )
    )
    after: Cursor = Field("", description="A page's `next`.")
    before: Cursor = Field("", description="A page's `previous`.")
    limit: int = Field(50, ge=1, le=1_000)


class Row(BaseModel):
    input: str
    account_id: int | None
    verdict: Verdict
    probability: float | None
    reason: str
    friends: int | None
    depth: str
    model: str
    crawled_at: datetime | None
    probability_alone: float | None
    label: Literal["bot", "human"] | None
    profile_url: str | None
    name: str | None = Field(None, exclude=True)  # for pages; JSON has it in `input`
    place: str = Field("", exclude=True)  # where a walk through the list starts from it


class ResultPage(BaseModel):
    rows: list[Row]
    total: int = Field(description="The rows that the filter keeps, on all pages.")
    next: str | None = None
    previous: str | None = None


def account_id_of(connection: Connection, text: str) -> int:
    try:
        return find_account(connection, text)
    except NotScanned:
        raise
    except UserError as error:
        raise BadField("account", str(error)) from error


def read_page(
    connection: Connection, batch: Batch, query: ResultQuery, counts: RowCounts | None = None
) -> ResultPage:
    if query.account:
        try:
            entries = browsing.entry_of(connection, batch.id, query.selection(connection))
        except NotScanned:
            entries = []
        return ResultPage(rows=[_row(entry, batch) for entry in entries], total=len(entries))

    counts = counts or RowCounts(connection, batch, tally_of_batch(connection, batch))
    total = counts.of(query.verdict, query.label)
    start, backwards = query.before or query.after, bool(query.before)
    found = _entries_from(connection, batch.id, query, start, backwards=backwards, most=query.limit + 1)
    rows = [_row(entry, batch, _cursor(place)) for place, entry in found[: query.limit]]
    onward, back = rows[-1].place if found[query.limit :] else None, rows[0].place if rows and start else None
    if backwards:
        return ResultPage(rows=rows[::-1], total=total, next=back, previous=onward)
    return ResultPage(rows=rows, total=total, next=onward, previous=back)


def neighbour(
    connection: Connection,
    batch_id: int,
    query: ResultQuery,
    of: str,
    *,
    backwards: bool,
    labels_until: float,
) -> tuple[int, str] | None:
    """Find the id and the place of the account beside a place, or of the first."""
    if query.account:
        return None
    found = _entries_from(
        connection, batch_id, query, of, backwards=backwards, most=1, walk_began=labels_until
    )
    return next(((entry.account_id, _cursor(place)) for place, entry in found if entry.account_id), None)


def _entries_from(
    connection: Connection,
    batch_id: int,
    query: ResultQuery,
    cursor: str,
    *,
    backwards: bool,
    most: int,
    walk_began: float | None = None,
) -> list[Placed]:
    """Read entries from a cursor. A walk passes over rows that are no account, and labels given since it began."""
    by, descending = SORTS[query.sort]
    return browsing.sorted_entries(
        connection,
        batch_id,
        query.selection(connection),
        by=by,
        descending=descending,
        start=_place(cursor, by),
        backwards=backwards,
        most=most,
        accounts_only=walk_began is not None,
        labels_until=walk_began,
    )


def _row(entry: Entry, batch: Batch, place: str = "") -> Row:
    return Row(**row_of(entry, batch)._asdict(), name=name_of(entry), place=place)


def _cursor(place: Place) -> str:
    value, position = place
    return f"{'' if value is None else value}_{position}"


def _place(cursor: str, by: SortKey) -> Place | None:
    if not cursor:
        return None
    text, position = cursor.split("_")
    value = None if not text else float(text) if by == "probability" else min(int(Decimal(text)), LARGEST_ID)
    return Place(value, int(position))
