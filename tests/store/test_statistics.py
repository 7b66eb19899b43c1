"""PostgreSQL's planner knows of a large batch from its start."""

import pytest
from sqlalchemy import text

from friendprint.crawler.submit import Request, submit
from friendprint.store.batches import batches, records
from friendprint.store.db.database import Database


def test_a_large_batch_and_its_copy_are_in_the_statistics(postgresql):
    def expected_rows(batch_id):
        [plan] = connection.scalar(
            text(f"EXPLAIN (FORMAT JSON) SELECT 1 FROM entries WHERE batch_id = {batch_id}")
        )
        return plan["Plan"]["Plan Rows"]

    request = Request(seeds=[str(number) for number in range(1, 10_001)])
    with Database(postgresql.new_database()) as database, database.write() as connection:
        first = submit(connection, request, queued=True, newest_id=None, fresh_seconds=1, now=1)
        assert expected_rows(first) == pytest.approx(10_000, rel=0.1)
        copy = records.copy(
            connection, batches.get(connection, first), queued=True, created_at=2, fresh_after=1
        )
        assert expected_rows(copy) == pytest.approx(10_000, rel=0.1)
