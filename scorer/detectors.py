"""Every detector, and what a user chooses about its training. Reading this loads no heavy library."""

import pkgutil
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from friendprint.depths import find_depth, list_depths
from friendprint.errors import ScorerError
from friendprint.scorer.research import signals

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"  # a RoBERTa that reads Russian
GRAPH_LAYERS = ("gcn", "rgcn", "sage", "gat")
SIGNALS = tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules(signals.__path__))
TABLE_SIGNALS = ("friend-features", "profile")
PUBLISHED_BLEND = ("lstm", "metadata", "profile")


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
    **{name: Detector(signals=(name,)) for name in SIGNALS},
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
    say: Callable[[str], None] = lambda progress: None

    @property
    def is_stack(self) -> bool:
        detector = find_detector(self.detector, self.depth)
        return bool(detector.signals) and (self.self_train or not detector.trees)
