"""What self-training adds to few labels, beside the labels alone and resampling alone, in ROC AUC and F1.

python -m benchmarks.scorer.self_training DATASET
"""

import itertools
import json
import sys

import numpy as np
from sklearn.metrics import f1_score
from sklearn.model_selection import train_test_split

from friendprint.scorer import Recipe, load_dataset
from friendprint.scorer.arrays import Bools, Ints
from friendprint.scorer.research.signals import find_signal
from friendprint.scorer.research.stack.classifiers import fit_classifier, self_train
from friendprint.scorer.research.stack.training import prepared
from friendprint.scorer.training.cards import roc_auc

CLASSIFIERS = ("tree", "forest", "adaboost", "logistic", "lda", "svm")
LABEL_SHARES = (0.01, 0.05, 0.1)
SEEDS = range(10)
FEWEST_LABELS_OF_A_CLASS = 2


def split(is_bot: Bools, ratio: str, share: float, seed: int) -> tuple[Ints, Ints, Ints]:
    """Labelled, unlabelled and test accounts. The test takes 30%, and `share` is of the rest."""
    random = np.random.default_rng(seed)
    humans, bots = (random.permutation(np.flatnonzero(is_bot == label)) for label in (False, True))
    everyone = np.concatenate([humans, bots if ratio == "natural" else bots[: len(humans) // 9]])
    train, test = train_test_split(everyone, test_size=0.3, stratify=is_bot[everyone], random_state=seed)
    classes = train[is_bot[train]], train[~is_bot[train]]
    labelled = np.concatenate([of[: max(FEWEST_LABELS_OF_A_CLASS, round(share * len(of)))] for of in classes])
    return labelled, np.setdiff1d(train, labelled), test


def main(path: str) -> None:
    dataset, recipe = prepared(load_dataset(path).split("development"), Recipe("table"))
    # These signals learn nothing from labels, so their columns can be made once for all splits.
    table = np.hstack([find_signal(name).fit(dataset, recipe)[1] for name in recipe.signals])
    is_bot = dataset.is_bot
    for ratio, share, name in itertools.product(("natural", "one in ten"), LABEL_SHARES, CLASSIFIERS):
        runs = []
        for seed in SEEDS:
            labelled, unlabelled, test = split(is_bot, ratio, share, seed)
            known = name, table[labelled], is_bot[labelled]
            fitted = (
                fit_classifier(*known, seed, balance=False),
                fit_classifier(*known, seed),
                self_train(*known, table[unlabelled], seed)[0],
            )
            scores = (classifier.log_odds(table[test]) for classifier in fitted)
            runs.append([(roc_auc(is_bot[test], each), f1_score(is_bot[test], each > 0)) for each in scores])
        row = {"ratio": ratio, "share": share, "labels": len(labelled), "classifier": name}
        for metric, figures in zip(("roc_auc", "f1"), np.transpose(runs), strict=True):
            alone, resampled, self_trained = figures
            row[metric] = {
                "alone": alone.mean(),
                "resampled": resampled.mean(),
                "self_trained": self_trained.mean(),
                "error_of_gain": np.std(self_trained - resampled, ddof=1) / len(SEEDS) ** 0.5,
            }
        print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
