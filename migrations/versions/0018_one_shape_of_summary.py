"""Summaries in one shape: 0.1.0 stored one share for a whole batch, and a histogram without verdicts"""

from collections import Counter
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

SHARE = ("bot_share", "bot_share_low", "bot_share_high", "familiar_low", "familiar_high")
BARS = 20
WITH_A_LIST = ("own list", "supplied list")
# Any other evidence is the name of its own cause.
CAUSES = dict.fromkeys(WITH_A_LIST, "nothing that the model reads") | {None: "not an account"}
# An entry that only says why a post or a community could not be read is no account.
FINISHED = sa.text("""
SELECT verdict, evidence, rebuilt, probability, COUNT(*) FROM entries
WHERE batch_id = :batch AND state = 'done' AND (audience IS NULL OR audience LIKE '@%')
GROUP BY verdict, evidence, rebuilt, probability ORDER BY verdict, evidence
""")
HOLDING_ALL = sa.text("""
SELECT name, input FROM audiences WHERE batch_id = :batch AND :accounts = (
    SELECT COUNT(*) FROM audience_members m WHERE m.batch_id = audiences.batch_id AND m.number = audiences.number
)
""")


def upgrade() -> None:
    # 0.1.0 queued these to rewrite the summaries of finished batches, which now stay as they are.
    op.execute("DELETE FROM jobs WHERE kind = 'summary'")
    names = ("id", "title", "population", "done")
    batches = sa.table("batches", *map(sa.column, names), sa.column("summary", sa.JSON))
    for batch in op.get_bind().execute(sa.select(batches)).all():
        if not batch.summary:
            continue
        summary = {key: value for key, value in batch.summary.items() if key not in ("histogram", *SHARE)}
        if "bars" not in summary:
            summary |= _counts(batch.id)
        if "audiences" not in summary:
            summary["audiences"] = [_whole(batch)] if "bot_share" in batch.summary else []
        if summary != batch.summary:
            op.execute(batches.update().where(batches.c.id == batch.id).values(summary=summary))


def _counts(batch_id: int) -> dict[str, Any]:
    verdicts, unscored = Counter[str](), Counter[str]()
    bars = [Counter[str]() for _ in range(BARS)]
    totals = {"scored": 0, "by_lists": 0, "rebuilt": 0}
    for verdict, evidence, rebuilt, probability, count in op.get_bind().execute(
        FINISHED, {"batch": batch_id}
    ):
        if probability is None:
            verdicts["unscored"] += count
            unscored[CAUSES.get(evidence, evidence)] += count
        else:
            verdicts[verdict] += count
            bars[min(int(probability * BARS), BARS - 1)][verdict] += count
            totals["scored"] += count
            totals["by_lists"] += count * (evidence in WITH_A_LIST)
            totals["rebuilt"] += count * bool(rebuilt)
    return {"verdicts": verdicts, "unscored": unscored, "bars": bars, **totals}


def _whole(batch: sa.Row[Any]) -> dict[str, Any]:
    """The one share is that of the audience that holds all the accounts, or else of no audience of the batch."""
    holder = op.get_bind().execute(HOLDING_ALL, {"batch": batch.id, "accounts": batch.done}).first()
    name, given = holder or ("", batch.title)
    return {
        "audience": name,
        "input": given,
        "size": batch.population or batch.done,
        "accounts": batch.done,
        **{key: batch.summary.get(key) for key in SHARE},
    }
