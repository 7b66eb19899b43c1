"""The long form of the fault test: every kind of fault, several times over.

python -m benchmarks.crawler.faults [SEED] [ROUNDS]
"""

import sys
import tempfile
from pathlib import Path

from tests.app.service.chaos import FAULTS, run_chaos

if __name__ == "__main__":
    seed, rounds = map(int, [*sys.argv[1:], *["7", "2"][len(sys.argv) - 1 :]])
    with tempfile.TemporaryDirectory() as folder:
        found = run_chaos(Path(folder), seed=seed, rounds=rounds, accounts_a_fault=200)
    for kind in FAULTS:
        print(
            f"{kind}: scores came again within {max(s for fault, s in found.recoveries if fault == kind):.1f} s"
        )
    for account, score in found.clean_scores.items():
        if found.scores.get(account) != score:
            print(f"clean: {score}\nfaulty: {found.scores.get(account)}")
    differing = sum(found.scores.get(account) != score for account, score in found.clean_scores.items())
    print(
        f"{len(found.recoveries)} faults, {len(found.scores):,} accounts, {differing} differ from a clean run"
    )
    print(
        f"of {found.requests:,} requests, refused with error 6, 9 and 29: {[found.refusals[c] for c in (6, 9, 29)]}"
    )
    print(f"at most {found.most_requests_a_second} requests left with one token in one second")
    sys.exit(bool(differing or found.refusals[9] or found.refusals[29] or found.most_requests_a_second > 3))
