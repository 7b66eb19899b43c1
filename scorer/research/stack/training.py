"""From a data set to a stack. Calibration, thresholds and figures rest on the user's labels alone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.id_scale import aged_at_random
from friendprint.scorer.models.trained import STACKED
from friendprint.scorer.research.stack.classifiers import Classifier, Linear, fit_classifier, self_train
from friendprint.scorer.research.stack.learners import MOST_PARTS, cross_fit
from friendprint.scorer.research.stack.model import FinalClassifier, Stack, evidence_of
from friendprint.scorer.research.stack.signal import Reader, find_signal
from friendprint.scorer.training.cards import measured_card

FEWEST_FOR_A_VERDICT = 5  # friends, posts or the like


class FittedStack(NamedTuple):
    """A trained stack with what its last classifier learned from, so that others can be tried on the same."""

    stack: Stack
    columns: dict[str, Floats]
    labels: Floats
    held_out: Floats  # each account's log-odds


def fit_stack(dataset: Dataset, recipe: Recipe) -> FittedStack:
    """Takes what `recipes.prepared` gives."""
    dataset = replace(dataset, lists=aged_at_random(dataset.lists, recipe.seed))
    readers: dict[str, Reader] = {}
    columns, evidence = {}, evidence_of(dataset, recipe.signals)
    for name, counts in zip(recipe.signals, evidence.T, strict=True):
        readers[name], held_out = find_signal(name).fit(dataset, _speaking_of(name, recipe))
        columns[name] = np.where(counts[:, None] > 0, held_out, np.nan)
    final, log_odds, guesses = fit_final(columns, dataset.labels, recipe)

    labelled = ~np.isnan(dataset.labels)
    most = evidence.max(axis=1)[labelled]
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
    return FittedStack(Stack(card, readers, final), columns, dataset.labels, log_odds)


def fit_final(
    columns: Mapping[str, Floats], labels: Floats, recipe: Recipe
) -> tuple[FinalClassifier, Floats, Floats]:
    """Also the held-out log-odds, and self-training's net votes for a bot on each unlabelled account."""
    table, labelled = np.hstack(list(columns.values())), ~np.isnan(labels)
    name, votes = str(recipe.classifier), np.zeros((~labelled).sum())

    def member(rows: Floats, is_bot: Bools, seed: int) -> Classifier:
        if not recipe.self_train:
            return fit_classifier(name, rows, is_bot, seed)
        classifier, guesses = self_train(name, rows, is_bot, table[~labelled], seed)
        votes[:] += np.nan_to_num(2 * guesses - 1)
        return classifier

    committee, held_out = cross_fit(member, table, labels, _speaking_of(name, recipe), parts=MOST_PARTS)
    fitted = LogisticRegression(C=10).fit(held_out[labelled, None], labels[labelled])
    calibration = Linear(fitted.coef_[0], float(fitted.intercept_[0]))
    widths = {signal: part.shape[1] for signal, part in columns.items()}
    return FinalClassifier(widths, committee, calibration), calibration.log_odds(held_out[:, None]), votes


def _speaking_of(name: str, recipe: Recipe) -> Recipe:
    return replace(recipe, say=lambda progress: recipe.say(f"{name}, {progress}"))
