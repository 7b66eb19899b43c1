"""Calls a second on each user token at 300 ms latency, beside vk_api's request pool.

python -m benchmarks.crawler.call_rate
"""

import subprocess
import time

import numpy as np
import requests
import vk_api

from benchmarks.harness import PROGRAM, StandIn, run, sandbox
from friendprint.sandbox import made_up
from friendprint.sandbox.populations.made_up_accounts import PLAIN_UP_TO

LATENCY = 0.3
SECONDS = 30
WARM_UP_SECONDS = 4
JOB_ACCOUNTS, JOB_FRIENDS = 3, 400  # about 45 seconds of calls at `full`
UNCAPPED = ("--daily-cap", "wall.get=1000000", "--daily-cap", "groups.get=1000000")
OUR_CAPS = '{"wall.get": 1000000, "groups.get": 1000000}'


def steady_rate(vk: StandIn, seconds: float = SECONDS) -> tuple[float, float]:
    """Calls a second as the sandbox counts them, and the share of all requests refused with error 6."""
    while vk.stats()["calls"] < 100:
        time.sleep(0.1)
    time.sleep(WARM_UP_SECONDS)
    before, started = vk.stats(), time.perf_counter()
    time.sleep(seconds)
    after, elapsed = vk.stats(), time.perf_counter() - started
    return (after["calls"] - before["calls"]) / elapsed, after["refusals"].get("6", 0) / after["requests"]


def friendprint(
    tokens: int, depth: str, *, fail_rate: float = 0, seconds: float = SECONDS
) -> tuple[float, float]:
    with sandbox("--latency", LATENCY, "--fail-rate", fail_rate, "--likers", 20_000, *UNCAPPED) as vk:
        command = [*PROGRAM, "scan", "wall-1_1", "--depth", depth, "--json"]
        env = vk.environment(tokens, daily_caps=OUR_CAPS)
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as scan:
            rate, refused = steady_rate(vk, seconds)
            assert scan.poll() is None, "the scan ended before the measurement did"
            scan.kill()
    return rate / tokens, refused


def short_job() -> tuple[float, float]:
    """Calls a second of one token from the program's start to its end, and the seconds that took."""
    accounts = made_up().accounts
    ids = np.arange(1, PLAIN_UP_TO)
    seeds = ids[accounts.list_lengths(ids) == JOB_FRIENDS][:JOB_ACCOUNTS]
    with sandbox("--latency", LATENCY, *UNCAPPED) as vk:
        scan = run("scan", *seeds, "--depth", "full", "--json", env=vk.environment(1, daily_caps=OUR_CAPS))
        return vk.stats()["calls"] / scan.seconds, scan.seconds


def vk_api_at(url: str) -> vk_api.VkApi:
    class Redirected(requests.Session):
        def request(self, method: str, address: str, *args: object, **kwargs: object) -> requests.Response:
            return super().request(method, url + address.rpartition("/")[2], *args, **kwargs)

    session = Redirected()
    session.headers["X-Owner"] = "long"
    return vk_api.VkApi(token="peer", api_version="5.199", session=session)


def peer() -> float:
    with sandbox("--latency", LATENCY, *UNCAPPED) as vk:
        api, started = vk_api_at(vk.url), time.perf_counter()
        with vk_api.VkRequestsPool(api) as pool:
            for account in (vk.seeds() * 2)[:400]:
                pool.method("wall.get", {"owner_id": account, "count": 1})
                pool.method("groups.get", {"user_id": account, "count": 1})
        return vk.stats()["calls"] / (time.perf_counter() - started)


if __name__ == "__main__":
    theirs = peer()
    print(f"vk_api, 1 token: {theirs:.1f} calls a second")
    rate, seconds = short_job()
    print(f"full, 1 token, a whole job of {seconds:.0f} s: {rate:.1f} calls a second")
    for depth in ("quick", "full"):
        for tokens in (1, 6):
            ours, refused = friendprint(tokens, depth)
            print(
                f"{depth}, {tokens} tokens: {ours:.1f} calls a second per token ({ours / theirs:.2f} times vk_api), "
                f"{refused:.2%} of requests refused with error 6"
            )
