"""Runs every timing, one after another: python -m benchmarks [DATASET]"""

import subprocess
import sys
import time

ALWAYS = [
    "cli.start_up",
    "crawler.call_rate",
    "crawler.failing_vk",
    "app.audit",
    "crawler.crawlers",
    "store.storage sqlite",
    "store.storage postgresql",
    "store.list_index",
    "app.bulk_scoring",
    "sizes sqlite",
    "sizes postgresql",
    "web.dashboard --rounds 20 --formats",
    "web.dashboard --postgresql --formats csv",
    "crawler.faults",
]
ON_REAL_DATA = ["scorer.features", "crawler.replay_scan", "crawler.paper_collection", "crawler.eta"]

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
