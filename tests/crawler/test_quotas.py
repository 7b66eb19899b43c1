"""The per-second limit, the daily caps and the monthly budget, as the sandbox sees them."""

import random
import time
from collections import Counter

import pytest

from friendprint.crawler.budget import quota
from friendprint.crawler.budget.forecast import calls_to_go
from friendprint.crawler.budget.quota import Charge
from friendprint.crawler.vk.limits import Limits, month_of, month_start
from friendprint.sandbox import Account, Faults, Rules
from friendprint.store.batches import batches
from friendprint.store.service import spending
from tests.harness import crowd, fast_rules


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_requests_breaks_a_limit_or_leaves_one_unused(database, seed):
    dice, now = random.Random(seed), 1_800_000_000.0
    limits = Limits(monthly_calls=700, daily_caps={"wall.get": 40})
    walls, months = [], Counter()
    for _ in range(200):
        now += dice.choice([0, 1, 600, 7_200, 40_000, 86_400])
        owner = dice.choice("ab")
        charges = [Charge(dice.choice(["wall.get", "users.get"]), None) for _ in range(dice.randint(1, 25))]
        with database.write() as connection:
            grant = quota.reserve(connection, limits, owner, charges, now)
        for charge, allowed in zip(charges, grant.allowed, strict=True):
            if allowed:
                months.update({month_of(now), month_of(now + 3 * 3_600)})
                walls += [(owner, now)] * (charge.method == "wall.get")
            else:
                lately = sum(who == owner and at > now - 86_400 - 120 for who, at in walls)
                assert months[month_of(now)] == 700 or (charge.method == "wall.get" and lately >= 40)
        assert sum(who == owner and at >= now - 86_400 for who, at in walls) <= 40
    assert max(months.values()) == 700


def test_the_budget_holds_whether_the_month_turns_in_moscow_or_in_utc(database):
    limits, turn = Limits(monthly_calls=30), month_start(1_800_000_000, months_ahead=1)
    with database.write() as connection:
        moments = turn - 4 * 3_600, turn - 3_600, turn + 60, turn + 120
        grants = [
            quota.reserve(connection, limits, "a", [Charge("users.get", None)] * 20, now) for now in moments
        ]
    assert [sum(grant.allowed) for grant in grants] == [20, 10, 20, 0]


def test_an_execute_can_count_as_one_call(database):
    limits = Limits(monthly_calls=2, month_counts_inner_calls=False)
    with database.write() as connection:
        grants = [
            quota.reserve(connection, limits, "a", [Charge("users.get", None)] * 25, 0) for _ in range(3)
        ]
    assert [sum(grant.allowed) for grant in grants] == [25, 25, 0]


def test_the_budget_holds_across_restarts_and_buys_finished_accounts(world, database_url):
    vk, user = world(crowd(100), monthly_calls=50)
    first, second = user.scan(range(1, 101)), user.scan(range(1, 101))
    assert vk.stats.calls == second.status.calls == 50
    assert len(second.scored) == len(first.scored) >= 35
    assert second.outcome.block.until == month_start(time.time(), months_ahead=1)

    assert len(user.scan(range(1, 101), settings={"monthly_calls": 1_000}).scored) == 100
    assert not vk.stats.served_again


@pytest.mark.parametrize(
    ("tokens", "shared", "walls"),
    [("anna.1,anna.2", True, 20), ("anna,boris", True, 40), ("anna.1,anna.2", False, 40)],
)
def test_tokens_of_one_user_share_its_caps(world, tokens, shared, walls):
    rules = fast_rules(daily_caps={"wall.get": 20}, caps_belong_to="user" if shared else "token")
    vk, user = world(
        crowd(12), rules=rules, tokens=tokens, daily_caps={"wall.get": 20}, caps_belong_to_user=shared
    )
    for _ in range(2):
        result = user.scan(range(1, 13), depth="full")
    assert vk.stats.calls_by_method["wall.get"] == walls
    assert vk.stats.calls_by_method["groups.get"] == 61 + 1  # and a probe
    assert not vk.stats.refusals
    assert result.outcome.block.until == pytest.approx(time.time() + 86_400, abs=300)
    assert result.status.eta_seconds > 86_000


def test_accounts_that_finish_ahead_of_a_cap_do_not_shorten_the_eta(world):
    accounts = crowd(200, friends=11) | {number: Account() for number in range(2, 201, 2)}
    _, user = world(accounts, daily_caps={"wall.get": 205})
    status = user.scan(range(1, 201), depth="sample").status
    assert status.crawled >= 100
    assert 4 <= round(status.eta_seconds / 86_400) <= 5  # 1,001 friends to count, 205 a day


def test_spending_is_recorded_before_the_call_goes_out(world):
    vk, user = world(crowd(1))
    vk.faults.cause("hang")
    with user.start("scan", 1) as scan:
        while not vk.stats.mishaps:
            time.sleep(0.02)
        scan.kill()
    with user.database() as database, database.read() as connection:
        assert spending.in_month(connection, month_of(time.time())) == 1


def test_requests_overlap_and_keep_to_the_real_rate(real_rate_world):
    vk, user = real_rate_world(crowd(300), faults=Faults(latency=0.8))
    assert len(user.scan(range(1, 301)).scored) == 300
    assert vk.stats.peak_in_flight["anna"] >= 2
    assert vk.stats.refusals[6] == 0


def test_a_lower_limit_than_assumed_is_adapted_to(real_rate_world):
    vk, user = real_rate_world(crowd(20), rules=Rules(service_per_second=3), tokens="service:service-key")
    assert len(user.scan(range(1, 21)).scored) == 20
    assert 0 < vk.stats.refusals[6] < 12


def test_two_scans_at_once_share_one_token_and_one_budget(real_rate_world, database_url):
    vk, user = real_rate_world(crowd(400), rules=Rules(monthly_calls=300), monthly_calls=300)
    halves = range(1, 201), range(201, 401)
    scans = [user.start("scan", *half, "--out", f"{number}.csv") for number, half in enumerate(halves)]
    errors = [scan.communicate(timeout=120)[1] for scan in scans]

    assert max(scan.returncode for scan in scans) == 3, errors
    assert vk.stats.calls == 300
    assert vk.stats.refusals[9] == 0
    assert vk.stats.refusals[6] <= 1
    assert sum(bool(row["probability"]) for number in (0, 1) for row in user.rows(f"{number}.csv")) > 150


def test_calls_of_unfinished_accounts_do_not_count_toward_the_cost_of_one(world):
    _, user = world(crowd(300), monthly_calls=200)
    status = user.scan(range(1, 301)).status
    with user.database() as database, database.write() as connection:
        batch = batches.get(connection, status.batch)
        before = calls_to_go(connection, [batch])[batch.id]["friends.get"]
        spending.add_to_batch(connection, batch.id, "friends.get", 30)
        assert calls_to_go(connection, [batch])[batch.id]["friends.get"] == pytest.approx(before - 30)
    assert before == pytest.approx(status.pending, rel=0.1)
