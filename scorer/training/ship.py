"""Trains the shipped models on the development split: `python -m friendprint.scorer.training.ship DATASET`."""

import sys
from dataclasses import replace

from friendprint.depths import DEPTHS
from friendprint.scorer import load_dataset
from friendprint.scorer.models import SHIPPED
from friendprint.scorer.training import DETECTORS, train_model


def ship(path: str) -> None:
    dataset = replace(load_dataset(path, "full").split("development"), source="MKVK2021, development split")
    wanted = [(detector, depth) for detector in DETECTORS for depth in DEPTHS] + [("rebuilt", "quick")]
    for detector, depth in wanted:
        model, file = train_model(dataset, depth, detector), SHIPPED / f"{detector}-{depth}.model"
        model.save(file)
        print(f"{model.name}: {file.stat().st_size / 1e6:.2f} MB, ROC AUC {model.figures['roc_auc']:.3f}")


if __name__ == "__main__":
    ship(*sys.argv[1:])
