"""Walks two runs on one audience side by side, and tells what became of each account."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from friendprint.app.results.rows import in_pages
from friendprint.app.results.status import get_batch
from friendprint.crawler.audiences.likers import Item
from friendprint.crawler.seeds import parse_seed
from friendprint.crawler.vk.replies import is_nearly_all
from friendprint.errors import UserError
from friendprint.store.batches import audiences
from friendprint.store.batches.audiences import Audience
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import BatchState, EntryState, Evidence
from friendprint.store.scores import findings
from friendprint.store.scores.results import Entry
from friendprint.words import _

GONE = {Evidence.BANNED: "banned", Evidence.DELETED: "deleted", Evidence.DEACTIVATED: "deleted"}


class Run(NamedTuple):
    """One batch's look at one audience."""

    batch: Batch
    audience: Audience
    accounts: int
    bot_share: float | None

    @property
    def whole(self) -> bool:
        """Whether an account that it lacks was not in the audience."""
        size = self.audience.size
        sampled = self.batch.population is not None and self.accounts < size
        return not sampled and is_nearly_all(self.accounts, size)


class Pair(NamedTuple):
    """An account's entries. One of them is None if that run lacks it."""

    account_id: int
    before: Entry | None
    after: Entry | None
    change: str | None  # came, left, banned, deleted or changed_verdict


def common_runs(connection: Connection, before_id: int, after_id: int) -> list[tuple[Run, Run]]:
    """Pair the two batches' runs on each audience that both have read."""
    before, after = _runs(connection, before_id), _runs(connection, after_id)
    if common := [(before[subject], after[subject]) for subject in before if subject in after]:
        return common
    raise UserError(
        _(
            "Batch {before} is of {first} and batch {after} is of {second}. "
            "Only two runs on one audience can be compared.",
            before=before_id,
            after=after_id,
            first=_named(list(before)),
            second=_named(list(after)),
        )
    )


def run_before(connection: Connection, batch: Batch) -> int | None:
    """Find the latest earlier batch that this one can be compared with."""
    if batch.state != BatchState.DONE:
        return None
    earlier = (get_batch(connection, each) for each in findings.earlier_runs(connection, batch.id, most=10))
    return next((each.id for each in earlier if each.options.reposts == batch.options.reposts), None)


def _runs(connection: Connection, batch_id: int) -> dict[tuple[str, bool], Run]:
    """Read a batch's runs, by the audience's name and whether that means those who reposted."""
    batch = get_batch(connection, batch_id)
    if batch.state != BatchState.DONE:
        raise UserError(
            _(
                "Batch {batch} is {state}, and only finished batches can be compared.",
                batch=batch_id,
                state=_(batch.state),
            )
        )
    shares = {(each.audience, each.input): each.bot_share for each in batch.summary.audiences}

    def run_of(audience: Audience) -> Run:
        accounts = findings.count_members(connection, batch_id, audience.number)
        return Run(batch, audience, accounts, shares.get((audience.name, audience.input)))

    runs = map(run_of, audiences.of_batch(connection, batch_id))
    return {
        (run.audience.name, batch.options.reposts and isinstance(parse_seed(run.audience.name), Item)): run
        for run in runs
        if run.accounts
    }


def _named(subjects: list[tuple[str, bool]]) -> str:
    names = [
        _("{audiences} (reposts, not likes)", audiences=name) if reposts else name or _("listed accounts")
        for name, reposts in subjects
    ]
    return ", ".join(names[:3] + ["…"] * bool(names[3:])) or _("nobody")


def pairs(database: Database, before: Run, after: Run) -> Iterator[Pair]:
    """Pair the entries of every account that either run has, by id."""
    earlier, later = _entries(database, before), _entries(database, after)
    (old_id, old), (new_id, new) = next(earlier), next(later)
    while old or new:
        if old and (not new or old_id < new_id):
            yield Pair(old_id, old, None, "left" if after.whole else None)
            old_id, old = next(earlier)
        elif not old or new_id < old_id:
            yield Pair(new_id, None, new, "came" if before.whole else None)
            new_id, new = next(later)
        else:
            yield Pair(old_id, old, new, new and _change(old, new))
            (old_id, old), (new_id, new) = next(earlier), next(later)


def _change(before: Entry, after: Entry) -> str | None:
    if not before.state == after.state == EntryState.DONE:  # VK failed on it, which is no change
        return None
    if after.evidence in GONE and before.evidence not in GONE:
        return GONE[Evidence(after.evidence)]
    return "changed_verdict" if before.verdict != after.verdict else None


def _entries(database: Database, run: Run) -> Iterator[tuple[int, Entry | None]]:
    """Stream a run's entries by account id, each beside that id, and then one None."""
    read = partial(findings.page_by_id, batch_id=run.batch.id, number=run.audience.number)
    for entry in in_pages(database, read, key_at=Entry._fields.index("account_id")):
        yield entry.account_id or 0, entry
    yield 0, None
