"""Forgets the accounts that a user names."""

import time
from collections.abc import Sequence

from friendprint.app.evidence.lookup import find_account
from friendprint.app.scoring.summary import sum_again
from friendprint.store import forgetting
from friendprint.store.database import Database


def forget_accounts(database: Database, texts: Sequence[str]) -> int:
    """Returns how many stored rows went."""
    with database.read() as connection:
        account_ids = [find_account(connection, text) for text in texts]
    with database.write() as connection:
        removed, batch_ids = forgetting.forget_accounts(connection, account_ids)
    for batch_id in batch_ids:
        sum_again(database, batch_id, {})  # the other rows and the answers stay as they were judged
    return removed


def forget_older_than(database: Database, seconds: float) -> int:
    with database.write() as connection:
        return forgetting.forget_before(connection, time.time() - seconds)
