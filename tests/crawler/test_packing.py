"""An `execute` script stays inside its bound, and is full all the same."""

import asyncio
import random

import pytest

from friendprint.app.run.crawling import crawler_config
from friendprint.crawler.engine.session import open_crawler
from friendprint.crawler.pool.queue import CallQueue
from friendprint.crawler.vk.calls import Call, script
from friendprint.sandbox import Account
from tests.harness import crowd, fast_rules


def queue_of(calls):
    queue = CallQueue()
    for call in calls:
        queue.put(call)
    return queue


def call_of(method, size, rank=0):
    return Call(method, {"ids": "1" * size}, bool, rank=rank)


async def test_short_calls_fill_the_room_that_long_ones_leave():
    long = [call_of("users.get", 10_000) for _ in range(100)]
    short = [call_of("friends.get", 10, rank=1) for _ in range(100)]
    queue = queue_of(long + short)
    assert queue.take(queue.needs(), 25, 65_535) == long[:6] + short[:19]
    assert queue.take(queue.needs(), 25, 65_535) == long[6:12] + short[19:38]


@pytest.mark.parametrize(("spare", "taken"), [(0, 3), (-1, 2)])
async def test_the_bound_is_exact(spare, taken):
    calls = [call_of("users.get", 50) for _ in range(4)]
    queue = queue_of(calls)
    assert queue.take(queue.needs(), 25, len(script(calls[:3])) + spare) == calls[:taken]


@pytest.mark.parametrize("seed", range(3))
async def test_every_call_goes_once_and_only_a_lone_one_may_pass_the_bound(seed):
    dice = random.Random(seed)
    calls = [
        call_of(dice.choice(["a.b", "c.d"]), dice.choice([5, 900, 13_000, 70_000]), dice.randrange(9))
        for _ in range(400)
    ]
    queue, sent = queue_of(calls), []
    while needs := queue.needs():
        request = queue.take(needs, 25, 65_535)
        assert len(request) == 1 or (len(request) <= 25 and len(script(request)) <= 65_535)
        sent += request
    assert sorted(map(id, sent)) == sorted(map(id, calls))


@pytest.mark.parametrize("bound", [None, 30_000])
def test_long_ids_never_make_a_script_that_vk_refuses(world, bound):
    first = 200_000_000_000
    accounts = {
        number: Account(friends=range(first + 5_000 * number, first + 5_000 * (number + 1)))
        for number in (1, 2, 3)
    }
    vk, user = world(accounts, rules=fast_rules(max_script_bytes=bound or 65_535), script_bytes=bound)
    assert [row.friends for row in user.scan([1, 2, 3]).rows] == [5_000] * 3
    assert not vk.stats.refusals


async def test_only_an_error_page_that_repeats_shrinks_the_packing():
    def request_of(queue):
        for _ in range(25):
            queue.put(Call("a.b", {}, bool, reply_bytes=150_000))
        calls = queue.take(queue.needs(), 25, 65_535)
        queue.drain()
        return calls

    queue = CallQueue()
    assert not any(queue.error_page_means_too_large(request_of(queue)) for _ in range(10))
    calls = request_of(queue)
    assert [queue.error_page_means_too_large(calls) for _ in range(2)] == [False, True]
    queue.reply_was_too_large(calls)
    assert len(request_of(queue)) == 12
    queue.reply_fitted(calls)
    assert not queue.error_page_means_too_large([Call("a.b", {}, bool, reply_bytes=4_000_000)])


@pytest.mark.parametrize("page", ["html404", "html500"])
def test_after_a_chance_error_page_the_calls_go_out_together_again(world, page):
    vk, user = world(crowd(26))
    user.scan([26])
    before = vk.stats.requests
    vk.faults.cause(page, method="execute")
    assert len(user.scan(range(1, 26)).scored) == 25
    assert vk.stats.mishaps[page] == 1
    assert vk.stats.requests - before == 4  # the profiles, the lists twice, and the friends


async def test_calls_that_come_before_a_tokens_next_turn_share_a_request(world):
    vk, user = world(crowd(3), user_requests_per_second=0.3)
    with user.database() as database:
        async with open_crawler(database, crawler_config(user.settings())) as crawler:
            await crawler.token_leases.introduced()
            answers = []
            for account in (1, 2, 3):
                answers.append(crawler.dispatcher.submit(Call("friends.get", {"user_id": account}, bool)))
                await asyncio.sleep(0.01)
            assert await asyncio.gather(*answers) == [True] * 3
    assert vk.stats.requests == 2  # the first asks whose token it is
