"""Ways to hold accounts out. Each fold's model is trained whole, calibration and thresholds included."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import StratifiedKFold

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import DETECTORS, PUBLISHED_BLEND, Recipe
from friendprint.scorer.models.trained import Trained
from friendprint.scorer.research.stack.model import FinalClassifier, Stack, amounts_of
from friendprint.scorer.research.stack.training import fit_final, fit_stack, prepared
from friendprint.scorer.training.altered_lists import partial_lists
from friendprint.scorer.training.recipes import check_recipe
from friendprint.scorer.training.train import FEWEST_OF_A_CLASS, fit_model, learnable

FOLDS = 5
FOREST = Recipe("forest")
PUBLISHED_CLASSIFIERS = ("tree", "forest", "lda")


class Trial(NamedTuple):
    model: Trained
    train: Dataset
    test: Dataset
    seed: int
    variants: dict[str, FinalClassifier] | None = None  # only of a stack that was trained for this trial


def stratified_folds(dataset: Dataset, seed: int) -> Iterator[Bools]:
    splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    for _, test in splitter.split(dataset.labels, dataset.is_bot):
        yield np.isin(np.arange(len(dataset)), test)


def unseen_groups(dataset: Dataset, seed: int) -> Iterator[Bools]:
    """Hold out whole sellers and whole communities, dealt out in alphabetical order.

    Humans that are all of one group are dealt out at random.
    """
    is_bot, groups = dataset.is_bot, dataset.groups
    if len(set(groups[~is_bot])) == 1:
        groups = np.where(is_bot, groups, np.random.default_rng(seed).permutation(len(groups)).astype(str))
    sellers, communities = sorted(set(groups[is_bot])), sorted(set(groups[~is_bot]))
    if (folds := min(len(sellers), len(communities), FOLDS)) < 2:
        raise ScorerError(
            f"The unseen protocol needs a group column with at least two groups of bots. "
            f"{dataset.source} has {len(sellers)}."
        )
    for fold in range(folds):
        yield np.where(
            is_bot, np.isin(groups, sellers[fold::folds]), np.isin(groups, communities[fold::folds])
        )


PROTOCOLS: dict[str, Callable[[Dataset, int], Iterator[Bools]]] = {
    "folds": stratified_folds,
    "unseen": unseen_groups,
}


def trials(
    dataset: Dataset, recipe: Recipe = FOREST, protocol: str = "folds", seeds: Sequence[int] = (0,)
) -> Iterator[Trial]:
    """Train a model without each fold, for each seed. Unlabelled accounts are always on the training side."""
    check_recipe(recipe)
    if recipe.is_stack:
        dataset, recipe = prepared(dataset, recipe)
    else:
        # Enough are left to train on when a fold is taken away.
        dataset = learnable(dataset, FEWEST_OF_A_CLASS * FOLDS // (FOLDS - 1))
    labelled, numbers = np.flatnonzero(~np.isnan(dataset.labels)), count(1)
    for seed in seeds:
        seeded = replace(recipe, seed=seed)
        for held in PROTOCOLS[protocol](dataset.take(labelled), seed):
            test = dataset.take(labelled[held])
            train = dataset.take(np.setdiff1d(np.arange(len(dataset)), labelled[held]))
            if recipe.is_stack:
                recipe.say(f"fold {next(numbers)}")
                fitted = fit_stack(train, seeded)
                yield Trial(fitted.model, train, test, seed, _variants(fitted.columns, train.labels, seeded))
            else:
                model = fit_model(train, seeded).model
                if DETECTORS[recipe.detector].partial_lists:
                    random = np.random.default_rng(seed)
                    test = replace(test, lists=partial_lists(test.lists, model.card.fewest_to_score, random))
                yield Trial(model, train, test, seed)


def testable(dataset: Dataset, model: Trained) -> Dataset:
    """Keep the labelled accounts that a trained model can score."""
    if not isinstance(model, Stack):
        return learnable(dataset, 1)
    model.check_data(dataset)
    test = dataset.take(amounts_of(dataset, model.card.features).any(axis=1) & ~np.isnan(dataset.labels))
    if len(set(test.labels)) < 2:
        raise ScorerError(f"{dataset.source} needs labelled bots and humans that {model.name} can score.")
    return test


def _variants(columns: dict[str, Floats], labels: Floats, recipe: Recipe) -> dict[str, FinalClassifier]:
    """Fit other last classifiers on the signals that a blend has already trained."""
    names, quiet = recipe.signals, replace(recipe, say=lambda progress: None)
    if recipe.detector != "blend" or len(names) < 2:
        return {}
    tried = {f"only {name}": ([name], quiet) for name in names}
    tried |= {f"without {name}": ([other for other in names if other != name], quiet) for name in names}
    if set(PUBLISHED_BLEND) <= set(names):
        for last in PUBLISHED_CLASSIFIERS:
            tried[f"published, {last}"] = list(PUBLISHED_BLEND), replace(quiet, classifier=last)
    return {
        title: fit_final({name: columns[name] for name in chosen}, labels, variant)[0]
        for title, (chosen, variant) in tried.items()
    }
