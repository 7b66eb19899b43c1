"""A whole quick scan of a replayed data set with five tokens: calls, speed and memory.

python -m benchmarks.crawler.replay_scan DATASET
"""

import sys

from benchmarks.harness import run, sandbox

if __name__ == "__main__":
    for latency in (0, 0.3):
        with sandbox("--replay", sys.argv[1], "--latency", latency) as vk:
            (vk.folder / "seeds.txt").write_text("\n".join(vk.seeds()))
            arguments = "scan", "--file", "seeds.txt", "--out", "result.csv", "--json"
            scan, stats = run(*arguments, env=vk.environment(5), cwd=vk.folder), vk.stats()
            accounts = scan.json["accounts"]
            print(
                f"latency {latency} s: {accounts:,} accounts in {scan.seconds:.1f} s, "
                f"{accounts / scan.seconds:.0f} a second, {scan.megabytes:.0f} MB; "
                f"{stats['calls'] / accounts:.2f} calls an account; "
                f"{sum(stats['served_again'].values())} fetched twice; "
                f"{stats['refusals'].get('6', 0)} of {stats['requests']} requests refused with error 6"
            )
