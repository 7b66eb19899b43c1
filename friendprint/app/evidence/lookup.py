"""Finds the account that a user names, without asking VK."""

from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.errors import UserError
from friendprint.store import browsing
from friendprint.store.database import Connection
from friendprint.words import _


class NotScanned(UserError):
    """No batch has that account."""


def find_account(connection: Connection, text: str) -> int:
    seed = parse_seed(text)
    if isinstance(seed, AccountId):
        return seed.id
    if not isinstance(seed, ScreenName):
        raise UserError(
            _("{text!r} is not an account. Give an id, a link to a profile or a screen name.", text=text)
        )
    # Profiles are stored without names, so a name is known only where a user gave it.
    for given, account_id in browsing.seeds_containing(connection, seed.name):
        if parse_seed(given) == seed:
            return account_id
    raise NotScanned(
        _("No account was scanned as {name}. Give its id, or run `friendprint scan {name}`.", name=seed)
    )
