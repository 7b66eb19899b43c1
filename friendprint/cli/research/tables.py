"""The figures of `train` and `evaluate` as tables."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rich.table import Table

from friendprint.cli.terminal import aside, output, printable
from friendprint.scorer import Trained
from friendprint.scorer.training.limits import HUMANS_FOR_A_THRESHOLD

FIGURES = {
    "roc_auc": "ROC AUC",
    "accuracy": "Accuracy",
    "recall_at_1_percent": "Recall at 1% false positives",
    "recall_at_5_percent": "Recall at 5% false positives",
    "calibration_error": "Expected calibration error",
    "bots_called_bots": "Bots given likely_bot",
    "bots_called_humans": "Bots given likely_human",
    "humans_called_bots": "Humans given likely_bot",
    "humans_called_humans": "Humans given likely_human",
}
BREAKDOWNS = {"by_seller": "Seller", "by_community": "Community", "by_length": "Friends"}
PAPER_FIGURES = {
    "fpr": "FPR",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "accuracy": "Accuracy",
    "roc_auc": "ROC AUC",
}


def show_step(step: str) -> None:
    aside.print(f"Training: {printable(step)}", style="dim")


def print_training(model: Trained, out: Path) -> None:
    training = model.card.training
    output.print(
        f"Wrote {out}: {model.name}, from {training['bots']:,} bots and {training['humans']:,} humans."
    )
    if training["humans"] < HUMANS_FOR_A_THRESHOLD:
        output.print(f"Warning: with under {HUMANS_FOR_A_THRESHOLD} humans, more than 2% may get likely_bot.")
    if guessed := training.get("model_labelled"):
        output.print(
            f"It also learned from {guessed['bots']:,} model-labelled bots and {guessed['humans']:,} model-labelled "
            "humans. They are no labels of yours, and count in no figure."
        )
    _print_table(["Held out in training", ""], ([text, model.figures[key]] for key, text in FIGURES.items()))
    _print_confusion(model.figures)


def print_evaluation(summary: Mapping[str, Any]) -> None:
    output.print(
        f"{summary['detector']} at depth {summary['depth']}{' with references' * summary['references']}, "
        f"protocol {summary['protocol']}: {summary['accounts']:,} accounts, {summary['bots']:,} of them bots."
    )
    intervals = {key: f"{low:.3f} to {high:.3f}" for key, (low, high) in summary["intervals"].items()}
    _print_table(
        ["", "", "95% interval"], ([text, summary[key], intervals[key]] for key, text in FIGURES.items())
    )
    for key, heading in BREAKDOWNS.items():
        if rows := [[printable(name), *row.values()] for name, row in summary[key].items()]:
            _print_table([heading, "Accounts", "ROC AUC", "likely_bot", "likely_human"], rows)
    for key, heading in (("per_post", "Single posts"), ("variants", "Signals")):
        if rows := [[name, *row.values()] for name, row in summary.get(key, {}).items()]:
            _print_table([heading, "ROC AUC", "Accuracy", "F1"], rows)
    _print_confusion(summary)
    share = summary["bot_share"]
    output.print(
        f"\nThe bot share of mixtures of 300 accounts is off by {100 * share['mean_error']:.1f} points on average. "
        f"Its interval is {100 * share['mean_width']:.0f} points wide and covers {share['coverage']:.0%} of them."
    )


def print_comparison(summary: Mapping[str, Any]) -> None:
    output.print(
        f"Protocol {summary['protocol']}: {summary['accounts']:,} accounts, {summary['bots']:,} of them bots."
    )
    rows = (
        [printable(", ".join(run["relations"])), run["detector"], run["roc_auc"], run["accuracy"]]
        for run in summary["comparison"]
    )
    _print_table(["Relations", "Detector", "ROC AUC", "Accuracy"], rows)


def print_paper(summary: Mapping[str, Any]) -> None:
    output.print(f"{summary['accounts']:,} accounts. Humans are the positive class, as in the paper.")
    for series in ("all_features", "uncorrelated_features"):
        rows = []
        for name, ours in summary[series].items():
            rows.append([name, *(ours[key] for key in PAPER_FIGURES)])
            rows.append(["  published", *(ours["published"].get(key) for key in PAPER_FIGURES)])
        heading = f"{summary[series]['SGD']['features']} {series.removeprefix('all_').replace('_', ' ')}"
        _print_table([heading, *PAPER_FIGURES.values()], rows)


def _print_confusion(figures: Mapping[str, Any]) -> None:
    if matrix := figures.get("confusion"):
        _print_table(
            ["True kind, taken for", *matrix], ([kind, *row.values()] for kind, row in matrix.items())
        )


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=None, pad_edge=False)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="right" if place else "left")
    for row in rows:
        table.add_row(*map(_cell, row))
    output.print()
    output.print(table, soft_wrap=False)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
