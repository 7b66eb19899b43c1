"""How far the true share of bots in a sample strays from that of its audience, by how it is drawn.

python -m benchmarks.crawler.sampling FOLDER, which holds the two tables of own ids and profiles
"""

import sys
from pathlib import Path

import numpy as np
from scipy.special import expit

from friendprint.crawler.collect import sampling
from friendprint.files.datasets.own_profiles import read_own_ids, read_profiles
from friendprint.scorer.audience import Members, load_audience_model

BOTS, HUMANS, SAMPLE, DRAWS = 2_000, 8_000, 300, 1_000


def weighted_share(random, is_bot, kinds, evidence):
    """Neyman's allocation: doubtful profiles are chosen up to twice as often, and count for less."""
    order = sorted(kinds, key=kinds.get)
    chance = expit(evidence[order] - 1)
    rates = np.sqrt(chance * (1 - chance)).clip(min=0.25)
    chosen = np.searchsorted(rates.cumsum(), (np.arange(SAMPLE) + random.random()) * rates.sum() / SAMPLE)
    return np.average(is_bot[order][chosen], weights=1 / rates[chosen])


def errors(labels, *, id_age=None, facts=None):
    random, model, shares = np.random.default_rng(0), load_audience_model(), []
    for draw in range(DRAWS):
        places = np.r_[
            random.choice(np.flatnonzero(labels), BOTS), random.choice(np.flatnonzero(~labels), HUMANS)
        ]
        places = random.permutation(places)
        if id_age is not None:
            places = places[np.argsort(id_age[places], kind="stable")]
        is_bot, ids = labels[places], np.arange(len(places))
        members = Members.of(ids, id_age[places]) if facts is None else Members.of(ids, facts=facts[places])
        known = np.nan_to_num(members.facts).astype(int).tolist()
        kinds = {each: sampling.stratum_of(0, known[each]) for each in ids.tolist()}
        uniform = random.choice(is_bot, SAMPLE, replace=False).mean()
        balanced = is_bot[sampling.choose(kinds, SAMPLE, str(draw))].mean()
        shares.append(
            (
                uniform,
                balanced,
                weighted_share(random, is_bot, kinds, sum(model.profile.evidence(members).values())),
            )
        )
    uniform, balanced, weighted = 100 * np.std(shares, axis=0)
    return f"uniform {uniform:.2f}, balanced {balanced:.2f}, with unequal weights {weighted:.2f} points"


if __name__ == "__main__":
    own_ids, profiles = read_own_ids(Path(sys.argv[1])), read_profiles(Path(sys.argv[1]))
    print("ids alone:", errors(own_ids.is_bot, id_age=own_ids.id_age))
    print("facts alone:", errors(profiles.is_bot, facts=profiles.facts))
