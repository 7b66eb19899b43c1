"""The pool that a scan is planned for, before any batch exists."""

from friendprint.app.settings import Settings
from friendprint.app.tokens.stored import token_kinds
from friendprint.crawler.capacity import read_capacity
from friendprint.crawler.plan import Capacity
from friendprint.store import leases
from friendprint.store.database import Connection


def planned_capacity(
    connection: Connection, settings: Settings, now: float, *, tokens: int | None
) -> Capacity:
    """For this many tokens; by default those that are set, stored or with a running crawler, and at least one."""
    kinds = list((token_kinds(connection, settings) | leases.tokens_in_use(connection, now)).items())
    tokens = tokens or len(kinds) or 1
    # Tokens beyond the known ones are taken to be user tokens of other users.
    kinds += [(f"planned {number}", False) for number in range(tokens)]
    return read_capacity(connection, settings.limits, dict(kinds[:tokens]), now)
