"""The accuracy of `scan` on real accounts replayed under today's ids, each scored by a model that never saw it.

python -m benchmarks.scorer.accuracy_scanned DATASET [FUTURE ...]
"""

import json
import sys
from dataclasses import replace

import numpy as np

from benchmarks.harness import run, sandbox
from friendprint.scorer import load_dataset
from friendprint.scorer.audience import load_audience_model
from friendprint.scorer.id_scale import FUTURES
from friendprint.scorer.research.protocols import trials
from friendprint.scorer.training.cards import headline_figures

UNLIMITED = {"user_requests_per_second": 100}


def main(path: str, *futures: str) -> None:
    dataset = load_dataset(path)
    # Under this name, the folds' models get the limits that the shipped one has.
    shipped = load_audience_model()
    folds = list(trials(replace(dataset.split("development"), source=shipped.training["source"])))
    for future in futures or FUTURES:
        with sandbox("--replay", path, "--future", future, "--per-second", 1_000) as vk:
            seeds, rows = dict(zip(dataset.names, vk.seeds(), strict=True)), []
            for fold in folds:
                fold.model.save(vk.folder / "fold.model")
                (vk.folder / "seeds.txt").write_text("\n".join(seeds[name] for name in fold.test.names))
                arguments = "--file", "seeds.txt", "--model", "fold.model", "--out", "rows.jsonl"
                run("scan", *arguments, env=vk.environment(1, **UNLIMITED), cwd=vk.folder)
                rows += map(json.loads, (vk.folder / "rows.jsonl").read_text().splitlines())
        keys = "probability", "verdict", "probability_alone"
        probability, verdict, alone = (np.array([row[key] for row in rows]) for key in keys)
        is_bot = np.concatenate([fold.test.is_bot for fold in folds])
        found = {
            "alone": headline_figures(is_bot, alone, shipped.verdicts(alone, shipped.base_rate)),
            "together": headline_figures(is_bot, probability, verdict),
        }
        print(json.dumps({"future": future, **found}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
