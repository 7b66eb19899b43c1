"""Fits the shipped audience model: `python -m friendprint.cli.research.ship_audience DATASET [FOLDER]`.

FOLDER has the tables of own ids and profiles, and is by default the one that holds DATASET.
"""

import sys
from dataclasses import replace
from pathlib import Path

from friendprint.files.datasets import load_dataset
from friendprint.files.datasets.own_profiles import (
    OWN_IDS_FILE,
    PROFILES_CREDIT,
    PROFILES_FILE,
    read_own_ids,
    read_profiles,
)
from friendprint.scorer.audience.model import SHIPPED_FILE
from friendprint.scorer.research.audiences import score_strangers
from friendprint.scorer.training.audience import fit_audience_model

SEEDS = range(3)


def ship(path: str, folder: str = "") -> None:
    tables = Path(folder) if folder else Path(path).absolute().parent
    own_ids, profiles = read_own_ids(tables), read_profiles(tables)
    if not (own_ids and profiles):
        sys.exit(f"The shipped model needs {OWN_IDS_FILE} and {PROFILES_FILE} in {tables}.")
    dataset = load_dataset(path).split("development")
    dataset = replace(
        dataset, source="MKVK2021, development split", credit=f"{dataset.credit}. {PROFILES_CREDIT}"
    )
    mixtures = []
    for seed in SEEDS:
        strangers = score_strangers(dataset, "quick", "forest", seed, nested=False)
        for fold in range(len(strangers.folds)):
            mixtures += strangers.mixed(dataset, own_ids, fold)
    fit_audience_model(dataset, mixtures, own_ids, profiles).save(SHIPPED_FILE)
    print(f"Wrote {SHIPPED_FILE}.")


if __name__ == "__main__":
    ship(*sys.argv[1:])
