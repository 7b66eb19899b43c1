"""What a signal is. Each file of `friendprint.scorer.signals` defines one, as its SIGNAL."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import SIGNALS, Recipe

DEEP_PACKAGES = ("torch", "torch_geometric", "transformers")
INSTALL_DEEP = 'pip install ".[deep]"'


@dataclass(frozen=True, eq=False)
class Reading:
    columns: Floats  # a row for each account; NaN where it lacks what the signal reads
    posts: Mapping[str, Floats] = field(default_factory=dict)  # log-odds of each post, for `evaluate`


class Reader(Protocol):
    """A fitted signal: a `storable` dataclass."""

    def read(self, dataset: Dataset) -> Reading: ...


class Source(NamedTuple):
    table: str  # where a data set keeps it
    noun: str  # the code of an amount of it in `reasons.WORDS`
    amount: Callable[[Dataset], Ints]  # that each account has

    @property
    def things(self) -> str:
        return f"{self.noun}s"


class Signal(NamedTuple):
    aspect: str  # what it looks at, as a code of `reasons.WORDS`
    source: Source
    # Also gives the training accounts' columns, each from parts that never saw the account's label.
    fit: Callable[[Dataset, Recipe], tuple[Reader, Floats]]
    # The inputs of a fitted reader, where they are more than its source's table.
    inputs: Callable[[Any], list[str]] | None = None

    def inputs_of(self, reader: Reader) -> list[str]:
        return self.inputs(reader) if self.inputs else [self.source.table]


def find_signal(name: str) -> Signal:
    if name not in SIGNALS:
        raise ScorerError(f"There is no signal {name!r}. Choose from {', '.join(SIGNALS)}.")
    try:
        signal: Signal = import_module(f"friendprint.scorer.signals.{name.replace('-', '_')}").SIGNAL
    except ModuleNotFoundError as error:
        if error.name not in DEEP_PACKAGES:
            raise
        raise ScorerError(
            f"The {name} signal needs PyTorch. In Friendprint's folder, run: {INSTALL_DEEP}"
        ) from error
    return signal
