"""Every detector's accuracy on the development split, out of fold, as a line of JSON for each figure set.

python -m benchmarks.scorer.accuracy DATASET [forest-quick boosted-full ...]
"""

import json
import sys
from dataclasses import replace

import numpy as np

from friendprint.options import list_depths
from friendprint.scorer import Recipe, load_dataset
from friendprint.scorer.audience.judgement import on_their_own
from friendprint.scorer.audience.model import load_audience_model
from friendprint.scorer.id_scale import FUTURES, aged
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN
from friendprint.scorer.research.protocols import PROTOCOLS, Trial, trials
from friendprint.scorer.research.summary import held_out, held_out_of, mean_figures, pooled, summarise
from friendprint.scorer.training.altered_lists import ADDED_FRIENDS, with_friend
from friendprint.scorer.training.cards import headline_figures

SEEDS = (0, 1, 2)
MASKED_SHARES = (0, 0.25, 0.5, 0.9)
DETECTORS = [f"{detector}-{depth}" for detector in ("forest", "boosted") for depth in list_depths()]


def in_future(trial: Trial, future: str) -> Trial:
    return trial._replace(test=replace(trial.test, lists=aged(trial.test.lists, FUTURES[future])))


def one_more_friend(folds: list[Trial]) -> dict[str, float]:
    """The worst that one added friend does to the verdicts on lists of 20 or more, under today's ids."""
    tests = [in_future(fold, "community").test for fold in folds]
    pairs = [(f.model, t.lists.take(t.lists.lengths >= 20)) for f, t in zip(folds, tests, strict=True)]
    before = np.concatenate([model.score(lists).verdict for model, lists in pairs])
    after = np.array(
        [
            np.concatenate([model.score(with_friend(lists, *friend)).verdict for model, lists in pairs])
            for friend in ADDED_FRIENDS
        ]
    )
    return {
        "verdicts_changed": float((after != before).mean(axis=1).max()),
        "bots_turned_human": int(((before == LIKELY_BOT) & (after == LIKELY_HUMAN)).sum()),
    }


def with_masked_friends(folds: list[Trial], share: float, protocol: str) -> dict:
    """With this share of the held-out accounts' open friends masked: at the model's limits, and at a scan's."""
    own, scanned, unscored = [], [], 0
    for at, fold in enumerate(folds):
        scores = fold.model.score(fold.test.lists.masked_at_random(share, np.random.default_rng(at)))
        unscored += int(np.isnan(scores.probability).sum())
        own.append(held_out_of(fold, scores))
        scanned.append(held_out_of(fold, on_their_own(scores, load_audience_model(), fold.model.base_rate)))
    return brief(own, protocol) | {"unscored": unscored, "in_a_scan": brief(scanned, protocol)}


def with_some_labels(trial: Trial, labels: str) -> Trial:
    train = trial.train
    draw = np.random.default_rng(trial.seed).permutation(len(train))
    wanted = {"10": draw < 10, "100": draw < 100, "bots only": train.is_bot, "humans only": ~train.is_bot}
    return trial._replace(train=train.take(wanted[labels]))


def brief(parts: list, protocol: str = "folds") -> dict[str, float]:
    seeds = sorted({part.seed for part in parts})
    by_seed = [pooled([part for part in parts if part.seed == seed]) for seed in seeds]
    rows = [
        headline_figures(unit.is_bot, unit.probability, unit.verdict) | {"unusual": unit.unusual.mean()}
        for unit in (by_seed if protocol == "folds" else parts)
    ]
    return mean_figures(rows)


def main(path: str, *names: str) -> None:
    dataset = load_dataset(path, "full").split("development")
    for name in names or DETECTORS:
        detector, depth = name.split("-")
        for protocol in PROTOCOLS:
            seeds = SEEDS if name == "forest-quick" else SEEDS[:1]
            folds = list(trials(dataset, Recipe(detector, depth), protocol, seeds))
            found = {}
            for case, references in (("plain", False), ("references", True)):
                parts = [held_out(fold, references=references) for fold in folds]
                found[case] = summarise(parts, pool_folds=protocol == "folds")
            for share in MASKED_SHARES:
                found[f"masked: {share:.0%}"] = with_masked_friends(folds, share, protocol)
            if name == "forest-quick":
                for labels in ("10", "100", "bots only", "humans only"):
                    parts = [held_out(with_some_labels(fold, labels), references=True) for fold in folds]
                    found[f"references: {labels}"] = brief(parts, protocol)
                if protocol == "folds":
                    found["one more friend"] = one_more_friend([fold for fold in folds if fold.seed == 0])
                    for future in FUTURES:
                        found[f"future: {future}"] = brief([held_out(in_future(f, future)) for f in folds])
            for case, figures in found.items():
                print(json.dumps({"model": name, "protocol": protocol, "case": case, **figures}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
