"""From trials to figures: overall with intervals, for each seller and community, and for mixed audiences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from friendprint.scorer.arrays import Bools, Floats, Ints, Texts
from friendprint.scorer.models.references import References
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN, Scores, Trained
from friendprint.scorer.research.protocols import Trial
from friendprint.scorer.training import cards

AUDIENCE = 300
SHARES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
AUDIENCES = 30  # of each share, over all folds


def mixture_figures(folds: Sequence[tuple[Trained, Bools, Floats]]) -> dict[str, float]:
    """An audience is drawn, with replacement, from one fold and judged by that fold's model."""
    random, rows = np.random.default_rng(0), []
    for draw in range(AUDIENCES):
        model, is_bot, probability = folds[draw % len(folds)]
        for share in SHARES:
            bots = round(share * AUDIENCE)
            drawn = (
                random.choice(probability[is_bot], bots),
                random.choice(probability[~is_bot], AUDIENCE - bots),
            )
            if estimate := model.bot_share(np.concatenate(drawn)):
                rows.append((share, *estimate))
    true, found, low, high, familiar_low, familiar_high = np.array(rows).T
    return {
        "mean_error": float(np.abs(found - true).mean()),
        "coverage": float(((low <= true) & (true <= high)).mean()),
        "mean_width": float((high - low).mean()),
        "familiar_coverage": float(((familiar_low <= true) & (true <= familiar_high)).mean()),
        "familiar_mean_width": float((familiar_high - familiar_low).mean()),
    }


BOOTSTRAPS = 300
LENGTH_EDGES = (1, 5, 20, 100, 500)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The scores of one trial's test accounts."""

    model: Trained
    seed: int
    account_ids: Ints
    is_bot: Bools
    groups: Texts
    qualities: Texts
    friends: Ints
    probability: Floats
    verdict: Texts
    unusual: Bools
    kind: Texts

    def take(self, keep: Bools | Ints) -> HeldOut:
        return replace(self, **{name: array[keep] for name, array in self.arrays().items()})

    def arrays(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}


def held_out(trial: Trial, *, references: bool = False) -> HeldOut:
    """With `references`, the training accounts stand for the user's labelled accounts."""
    model, train, test, _ = trial
    labelled = References(train.lists, train.labels) if references else None
    return held_out_of(trial, model.score_dataset(test, references=labelled))


def held_out_of(trial: Trial, scores: Scores) -> HeldOut:
    model, _, test, seed = trial
    return HeldOut(
        model=model,
        seed=seed,
        account_ids=test.lists.account_ids,
        is_bot=test.is_bot,
        groups=test.groups,
        qualities=test.qualities,
        friends=test.lists.lengths,
        probability=scores.probability,
        verdict=scores.verdict,
        unusual=scores.unusual,
        kind=scores.kind,
    ).take(~np.isnan(scores.probability))


def pooled(parts: Sequence[HeldOut]) -> HeldOut:
    joined: dict[str, Any] = {
        name: np.concatenate([part.arrays()[name] for part in parts]) for name in parts[0].arrays()
    }
    return replace(parts[0], **joined)


def summarise(parts: Sequence[HeldOut], *, pool_folds: bool = True) -> dict[str, Any]:
    """Each figure is a mean: over seeds with their folds pooled, or else over every fold of every seed.

    Folds of unseen groups are not pooled, since their models differ in what they take a half to mean.
    """
    by_seed = [list(of_seed) for _, of_seed in groupby(parts, key=lambda part: part.seed)]
    units = [pooled(of_seed) for of_seed in by_seed] if pool_folds else list(parts)
    everyone = pooled(by_seed[0])
    figures = _mean([_headline(unit) for unit in units])
    summary = {
        "accounts": len(everyone.is_bot),
        "bots": int(everyone.is_bot.sum()),
        "seeds": len(by_seed),
        **figures,
        "intervals": _intervals(units, figures),
        "by_seller": _breakdown(units, _sellers),
        "by_community": _breakdown(units, _communities),
        "by_length": _breakdown(units, _lengths),
        "bot_share": mixture_figures([(part.model, part.is_bot, part.probability) for part in parts]),
    }
    if "confusion" in parts[0].model.figures:
        true = np.where(everyone.is_bot, everyone.qualities, "human")
        summary["confusion"] = cards.confusion(true, everyone.kind)
    return summary


def _headline(unit: HeldOut) -> dict[str, float]:
    return cards.headline_figures(unit.is_bot, unit.probability, unit.verdict)


def _mean(rows: Sequence[dict[str, float]]) -> dict[str, float]:
    return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}


def _intervals(units: Sequence[HeldOut], figures: dict[str, float]) -> dict[str, list[float]]:
    """95% bootstrap intervals. Every seed gets the same resampled accounts: seeds are not more data."""
    random, draws = np.random.default_rng(0), []
    for draw_seed in random.integers(2**32, size=BOOTSTRAPS).tolist():
        draws.append(_mean([_headline(_resampled(unit, draw_seed)) for unit in units]))
    ends = {name: np.quantile([draw[name] for draw in draws], [0.025, 0.975]).tolist() for name in figures}
    # Resampling adds to the calibration error, so its draws can all lie above the figure itself.
    return {name: [min(low, figures[name]), max(high, figures[name])] for name, (low, high) in ends.items()}


def _resampled(unit: HeldOut, seed: int) -> HeldOut:
    order = np.argsort(unit.account_ids)
    random = np.random.default_rng([seed, abs(int(unit.account_ids[order[0]]))])
    classes = order[unit.is_bot[order]], order[~unit.is_bot[order]]
    return unit.take(np.concatenate([random.choice(members, len(members)) for members in classes]))


# A name, its accounts, and the accounts to rank them among.
type Slices = Iterator[tuple[str, Bools, Bools]]


def _sellers(unit: HeldOut) -> Slices:
    names = np.array([" ".join(filter(None, pair)) for pair in zip(unit.groups, unit.qualities, strict=True)])
    for name in sorted(set(names[unit.is_bot].tolist()) - {""}):
        yield name, (members := unit.is_bot & (names == name)), members | ~unit.is_bot


def _communities(unit: HeldOut) -> Slices:
    for name in sorted(set(unit.groups[~unit.is_bot]) - {""}):
        yield name, (members := ~unit.is_bot & (unit.groups == name)), members | unit.is_bot


def _lengths(unit: HeldOut) -> Slices:
    for low, high in pairwise([*LENGTH_EDGES, np.inf]):
        if (members := (unit.friends >= low) & (unit.friends < high)).any():
            yield f"{low}+" if high == np.inf else f"{low}-{high - 1}", members, members


def _breakdown(units: Sequence[HeldOut], slices: Callable[[HeldOut], Slices]) -> dict[str, dict[str, Any]]:
    found: dict[str, list[tuple[HeldOut, HeldOut]]] = {}
    for unit in units:
        for name, members, among in slices(unit):
            found.setdefault(name, []).append((unit.take(members), unit.take(among)))
    rows = {}
    for name, pairs in found.items():
        own = pooled([members for members, _ in pairs])
        both_classes = [among for _, among in pairs if 0 < among.is_bot.mean() < 1]
        areas = [cards.roc_auc(among.is_bot, among.probability) for among in both_classes]
        rows[name] = {
            "accounts": len(set(own.account_ids.tolist())),
            "roc_auc": float(np.mean(areas)) if areas else None,
            LIKELY_BOT: float((own.verdict == LIKELY_BOT).mean()),
            LIKELY_HUMAN: float((own.verdict == LIKELY_HUMAN).mean()),
        }
    return rows
