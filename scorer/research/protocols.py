"""Ways to hold accounts out. Each fold's model is trained whole, calibration and thresholds included."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import StratifiedKFold

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import SHIPPED_NAMES, find_detector
from friendprint.scorer.models.trained import Trained
from friendprint.scorer.training.train import FEWEST_OF_A_CLASS, learnable, train_model, training_lists

FOLDS = 5


class Trial(NamedTuple):
    model: Trained
    train: Dataset
    test: Dataset
    seed: int


def stratified_folds(dataset: Dataset, seed: int) -> Iterator[Bools]:
    splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    for _, test in splitter.split(dataset.labels, dataset.is_bot):
        yield np.isin(np.arange(len(dataset)), test)


def unseen_groups(dataset: Dataset, seed: int) -> Iterator[Bools]:
    """Each fold holds out whole sellers and whole communities, dealt out in alphabetical order.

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
    dataset: Dataset,
    depth: str = "quick",
    detector: str = "forest",
    protocol: str = "folds",
    *,
    seeds: Sequence[int] = (0,),
    classes: bool = False,
) -> Iterator[Trial]:
    partial_lists = find_detector(detector, depth, SHIPPED_NAMES).partial_lists
    # Enough are left to train on when a fold is taken away.
    dataset = learnable(dataset, FEWEST_OF_A_CLASS * FOLDS // (FOLDS - 1))
    for seed in seeds:
        for test in PROTOCOLS[protocol](dataset, seed):
            train = dataset.take(~test)
            model = train_model(train, depth, detector, seed=seed, classes=classes)
            held = dataset.take(test)
            if partial_lists:
                partial = training_lists(held.lists, model.card.fewest_to_score, np.random.default_rng(seed))
                held = replace(held, lists=partial)
            yield Trial(model, train, held, seed)
