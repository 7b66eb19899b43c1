"""Which signals and which last classifier each detector is made of."""

from dataclasses import replace

from friendprint.depths import find_depth
from friendprint.errors import ScorerError
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.stack.classifiers import CLASSIFIERS
from friendprint.scorer.stack.recipe import GRAPH_LAYERS, Recipe
from friendprint.scorer.stack.signal import NAMES, find_signal
from friendprint.scorer.training import DETECTORS as SHIPPED_KINDS
from friendprint.scorer.training.train import FEWEST_OF_A_CLASS

PUBLISHED_BLEND = ("lstm", "metadata", "profile")
# Each takes those of its signals that the data has.
MIXED = {
    "table": ("friend-features", "profile"),
    "blend": (*PUBLISHED_BLEND, "ngram", "rhythm", "duplicates", "bio", "friends", "graph"),
}
DETECTORS = (*MIXED, *GRAPH_LAYERS, *NAMES)


def is_stack(recipe: Recipe) -> bool:
    return recipe.detector in DETECTORS or (recipe.self_train and recipe.detector in SHIPPED_KINDS)


def check_recipe(recipe: Recipe) -> None:
    """Refuses what can be refused before any data is read."""
    find_depth(recipe.depth)
    known = (*SHIPPED_KINDS, "rebuilt", *DETECTORS)
    if recipe.detector not in known:
        raise ScorerError(f"There is no detector {recipe.detector!r}. Choose from {', '.join(known)}.")
    if recipe.classifier and recipe.classifier not in CLASSIFIERS:
        raise ScorerError(
            f"There is no classifier {recipe.classifier!r}. Choose from {', '.join(CLASSIFIERS)}."
        )
    signals = set(_wanted(recipe)) if is_stack(recipe) else set()
    for option, given, applies in (
        ("--signals", recipe.signals, recipe.detector == "blend"),
        ("--classifier", recipe.classifier, recipe.detector in DETECTORS),
        ("--self-train", recipe.self_train, is_stack(recipe)),
        ("--classes", recipe.classes, not is_stack(recipe)),
        ("--relations", recipe.relations, "graph" in signals),
        ("--encoder", recipe.encoder, signals & {"graph", "encoder"}),
        ("--glove", recipe.glove, "lstm" in signals),
    ):
        if given and not applies:
            raise ScorerError(
                f"{option} has no effect on {recipe.detector} with these options. Leave it out."
            )
    for name in sorted(signals):
        find_signal(name)


def settled(recipe: Recipe, dataset: Dataset) -> Recipe:
    """The recipe with its signals and its classifier named, if the data can feed them."""
    check_recipe(recipe)
    sources = {name: find_signal(name).source for name in _wanted(recipe)}
    fed = {}
    for name, source in sources.items():
        labels = dataset.labels[source.amount(dataset) > 0]
        fed[name] = min((labels == 0).sum(), (labels == 1).sum()) >= FEWEST_OF_A_CLASS
    optional = len(sources) > 1 and not recipe.signals
    if not (any if optional else all)(fed.values()):
        lacking = list(dict.fromkeys(sources[name] for name in sources if not fed[name]))
        tables = (" or " if optional else " and ").join(source.table for source in lacking)
        found = "too few labelled accounts with" if lacking[0].amount(dataset).any() else "no"
        raise ScorerError(
            f"{recipe.detector} needs {tables}, for at least {FEWEST_OF_A_CLASS} bots and as many humans. "
            f"{dataset.source} has {found} {lacking[0].noun}s."
        )
    if recipe.detector in SHIPPED_KINDS:  # self-trained
        recipe = replace(recipe, detector="table", classifier=recipe.detector)
    classifier = recipe.classifier or ("forest" if recipe.detector == "table" else "logistic")
    return replace(recipe, signals=tuple(name for name in sources if fed[name]), classifier=classifier)


def _wanted(recipe: Recipe) -> tuple[str, ...]:
    if recipe.detector == "blend":
        # The encoder is a large download and slow, so it joins only when one is named.
        asked = recipe.signals or MIXED["blend"] + ("encoder",) * bool(recipe.encoder)
        return tuple(name for each in asked for name in (PUBLISHED_BLEND if each == "published" else [each]))
    if recipe.detector in ("table", *SHIPPED_KINDS):
        return MIXED["table"]
    return ("graph",) if recipe.detector in GRAPH_LAYERS else (recipe.detector,)
