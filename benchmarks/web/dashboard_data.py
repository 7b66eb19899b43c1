"""A database as a long-running service leaves it: one huge finished batch and a week of spending."""

import time

from sqlalchemy import text

from friendprint.app.config.settings import Settings
from friendprint.app.scoring.batch_scorer import BatchScorer
from friendprint.crawler.vk.limits import minute_of
from friendprint.options import Options
from friendprint.store.batches import batches
from friendprint.store.batches.seed_entries import POSITIONS_A_SEED
from friendprint.store.db.database import Database

TITLE = "Made-up rows"
SPENDERS = 5
WEEK_MINUTES = 7 * 24 * 60

_NUMBERS = """
WITH RECURSIVE numbers(n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < :count)
"""
# One row in 100 has failed and 14 are closed. Scores are scattered, so no order follows that of the seeds.
_ENTRIES = f"""
INSERT INTO entries (batch_id, position, input, account_id, state, turn, evidence, crawled_at, failed_at,
                     verdict, probability, reason, friends, rebuilt, unusual, model)
{_NUMBERS},
drawn AS (SELECT n, n % 100 AS kind, (n * 618033 % 1000003) / 1000003.0 AS p FROM numbers)
SELECT :batch, n * {POSITIONS_A_SEED}, CAST(2000000000 + n AS TEXT), 2000000000 + n,
       CASE WHEN kind = 0 THEN 'failed' ELSE 'done' END,
       n * 2654435761 % 4294967291,
       CASE WHEN kind = 0 THEN NULL WHEN kind < 15 THEN 'closed' ELSE 'own list' END,
       CASE WHEN kind > 0 THEN :now END,
       CASE WHEN kind = 0 THEN :now END,
       CASE WHEN kind = 0 THEN NULL WHEN kind < 15 THEN 'unscored' WHEN p > 0.9 THEN 'likely_bot'
            WHEN p > 0.6 THEN 'uncertain' ELSE 'likely_human' END,
       CASE WHEN kind >= 15 THEN round(p, 6) END,
       CASE WHEN kind = 0 THEN 'VK error 10' WHEN kind < 15 THEN 'closed'
            ELSE 'made-up words of the usual length, naming two traits of the friends and their usual values' END,
       CASE WHEN kind >= 15 THEN n * 7919 % 1009 END,
       FALSE, FALSE, 'made-up'
FROM drawn
"""
_SPENDING = f"""
INSERT INTO recent_spending (owner, method, minute, calls)
{_NUMBERS} SELECT :owner, :method, :minute - n, 500 + n % 700 FROM numbers
"""


def huge_batch(settings: Settings, database: Database, rows: int) -> int:
    """Made unless the database has it from an earlier run."""
    now = time.time()
    with database.write() as connection:
        if earlier := batches.matching(connection, title=TITLE):
            return earlier[0].id
        batch = batches.create(
            connection,
            title=TITLE,
            fingerprint="",
            options=Options(),
            queued=False,
            fresh_after=0,
            created_at=now,
        )
        connection.execute(text(_ENTRIES), {"batch": batch, "count": rows, "now": now})
        counts = {"failed": rows // 100, "done": rows - rows // 100}
        batches.change(connection, batch, stage="scoring", **counts)
        spenders = [
            {"owner": f"spender {number}", "method": method, "minute": minute_of(now), "count": WEEK_MINUTES}
            for number in range(SPENDERS)
            for method in ("friends.get", "users.get")
        ]
        connection.execute(text(_SPENDING), spenders)
    if connection.dialect.name == "postgresql":
        # Its autovacuum would do this within minutes, in the middle of the timings.
        with connection.engine.connect() as outside:
            outside.execution_options(isolation_level="AUTOCOMMIT").execute(text("VACUUM ANALYZE"))
    BatchScorer(database, settings).score_batch(batch)
    return batch
