"""Checks a recipe against its options and its data, and trains the detector that it names."""

from dataclasses import replace

import numpy as np

from friendprint.errors import ScorerError
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import DETECTORS, PUBLISHED_BLEND, Recipe, find_detector
from friendprint.scorer.models.list_model import Model, load_model
from friendprint.scorer.models.trained import Trained
from friendprint.scorer.reasons import word
from friendprint.scorer.research.stack.classifiers import CLASSIFIERS
from friendprint.scorer.research.stack.model import evidence_of
from friendprint.scorer.research.stack.signal import find_signal
from friendprint.scorer.research.stack.training import fit_stack
from friendprint.scorer.training.adapting import adapt
from friendprint.scorer.training.cards import HUMANS_FOR_A_THRESHOLD, Learned
from friendprint.scorer.training.fitting import MOST_IN_A_KERNEL
from friendprint.scorer.training.train import FEWEST_OF_A_CLASS, fit_model, learnable


def train_detector(dataset: Dataset, recipe: Recipe) -> Trained:
    return fit_detector(dataset, recipe).model


def fit_detector(dataset: Dataset, recipe: Recipe) -> Learned[Trained]:
    check_recipe(recipe)
    if not recipe.is_stack:
        return fit_model(dataset, recipe.depth, recipe.detector, seed=recipe.seed, classes=recipe.classes)
    dataset, recipe = prepared(dataset, recipe)
    fitted, labelled = fit_stack(dataset, recipe), ~np.isnan(dataset.labels)
    return Learned(fitted.stack, dataset.lists.account_ids[labelled], fitted.held_out[labelled])


def fit_or_adapt(dataset: Dataset, recipe: Recipe) -> Learned[Trained]:
    """For a user's own labels, which are seldom enough to learn everything from."""
    check_recipe(recipe)
    if recipe.is_stack or recipe.classes or DETECTORS[recipe.detector].partial_lists:
        return fit_detector(dataset, recipe)
    dataset = learnable(dataset, FEWEST_OF_A_CLASS)
    if len(dataset) > MOST_IN_A_KERNEL:
        return fit_detector(dataset, recipe)
    shipped = load_model(recipe.detector, recipe.depth)
    assert isinstance(shipped, Model)
    tried: list[Learned[Trained]] = [adapt(shipped, dataset, seed=recipe.seed)]
    if min(dataset.is_bot.sum(), (~dataset.is_bot).sum()) >= HUMANS_FOR_A_THRESHOLD:
        tried.append(fit_detector(dataset, recipe))
    return max(tried, key=lambda each: each.model.figures["roc_auc"])


def check_recipe(recipe: Recipe) -> None:
    """Refuses what can be refused before any data is read."""
    detector = find_detector(recipe.detector, recipe.depth)
    if recipe.classifier and recipe.classifier not in CLASSIFIERS:
        raise ScorerError(
            f"There is no classifier {recipe.classifier!r}. Choose from {', '.join(CLASSIFIERS)}."
        )
    signals = set(_wanted(recipe)) if recipe.is_stack else set()
    for option, given, applies in (
        ("--signals", recipe.signals, recipe.detector == "blend"),
        ("--classifier", recipe.classifier, not detector.trees),
        ("--self-train", recipe.self_train, recipe.is_stack),
        ("--classes", recipe.classes, not recipe.is_stack),
        ("--relations", recipe.relations, "graph" in signals),
        ("--encoder", recipe.encoder, signals & {"graph", "encoder"}),
        ("--glove", recipe.glove, "lstm" in signals),
    ):
        if given and not applies:
            raise ScorerError(
                f"{option} has no effect on {recipe.detector} with these options. Leave it out."
            )
    for name in sorted(signals):
        find_signal(name)


def prepared(dataset: Dataset, recipe: Recipe) -> tuple[Dataset, Recipe]:
    """The accounts that this recipe can learn from, and the recipe with every choice made."""
    labelled = ~np.isnan(dataset.labels)
    if not labelled.any():
        raise ScorerError(f"{dataset.source} has no labels. Give accounts the label bot or human.")
    recipe = _resolved(recipe, dataset)
    useful = evidence_of(dataset, recipe.signals).any(axis=1)
    if recipe.self_train and labelled[useful].all():
        raise ScorerError(
            f"--self-train needs accounts without a label, and {dataset.source} has none to use."
        )
    return dataset.take(useful & (labelled | recipe.self_train | ("graph" in recipe.signals))), recipe


def _resolved(recipe: Recipe, dataset: Dataset) -> Recipe:
    """The recipe with its signals and its classifier named, if the data can feed them."""
    check_recipe(recipe)
    sources = {name: find_signal(name).source for name in _wanted(recipe)}
    fed = {}
    for name, source in sources.items():
        labels = dataset.labels[source.amount(dataset) > 0]
        fed[name] = min((labels == 0).sum(), (labels == 1).sum()) >= FEWEST_OF_A_CLASS
    optional = len(sources) > 1 and not recipe.signals
    if not (any if optional else all)(fed.values()):
        lacking = list(dict.fromkeys(sources[name] for name in sources if not fed[name]))
        tables = (" or " if optional else " and ").join(source.table for source in lacking)
        found = "too few labelled accounts with" if lacking[0].amount(dataset).any() else "no"
        raise ScorerError(
            f"{recipe.detector} needs {tables}, for at least {FEWEST_OF_A_CLASS} bots and as many humans. "
            f"{dataset.source} has {found} {word(lacking[0].things)}."
        )
    detector = DETECTORS[recipe.detector]
    return replace(
        recipe,
        detector="table" if detector.trees else recipe.detector,  # it self-trains
        signals=tuple(name for name in sources if fed[name]),
        classifier=recipe.classifier or detector.classifier,
    )


def _wanted(recipe: Recipe) -> tuple[str, ...]:
    asked = DETECTORS[recipe.detector].signals
    if recipe.detector == "blend":
        # The encoder is a large download and slow, so it joins only when one is named.
        asked = recipe.signals or asked + ("encoder",) * bool(recipe.encoder)
    return tuple(name for each in asked for name in (PUBLISHED_BLEND if each == "published" else [each]))
