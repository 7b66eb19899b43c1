import json
from contextlib import AsyncExitStack

import aiohttp
import pytest

from friendprint.sandbox import Account, Item, Rules, Sandbox, State, handwritten

TOWN = handwritten(
    {
        1: Account(friends=[2, 3, 4, 9], name="anna.k", followers=11, subscriptions=105, albums=3, photos=50),
        2: Account(state=State.CLOSED, friends=[1]),
        3: Account(state=State.DELETED),
        4: Account(state=State.BANNED),
        5: Account(hides_friend_count=True, followers=None, posts=None, groups=None, photos=None),
        6: Account(friends=range(10_000, 16_000)),
    },
    members={7: range(1, 2_501), 8: None},
    likers={Item("post", -7, 1): [1, 2, 3]},
    reposters={Item("post", -7, 1): [2]},
    community_names={"chess": 7},
)


class Caller:
    """A bare HTTP client for one sandbox, whose clock moves only when a test sets `now`."""

    def __init__(self, session):
        self.session = session
        self.headers = {"X-Owner": "long"}
        self.now = 1_800_000_000.0  # 08:00 UTC on 15 January

    def post(self, method, token="anna", **params):
        headers = {"Authorization": f"Bearer {token}", **self.headers}
        return self.session.post(self.vk.url + method, data={"v": "5.199", **params}, headers=headers)

    async def send(self, method, token="anna", **params):
        async with self.post(method, token, **params) as reply:
            return await reply.json()

    async def get(self, method, token="anna", **params):
        return (await self.send(method, token, **params))["response"]

    async def error(self, method, token="anna", **params):
        return (await self.send(method, token, **params)).get("error", {}).get("error_code")

    async def execute(self, *calls, token="anna"):
        code = ",".join(f"API.{method}({json.dumps(params)})" for method, params in calls)
        return await self.send("execute", token, code=f"return [{code}];")


@pytest.fixture
async def start():
    async with AsyncExitStack() as stack:

        async def start(population=TOWN, faults=None, **rules):
            caller = Caller(await stack.enter_async_context(aiohttp.ClientSession()))
            rules = Rules(**{"user_per_second": 10**6, **rules})
            sandbox = Sandbox(population, rules=rules, faults=faults, clock=lambda: caller.now)
            caller.vk = await stack.enter_async_context(sandbox)
            return caller

        yield start


@pytest.fixture
async def town(start):
    return await start()
