"""What a batch's result rests on, and how today's scores differ from a finished one's."""

from dataclasses import dataclass
from datetime import UTC, datetime

from friendprint import words
from friendprint.store.batches import audiences, records
from friendprint.store.batches.audiences import ONE_BY_ONE
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState
from friendprint.words import _, count, plural

MOST_NAMED = 10
MOST_COMPARED = 10_000  # keeps a page quick


@dataclass(frozen=True, kw_only=True)
class Record:
    audited: list[str]  # its posts and communities, as they were given
    listed_accounts: int  # those that were given one by one
    reposts: bool
    model: str
    base_rate: float
    labelled_bots: int | None  # None if the batch has no record of them
    labelled_humans: int | None
    data_from: float | None
    data_until: float | None
    finished_at: float | None
    origin: int | None  # the batch that this one scores again or retries

    @property
    def facts(self) -> list[tuple[str, str]]:
        """All that the record says, as names and values in words."""
        return self.scope + self.basis

    @property
    def scope(self) -> list[tuple[str, str]]:
        """What was audited, and when."""
        found = [(_("Audited"), self._subject())]
        if self.data_from and self.data_until:
            first, last = _day(self.data_from), _day(self.data_until)
            found.append(
                (_("Data fetched"), first if first == last else _("{low} to {high}", low=first, high=last))
            )
        return found

    @property
    def basis(self) -> list[tuple[str, str]]:
        found = [(_("Model"), self.model), (_("Base rate"), words.exact_percent(self.base_rate))]
        found.append((_("Labels used"), self._labels()))
        if self.origin:
            found.append((_("Made from"), _("batch {batch}", batch=self.origin)))
        return found

    def _subject(self) -> str:
        named = ", ".join(self.audited[:MOST_NAMED])
        if others := len(self.audited[MOST_NAMED:]):
            named = _("{first} and {others:,} others", first=named, others=others)
        if named and self.reposts:
            named = _("{audiences} (reposts, not likes)", audiences=named)
        listed = plural("{n:,} listed account", "{n:,} listed accounts", self.listed_accounts)
        return ", ".join([named] * bool(named) + [listed] * bool(self.listed_accounts or not named))

    def _labels(self) -> str:
        bots, humans = self.labelled_bots, self.labelled_humans
        if bots is None or humans is None:
            return _("not recorded")
        if not bots + humans:
            return _("none")
        return _("{bots} and {humans}", bots=count(bots, "bot"), humans=count(humans, "human"))


def record_of(connection: Connection, batch: Batch) -> Record | None:
    """Read a batch's record. Return None until it has been scored."""
    summary = batch.summary
    if summary.model is None or summary.base_rate is None:
        return None
    every, labels = audiences.of_batch(connection, batch.id), summary.labels
    return Record(
        audited=[each.input for each in every if each.number != ONE_BY_ONE],
        listed_accounts=sum(each.size for each in every if each.number == ONE_BY_ONE),
        reposts=batch.options.reposts,
        model=summary.model,
        base_rate=summary.base_rate,
        labelled_bots=labels["bots"] if labels else None,
        labelled_humans=labels["humans"] if labels else None,
        data_from=batch.data_from,
        data_until=batch.data_until,
        finished_at=batch.finished_at,
        origin=batch.origin_id,
    )


def changes_since(connection: Connection, batch: Batch) -> list[str]:
    """Say why scoring a finished batch again could give another result."""
    if batch.state != BatchState.DONE:
        return []
    changes, (different, compared) = [], records.differences(connection, batch, most=MOST_COMPARED)
    if different and compared < batch.done:
        changes.append(
            plural(
                "In a random {compared:,} of its accounts, {n:,} current score differs from this record.",
                "In a random {compared:,} of its accounts, {n:,} current scores differ from this record.",
                different,
                compared=compared,
            )
        )
    elif different:
        changes.append(
            plural(
                "The current score of {n:,} account differs from this record.",
                "The current scores of {n:,} accounts differ from this record.",
                different,
            )
        )
    if batch.summary.labels and batch.summary.labels != records.count_labels(connection):
        changes.append(_("Your labels have changed since it was scored."))
    return changes


def reuse_note(batch: Batch, now: float) -> str:
    """Say how old the reused data is, or nothing if all was fetched for this batch."""
    if not batch.data_from or batch.data_from >= batch.created_at:
        return ""
    return _(
        "Stored data was reused. The oldest is from {day}, {age} ago. `scan --fresh` fetches it all again.",
        day=_day(batch.data_from),
        age=words.duration(now - batch.data_from),
    )


def _day(timestamp: float) -> str:
    return words.figure(datetime.fromtimestamp(timestamp, UTC), words.DAY)
