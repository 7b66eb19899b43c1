"""A trained stack: accounts in, probabilities, verdicts and reasons out."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.models.model_file import Card, opened_parts, storable
from friendprint.scorer.models.references import References
from friendprint.scorer.models.trained import Scores, Trained, checked_base_rate, probabilities, verdicts
from friendprint.scorer.reasons import amount, encode, sentence, word
from friendprint.scorer.research.signals import Reading, Signal, find_signal
from friendprint.scorer.research.stack.classifiers import Linear
from friendprint.scorer.research.stack.committees import Committee

ACCOUNTS_AT_ONCE = 2_500  # bounds the memory
MOST_QUOTED = 3
NOTABLE_PUSH = 0.1  # in log-odds
MOST_ODDS = 1_000


@storable
class FinalClassifier:
    """The classifier on top of the signals."""

    stored_as = "Last"

    widths: dict[str, int]  # how many columns each signal has
    committee: Committee
    calibration: Linear

    def log_odds(self, readings: Mapping[str, Reading], without: str = "") -> Floats:
        parts = (readings[name].columns * (np.nan if name == without else 1) for name in self.widths)
        return self.calibration.log_odds(self.committee.log_odds(np.hstack(list(parts)))[:, None])

    def pushes(self, readings: Mapping[str, Reading]) -> Floats:
        """Measure, in a column for each signal, how far it moves the log-odds."""
        whole = self.log_odds(readings)
        return np.column_stack([whole - self.log_odds(readings, without=name) for name in self.widths])


@dataclass(frozen=True, eq=False)
class Stack(Trained):
    signals: dict[str, Signal]
    final: FinalClassifier

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys(each for signal in self.signals.values() for each in signal.inputs()))

    def read(self, dataset: Dataset) -> dict[str, Reading]:
        readings = {}
        for name, counts in zip(self.signals, amounts_of(dataset, self.card.features).T, strict=True):
            columns = np.full((len(dataset), self.final.widths[name]), np.nan)
            found = (
                self.signals[name].read(dataset.take(counts > 0)) if counts.any() else Reading(columns[:0])
            )
            columns[counts > 0] = found.columns
            readings[name] = Reading(columns, found.posts)
        return readings

    def score_dataset(
        self, dataset: Dataset, *, references: References | None = None, base_rate: float | None = None
    ) -> Scores:
        """Score the accounts. References are not used: a graph holds the labels that it was trained with."""
        if amounts_of(dataset, self.card.features).any():
            self.check_data(dataset)
        cuts = np.arange(ACCOUNTS_AT_ONCE, len(dataset), ACCOUNTS_AT_ONCE)
        parts = map(dataset.take, np.split(np.arange(len(dataset)), cuts))
        return Scores.join([self.score_readings(part, self.read(part), base_rate) for part in parts])

    def score_readings(
        self, dataset: Dataset, readings: Mapping[str, Reading], base_rate: float | None = None
    ) -> Scores:
        card, amounts = self.card, amounts_of(dataset, self.card.features)
        log_odds, most = self.final.log_odds(readings), amounts.max(axis=1)
        probability = probabilities(card, log_odds, most, checked_base_rate(card, base_rate))
        signals = list(self.signals.values())
        reasons = [
            _reason(signals, counts, pushes, card.fewest_for_verdict)
            for counts, pushes in zip(amounts.tolist(), self.final.pushes(readings).tolist(), strict=True)
        ]
        return Scores(
            probability=probability,
            verdict=verdicts(card, log_odds, probability, most),
            coded_reason=np.array(reasons, dtype=object),
            unusual=np.zeros(len(dataset), dtype=bool),
            kind=np.full(len(dataset), "", dtype=object),
            too_few=most < card.fewest_for_verdict,
            without_labels=probability,
            ceiling=np.full(len(dataset), np.inf),
        )

    def contributions(self, account: Dataset) -> dict[str, float]:
        pushes = self.final.pushes(self.read(account))[0].tolist()
        return {
            word("signal_trait", aspect=each.aspect, things=each.source.things): push
            for each, push in zip(self.signals.values(), pushes, strict=True)
        }


def _reason(signals: Sequence[Signal], counts: Sequence[int], pushes: Sequence[float], fewest: int) -> str:
    """Name the signals that moved an account's score."""
    if not any(counts):
        things, *others = dict.fromkeys(signal.source.things for signal in signals)
        lacking = [sentence(things)]
        for other in others:
            lacking = [sentence("either", first=lacking, second=other)]
        return encode(sentence("nothing", things=lacking))
    sentences = []
    if (most := max(counts)) < fewest:
        sentences.append(sentence("too_few", amount=amount(signals[counts.index(most)].source.noun, most)))
    strongest = sorted(zip(signals, counts, pushes, strict=True), key=lambda each: -abs(each[2]))
    for signal, count, push in strongest[:MOST_QUOTED]:
        if abs(push) >= NOTABLE_PUSH:
            odds = math.exp(min(abs(push), math.log(MOST_ODDS)))
            code, shown = "signal_bot" if push > 0 else "signal_human", round(odds, 1 if odds < 10 else None)
            sentences.append(
                sentence(code, aspect=signal.aspect, amount=amount(signal.source.noun, count), odds=shown)
            )
    return encode(*sentences or [sentence("unclear")])


def amounts_of(dataset: Dataset, signals: Sequence[str]) -> Ints:
    """Count, in a column for each signal, the friends, posts or the like that each account has for it."""
    sources = [find_signal(name).source for name in signals]
    counts = {source: source.amount(dataset) for source in set(sources)}
    return np.column_stack([counts[source] for source in sources])


def read_stack(path: Path, card: Card) -> Stack:
    classes = [find_signal(name) for name in card.features]  # which also makes them storable
    with opened_parts(path) as (signals, final):
        in_order = list(signals) == list(final.widths) == card.features
        if not in_order or list(map(type, [*signals.values(), final])) != [*classes, FinalClassifier]:
            raise ValueError("its parts do not match its card")
        return Stack(card, signals, final)
