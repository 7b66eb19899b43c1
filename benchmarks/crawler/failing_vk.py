"""What is left of the call rate when 30% of requests fail at random, at VK's own limits and 300 ms latency.

python -m benchmarks.crawler.failing_vk
"""

from benchmarks.crawler.call_rate import friendprint

FAIL_RATE = 0.3
SECONDS = 45  # long enough for packing that shrinks to show

if __name__ == "__main__":
    for depth in ("quick", "full"):
        clean, failing = (
            friendprint(1, depth, fail_rate=fail_rate, seconds=SECONDS)[0] for fail_rate in (0, FAIL_RATE)
        )
        print(
            f"{depth}: {clean:.1f} calls answered a second, and {failing:.1f} "
            f"({failing / clean:.0%}) with {FAIL_RATE:.0%} of requests failing",
            flush=True,
        )
