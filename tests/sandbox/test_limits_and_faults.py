import asyncio

import aiohttp
import pytest

from friendprint.sandbox import Faults, handwritten

HOUR = 3_600
WALL = ("wall.get", {"owner_id": 1})
FRIENDS = ("friends.get", {"user_id": 1})


@pytest.mark.parametrize(("token", "limit"), [("anna", 3), ("service1", 5)])
async def test_the_second_slides(start, token, limit):
    town = await start(user_per_second=3)
    town.now += 0.75
    assert [await town.error("users.get", token) for _ in range(limit + 1)] == [None] * limit + [6]
    assert await town.error("users.get", token + ".2") is None
    town.now += 0.5
    assert await town.error("users.get", token) == 6
    town.now += 0.625
    assert await town.error("users.get", token) is None


async def test_a_daily_cap_stops_one_method_of_one_user_for_a_rolling_day(start):
    town = await start(daily_caps={"wall.get": 2})
    reply = await town.execute(WALL, WALL, WALL, FRIENDS, token="anna.1")
    assert [bool(result) for result in reply["response"]] == [True, True, False, True]
    assert await town.error("wall.get", "anna.2", owner_id=1) == 29
    assert await town.error("wall.get", "boris", owner_id=1) is None
    town.now += 23 * HOUR
    assert await town.error("wall.get", "anna.1", owner_id=1) == 29
    town.now += 2 * HOUR
    assert await town.error("wall.get", "anna.1", owner_id=1) is None


async def test_caps_can_be_per_token_until_midnight_and_blind_to_execute(start):
    town = await start(
        daily_caps={"wall.get": 1},
        caps_belong_to="token",
        caps_reset="midnight",
        inner_calls_count_daily=False,
    )
    codes = [await town.error("wall.get", token, owner_id=1) for token in ("anna.1", "anna.2", "anna.1")]
    assert codes == [None, None, 29]
    assert all((await town.execute(WALL, WALL, token="anna.1"))["response"])
    town.now += 17 * HOUR
    assert await town.error("wall.get", "anna.1", owner_id=1) is None


@pytest.mark.parametrize(("inner_calls_count", "budget", "answered"), [(True, 2, 2), (False, 1, 3)])
async def test_all_tokens_share_the_month(start, inner_calls_count, budget, answered):
    town = await start(monthly_calls=budget, inner_calls_count_monthly=inner_calls_count)
    assert sum(map(bool, (await town.execute(FRIENDS, FRIENDS, FRIENDS))["response"])) == answered
    assert await town.error("users.get", "boris") == 9
    town.now += 20 * 24 * HOUR
    assert await town.error("users.get", "boris") is None


async def test_an_oversized_reply_is_lost_whole(start):
    town = await start(max_reply_bytes=100)
    assert (await town.execute(FRIENDS, FRIENDS, FRIENDS))["error"]["error_code"] == 13
    town.vk.rules.oversized_reply = "html404"
    with pytest.raises(aiohttp.ContentTypeError, match="404"):
        await town.execute(FRIENDS, FRIENDS, FRIENDS)
    assert (await town.execute(FRIENDS))["response"][0]["count"] == 4
    assert not town.vk.stats.served_again


async def test_a_scripted_error_hits_only_what_it_names(town):
    town.vk.faults.fail("friends.get", 15, token="anna", target=1, times=2, subcode=1133)
    assert await town.error("friends.get", "boris", user_id=1) is None
    assert await town.error("friends.get", user_id=5) is None
    assert (await town.execute(WALL, FRIENDS))["execute_errors"][0]["error_subcode"] == 1133
    assert [await town.error("friends.get", user_id=1) for _ in range(2)] == [15, None]


async def test_a_revoked_token_fails_whole_requests(town):
    town.vk.faults.revoke("anna")
    assert (await town.execute(WALL))["error"]["error_code"] == 5
    town.vk.faults.clear()
    assert "error" not in await town.execute(WALL)


async def test_scripted_mishaps(town):
    for mishap in ("drop", "html502", "misaligned", "hang"):
        town.vk.faults.cause(mishap)
    with pytest.raises(aiohttp.ClientConnectionError):
        await town.execute(WALL)
    with pytest.raises(aiohttp.ContentTypeError, match="502"):
        await town.execute(WALL)
    assert await town.execute(WALL) == {"response": [False]}
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(town.execute(WALL), 0.2)
    assert town.vk.stats.calls == 0


async def test_a_short_reply_keeps_its_count_and_hits_only_what_it_names(town):
    town.vk.faults.shorten("friends.get", keep=0.25, target=6, offset=5_000, times=1)
    later_page = ("friends.get", {"user_id": 6, "offset": 5_000})
    pages = (await town.execute(FRIENDS, ("friends.get", {"user_id": 6}), later_page, later_page))["response"]
    assert [(page["count"], len(page["items"])) for page in pages] == [
        (4, 4),
        (6_000, 5_000),
        (6_000, 250),
        (6_000, 1_000),
    ]
    town.vk.faults.cause("short")
    assert len(await town.get("users.get", user_ids="1,2,3,4")) <= 2


async def test_a_mistyped_reply_spoils_no_later_one(town):
    town.vk.faults.mistype("friends.get", ["items", 1], "3", times=1)
    pages = (await town.execute(FRIENDS, FRIENDS))["response"]
    assert [page["items"] for page in pages] == [[2, "3", 4, 9], [2, 3, 4, 9]]


async def test_a_list_can_change_between_two_calls(start):
    members = [1, 2]
    town = await start(handwritten({}, members={7: members}))
    town.vk.faults.meanwhile("groups.getMembers", lambda: members.append(3), times=1)
    pages = (await town.execute(*[("groups.getMembers", {"group_id": 7})] * 3))["response"]
    assert [page["items"] for page in pages] == [[1, 2], [1, 2, 3], [1, 2, 3]]


async def test_random_faults_repeat_with_their_seed(start):
    async def outcomes(seed):
        town, seen = await start(faults=Faults(fail_rate=0.3, seed=seed)), []
        for _ in range(150):
            try:
                reply = await town.execute(FRIENDS)
                seen.append(reply.get("response") == [{"count": 4, "items": [2, 3, 4, 9]}])
            except aiohttp.ClientError:
                seen.append(False)
        assert seen.count(False) == town.vk.stats.mishaps.total()
        assert town.vk.stats.mishaps["short"]
        return seen

    first = await outcomes(1)
    assert 30 < first.count(False) < 60
    assert first == await outcomes(1) != await outcomes(2)


async def test_stats(start):
    town = await start(faults=Faults(latency=0.2))
    await asyncio.gather(
        town.get("users.get", "anna.1", user_ids="1,2", fields="followers_count"),
        town.get("users.get", "anna.1", user_ids="2,3", fields="followers_count"),
        town.execute(FRIENDS, WALL, ("friends.get", {"user_id": 2}), token="anna.2"),
    )
    async with town.session.get(town.vk.origin + "/stats") as reply:
        stats = await reply.json()
    assert (stats["requests"], stats["calls"]) == (3, 5)
    assert stats["calls_by_owner"] == {"anna": {"users.get": 2, "friends.get": 2, "wall.get": 1}}
    assert stats["refusals"] == {"30": 1}
    assert stats["peak_in_flight"] == {"anna.1": 2, "anna.2": 1}
    assert stats["served_again"] == {"followers": 1}
