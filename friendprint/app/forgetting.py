"""Forgets the accounts that a user names."""

import time
from collections.abc import Sequence
from contextlib import suppress

from friendprint.app.evidence.lookup import find_account
from friendprint.app.scoring.batch_scorer import BatchScorer
from friendprint.app.settings import Settings
from friendprint.errors import ScorerError
from friendprint.store import forgetting
from friendprint.store.database import Database


def forget_accounts(database: Database, settings: Settings, texts: Sequence[str]) -> int:
    """Returns how many stored rows went."""
    with database.read() as connection:
        account_ids = [find_account(connection, text) for text in texts]
    with database.write() as connection:
        removed, batch_ids = forgetting.forget_accounts(connection, account_ids)
    scorer = BatchScorer(database, settings)
    for batch_id in batch_ids:
        with suppress(
            ScorerError
        ):  # its model file may be gone, which must not stand in the way of forgetting
            scorer.sum_up(batch_id)
    return removed


def forget_older_than(database: Database, seconds: float) -> int:
    with database.write() as connection:
        return forgetting.forget_before(connection, time.time() - seconds)
