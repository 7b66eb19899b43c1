"""Self-training after Zeng et al. (2022): balance, train, add the surest unlabelled accounts, and repeat."""

import numpy as np

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.stack.classifiers import Classifier, fit_classifier

ROUNDS = 4
SHARE_A_ROUND = 0.1  # of the accounts that the classifier takes for each class


def self_train(
    name: str, table: Floats, is_bot: Bools, unlabelled: Floats, seed: int
) -> tuple[Classifier, Floats]:
    """The last classifier, and the label that it was taught for each unlabelled row, or NaN."""
    classifier = fit_classifier(name, table, is_bot, seed)
    guesses = np.full(len(unlabelled), np.nan)
    # A tree gives many accounts the same score, and their order in the data must not pick among them.
    order = np.random.default_rng(seed).permutation(len(unlabelled))
    for _ in range(ROUNDS):
        if not len(left := order[np.isnan(guesses[order])]):
            break
        log_odds = classifier.log_odds(unlabelled[left])
        for label, sureness in ((1, log_odds), (0, -log_odds)):
            count = int(np.ceil(SHARE_A_ROUND * (sureness > 0).sum()))
            guesses[left[np.argsort(-sureness, kind="stable")[:count]]] = label
        taken = ~np.isnan(guesses)
        rows, labels = np.vstack([table, unlabelled[taken]]), np.concatenate([is_bot, guesses[taken] == 1])
        classifier = fit_classifier(name, rows, labels, seed)
    return classifier, guesses
