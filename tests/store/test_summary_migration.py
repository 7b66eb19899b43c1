"""The summaries that 0.1.0 stored, with one share and a plain histogram, take today's shape."""

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine, select

from friendprint.app.results.diff_changes import common_runs
from friendprint.store.batches import batches
from friendprint.store.batches.summary import AudienceFigures
from friendprint.store.db.database import Database, alembic_config
from friendprint.store.db.tables import jobs

SHARE = {"bot_share": 0.4, "bot_share_low": 0.1, "bot_share_high": 0.7}
OLD = {"model": "m", "base_rate": 0.3, "verdicts": {}, "unscored": {}, "histogram": [0] * 20, **SHARE}
POST, CLUB = 0, 2**32  # where the positions of the first and the second seed start


def scored(position, probability, verdict, evidence="own list", given="wall-1_1"):
    found = {"evidence": evidence, "verdict": verdict, "probability": probability}
    return {"position": position, "input": given, "account_id": position, **found}


LIKERS = [
    scored(POST + 1, 1.0, "likely_bot"),
    scored(POST + 2, 0.05, "likely_human", "closed") | {"rebuilt": True},
    scored(POST + 3, None, "unscored", "closed"),
]


@pytest.fixture
def upgraded(database_url):
    """Stores a finished batch as 0.1.0 did, and returns it after the upgrade with its audiences' shares."""

    def upgrade(entries, summary):
        engine, tables = (
            create_engine(database_url.replace("postgresql:", "postgresql+psycopg2:")),
            MetaData(),
        )
        with engine.begin() as connection:
            command.upgrade(alembic_config(connection), "0001")
            tables.reflect(connection)

            def insert(name, row):
                table = tables.tables[name]
                blank = {each.name: each.type.python_type() for each in table.c if not each.nullable}
                connection.execute(table.insert().values(blank | row))

            batch = {"id": 1, "title": "all", "depth": "quick", "state": "done", "done": len(entries)}
            insert("batches", batch | {"summary": summary})
            for entry in entries:
                insert("entries", entry | {"batch_id": 1, "state": "done"})
            for kind in ("summary", "batch"):
                insert("jobs", {"key": kind, "kind": kind, "arguments": {}})
        engine.dispose()
        with Database(database_url) as database, database.read() as connection:
            shares = {run.audience.name: run.bot_share for run, _ in common_runs(connection, 1, 1)}
            return batches.get(connection, 1).summary, shares

    return upgrade


def test_only_the_jobs_that_would_rewrite_a_summary_are_dropped(upgraded, database_url):
    upgraded(LIKERS, OLD)
    with Database(database_url) as database, database.read() as connection:
        assert connection.scalars(select(jobs.c.kind)).all() == ["batch"]


def test_the_rows_are_counted_again_and_a_lone_audience_gets_the_share(upgraded):
    summary, shares = upgraded(LIKERS, OLD)

    assert (summary.model, summary.base_rate) == ("m", 0.3)
    assert summary.verdicts == {"likely_bot": 1, "likely_human": 1, "unscored": 1}
    assert (summary.unscored, summary.scored, summary.by_lists, summary.rebuilt) == ({"closed": 1}, 2, 1, 1)
    assert summary.bars == [{}, {"likely_human": 1}, *[{}] * 17, {"likely_bot": 1}]
    assert shares == {"wall-1_1": 0.4}


def test_the_share_of_several_audiences_is_kept_and_given_to_none_of_them(upgraded):
    given_alone = scored(CLUB, 0.5, "uncertain", given="7")
    unread = {"position": 2 * CLUB, "input": "club1", "audience": "club1", "reason": "hidden"}
    summary, shares = upgraded([*LIKERS, given_alone, unread], OLD)

    assert summary.audiences == [AudienceFigures(input="all", size=5, accounts=5, **SHARE)]
    assert shares == {"": None, "wall-1_1": None}
    assert summary.unscored == {"closed": 1}  # the unread community is no account


def test_what_a_later_version_added_to_it_wins(upgraded):
    audience = {"audience": "wall-1_1", "input": "wall-1_1", "size": 3, "accounts": 3, "bot_share": 0.2}
    summary, shares = upgraded(LIKERS, OLD | {"audiences": [audience], "bars": [{"uncertain": 9}]})

    assert (summary.bars, shares) == ([{"uncertain": 9}], {"wall-1_1": 0.2})
