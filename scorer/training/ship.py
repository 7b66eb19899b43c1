"""Trains the shipped models on the development split: `python -m friendprint.scorer.training.ship DATASET`."""

import sys
from dataclasses import replace
from pathlib import Path

from friendprint.scorer import load_dataset
from friendprint.scorer.detectors import DETECTORS, SHIPPED_NAMES
from friendprint.scorer.models.list_model import SHIPPED, Model, age_free_file
from friendprint.scorer.training.train import train_age_free, train_model
from friendprint.words import N_


def ship(path: str) -> None:
    dataset = replace(
        load_dataset(path, "full").split("development"), source=N_("MKVK2021, development split")
    )
    for detector in SHIPPED_NAMES:
        for depth in DETECTORS[detector].depths:
            _save(train_model(dataset, depth, detector), SHIPPED / f"{detector}-{depth}.model")
            if detector != "boosted":  # which shares the forest's
                age_free = train_age_free(dataset, depth, detector)
                _save(age_free, age_free_file(age_free.card.feature_set))


def _save(model: Model, file: Path) -> None:
    model.save(file)
    print(f"{file.name}: {file.stat().st_size / 1e6:.2f} MB, ROC AUC {model.figures['roc_auc']:.3f}")


if __name__ == "__main__":
    ship(*sys.argv[1:])
