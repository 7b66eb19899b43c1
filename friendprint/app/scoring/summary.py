"""What a batch's scores add up to."""

from collections.abc import Sequence
from typing import Any

from friendprint.app.tally import tally_of_groups
from friendprint.scorer.novelty import coded_novelty_warning
from friendprint.store import batches, results
from friendprint.store.database import Database
from friendprint.store.findings import SHOWABLE
from friendprint.store.results import Group


def sum_again(database: Database, batch_id: int, changes: dict[str, Any]) -> None:
    """Counts the rows anew. The rest of the summary stays, but for `changes`."""
    with database.read() as connection:
        counts = _counts(results.groups(connection, batch_id))
    with database.write() as connection:
        if batch := batches.get(connection, batch_id):
            batches.change(connection, batch_id, summary=(batch.summary or {}) | changes | counts)


def _counts(groups: Sequence[Group]) -> dict[str, Any]:
    tally, scored = tally_of_groups(groups), [group for group in groups if group.bin is not None]
    by_lists = sum(group.entries for group in scored if group.evidence in SHOWABLE)
    warning = coded_novelty_warning(sum(group.entries for group in scored if group.unusual), by_lists)
    return {
        **vars(tally),
        "scored": tally.scored,
        "by_lists": by_lists,
        "rebuilt": sum(group.entries for group in scored if group.rebuilt),
        "warnings": [warning] if warning else [],
    }
