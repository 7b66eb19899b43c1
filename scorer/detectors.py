"""Every detector, and what a user chooses about its training. Reading this loads no heavy library."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from friendprint.errors import ScorerError
from friendprint.options import find_depth, list_depths

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"  # a RoBERTa that reads Russian
GRAPH_LAYERS = ("gcn", "rgcn", "sage", "gat")
TABLE_SIGNALS = ("friend-features", "profile")
PUBLISHED_BLEND = ("lstm", "metadata", "profile")


def _signal_modules() -> dict[str, str]:
    """Find the module of each `@signal` by reading the source, since importing it would load PyTorch."""
    found = {
        name: f"{__package__}.research.{folder}.{file.stem}"
        for folder in ("signals", "deep")
        for file in (Path(__file__).parent / "research" / folder).glob("*.py")
        for name in re.findall(r'^@signal\(\s*"(.+?)"', file.read_text(encoding="utf-8"), re.MULTILINE)
    }
    return dict(sorted(found.items()))


SIGNAL_MODULES = _signal_modules()


class Detector(NamedTuple):
    """Trees on the friend list, or a stack of signals. One with both is a stack only when it self-trains."""

    trees: str = ""  # the function of `training.fitting` that grows them
    signals: tuple[str, ...] = ()  # of several, it takes those that the data has
    classifier: str = "logistic"  # on top of the signals
    depths: tuple[str, ...] = tuple(list_depths())
    partial_lists: bool = False  # it scores the few friends that are known of a closed account


DETECTORS = {
    "forest": Detector(trees="forest", signals=TABLE_SIGNALS, classifier="forest"),
    "boosted": Detector(trees="boosted", signals=TABLE_SIGNALS, classifier="boosted"),
    "rebuilt": Detector(trees="forest", depths=("quick",), partial_lists=True),
    "table": Detector(signals=TABLE_SIGNALS, classifier="forest"),
    "blend": Detector(signals=(*PUBLISHED_BLEND, "ngram", "rhythm", "duplicates", "bio", "friends", "graph")),
    **dict.fromkeys(GRAPH_LAYERS, Detector(signals=("graph",))),
    **{name: Detector(signals=(name,)) for name in SIGNAL_MODULES},
}
# These come trained, with a model for each of their depths.
SHIPPED_NAMES = tuple(name for name, detector in DETECTORS.items() if detector.trees)


def find_detector(name: str, depth: str, among: Collection[str] = DETECTORS) -> Detector:
    find_depth(depth)
    if name not in among:
        raise ScorerError(f"There is no detector {name!r}. Choose from {', '.join(among)}.")
    if depth not in (detector := DETECTORS[name]).depths:
        raise ScorerError(f"The {name} model is for depth {' or '.join(detector.depths)}, not {depth}.")
    return detector


@dataclass(frozen=True)
class Recipe:
    """A detector and the options of its training."""

    detector: str
    depth: str = "quick"
    seed: int = 0
    signals: tuple[str, ...] = ()  # of a blend; none means those that the data has
    classifier: str | None = None
    relations: tuple[str, ...] = ()  # of a graph; none means all
    encoder: str | None = None  # a name on Hugging Face, or a folder
    glove: Path | None = None
    self_train: bool = False
    classes: bool = False
    age_free: bool = False  # it reads nothing of when the friends registered
    say: Callable[[str], None] = lambda progress: None

    @property
    def is_stack(self) -> bool:
        detector = find_detector(self.detector, self.depth)
        return bool(detector.signals) and (self.self_train or not detector.trees)

    @property
    def wanted_signals(self) -> tuple[str, ...]:
        """The signals that a stack asks for, before it is known what the data has."""
        asked = DETECTORS[self.detector].signals
        if self.detector == "blend":
            # The encoder is a large download and slow, so it joins only when one is named.
            asked = self.signals or asked + ("encoder",) * bool(self.encoder)
        return tuple(name for each in asked for name in (PUBLISHED_BLEND if each == "published" else [each]))
