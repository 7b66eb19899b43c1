"""The index of list segments beside a plain scan of the lists, in processor time on SQLite.

python -m benchmarks.store.list_index [LISTS]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.app.bulk_scoring import store_made_up_lists
from benchmarks.store.storage import bytes_of
from friendprint.store.accounts import forgetting, friend_lists, list_index
from friendprint.store.db.database import Database

# The closed accounts of a scan of one, a queued batch's job, a nightly shard and a large scan's pass.
CLOSED_ACCOUNTS = (1, 25, 600, 2_400)
TRIES = 3


def seconds_for(work: Callable[[], object], tries: int = TRIES) -> float:
    started = time.process_time()
    for _ in range(tries):
        work()
    return (time.process_time() - started) / tries


def main(lists: str = "100000") -> None:
    dice = np.random.default_rng(0)
    with (
        tempfile.TemporaryDirectory() as folder,
        Database(url := f"sqlite:///{Path(folder, 'x.db')}") as database,
    ):
        store_made_up_lists(database, int(lists))
        with database.read() as connection:
            named = np.concatenate([*friend_lists.friend_ids(connection, range(1, 1_000)).values()])

        def look_up(accounts: int) -> None:
            with database.read() as connection:
                list_index.lists_naming(connection, dice.choice(named, accounts).tolist())

        def forget(*, indexed: bool) -> None:
            """An account with a list and one that is only a friend, and then what the index has to make anew."""
            with database.write() as connection:
                accounts = [int(dice.integers(1_000, int(lists))), int(dice.choice(named))]
                forgetting.remove_from_lists(connection, accounts)
            if indexed:
                list_index.catch_up(database)

        for indexed in (False, True):
            if indexed:
                print(f"Building the index: {seconds_for(partial(list_index.catch_up, database), 1):.2f} s")
            print(f"{'With the index' if indexed else 'A plain scan'}, in {bytes_of(url) / 1e6:.0f} MB:")
            for accounts in CLOSED_ACCOUNTS:
                print(f"  looking up {accounts:,}: {seconds_for(partial(look_up, accounts)):.2f} s")
            print(f"  forgetting: {seconds_for(partial(forget, indexed=indexed)):.2f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
