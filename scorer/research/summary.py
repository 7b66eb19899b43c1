"""From trials to figures: overall with intervals, for each seller and community, and for mixed audiences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from sklearn.metrics import f1_score

from friendprint.scorer.arrays import Bools, Floats, Ints, Texts
from friendprint.scorer.models.references import References
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN, BotShare, Scores, Trained
from friendprint.scorer.research.protocols import Trial
from friendprint.scorer.research.signals import owners_of, posts_of
from friendprint.scorer.research.stack.model import Stack
from friendprint.scorer.training import cards

AUDIENCE = 300
SHARES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
AUDIENCES = 30  # of each share, over all folds
BOOTSTRAPS = 300
LENGTH_EDGES = (1, 5, 20, 100, 500)

type Scored = dict[str, tuple[Bools, Floats]]  # by name: the truth, and the log-odds
type Slices = Iterator[tuple[str, Bools, Bools]]  # a name, its accounts, and the accounts to rank them among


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
    of_stack: dict[str, Scored] = field(default_factory=dict)  # its single posts, and its variants

    def take(self, keep: Bools | Ints) -> HeldOut:
        return replace(self, **{name: array[keep] for name, array in self.arrays().items()})

    def arrays(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}


def held_out(trial: Trial, *, references: bool = False) -> HeldOut:
    """Score the test accounts. With `references`, the training accounts stand for the user's labelled ones."""
    model, train, test, _, variants = trial
    if variants is None or not isinstance(model, Stack):
        labelled = References(train.lists, train.labels) if references else None
        return held_out_of(trial, model.score_dataset(test, references=labelled))
    readings, posts_are_bots = model.read(test), test.is_bot[owners_of(posts_of(test))]
    per_post = {
        f"{name} {view}".strip(): (posts_are_bots, log_odds)
        for name, reading in readings.items()
        for view, log_odds in reading.posts.items()
    }
    by_variant = {title: (test.is_bot, final.log_odds(readings)) for title, final in variants.items()}
    scored = held_out_of(trial, model.score_readings(test, readings))
    return replace(scored, of_stack={"per_post": per_post, "variants": by_variant})


def held_out_of(trial: Trial, scores: Scores) -> HeldOut:
    test = trial.test
    return HeldOut(
        model=trial.model,
        seed=trial.seed,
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
    """Average each figure over seeds with their folds pooled, or else over every fold of every seed.

    Folds of unseen groups are not pooled, since their models differ in what they take a half to mean.
    """
    by_seed = [list(of_seed) for _, of_seed in groupby(parts, key=lambda part: part.seed)]
    together = by_seed if pool_folds else [[part] for part in parts]
    units, everyone = list(map(pooled, together)), pooled(by_seed[0])
    figures = mean_figures([_headline(unit) for unit in units])
    summary = {
        "accounts": len(everyone.is_bot),
        "bots": int(everyone.is_bot.sum()),
        "seeds": len(by_seed),
        **figures,
        "intervals": _intervals(units, figures),
        "by_seller": _breakdown(units, _sellers),
        "by_community": _breakdown(units, _communities),
        "by_length": _breakdown(units, _lengths),
        "bot_share": _mixture_figures(parts),
    }
    if "confusion" in parts[0].model.figures:
        true = np.where(everyone.is_bot, everyone.qualities, "human")
        summary["confusion"] = cards.confusion(true, everyone.kind)
    if parts[0].of_stack:
        summary["signals"] = parts[0].model.card.features
        summary |= {table: _stack_figures(together, table) for table in parts[0].of_stack}
    return summary


def share_accuracy(estimates: Iterable[tuple[float, BotShare | None]]) -> dict[str, float]:
    """Compare estimated shares of bots, and their intervals, with the true shares."""
    rows = [(true, *found) for true, found in estimates if found]
    true, share, low, high, familiar_low, familiar_high = np.array(rows).reshape(-1, 6).T
    return {
        "mean_error": mean_or_zero(np.abs(share - true)),
        "coverage": mean_or_zero((low <= true) & (true <= high)),
        "mean_width": mean_or_zero(high - low),
        "familiar_coverage": mean_or_zero((familiar_low <= true) & (true <= familiar_high)),
        "familiar_mean_width": mean_or_zero(familiar_high - familiar_low),
    }


def mean_or_zero(values: Any) -> float:
    return float(np.mean(values)) if len(values) else 0.0


def mean_figures(rows: Sequence[dict[str, float]]) -> dict[str, float]:
    return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}


def _mixture_figures(folds: Sequence[HeldOut]) -> dict[str, float]:
    """Measure the bot share on audiences that are each drawn, with replacement, from one fold."""
    random, estimates = np.random.default_rng(0), []
    for draw in range(AUDIENCES):
        fold = folds[draw % len(folds)]
        of_bots, of_humans = fold.probability[fold.is_bot], fold.probability[~fold.is_bot]
        for share in SHARES:
            bots = round(share * AUDIENCE)
            drawn = np.concatenate([random.choice(of_bots, bots), random.choice(of_humans, AUDIENCE - bots)])
            estimates.append((share, fold.model.bot_share(drawn)))
    return share_accuracy(estimates)


def _stack_figures(units: Sequence[Sequence[HeldOut]], table: str) -> dict[str, dict[str, float]]:
    """Pool the folds of each unit, and average the units."""
    found: dict[str, list[dict[str, float]]] = {}
    for unit in units:
        folds = [part.of_stack[table] for part in unit]
        for name in dict.fromkeys(name for fold in folds for name in fold):
            pairs = (fold[name] for fold in folds if name in fold)
            is_bot, log_odds = map(np.concatenate, zip(*pairs, strict=True))
            if 0 < is_bot.mean() < 1:
                area, guess = cards.roc_auc(is_bot, log_odds), log_odds > 0
                row = {"roc_auc": area, "accuracy": np.mean(guess == is_bot), "f1": f1_score(is_bot, guess)}
                found.setdefault(name, []).append(row)
    return {name: mean_figures(rows) for name, rows in found.items()}


def _headline(unit: HeldOut) -> dict[str, float]:
    return cards.headline_figures(unit.is_bot, unit.probability, unit.verdict)


def _intervals(units: Sequence[HeldOut], figures: dict[str, float]) -> dict[str, list[float]]:
    """Bootstrap 95% intervals. Every seed gets the same resampled accounts: seeds are not more data."""
    random, draws = np.random.default_rng(0), []
    for draw_seed in random.integers(2**32, size=BOOTSTRAPS).tolist():
        draws.append(mean_figures([_headline(_resampled(unit, draw_seed)) for unit in units]))
    ends = {name: np.quantile([draw[name] for draw in draws], [0.025, 0.975]).tolist() for name in figures}
    # Resampling adds to the calibration error, so its draws can all lie above the figure itself.
    return {name: [min(low, figures[name]), max(high, figures[name])] for name, (low, high) in ends.items()}


def _resampled(unit: HeldOut, seed: int) -> HeldOut:
    order = np.argsort(unit.account_ids)
    random = np.random.default_rng([seed, abs(int(unit.account_ids[order[0]]))])
    return unit.take(order[cards.bootstrap_rows(unit.is_bot[order], random)])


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
