"""Auditing a post with 1,000 likers on one user token at 300 ms latency, then again at once.

python -m benchmarks.app.audit
"""

from benchmarks.harness import run, sandbox

if __name__ == "__main__":
    with sandbox("--latency", 0.3, "--likers", 1_000) as vk:
        for name in ("first", "repeated"):
            before = vk.stats()["calls"]
            audit = run(
                "scan", "wall-1_1", "--out", "report.html", "--json", env=vk.environment(1), cwd=vk.folder
            )
            print(
                f"{name}: {vk.stats()['calls'] - before:,} calls, {audit.seconds:.1f} s with the report, "
                f"{audit.megabytes:.0f} MB, {audit.json['scored']} scored"
            )
