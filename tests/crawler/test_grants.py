"""What a request is granted and told at each limit, and what a refund gives back."""

import pytest

from friendprint.app.config.settings import Settings
from friendprint.app.run.submitting import submit_request
from friendprint.crawler.budget import quota
from friendprint.crawler.budget.quota import Charge
from friendprint.crawler.submit import Request
from friendprint.crawler.vk.limits import Limits
from friendprint.options import Options
from friendprint.store.db.database import Database
from friendprint.store.service import spending

NOW = 1_800_000_000  # 2027-01-15 08:00 UTC, on a whole minute
LIMITS = Limits(monthly_calls=20, daily_caps={"wall.get": 3})
WALL = Charge("wall.get", None)


@pytest.fixture
def connection(sqlite_url):
    with Database(sqlite_url) as database, database.write() as connection:
        yield connection


def new_batch(connection, **options):
    request = Request(seeds=["1"], options=Options(**options))
    return submit_request(connection, request, Settings(_env_file=None), queued=False)


def test_a_batch_at_its_own_limit_holds_no_other_back(connection):
    limited, free = new_batch(connection, most_calls=3), new_batch(connection)
    charges = [Charge("users.get", each) for each in (limited, limited, free, None)]
    grants = [quota.reserve(connection, LIMITS, "anna", charges, NOW) for _ in range(2)]
    assert [(each.allowed, each.spent_batches, each.month_left) for each in grants] == [
        ([True, True, True, True], set(), 16),
        ([True, False, True, True], {limited}, 13),
    ]
    assert [spending.of_batch(connection, each) for each in (limited, free)] == [
        {"users.get": 3},
        {"users.get": 2},
    ]

    spending.add_to_batch(connection, limited, "users.get", 1)  # past its limit
    late = quota.reserve(connection, LIMITS, "anna", charges, NOW)
    assert (late.allowed, late.spent_batches) == ([False, False, True, True], {limited})


def test_a_cap_that_is_reached_lifts_a_day_and_two_minutes_after_its_oldest_call(connection):
    def reserve(owner, calls, now, limits=LIMITS):
        grant = quota.reserve(connection, limits, owner, [WALL] * calls, now)
        return sum(grant.allowed), [(each.method, each.until) for each in grant.caps_reached]

    lifts = NOW + 86_400 + 120
    assert reserve("anna", 2, NOW) == (2, [])
    assert reserve("anna", 2, NOW + 3_600) == (1, [("wall.get", lifts)])
    assert reserve("boris", 3, NOW + 3_600) == (3, [("wall.get", lifts + 3_600)])
    assert reserve("anna", 1, lifts - 1, Limits(daily_caps={"wall.get": 2})) == (0, [("wall.get", lifts)])
    assert reserve("anna", 3, lifts) == (2, [("wall.get", lifts + 3_600)])


def test_a_refund_gives_back_the_month_the_cap_and_the_batchs_limit(connection):
    charges = [Charge("wall.get", new_batch(connection, most_calls=3))] * 3
    quota.reserve(connection, LIMITS, "anna", charges, NOW)
    quota.refund(connection, LIMITS, "anna", charges[:2], NOW)
    again = quota.reserve(connection, LIMITS, "anna", charges, NOW + 60)
    assert (again.allowed, again.month_left) == ([True, True, False], 17)


def test_a_spent_month_ends_on_the_first_of_the_next():
    assert quota.month_spent(LIMITS, NOW).until == NOW + 17 * 86_400 - 8 * 3_600
