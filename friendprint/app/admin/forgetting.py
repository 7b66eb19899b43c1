"""Forgets the accounts that a user names, and the texts that mention them."""

import re
import time
from collections.abc import Iterable, Sequence

from friendprint.app.evidence.account import NotScanned, find_account
from friendprint.app.scoring.summing_up import recount
from friendprint.crawler.seeds import ScreenName, parse_seed
from friendprint.store.accounts import forgetting
from friendprint.store.batches import audits
from friendprint.store.db.database import Database

# Only the last alternative can be an account's id. The others are communities, their items, and dates.
_NUMBERS = re.compile(
    r"(?:club|public|event|(?:wall|comment|photo|video|clip)-)[0-9]+(?:_[0-9]+)?"
    r"|[0-9]{4}-[0-9]{2}(?:-[0-9]{2})?(?![0-9])"
    r"|(?:wall|comment|photo|video|clip)([0-9]+)_[0-9]+|([0-9]+)"
)


class Mentions:
    """Tells whether a text names one of the accounts: by id, by screen name or as the owner in wall777001_9."""

    def __init__(self, account_ids: Iterable[int], names: Iterable[str]) -> None:
        self._ids = set(map(str, account_ids))
        any_name = "|".join(map(re.escape, names)) or "(?!)"
        self._names = re.compile(rf"(?<![a-z0-9])(?:{any_name})(?![a-z0-9])")

    def __call__(self, text: str) -> bool:
        text = text.lower()
        numbers = (owner or alone for owner, alone in _NUMBERS.findall(text))
        return not self._ids.isdisjoint(numbers) or bool(self._names.search(text))


def forget_accounts(database: Database, texts: Sequence[str]) -> tuple[int, list[str]]:
    """Forget the accounts. Return how many stored rows went or changed, and the names whose id is unknown."""
    account_ids, without_id = [], []
    with database.read() as connection:
        owners = audits.people_behind_seeds(connection)
        for text in texts:
            if named := [person for given, person in owners if _names([given]) & _names([text])]:
                account_ids += named
                continue
            try:
                account_ids.append(find_account(connection, text))
            except NotScanned:
                # A batch can end before it has asked VK about a name.
                if not forgetting.is_mentioned(connection, Mentions([], _names([text]))):
                    raise
                without_id.append(text)
        pages = [given for given, person in owners if person in account_ids]
        names = _names([*texts, *pages, *forgetting.given_as(connection, account_ids)])
    with database.write() as connection:
        removed, batch_ids = forgetting.forget_accounts(connection, account_ids, Mentions(account_ids, names))
    for batch_id in batch_ids:
        recount(database, batch_id)
    return removed, without_id


def _names(seeds: Sequence[str]) -> set[str]:
    return {seed.name for seed in map(parse_seed, seeds) if isinstance(seed, ScreenName)}


def forget_older_than(database: Database, seconds: float) -> int:
    with database.write() as connection:
        return forgetting.forget_before(connection, time.time() - seconds)
