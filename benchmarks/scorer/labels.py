"""What right and wrong labels do on the development split, out of fold, as a line of JSON for each figure set.

python -m benchmarks.scorer.labels DATASET [references audiences adapting]
"""

import json
import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit, logit

from friendprint.files.datasets.own_profiles import read_own_ids
from friendprint.scorer import References, load_dataset, train_model
from friendprint.scorer.audience import evidence_of, load_audience_model
from friendprint.scorer.audience.judgement import judge_labelled
from friendprint.scorer.models.references import Overlap
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN
from friendprint.scorer.research.protocols import trials, unseen_groups
from friendprint.scorer.training.adapting import adapt
from friendprint.scorer.training.audience import drawn_ages, mixtures
from friendprint.scorer.training.cards import headline_figures
from friendprint.scorer.training.train import FEWEST_OF_A_CLASS

WRONG = 0.1
DRAWS = 4  # of the labels, in each fold
FIGURES = ("roc_auc", "bots_called_bots", "humans_called_bots")
LIMITS = load_audience_model()


@cache
def folds_of(dataset, protocol):
    return list(trials(dataset, protocol=protocol))


def mistaken(is_bot, wrong, random):
    return is_bot ^ (random.permutation(len(is_bot)) < round(wrong * len(is_bot)))


def figures(model, test, references=None):
    """Under the limits of a scan."""
    probability = model.score(test.lists, references=references).probability
    verdict = np.where(test.lists.lengths >= 5, LIMITS.verdicts(probability, model.base_rate), "")
    return [headline_figures(test.is_bot, probability, verdict)[name] for name in FIGURES]


def means(rows):
    return dict(zip(FIGURES, np.mean(rows, axis=0).round(4).tolist(), strict=False))


def references(dataset, _):
    """Each account alone, with labels from the training folds."""
    for protocol in ("folds", "unseen"):
        found, random = defaultdict(list), np.random.default_rng(0)
        for model, train, test, *_ in folds_of(dataset, protocol):
            found[0, 0].append(figures(model, test))
            for count in (30, 300, None) * DRAWS:
                some = train.take(random.permutation(len(train))[:count])
                for wrong in (0, WRONG):
                    labelled = References(some.lists, mistaken(some.is_bot, wrong, random))
                    found[count or "all", wrong].append(figures(model, test, labelled))
        for (count, wrong), rows in found.items():
            yield {"protocol": protocol, "labels": count, "wrong": wrong} | means(rows)


def judged(mixture, lists, model, labelled, is_bot):
    """As a scan judges the mixture, with these labels on those of its members."""
    members, rate = mixture.members, model.base_rate
    alone = expit(members.list_evidence + logit(rate))
    overlap = Overlap(lists, References(lists.take(labelled), is_bot))
    shift = overlap.evidence(np.nan_to_num(logit(alone))).shift(model.card.reference_weights)
    return judge_labelled(replace(members, list_evidence=members.list_evidence + shift), alone, rate, LIMITS)


def audiences(dataset, path):
    """Mixtures of an unseen seller and community, with some of their members labelled."""
    found, errors, moves, random = defaultdict(list), defaultdict(list), [], np.random.default_rng(0)
    for trial, held in zip(folds_of(dataset, "unseen"), unseen_groups(dataset, 0), strict=True):
        model, test = trial.model, dataset.take(held)
        evidence = evidence_of(model.score(test.lists).probability, model.base_rate)
        place_of = {account_id: at for at, account_id in enumerate(test.lists.account_ids.tolist())}
        for mixture in mixtures(test, evidence, drawn_ages(test, read_own_ids(path.parent), 0), 0):
            lists, is_bot = test.lists.take([place_of[each] for each in mixture.members.ids]), mixture.is_bot
            order = random.permutation(len(lists))
            for count, wrong in ((0, 0), (10, 0), (10, WRONG), (50, 0), (50, WRONG)):
                labelled, others = order[:count], order[50:]
                result = judged(mixture, lists, model, labelled, mistaken(is_bot[labelled], wrong, random))
                found[count, wrong].append(
                    (is_bot[others], result.probability[others], result.verdict[others])
                )
                errors[count, wrong].append(abs(result.share.share - is_bot.mean()))
                if not count:
                    plain = result
            for of_class in (is_bot, ~is_bot):
                for one in order[(of_class & (lists.lengths > 0))[order]][:1]:
                    result = judged(mixture, lists, model, [one], [not is_bot[one]])
                    moves.append(
                        [
                            abs(result.share.share - plain.share.share),
                            np.mean(result.verdict != plain.verdict),
                        ]
                    )
            found["flags"].append((is_bot, plain.probability, plain.verdict))
    is_bot, _, verdict = map(np.concatenate, zip(*found.pop("flags"), strict=True))
    yield {
        "right_labels_contradicted": np.mean(verdict == np.where(is_bot, LIKELY_HUMAN, LIKELY_BOT)),
        "wrong_labels_contradicted": np.mean(verdict == np.where(is_bot, LIKELY_BOT, LIKELY_HUMAN)),
    }
    yield {
        "one_wrong_label": len(moves),
        "share_and_verdicts_moved": {
            "mean": np.mean(moves, axis=0).tolist(),
            "most": np.max(moves, axis=0).tolist(),
        },
    }
    for (count, wrong), parts in found.items():
        pooled = headline_figures(*map(np.concatenate, zip(*parts, strict=True)))
        row = means([[pooled[name] for name in FIGURES]])
        yield {"labels": count, "wrong": wrong, **row, "share_error": np.mean(errors[count, wrong])}


def adapting(dataset, _):
    """The user's labels and the test accounts are of the seller and the communities that the model never saw."""
    for count in (20, 50, 100, 400):
        found, random = defaultdict(list), np.random.default_rng(count)
        for model, _, test, *_ in folds_of(dataset, "unseen") * DRAWS:
            order, bots = (
                random.permutation(len(test)),
                max(FEWEST_OF_A_CLASS, round(count * test.is_bot.mean())),
            )
            chosen = [*order[test.is_bot[order]][:bots], *order[~test.is_bot[order]][: count - bots]]
            labelled, rest = test.take(chosen), test.take(np.setdiff1d(order, chosen))
            slipped = replace(labelled, labels=mistaken(labelled.is_bot, WRONG, random).astype(float))
            found["shipped"].append(figures(model, rest))
            found["adapted"].append(figures(adapt(model, labelled).model, rest))
            found["adapted, with wrong labels"].append(figures(adapt(model, slipped).model, rest))
            found["from scratch"].append(figures(train_model(labelled), rest)[:1])
        for name, rows in found.items():
            by_seller = np.reshape([row[0] for row in rows], (DRAWS, -1)).mean(axis=0).round(4).tolist()
            yield {"labels": count, "model": name, **means(rows), "by_seller": by_seller}


def main(path: str, *names: str) -> None:
    dataset = load_dataset(path).split("development")
    for part in (references, audiences, adapting):
        for row in part(dataset, Path(path)) if not names or part.__name__ in names else ():
            print(json.dumps({"part": part.__name__, **row}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
