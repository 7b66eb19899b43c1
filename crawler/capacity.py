"""What the pool can still do, from the record of what it has spent."""

import math
from collections.abc import Mapping

from friendprint.crawler.limits import Limits, first_minute_in_cap_window, month_of
from friendprint.crawler.plan import Capacity, PoolToken
from friendprint.crawler.pool.pauses import ANY
from friendprint.store import leases, spending, tokens
from friendprint.store.database import Connection


def read_capacity(
    connection: Connection, limits: Limits, is_service: Mapping[str, bool], now: float
) -> Capacity:
    """For the tokens with these fingerprints. One not seen before is taken to be another user's."""
    owners = tokens.owners(connection) if limits.caps_belong_to_user else {}
    pauses = tokens.pauses_after(connection, now)
    dead = {pause.subject for pause in pauses if pause.method == ANY and pause.until == math.inf}
    # With none left alive, the estimate is for when they have been replaced.
    alive = {each: service for each, service in is_service.items() if each not in dead} or is_service
    learned_caps = spending.caps_learned(connection)
    return Capacity(
        limits=limits,
        tokens=[PoolToken(owners.get(each, each), service) for each, service in alive.items()],
        pace=leases.mean_pace(connection, now),
        month_spent=spending.in_month(connection, month_of(now)),
        recent=spending.since(
            connection, first_minute_in_cap_window(now), [*limits.daily_caps, *learned_caps]
        ),
        learned_caps=learned_caps,
    )
