"""Accounts an hour on one token, beside the paper's collection done with vk_api's pool. Both at 300 ms latency.

python -m benchmarks.crawler.paper_collection DATASET
"""

import random
import sys
import time

import vk_api

from benchmarks.crawler.call_rate import LATENCY, UNCAPPED, vk_api_at
from benchmarks.harness import run, sandbox
from friendprint.crawler.budget.plan import PAPER_CALLS_A_PROFILE
from friendprint.scorer import load_dataset

PEER_PROFILES = 200


def peer_calls_per_second(url: str, profiles: list[int]) -> float:
    api, started = vk_api_at(url), time.perf_counter()
    with vk_api.VkRequestsPool(api) as pool:
        for profile in profiles:
            pool.method("users.get", {"user_ids": profile, "fields": "counters"})
            pool.method("friends.get", {"user_id": profile, "count": 1})
            pool.method("groups.get", {"user_id": profile, "count": 1})
            pool.method("wall.get", {"owner_id": profile, "count": 1})
            pool.method("photos.getAlbums", {"owner_id": profile})
    return 5 * len(profiles) / (time.perf_counter() - started)


if __name__ == "__main__":
    lists = load_dataset(sys.argv[1]).learnable().lists
    with sandbox("--replay", sys.argv[1], "--latency", LATENCY, *UNCAPPED) as vk:
        rate = peer_calls_per_second(
            vk.url, random.Random(0).sample(lists.friend_ids.tolist(), PEER_PROFILES)
        )
        (vk.folder / "seeds.txt").write_text("\n".join(map(str, lists.account_ids)))
        scan = run("scan", "--file", "seeds.txt", "--json", env=vk.environment(1), cwd=vk.folder)
    # A whole run of the paper's collection would take days, so it is its measured rate over its published cost.
    paper_calls = float(PAPER_CALLS_A_PROFILE) * lists.lengths.mean()
    theirs, ours = 3_600 * rate / paper_calls, 3_600 * len(lists) / scan.seconds
    print(
        f"the paper's way: {rate:.1f} calls a second, {paper_calls:,.0f} an account, {theirs:.0f} accounts an hour"
    )
    print(
        f"quick: {scan.json['calls'] / len(lists):.2f} calls an account, {ours:,.0f} an hour, {ours / theirs:,.0f}x"
    )
