"""`rescore` on PostgreSQL, beside one query, one feature pass and one `predict_proba` for each account.

python -m benchmarks.app.bulk_scoring [ACCOUNTS ...]
"""

import sys
import time

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sqlalchemy import text

from benchmarks.harness import environment, run
from friendprint.app.scoring.stored_inputs import read_lists
from friendprint.crawler.sources.friends import FRIENDS
from friendprint.crawler.submit import Request, submit
from friendprint.scorer.id_scale import IdScale
from friendprint.scorer.models.list_model import load_model
from friendprint.store.accounts import friend_data, friend_lists, list_index
from friendprint.store.accounts.friend_lists import StoredList
from friendprint.store.accounts.friend_rows import FriendRows, distinct
from friendprint.store.db.database import Database
from tests.servers import PostgreSQL

NEWEST_ID = 1_000_000_000
DISTINCT_SHARE = 0.78  # of the friends on all lists, as in the paper's data
BASELINE_ACCOUNTS = 200
TRAINING_ACCOUNTS = 2_773

FILL = """
INSERT INTO current_scores (account_id, depth, evidence, newest_id, crawled_at, read_at, verdict, reason, model)
    SELECT account_id, 'quick', 'own list', :newest, 1, 1, 'uncertain', '', '' FROM entries;
UPDATE entries SET state = 'done', evidence = 'own list';
UPDATE batches SET done = pending, pending = 0, state = 'done';
ANALYZE
"""
LISTS_A_WRITE = 1_000
HOUR = 3_600


def store_made_up_lists(database: Database, accounts: int) -> None:
    """Give the accounts from 1 up lists of real length, stored an hour ago."""
    # A run looks again at what was stored in the last minutes before the run before it.
    dice, now = np.random.default_rng(0), time.time() - HOUR
    lengths = dice.lognormal(np.log(FRIENDS) - 0.7, 1.2, accounts).clip(1, 10_000).astype(int)
    people = int(lengths.sum() * DISTINCT_SHARE)
    values = np.where(dice.random(people) < 0.25, -1, np.exp(dice.random(people) * 8)).astype(np.int32)

    def made_up_list(length: int) -> StoredList:
        chosen = distinct(dice.integers(people, size=length))
        rows = FriendRows.fetched((chosen + 1) * (NEWEST_ID // people), values[chosen], now)
        return StoredList(rows.ids, None, now).with_rows(rows)

    for start in range(0, accounts, LISTS_A_WRITE):
        lists = dict(enumerate(map(made_up_list, lengths[start : start + LISTS_A_WRITE]), start + 1))
        with database.write() as connection:
            friend_lists.save(connection, {each: lists[each]._replace(data=None) for each in lists})
            friend_lists.save_data(connection, lists, now)


def fill(database: Database, accounts: int) -> None:
    """Store a finished batch whose accounts have made-up lists and no score yet."""
    store_made_up_lists(database, accounts)
    list_index.catch_up(database)
    request = Request(seeds=[str(number) for number in range(1, accounts + 1)])
    with database.write() as connection:
        submit(connection, request, queued=True, newest_id=NEWEST_ID, fresh_seconds=1, now=1)
        connection.execute(text(FILL), {"newest": NEWEST_ID})


def one_by_one(database: Database) -> float:
    """Seconds an account, with a scikit-learn forest of as many trees as the shipped one. Nothing is written."""
    model, dice = load_model(), np.random.default_rng(0)
    examples = dice.random((TRAINING_ACCOUNTS, len(model.card.features)))
    forest = RandomForestClassifier(len(model.ensemble.trees.roots), max_features=1, min_samples_leaf=2)
    forest.fit(examples, examples[:, 0] > dice.random(TRAINING_ACCOUNTS))
    started = time.perf_counter()
    with database.read() as connection:
        for account in range(1, BASELINE_ACCOUNTS + 1):
            lists, _ = read_lists(
                connection, friend_data.own_lists(), [account], depth="quick", scale=IdScale(NEWEST_ID)
            )
            forest.predict_proba(np.nan_to_num(model.features(lists)))
    return (time.perf_counter() - started) / BASELINE_ACCOUNTS


def measure(url: str, accounts: int) -> None:
    with Database(url) as database:
        fill(database, accounts)
        env = environment({"database_url": url})
        cases = {
            "features recomputed": run("rescore", "--model", "boosted", env=env),
            "only the model changed": run("rescore", env=env),
        }
        start_up = run("rescore", env=env).seconds
        baseline = one_by_one(database)
        with database.read() as connection:
            size = connection.scalar(text("SELECT pg_database_size(current_database())"))
    print(
        f"{accounts:,} accounts, {size / accounts / 1000:.0f} kB each; one by one: {baseline * 1000:.1f} ms each"
    )
    for name, done in cases.items():
        assert f"Scored {accounts:,} accounts" in done.stdout, done.stdout
        each = done.seconds / accounts
        print(
            f"  {name}: {each * 1000:.2f} ms each, {baseline / each:.0f} times as fast, "
            f"{done.cpu_seconds / accounts * 1000:.2f} ms of CPU, {done.megabytes:.0f} MB"
        )
    print(f"  nothing changed: {start_up:.1f} s in all, which the above include", flush=True)


if __name__ == "__main__":
    with PostgreSQL(durable=True) as postgresql:
        for size in map(int, sys.argv[1:] or (5_000, 50_000)):
            measure(postgresql.new_database(), size)
