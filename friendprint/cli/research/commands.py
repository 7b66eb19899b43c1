"""`friendprint train`, `evaluate`, `score` and `data fetch`, and the options that choose a detector."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from friendprint.cli import options
from friendprint.cli.options import takes
from friendprint.scorer import detectors
from friendprint.scorer.detectors import DEFAULT_ENCODER, Recipe

DETECTORS = (
    "Friends: forest, boosted, rebuilt. Any counts: table. Posts: ngram, char-gru. "
    "Graph: gcn, rgcn, sage, gat. All that the data has: blend."
)
SIGNALS = "What to blend, such as ngram,rhythm, or published."
CLASSIFIERS = "The last classifier: tree, forest, boosted, adaboost, logistic, lda or svm."
RELATIONS = "A graph's relations: friends, interaction or any in edges.csv."
ENCODER = "A text encoder's name on Hugging Face, or its folder."
GLOVE = "Word vectors for a blend's LSTM."
SELF_TRAIN = "Also learn from the unlabelled accounts."
CLASSES = "Also tell low-, mid- and high-quality bots apart."

_option = partial(typer.Option, rich_help_panel="Detector")


data_app = typer.Typer(no_args_is_help=True, help="Get data to train and evaluate on.")


class Protocol(StrEnum):
    FOLDS = "folds"
    UNSEEN = "unseen"
    AUDIENCES = "audiences"
    PAPER = "paper"


class Split(StrEnum):
    DEVELOPMENT = "development"
    TEST = "test"
    ALL = "all"


Source = Annotated[
    str,
    typer.Argument(
        metavar="DATASET", help="The paper's data, a folder of tables, or crawl for your own crawl."
    ),
]
SPLIT_HELP = "Which accounts of the paper's data to use."


def read_recipe(
    depth: options.Depth = "quick",
    detector: Annotated[
        str, _option(help=DETECTORS, autocompletion=lambda: list(detectors.DETECTORS))
    ] = "forest",
    signals: Annotated[list[str] | None, _option(metavar="A,B", help=SIGNALS)] = None,
    classifier: Annotated[str | None, _option(help=CLASSIFIERS)] = None,
    relations: Annotated[list[str] | None, _option(metavar="A,B", help=RELATIONS)] = None,
    encoder: Annotated[str | None, _option(help=ENCODER, show_default=DEFAULT_ENCODER)] = None,
    glove: Annotated[Path | None, _option(exists=True, dir_okay=False, help=GLOVE)] = None,
    self_train: Annotated[bool, _option("--self-train", help=SELF_TRAIN)] = False,
    classes: Annotated[bool, _option("--classes", help=CLASSES)] = False,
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
    """Split an option that may be repeated, or hold several names with commas between."""
    names = (name.strip().lower() for value in values or [] for name in value.split(","))
    return tuple(dict.fromkeys(filter(None, names)))


def refuse_references(asked: bool) -> None:
    """Refuse --references where it was asked of a stack, which has no use for them."""
    if asked:
        raise typer.BadParameter("--references is for forest and boosted. A graph uses its training labels.")


@takes(recipe=read_recipe)
def train(
    dataset: Source,
    out: Annotated[Path, typer.Option(help="The model file to write.")],
    *,
    recipe: Recipe,
    split: Annotated[Split, typer.Option(help=SPLIT_HELP)] = Split.DEVELOPMENT,
    from_scratch: Annotated[
        bool,
        typer.Option(
            "--from-scratch", help="For crawl: learn from your labels alone, with no shipped model."
        ),
    ] = False,
) -> None:
    """Train a model on labelled accounts. For crawl, adapt the shipped one and say whether that helped."""
    from friendprint.app.admin.datasets import OWN_CRAWL, open_dataset
    from friendprint.app.admin.retraining import contest, is_in_use
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.research.tables import print_contest, print_training
    from friendprint.cli.terminal import stderr
    from friendprint.errors import UserError
    from friendprint.files.exports import replacing
    from friendprint.scorer.training.recipes import check_recipe, fit_detector, fit_or_adapt

    check_recipe(recipe)
    _refuse_to_overwrite(out, dataset)
    settings = load_settings() if dataset == OWN_CRAWL else None
    with replacing(out) as draft, stderr.status("Training"):
        accounts = open_dataset(dataset, recipe.depth, labelled_only=not recipe.self_train).split(split)
        new = (fit_or_adapt if settings and not from_scratch else fit_detector)(accounts, recipe)
        found = contest(new, accounts, settings) if settings else None
        if settings and found and found.high < 0 and is_in_use(out, recipe.depth, settings):
            print_contest(found, out)
            raise UserError(f"{out} is the model in use, so it is left as it was. Give another --out.")
        new.model.save(draft)
    print_training(new.model, out)
    if found:
        print_contest(found, out)


@takes(recipe=read_recipe)
def evaluate(
    dataset: Source,
    *,
    recipe: Recipe,
    protocol: Annotated[
        Protocol,
        typer.Option(
            help="Hold out random folds or whole groups, judge mixed audiences, or repeat the paper."
        ),
    ] = Protocol.FOLDS,
    compare: Annotated[
        bool, typer.Option("--compare", help="Measure the four graph detectors on each relation, and on all.")
    ] = False,
    model: Annotated[str | None, typer.Option(help="Measure this model instead of training any.")] = None,
    references: Annotated[
        bool, typer.Option("--references", help="Use friends shared with the training folds' accounts.")
    ] = False,
    split: Annotated[
        Split | None, typer.Option(help=f"{SPLIT_HELP} By default development, or test with --model.")
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, max=100, help="Average this many runs, from --seed on.")] = 1,
    plots: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save plots here.")] = None,
    own_ids: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            exists=True,
            file_okay=False,
            help="For --protocol audiences: where the table of own id ages is. By default beside DATASET.",
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Measure a detector on accounts that it was not trained on."""
    from friendprint.cli.research import evaluation, tables
    from friendprint.cli.terminal import print_json

    chosen = compare or replace(recipe, say=Recipe.say) != Recipe("forest", recipe.depth, recipe.seed)
    if model and (protocol != Protocol.FOLDS or chosen):
        raise typer.BadParameter("--model trains nothing, so it takes no --protocol and no detector options.")
    if protocol == Protocol.PAPER and (references or chosen):
        raise typer.BadParameter("--protocol paper takes no --references and no detector options.")
    if protocol == Protocol.AUDIENCES and (references or compare or plots):
        raise typer.BadParameter("--protocol audiences takes no --references, --compare or --plots.")
    if own_ids and protocol != Protocol.AUDIENCES:
        raise typer.BadParameter("--own-ids is for --protocol audiences.")
    if plots:
        plots.mkdir(parents=True, exist_ok=True)
    all_seeds = range(recipe.seed, recipe.seed + seeds)
    asked = evaluation.Evaluation(dataset, recipe, protocol.value, split, all_seeds, references, plots)
    if protocol == Protocol.PAPER:
        summary, show = evaluation.of_paper(asked), tables.print_paper
    elif protocol == Protocol.AUDIENCES:
        summary, show = evaluation.of_audiences(asked, own_ids), tables.print_audiences
    elif model:
        summary, show = evaluation.of_model(asked, model), tables.print_evaluation
    elif compare:
        summary, show = evaluation.of_graphs(asked), tables.print_comparison
    else:
        summary, show = evaluation.of_detector(asked), tables.print_evaluation
    (print_json if as_json else show)(summary)


def score(
    dataset: Source,
    out: Annotated[Path, typer.Option(help="A .csv, .jsonl, .parquet, .xlsx or .html file.")],
    depth: options.Depth = "quick",
    model: options.Model = None,
    base_rate: options.BaseRate = None,
    references: Annotated[
        bool,
        typer.Option("--references", help="Use friends shared with the data set's other labelled accounts."),
    ] = False,
    split: Annotated[Split, typer.Option(help=SPLIT_HELP)] = Split.ALL,
) -> None:
    """Score every account of a data set."""
    from friendprint.app.admin.datasets import open_dataset, open_model, score_accounts
    from friendprint.app.config.settings import load_settings
    from friendprint.app.results.headline import describe
    from friendprint.cli.terminal import output
    from friendprint.reports.output import check_output, write_rows
    from friendprint.scorer import References
    from friendprint.scorer.models.trained import STACKED

    _refuse_to_overwrite(out, dataset)
    check_output(out)
    settings = load_settings(model=model, base_rate=base_rate)
    detector, base_rate = open_model(settings.model, depth), settings.base_rate
    refuse_references(references and detector.card.feature_set == STACKED)
    everyone = open_dataset(dataset, depth)
    accounts = everyone.split(split)
    labelled = References(everyone.lists, everyone.labels) if references else None
    rows, headline = score_accounts(accounts, detector, references=labelled, base_rate=base_rate)
    write_rows(out, rows)
    assumed = (
        f"Probabilities assume that {base_rate or detector.base_rate:.3g} of accounts are bots (--base-rate)."
    )
    output.print(*describe(headline), assumed, f"Wrote {out}.", sep="\n")


@data_app.command()
def fetch(
    out: Annotated[Path, typer.Option(help="The archive to write.")] = Path("mkvk2021.tar.gz"),
    url: Annotated[str | None, typer.Option(help="A mirror of the published archive.")] = None,
) -> None:
    """Download the paper's data from its published commit."""
    from friendprint.cli.terminal import output, stderr
    from friendprint.files.datasets.paper_data import PAPER_DATA_URL, fetch_paper_data

    with stderr.status("Downloading"):
        dataset = fetch_paper_data(out, url or PAPER_DATA_URL)
    output.print(
        f"Saved {out}: {len(dataset):,} accounts, {dataset.held_out.sum():,} of them in the test split.\n"
        f"{dataset.credit}."
    )


def _refuse_to_overwrite(out: Path, dataset: str) -> None:
    source, target = Path(dataset).resolve(), out.resolve()
    is_table = target.parent == source and target.stem.lower() in ("accounts", "friends", "posts", "edges")
    if target == source or is_table:
        raise typer.BadParameter(f"--out {out} would overwrite the data set.")
