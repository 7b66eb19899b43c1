"""The kinds of `friendprint evaluate`. Each returns the object that `--json` prints."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from rich.progress import track

from friendprint.app.admin.datasets import OWN_CRAWL, open_dataset, open_model
from friendprint.cli.research.commands import refuse_references
from friendprint.cli.terminal import aside, printable
from friendprint.errors import UserError
from friendprint.files.datasets.own_profiles import OWN_IDS_FILE, read_own_ids
from friendprint.scorer import Dataset, load_dataset
from friendprint.scorer.detectors import DETECTORS, GRAPH_LAYERS, Recipe
from friendprint.scorer.research import paper
from friendprint.scorer.research.audiences import Judged, judged_folds, score_strangers, summarise_audiences
from friendprint.scorer.research.protocols import Trial, trials
from friendprint.scorer.research.stack.graph import relations_of
from friendprint.scorer.research.stack.model import Stack
from friendprint.scorer.research.stacks import stack_folds, summarise_stack, testable
from friendprint.scorer.research.summary import HeldOut, held_out, pooled, summarise
from friendprint.scorer.training.recipes import check_recipe
from friendprint.scorer.training.train import learnable

# The three kinds of `friendprint evaluate`. Each returns the object that --json prints.


class Job(NamedTuple):
    source: str
    depth: str
    split: str | None
    seeds: Sequence[int]
    references: bool
    plots: Path | None


def of_detector(job: Job, recipe: Recipe, protocol: str) -> dict[str, Any]:
    check_recipe(recipe)
    return _measure(job, _accounts(job, recipe), recipe, protocol)


def of_graphs(job: Job, recipe: Recipe, protocol: str) -> dict[str, Any]:
    """The best pair's figures, with the headline of every pair under `comparison`."""
    if recipe.detector not in ("forest", *GRAPH_LAYERS):
        raise UserError(f"--compare is for {', '.join(GRAPH_LAYERS)}, not {recipe.detector}.")
    check_recipe(replace(recipe, detector=GRAPH_LAYERS[0]))
    dataset, runs = _accounts(job, recipe), []
    every = tuple(relations_of(dataset, recipe.relations))
    for relations in dict.fromkeys([*((one,) for one in every), every]):
        for layer in GRAPH_LAYERS:
            recipe.say(f"{layer} on {', '.join(relations)}")
            pair = replace(recipe, detector=layer, relations=relations)
            runs.append(_measure(job, dataset, pair, protocol) | {"relations": relations})
    keys = "detector", "relations", "roc_auc", "accuracy"
    best = max(runs, key=lambda run: run["roc_auc"])
    return best | {"comparison": [{key: run[key] for key in keys} for run in runs]}


def _accounts(job: Job, recipe: Recipe) -> Dataset:
    dataset = open_dataset(job.source, job.depth, labelled_only=not recipe.self_train)
    return dataset.split(job.split or "development")


def _measure(job: Job, dataset: Dataset, recipe: Recipe, protocol: str) -> dict[str, Any]:
    settings = {
        "protocol": protocol,
        "depth": job.depth,
        "detector": recipe.detector,
        "references": job.references,
    }
    if recipe.is_stack:
        refuse_references(job.references)
        stacks = list(stack_folds(dataset, recipe, protocol, job.seeds))
        _plot(job, [fold.held_out for fold in stacks])
        return settings | summarise_stack(stacks, pool_folds=protocol == "folds")
    folds = trials(dataset, job.depth, recipe.detector, protocol, seeds=job.seeds, classes=recipe.classes)
    parts = [held_out(trial, references=job.references) for trial in _with_progress(folds)]
    _plot(job, parts)
    return settings | summarise(parts, pool_folds=protocol == "folds")


def of_model(job: Job, name_or_path: str) -> dict[str, Any]:
    model = open_model(name_or_path, job.depth)
    dataset = open_dataset(job.source, job.depth, labelled_only=True)
    test = dataset.split(job.split or ("test" if dataset.held_out.any() else "all"))
    if isinstance(model, Stack):
        refuse_references(job.references)
        test = testable(test, model)
    else:
        test = learnable(test, 1)
    training = model.card.training
    same_data = test.source == training["source"] or (test.credit and test.credit == training["credit"])
    if same_data and not test.held_out.all():
        aside.print("Warning: the model was trained on this data set, so the figures may flatter it.")
    parts = [held_out(Trial(model, dataset, test, 0), references=job.references)]
    _plot(job, parts)
    settings = {"protocol": "model", "depth": job.depth, "detector": model.name, "references": job.references}
    return settings | summarise(parts)


def of_paper(job: Job) -> dict[str, Any]:
    if job.source == OWN_CRAWL:
        dataset = open_dataset(job.source, "full", labelled_only=True)
    else:
        dataset = load_dataset(job.source, "full", keep_repeats=True)
    experiment = paper.Experiment(dataset.split(job.split or "development"))
    results = list(_with_progress(experiment.results(job.seeds)))
    if job.plots:
        from friendprint.scorer.research.plots import correlation_figure, roc_figure

        matrix = paper.correlations(experiment.features)
        correlation_figure(experiment.names, matrix).savefig(job.plots / "correlations.png")
        for series in paper.SERIES:
            curves = {run.model: (run.is_human, run.scores) for run in results if run.series == series}
            title = f"{series.replace('_', ' ').capitalize()}; humans are positive"
            roc_figure(title, curves).savefig(job.plots / f"roc_{series}.png")
    return {"protocol": "paper", "accounts": len(experiment.features), **paper.summarise_paper(results)}


def _plot(job: Job, parts: Sequence[HeldOut]) -> None:
    if job.plots:
        from friendprint.scorer.research.plots import calibration_figure, roc_figure

        folds = [part for part in parts if part.seed == parts[0].seed]
        curves = {f"fold {at}": (fold.is_bot, fold.probability) for at, fold in enumerate(folds, 1)}
        roc_figure("Bots are positive", curves).savefig(job.plots / "roc.png")
        everyone = pooled(folds)
        calibration_figure(everyone.is_bot, everyone.probability).savefig(job.plots / "calibration.png")


def _with_progress[Step](steps: Iterable[Step]) -> Iterable[Step]:
    return track(steps, "Training and testing", console=aside, transient=True, disable=not aside.is_terminal)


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
