"""Evaluates a stack, with what only a stack can show: figures for single posts, and what each signal adds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby
from typing import Any, NamedTuple

import numpy as np
from sklearn.metrics import f1_score

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import PUBLISHED_BLEND, Recipe
from friendprint.scorer.research.protocols import PROTOCOLS, Trial
from friendprint.scorer.research.stack.model import Stack, evidence_of
from friendprint.scorer.research.stack.signal import Reading, owners_of, posts_of
from friendprint.scorer.research.stack.training import FittedStack, fit_final, fit_stack
from friendprint.scorer.research.summary import HeldOut, held_out_of, summarise
from friendprint.scorer.training.cards import roc_auc
from friendprint.scorer.training.recipes import prepared

PUBLISHED_CLASSIFIERS = ("tree", "forest", "lda")

type Scored = dict[str, tuple[Bools, Floats]]  # by name: the truth, and the log-odds


class StackFold(NamedTuple):
    held_out: HeldOut
    posts: Scored
    variants: Scored


def stack_folds(dataset: Dataset, recipe: Recipe, protocol: str, seeds: Sequence[int]) -> Iterator[StackFold]:
    """Folds hold whole accounts. Unlabelled ones are always on the training side."""
    dataset, recipe = prepared(dataset, recipe)
    labelled, numbers = np.flatnonzero(~np.isnan(dataset.labels)), count(1)
    for seed in seeds:
        for held in PROTOCOLS[protocol](dataset.take(labelled), seed):
            recipe.say(f"fold {next(numbers)}")
            test = dataset.take(labelled[held])
            train = dataset.take(np.setdiff1d(np.arange(len(dataset)), labelled[held]))
            seeded = replace(recipe, seed=seed)
            fitted = fit_stack(train, seeded)
            readings = fitted.stack.read(test)
            scores = fitted.stack.score_readings(test, readings)
            posts_are_bots = test.is_bot[owners_of(posts_of(test))]
            yield StackFold(
                held_out_of(Trial(fitted.stack, train, test, seed), scores),
                posts={
                    f"{name} {view}".strip(): (posts_are_bots, log_odds)
                    for name, reading in readings.items()
                    for view, log_odds in reading.posts.items()
                },
                variants={name: (test.is_bot, found) for name, found in _variants(fitted, readings, seeded)},
            )


def testable(dataset: Dataset, stack: Stack) -> Dataset:
    """The labelled accounts that the stack can score."""
    stack.check_data(dataset)
    test = dataset.take(evidence_of(dataset, stack.card.features).any(axis=1) & ~np.isnan(dataset.labels))
    if len(set(test.labels)) < 2:
        raise ScorerError(f"{dataset.source} needs labelled bots and humans that {stack.name} can score.")
    return test


def summarise_stack(folds: Sequence[StackFold], *, pool_folds: bool) -> dict[str, Any]:
    by_seed = [list(of_seed) for _, of_seed in groupby(folds, key=lambda fold: fold.held_out.seed)]
    units = by_seed if pool_folds else [[fold] for fold in folds]
    return summarise([fold.held_out for fold in folds], pool_folds=pool_folds) | {
        "signals": folds[0].held_out.model.card.features,
        "per_post": _figures([[fold.posts for fold in unit] for unit in units]),
        "variants": _figures([[fold.variants for fold in unit] for unit in units]),
    }


def _variants(
    fitted: FittedStack, readings: Mapping[str, Reading], recipe: Recipe
) -> Iterator[tuple[str, Floats]]:
    """Other last classifiers on the signals that this fold has already trained."""
    names, quiet = recipe.signals, replace(recipe, say=lambda progress: None)
    if recipe.detector != "blend" or len(names) < 2:
        return
    tried = {f"only {name}": ([name], quiet) for name in names}
    tried |= {f"without {name}": ([other for other in names if other != name], quiet) for name in names}
    if set(PUBLISHED_BLEND) <= set(names):
        for last in PUBLISHED_CLASSIFIERS:
            tried[f"published, {last}"] = list(PUBLISHED_BLEND), replace(quiet, classifier=last)
    for title, (chosen, variant) in tried.items():
        refitted, _, _ = fit_final({name: fitted.columns[name] for name in chosen}, fitted.labels, variant)
        yield title, refitted.log_odds(readings)


def _figures(units: Sequence[Sequence[Scored]]) -> dict[str, dict[str, float]]:
    """The folds of a unit are pooled, and the units averaged."""
    found: dict[str, list[tuple[float, float, float]]] = {}
    for unit in units:
        for name in dict.fromkeys(name for fold in unit for name in fold):
            is_bot, log_odds = map(
                np.concatenate, zip(*(fold[name] for fold in unit if name in fold), strict=True)
            )
            if 0 < is_bot.mean() < 1:
                row = (
                    roc_auc(is_bot, log_odds),
                    np.mean((log_odds > 0) == is_bot),
                    f1_score(is_bot, log_odds > 0),
                )
                found.setdefault(name, []).append(row)
    keys = "roc_auc", "accuracy", "f1"
    return {
        name: dict(zip(keys, np.mean(rows, axis=0).tolist(), strict=True)) for name, rows in found.items()
    }
