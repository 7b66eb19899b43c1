"""Every detector scoring made-up tables of growing size, from Python and through `friendprint score`.

python -m benchmarks.scorer.detectors [DETECTOR ...]
"""

import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from benchmarks.harness import environment, run
from benchmarks.timings import Timings
from friendprint.scorer import Recipe, load_dataset, load_model, train_detector
from tests.scorer.research.tables import only, write_tables

TRAINING_ACCOUNTS = 1_000
SIZES = (1, 1_000, 10_000, 100_000)
LONGEST_SECONDS = 12  # a detector that took longer is not tried on ten times as much
PLAIN = ["forest", "boosted", "table", "ngram"]
DEEP = ["gcn", "rgcn", "sage", "gat", "char-gru", "blend"]


def tables(folder: Path, first_id: int, accounts: int) -> Path:
    """Without bios, whose time is the encoder's."""
    (whole := folder / f"whole-{first_id}-{accounts}").mkdir()
    write_tables(whole, range(first_id, first_id + accounts))
    return only(whole, folder / f"{first_id}-{accounts}", "friends", "posts", "edges")


def score_in_python(model: Path, dataset: Path) -> int:
    return len(load_model(model).score_dataset(load_dataset(dataset)).verdict)


def main(detectors: list[str], folder: Path) -> None:
    timings = Timings()
    labelled = load_dataset(tables(folder, 10**7, TRAINING_ACCOUNTS))
    datasets = {size: tables(folder, 10**6, size) for size in SIZES}
    for detector in detectors:
        timings.size = f"{TRAINING_ACCOUNTS:,}"
        model = folder / f"{detector}.model"
        timings.time(f"`{detector}`, training", train_detector, labelled, Recipe(detector)).save(model)
        for size, dataset in datasets.items():
            timings.size = f"{size:,}"
            assert timings.time(f"`{detector}`, Python", score_in_python, model, dataset) == size
            done = run(
                "score", dataset, "--model", model, "--out", folder / "scores.csv", env=environment({})
            )
            timings.note(f"`{detector}`, `score`", done.seconds)
            timings.note(f"`{detector}`, `score`, MB", done.megabytes)
            if done.seconds > LONGEST_SECONDS:
                break
    timings.print("Seconds for this many accounts", [f"{size:,}" for size in SIZES])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:] or PLAIN + DEEP * bool(find_spec("torch")), Path(scratch))
