"""From a data set to a stack. Calibration, thresholds and figures rest on the user's labels alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import DETECTORS, Recipe
from friendprint.scorer.id_scale import aged_at_random
from friendprint.scorer.models.trained import STACKED
from friendprint.scorer.reasons import word
from friendprint.scorer.research.signals import Signal, find_signal
from friendprint.scorer.research.stack.classifiers import Classifier, Linear, fit_classifier, self_train
from friendprint.scorer.research.stack.committees import MOST_PARTS, cross_fit
from friendprint.scorer.research.stack.model import FinalClassifier, Stack, amounts_of
from friendprint.scorer.training.cards import Learned, measured_card
from friendprint.scorer.training.train import FEWEST_OF_A_CLASS

FEWEST_FOR_A_VERDICT = 5  # friends, posts or the like


@dataclass(frozen=True, eq=False)
class FittedStack(Learned[Stack]):
    """A trained stack with what its last classifier learned from, so that others can be tried on the same."""

    columns: dict[str, Floats]


def prepared(dataset: Dataset, recipe: Recipe) -> tuple[Dataset, Recipe]:
    """Keep the accounts that a checked recipe can learn from, and make the recipe's open choices."""
    labelled = ~np.isnan(dataset.labels)
    if not labelled.any():
        raise ScorerError(f"{dataset.source} has no labels. Give accounts the label bot or human.")
    recipe = _resolved(recipe, dataset)
    useful = amounts_of(dataset, recipe.signals).any(axis=1)
    if recipe.self_train and labelled[useful].all():
        raise ScorerError(
            f"--self-train needs accounts without a label, and {dataset.source} has none to use."
        )
    return dataset.take(useful & (labelled | recipe.self_train | ("graph" in recipe.signals))), recipe


def _resolved(recipe: Recipe, dataset: Dataset) -> Recipe:
    """Name the recipe's signals and its classifier. Refuse data that cannot feed them."""
    sources = {name: find_signal(name).source for name in recipe.wanted_signals}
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


def fit_stack(dataset: Dataset, recipe: Recipe) -> FittedStack:
    """Fit each signal, and the last classifier on their held-out columns. Takes what `prepared` gives."""
    dataset = replace(dataset, lists=aged_at_random(dataset.lists, recipe.seed))
    signals: dict[str, Signal] = {}
    columns, amounts = {}, amounts_of(dataset, recipe.signals)
    for name, counts in zip(recipe.signals, amounts.T, strict=True):
        signals[name], held_out = find_signal(name).fit(dataset, _with_step_name(name, recipe))
        columns[name] = np.where(counts[:, None] > 0, held_out, np.nan)
    final, log_odds, guesses = fit_final(columns, dataset.labels, recipe)

    labelled = ~np.isnan(dataset.labels)
    most = amounts.max(axis=1)[labelled]
    card = measured_card(
        dataset.take(labelled),
        log_odds[None, labelled],
        most,
        # A model of a few profile counts never has more to go on.
        fewest=(1, min(FEWEST_FOR_A_VERDICT, int(most.max()))),
        detector=recipe.detector,
        depth=recipe.depth,
        seed=recipe.seed,
    )
    training = card.training | {"classifier": recipe.classifier}
    if recipe.self_train:
        training["model_labelled"] = {"bots": int((guesses > 0).sum()), "humans": int((guesses < 0).sum())}
    card = replace(card, feature_set=STACKED, features=list(recipe.signals), training=training)
    return FittedStack(
        Stack(card, signals, final), dataset.lists.account_ids[labelled], log_odds[labelled], columns
    )


def fit_final(
    columns: Mapping[str, Floats], labels: Floats, recipe: Recipe
) -> tuple[FinalClassifier, Floats, Floats]:
    """Fit the last classifier. Also give held-out log-odds, and self-training's net votes for a bot."""
    table, labelled = np.hstack(list(columns.values())), ~np.isnan(labels)
    name, votes = str(recipe.classifier), np.zeros((~labelled).sum())

    def member(rows: Floats, is_bot: Bools, seed: int) -> Classifier:
        if not recipe.self_train:
            return fit_classifier(name, rows, is_bot, seed)
        classifier, guesses = self_train(name, rows, is_bot, table[~labelled], seed)
        votes[:] += np.nan_to_num(2 * guesses - 1)
        return classifier

    committee, held_out = cross_fit(member, table, labels, _with_step_name(name, recipe), parts=MOST_PARTS)
    fitted = LogisticRegression(C=10).fit(held_out[labelled, None], labels[labelled])
    calibration = Linear(fitted.coef_[0], float(fitted.intercept_[0]))
    widths = {signal: part.shape[1] for signal, part in columns.items()}
    return FinalClassifier(widths, committee, calibration), calibration.log_odds(held_out[:, None]), votes


def _with_step_name(name: str, recipe: Recipe) -> Recipe:
    return replace(recipe, say=lambda progress: recipe.say(f"{name}, {progress}"))
