"""Runs every timing, one after another: python -m benchmarks [DATASET]"""

import subprocess
import sys
import time

ALWAYS = [
    "start_up",
    "call_rate",
    "failing_vk",
    "audit",
    "crawlers",
    "storage sqlite",
    "storage postgresql",
    "bulk_scoring",
    "sizes sqlite",
    "sizes postgresql",
    "dashboard --rounds 20 --formats",
    "dashboard --postgresql --formats csv",
    "faults",
]
ON_REAL_DATA = ["features", "replay_scan", "paper_collection", "eta"]

commands = [line.split() for line in ALWAYS] + [
    [name, dataset] for dataset in sys.argv[1:2] for name in ON_REAL_DATA
]
failed = []
for name, *arguments in commands:
    print(f"\n{name} {' '.join(arguments)}", flush=True)
    started = time.monotonic()
    if subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *arguments]):
        failed.append(name)
    print(f"({time.monotonic() - started:.0f} s)", flush=True)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
