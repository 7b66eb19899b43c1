"""The accuracy of the model for rebuilt lists, by the number of known friends.

python -m benchmarks.scorer.accuracy_rebuilt DATASET
"""

import sys
from dataclasses import replace

import numpy as np

from benchmarks.scorer.accuracy import SEEDS, brief, in_future
from friendprint.scorer import Dataset, FriendLists, Recipe, load_dataset, load_model
from friendprint.scorer.friend_lists import offsets_of
from friendprint.scorer.id_scale import FUTURES
from friendprint.scorer.research.protocols import Trial, trials
from friendprint.scorer.research.summary import held_out, pooled
from friendprint.scorer.training.altered_lists import known_friends
from friendprint.scorer.training.cards import bootstrap_rows, roc_auc

KNOWN = (1, 2, 3, 5, 10, 25)


def from_other_lists(dataset: Dataset) -> Dataset:
    """Each account with the accounts that name it as its list.

    The data gives the age and followers of a naming account only if some list names that one too.
    """
    lists = dataset.lists
    described, first_row = np.unique(lists.friend_ids, return_index=True)
    namers = lists.account_ids[lists.owners]
    usable = np.isin(lists.friend_ids, lists.account_ids) & np.isin(namers, described)
    order = np.argsort(lists.account_ids)
    named = order[np.searchsorted(lists.account_ids[order], lists.friend_ids[usable])]
    rows = first_row[np.searchsorted(described, namers[usable])][np.lexsort((namers[usable], named))]
    offsets = offsets_of(np.bincount(named, minlength=len(lists)))
    parts = lists.friend_ids[rows], lists.id_age[rows], lists.hidden[rows], lists.counters[rows]
    return replace(dataset, lists=FriendLists(lists.account_ids, offsets, *parts))


def judging_any_list(trial: Trial, test: Dataset) -> Trial:
    """Without the minimum of evidence, since these figures are what that minimum rests on."""
    card = replace(trial.model.card, fewest_to_score=1, fewest_for_verdict=1)
    return trial._replace(model=replace(trial.model, card=card), test=test)


def report(title: str, parts: list) -> None:
    everyone = pooled([part for part in parts if part.seed == parts[0].seed])
    is_bot, random = everyone.is_bot, np.random.default_rng(0)
    counts = f"{title}: {is_bot.sum()} bots, {(~is_bot).sum()} humans"
    if is_bot.all() or not is_bot.any():
        print(f"{counts}; no AUC")
        return
    draws = (bootstrap_rows(is_bot, random) for _ in range(1000))
    low, high = np.quantile(
        [roc_auc(is_bot[draw], everyone.probability[draw]) for draw in draws], [0.025, 0.975]
    )
    figures = brief(parts)
    print(
        f"{counts}; AUC {figures['roc_auc']:.3f} ({low:.3f} to {high:.3f}); "
        f"likely_bot: {figures['bots_called_bots']:.1%} of bots, {figures['humans_called_bots']:.1%} of humans; "
        f"likely_human: {figures['bots_called_humans']:.1%} of bots; "
        f"calibration error {figures['calibration_error']:.3f}"
    )


def main(path: str) -> None:
    dataset = load_dataset(path).split("development")
    folds = list(trials(dataset, Recipe("rebuilt"), seeds=SEEDS[:1]))
    tested = [np.isin(dataset.lists.account_ids, fold.test.lists.account_ids) for fold in folds]
    for known in KNOWN:
        cut = []
        for fold, test in zip(folds, map(dataset.take, tested), strict=True):
            test = replace(test, lists=known_friends(test.lists, known, np.random.default_rng(fold.seed)))
            cut.append(judging_any_list(fold, test.take(test.lists.lengths == known)))
        report(f"{known} random open friends", [held_out(fold) for fold in cut])
        for future in FUTURES if known == 10 else ():
            report(f"  future {future}", [held_out(in_future(fold, future)) for fold in cut])

    rebuilt, empty = from_other_lists(dataset), dataset.lists.lengths == 0
    named = empty & np.isin(dataset.lists.account_ids, dataset.lists.friend_ids)
    print(
        f"Empty lists that others name: {dataset.is_bot[named].sum()} bots, {(~dataset.is_bot[named]).sum()} humans"
    )
    # No model is trained on accounts with empty lists, so the shipped one has not seen them.
    shipped = Trial(load_model("rebuilt"), dataset, dataset, 0)
    for fewest in (1, 3, 10):
        enough = rebuilt.lists.keep_friends(~rebuilt.lists.hidden).lengths >= fewest
        test = rebuilt.take(enough & empty)
        report(f"Empty lists, rebuilt from {fewest} or more", [held_out(judging_any_list(shipped, test))])
        cut = [
            judging_any_list(fold, rebuilt.take(enough & test))
            for fold, test in zip(folds, tested, strict=True)
        ]
        report(f"Open lists, rebuilt from {fewest} or more", [held_out(fold) for fold in cut])


if __name__ == "__main__":
    main(*sys.argv[1:])
