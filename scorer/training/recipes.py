"""Checks a recipe against its options and its data, and trains the detector that it names."""

from friendprint.errors import ScorerError
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import DETECTORS, Recipe, find_detector
from friendprint.scorer.models.list_model import Model, load_model
from friendprint.scorer.models.trained import Trained
from friendprint.scorer.research.signals import find_signal
from friendprint.scorer.research.stack.classifiers import CLASSIFIERS
from friendprint.scorer.research.stack.training import fit_stack, prepared
from friendprint.scorer.training.adapting import adapt
from friendprint.scorer.training.cards import HUMANS_FOR_A_THRESHOLD, Learned
from friendprint.scorer.training.fitting import MOST_IN_A_KERNEL
from friendprint.scorer.training.train import FEWEST_OF_A_CLASS, fit_model, learnable


def train_detector(dataset: Dataset, recipe: Recipe) -> Trained:
    return fit_detector(dataset, recipe).model


def fit_detector(dataset: Dataset, recipe: Recipe) -> Learned[Trained]:
    check_recipe(recipe)
    return fit_stack(*prepared(dataset, recipe)) if recipe.is_stack else fit_model(dataset, recipe)


def fit_or_adapt(dataset: Dataset, recipe: Recipe) -> Learned[Trained]:
    """Adapt the shipped model to a user's labels, or train anew where they are enough to do better."""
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
    """Refuse what can be refused before any data is read."""
    detector = find_detector(recipe.detector, recipe.depth)
    if recipe.classifier and recipe.classifier not in CLASSIFIERS:
        raise ScorerError(
            f"There is no classifier {recipe.classifier!r}. Choose from {', '.join(CLASSIFIERS)}."
        )
    signals = set(recipe.wanted_signals) if recipe.is_stack else set()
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
