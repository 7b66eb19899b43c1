"""The kinds of `friendprint evaluate`. Each returns the object that `--json` prints."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from rich.progress import track

from friendprint.app.admin.datasets import OWN_CRAWL, open_dataset, open_model
from friendprint.cli.research.commands import refuse_references
from friendprint.cli.terminal import printable, stderr
from friendprint.errors import UserError
from friendprint.files.datasets.own_profiles import OWN_IDS_FILE, read_audiences, read_own_ids
from friendprint.scorer import Dataset, load_dataset
from friendprint.scorer.detectors import DETECTORS, GRAPH_LAYERS, Recipe
from friendprint.scorer.research import audiences, paper
from friendprint.scorer.research.audiences import Run, judged_folds, score_strangers, summarise_audiences
from friendprint.scorer.research.protocols import Trial, testable, trials
from friendprint.scorer.research.signals.neighbourhoods import relations_of
from friendprint.scorer.research.stack.model import Stack
from friendprint.scorer.research.summary import held_out, summarise
from friendprint.scorer.training.recipes import check_recipe


class Evaluation(NamedTuple):
    """What the user asked to have measured."""

    source: str
    recipe: Recipe
    protocol: str
    split: str | None
    seeds: Sequence[int]
    references: bool
    plots: Path | None

    def accounts(self) -> Dataset:
        dataset = open_dataset(self.source, self.recipe.depth, labelled_only=not self.recipe.self_train)
        return dataset.split(self.split or "development")

    def heading(self, detector: str) -> dict[str, Any]:
        return {"protocol": self.protocol, "depth": self.recipe.depth, "detector": detector}


def of_detector(asked: Evaluation) -> dict[str, Any]:
    check_recipe(asked.recipe)
    return _trained_and_measured(asked, asked.accounts(), asked.recipe)


def of_graphs(asked: Evaluation) -> dict[str, Any]:
    """Measure each graph detector on each relation. Give the best pair's figures, and all under `comparison`."""
    recipe = asked.recipe
    if recipe.detector not in ("forest", *GRAPH_LAYERS):
        raise UserError(f"--compare is for {', '.join(GRAPH_LAYERS)}, not {recipe.detector}.")
    check_recipe(replace(recipe, detector=GRAPH_LAYERS[0]))
    dataset, runs = asked.accounts(), []
    every = tuple(relations_of(dataset, recipe.relations))
    for relations in dict.fromkeys([*((one,) for one in every), every]):
        for layer in GRAPH_LAYERS:
            recipe.say(f"{layer} on {', '.join(relations)}")
            pair = replace(recipe, detector=layer, relations=relations)
            runs.append(_trained_and_measured(asked, dataset, pair) | {"relations": relations})
    keys = "detector", "relations", "roc_auc", "accuracy"
    best = max(runs, key=lambda run: run["roc_auc"])
    return best | {"comparison": [{key: run[key] for key in keys} for run in runs]}


def of_model(asked: Evaluation, name_or_path: str) -> dict[str, Any]:
    model = open_model(name_or_path, asked.recipe.depth)
    refuse_references(asked.references and isinstance(model, Stack))
    dataset = open_dataset(asked.source, model.depth, labelled_only=True)
    test = testable(dataset.split(asked.split or ("test" if dataset.held_out.any() else "all")), model)
    training = model.card.training
    same_data = test.source == training["source"] or (test.credit and test.credit == training["credit"])
    if same_data and not test.held_out.all():
        stderr.print("Warning: the model was trained on this data set, so the figures may flatter it.")
    return _measured(asked, model.name, [Trial(model, dataset, test, 0)]) | {"protocol": "model"}


def of_paper(asked: Evaluation) -> dict[str, Any]:
    if asked.source == OWN_CRAWL:
        dataset = open_dataset(asked.source, "full", labelled_only=True)
    else:
        dataset = load_dataset(asked.source, "full", keep_repeats=True)
    experiment = paper.Experiment(dataset.split(asked.split or "development"))
    results = list(_with_progress(experiment.results(asked.seeds)))
    if asked.plots:
        from friendprint.scorer.research.plots import plot_paper

        plot_paper(experiment, results, asked.plots)
    return {"protocol": "paper", "accounts": len(experiment.features), **paper.summarise_paper(results)}


def of_audiences(asked: Evaluation, folder: Path | None) -> dict[str, Any]:
    check_recipe(recipe := asked.recipe)
    if recipe.is_stack or DETECTORS[recipe.detector].partial_lists or recipe.classes:
        raise UserError("--protocol audiences is for forest and boosted, with no other detector options.")
    folder = folder or Path(asked.source).absolute().parent
    own_ids, real = read_own_ids(folder), read_audiences(folder)
    dataset = asked.accounts()
    dataset = dataset.take(~np.isnan(dataset.labels))
    if not own_ids:
        stderr.print(
            f"Warning: {printable(str(folder))} has no {OWN_IDS_FILE} (--own-ids). Accounts without a list are "
            "judged with no id age, so the figures for everybody and for the share are worse than in use."
        )
    pairs: list[tuple[Run, Run]] = []
    moved: list[audiences.Moved] = []
    with stderr.status("Training and testing"):
        for seed in asked.seeds:
            strangers = score_strangers(dataset, recipe.depth, recipe.detector, seed)
            pairs += (judged := list(judged_folds(dataset, strangers, own_ids)))
            runs = [run for run, _ in judged]
            moved += audiences.moved_communities(dataset, strangers, runs, own_ids, real)
    return {
        **asked.heading(recipe.detector),
        "own_id_ages": bool(own_ids),
        **summarise_audiences(dataset, pairs),
        "moved_communities": audiences.summarise_moved(moved),
        "real_audiences": audiences.summarise_moved(list(audiences.moved_real_audiences(real))),
    }


def _trained_and_measured(asked: Evaluation, dataset: Dataset, recipe: Recipe) -> dict[str, Any]:
    refuse_references(asked.references and recipe.is_stack)
    folds = _with_progress(trials(dataset, recipe, asked.protocol, asked.seeds))
    return _measured(asked, recipe.detector, folds)


def _measured(asked: Evaluation, detector: str, folds: Iterable[Trial]) -> dict[str, Any]:
    parts = [held_out(trial, references=asked.references) for trial in folds]
    if asked.plots:
        from friendprint.scorer.research.plots import plot_folds

        plot_folds(parts, asked.plots)
    summary = summarise(parts, pool_folds=asked.protocol == "folds")
    return asked.heading(detector) | {"references": asked.references} | summary


def _with_progress[Step](steps: Iterable[Step]) -> Iterable[Step]:
    return track(
        steps, "Training and testing", console=stderr, transient=True, disable=not stderr.is_terminal
    )
