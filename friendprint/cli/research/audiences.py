"""`friendprint evaluate --protocol audiences`."""

from pathlib import Path
from typing import Any

import numpy as np

from friendprint.app.datasets import open_dataset
from friendprint.cli.research.evaluation import Job
from friendprint.cli.terminal import aside, printable
from friendprint.errors import UserError
from friendprint.files.datasets.own_profiles import OWN_IDS_FILE, read_own_ids
from friendprint.scorer.detectors import DETECTORS, Recipe
from friendprint.scorer.evaluation.audiences import Judged, judged_folds, score_strangers, summarise_audiences
from friendprint.scorer.training.recipes import check_recipe


def of_audiences(job: Job, recipe: Recipe, folder: Path | None) -> dict[str, Any]:
    check_recipe(recipe)
    if recipe.is_stack or DETECTORS[recipe.detector].partial_lists or recipe.classes:
        raise UserError("--protocol audiences is for forest and boosted, with no other detector options.")
    folder = folder or Path(job.source).absolute().parent
    own_ids = read_own_ids(folder)
    dataset = open_dataset(job.source, job.depth, labelled_only=True).split(job.split or "development")
    dataset = dataset.take(~np.isnan(dataset.labels))
    if not own_ids:
        aside.print(
            f"Warning: {printable(str(folder))} has no {OWN_IDS_FILE} (--own-ids). Accounts without a list are "
            "judged with no id age, so the figures for everybody and for the share are worse than in use."
        )
    pairs: list[tuple[Judged, Judged]] = []
    with aside.status("Training and testing"):
        for seed in job.seeds:
            strangers = score_strangers(dataset, job.depth, recipe.detector, seed)
            pairs += judged_folds(dataset, strangers, own_ids)
    settings = {"protocol": "audiences", "depth": job.depth, "detector": recipe.detector}
    return settings | {"own_id_ages": bool(own_ids)} | summarise_audiences(dataset, pairs)
