"""How often a wave is alerted, an organic month is not, and `diff` sees a move where there is none.

python -m benchmarks.app.watching DATASET, with mkvk2021-own-id-ages.csv beside it

Each night's newcomers are real accounts, judged by models that saw neither their community nor their seller.
"""

import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from friendprint.app.admin.datasets import open_dataset
from friendprint.app.results.diff import DEVIATIONS
from friendprint.files.datasets.own_profiles import read_own_ids
from friendprint.scorer.arrays import Floats
from friendprint.scorer.audience import judge_audience
from friendprint.scorer.audience.model import AudienceModel
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.research.audiences import fold_model, score_strangers
from friendprint.scorer.shares import Measured, chance_deviation, is_wave, usual_of
from friendprint.scorer.training.audience import ORDINARY_PEOPLE, drawn_ages, members_at, set_names

SEED, MONTHS, NIGHTS, WAVES, DIFFS = 1, 10, 30, 20, 10
random = np.random.default_rng(SEED)


@dataclass
class Fold:
    dataset: Dataset
    evidence: Floats
    ages: Floats
    model: AudienceModel

    def sets(self, *, bots):
        names = set_names(self.dataset)
        return {
            name: np.flatnonzero(names == name) for name in sorted(set(names[self.dataset.is_bot == bots]))
        }

    def judge(self, places):
        members = members_at(self.dataset, self.evidence, self.ages, places)
        return Measured(judge_audience(members, None, self.model).share.share, len(places))


def folds(path):
    dataset = open_dataset(str(path), "quick", labelled_only=True).split("development")
    own_ids, strangers = read_own_ids(path.parent), score_strangers(dataset, "quick", "forest", SEED)
    ages = drawn_ages(dataset, own_ids, SEED)
    for fold, held in enumerate(strangers.folds):
        evidence = strangers.evidence[frozenset({fold})]
        yield Fold(
            dataset.take(held), evidence[held], ages[held], fold_model(dataset, strangers, own_ids, fold)
        )


def drawn(places, count):
    return random.choice(places, count, replace=False)


def organic_month(fold, people):
    """Whether no night was a wave, and the calm nights. Each has 20 to 120 newcomers."""
    calm = []
    for _ in range(NIGHTS):
        tonight = fold.judge(drawn(people, random.integers(20, 121)))
        if not is_wave(tonight, usual_of(calm)):
            calm.append(tonight)
    return len(calm) == NIGHTS, calm


def seems_moved(fold, first, second):
    before, after = fold.judge(first), fold.judge(second)
    chance = chance_deviation(before, after, in_both=len(np.intersect1d(first, second)))
    return abs(after.share - before.share) > DEVIATIONS * chance


def measure(fold, found):
    for community, people in fold.sets(bots=False).items():
        months = [organic_month(fold, people) for _ in range(MONTHS)]
        found["Thirty organic nights with no alert"][community] += [quiet for quiet, _ in months]
        for seller, bots in fold.sets(bots=True).items():
            for wave in range(WAVES):
                tonight = fold.judge(np.r_[drawn(people, 50), drawn(bots, 50)])
                usual = usual_of(months[wave % MONTHS][1])
                found["A wave alerted on a page's first night"][seller].append(is_wave(tonight, usual_of([])))
                found["A wave alerted after a month"][seller].append(is_wave(tonight, usual))
            for _ in range(DIFFS):
                audience = np.r_[drawn(people, 120), drawn(bots, 30)]
                samples = drawn(audience, 100), drawn(audience, 100)
                found["Two samples of one audience called moved"][seller].append(seems_moved(fold, *samples))
                found["A rise from none to 20% called moved"][seller].append(
                    seems_moved(fold, audience[:120], audience)
                )


if __name__ == "__main__":
    found = defaultdict(lambda: defaultdict(list))
    for fold in folds(Path(sys.argv[1])):
        measure(fold, found)
    for figure, by_set in found.items():
        every = np.concatenate(list(by_set.values()))
        print(f"{figure}: {every.mean():.1%} of {len(every)}")
        if ORDINARY_PEOPLE in by_set:
            rest = np.concatenate([by_set[name] for name in by_set if name != ORDINARY_PEOPLE])
            print(f"  without {ORDINARY_PEOPLE}: {rest.mean():.1%} of {len(rest)}")
        print("  " + ", ".join(f"{name} {np.mean(by_set[name]):.0%}" for name in sorted(by_set)))
