"""The options with which `train` and `evaluate` choose a detector."""

from pathlib import Path
from typing import Annotated

import typer

from friendprint.cli import options
from friendprint.scorer.detectors import DEFAULT_ENCODER, Recipe

PANEL = "Detector"

Detector = Annotated[
    str,
    typer.Option(
        help="Friends: forest, boosted, rebuilt. Any counts: table. Posts: ngram, char-gru. "
        "Graph: gcn, rgcn, sage, gat. All that the data has: blend.",
        rich_help_panel=PANEL,
    ),
]
Classes = Annotated[
    bool,
    typer.Option(
        "--classes", help="Also tell low-, mid- and high-quality bots apart.", rich_help_panel=PANEL
    ),
]
Signals = Annotated[
    list[str] | None,
    typer.Option(
        metavar="A,B", help="What to blend, such as ngram,rhythm, or published.", rich_help_panel=PANEL
    ),
]
Classifier = Annotated[
    str | None,
    typer.Option(
        help="The last classifier: tree, forest, boosted, adaboost, logistic, lda or svm.",
        rich_help_panel=PANEL,
    ),
]
Relations = Annotated[
    list[str] | None,
    typer.Option(
        metavar="A,B",
        help="A graph's relations: friends, interaction or any in edges.csv.",
        rich_help_panel=PANEL,
    ),
]
Encoder = Annotated[
    str | None,
    typer.Option(
        help="A text encoder's name on Hugging Face, or its folder.",
        show_default=DEFAULT_ENCODER,
        rich_help_panel=PANEL,
    ),
]
Glove = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, help="Word vectors for a blend's LSTM.", rich_help_panel=PANEL),
]
SelfTrain = Annotated[
    bool, typer.Option("--self-train", help="Also learn from the unlabelled accounts.", rich_help_panel=PANEL)
]


def read_recipe(
    depth: options.Depth = "quick",
    detector: Detector = "forest",
    signals: Signals = None,
    classifier: Classifier = None,
    relations: Relations = None,
    encoder: Encoder = None,
    glove: Glove = None,
    self_train: SelfTrain = False,
    classes: Classes = False,
    seed: Annotated[int, typer.Option(min=0, max=10**6, help="The random seed.")] = 0,
) -> Recipe:
    from friendprint.cli.research.tables import show_step

    return Recipe(
        detector,
        depth,
        seed,
        signals=_listed(signals),
        classifier=classifier,
        relations=_listed(relations),
        encoder=encoder,
        glove=glove,
        self_train=self_train,
        classes=classes,
        say=show_step,
    )


def _listed(values: list[str] | None) -> tuple[str, ...]:
    """An option that may be repeated, or hold several names with commas between."""
    names = (name.strip().lower() for value in values or [] for name in value.split(","))
    return tuple(dict.fromkeys(filter(None, names)))


def refuse_references(asked: bool) -> None:
    """For a stack, which has no use for them."""
    if asked:
        raise typer.BadParameter("--references is for forest and boosted. A graph uses its training labels.")
