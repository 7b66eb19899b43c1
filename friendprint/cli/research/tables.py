"""The figures of `train` and `evaluate` as tables."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rich.table import Table

from friendprint.app.admin.retraining import Contest
from friendprint.cli.terminal import output, printable, stderr
from friendprint.scorer import Trained
from friendprint.scorer.training.cards import HUMANS_FOR_A_THRESHOLD
from friendprint.words import CONFIDENCE, _, count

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
ORGANIC_FIGURES = {
    "bots_found": "Called bots_found",
    "no_sign": "Called no_sign",
    "highest_share": "Highest share",
    "mean_upper_bound": "Mean upper bound",
}
SHARE_FIGURES = {
    "mean_error": "Mean error",
    "mean_width": "Mean width of the interval",
    "coverage": "It covers",
}
PAPER_FIGURES = {
    "fpr": "FPR",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "accuracy": "Accuracy",
    "roc_auc": "ROC AUC",
}


def show_step(step: str) -> None:
    stderr.print(f"Training: {printable(step)}", style="dim")


def print_training(model: Trained, out: Path) -> None:
    training = model.card.training
    output.print(
        f"Wrote {out}: {model.name}, from {training['bots']:,} bots and {training['humans']:,} humans."
    )
    if shipped := training.get("adapted_from"):
        output.print(f"It is {shipped}, adapted to your labels.")
    elif training["humans"] < HUMANS_FOR_A_THRESHOLD:
        output.print(f"Warning: with under {HUMANS_FOR_A_THRESHOLD} humans, more than 2% may get likely_bot.")
    if guessed := training.get("model_labelled"):
        output.print(
            f"It also learned from {guessed['bots']:,} model-labelled bots and {guessed['humans']:,} model-labelled "
            "humans. They are no labels of yours, and count in no figure."
        )
    _print_table(["Held out in training", ""], ([text, model.figures[key]] for key, text in FIGURES.items()))
    _print_confusion(model.figures)


def print_contest(found: Contest, out: Path) -> None:
    if found.stands_in:
        notice = _("The model in use cannot be measured, so the shipped one is. {why}", why=found.stands_in)
        output.print("", printable(notice), sep="\n")
    rival = _("Shipped: {model}") if found.stands_in else _("In use: {model}")
    labels = {"bots": count(found.bots, "bot"), "humans": count(found.humans, "human")}
    _print_table(
        [_("On the same held-out {bots} and {humans}", **labels), FIGURES["roc_auc"]],
        [[_("The new model"), found.new_auc], [rival.format(model=found.rival), found.rival_auc]],
    )
    gain = _(
        "The gain is {gain:+.3f}, with a {confidence:.0%} interval of {low:+.3f} to {high:+.3f}.",
        gain=found.new_auc - found.rival_auc,
        confidence=CONFIDENCE,
        low=found.low,
        high=found.high,
    )
    if found.low > 0:
        advice = _("The new model is better than {model}. Use it with --model {out}.")
    elif found.high < 0:
        advice = _("The new model is worse than {model}. Keep the one in use.")
    else:
        advice = _("These labels do not tell the two apart. Keep the one in use, and label more accounts.")
    output.print(gain, advice.format(model=found.rival, out=out), sep="\n")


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


def print_audiences(summary: Mapping[str, Any]) -> None:
    output.print(
        f"{summary['detector']} at depth {summary['depth']}: {summary['audiences']:,} audiences mixed from "
        f"{summary['accounts']:,} accounts of unseen sellers and communities."
    )
    _print_table(
        ["Accounts with a list", "In an audience", "Alone"],
        (
            [text, summary[key], summary.get(f"{key}_alone")]
            for key, text in FIGURES.items()
            if key in summary
        ),
    )
    _print_table(
        ["Everybody", ""],
        ([text, summary[f"{key}_all"]] for key, text in FIGURES.items() if f"{key}_all" in summary),
    )
    both = summary, summary["profiles_only"]
    rows = [[text, *(each["organic"][key] for each in both)] for key, text in ORGANIC_FIGURES.items()]
    _print_table(
        [f"{summary['organic']['communities']} organic audiences", "With lists", "Profiles only"], rows
    )
    without = f" without {summary['ordinary_people']}" if summary["ordinary_people"] else ""
    for part, heading in (
        ("bot_share", f"The share{without}"),
        ("bot_share_all_sellers", "With all sellers"),
    ):
        shares = [each[part] for each in both]
        rows = [[text, *(share[key] for share in shares)] for key, text in SHARE_FIGURES.items()]
        for size in shares[0]["purchases_found"]:
            rows.append([f"Purchases of {size} found", *(share["purchases_found"][size] for share in shares)])
        _print_table([heading, "With lists", "Profiles only"], rows)
    for part, heading, accused in (
        ("by_seller", "Seller", "bots_called_bots"),
        ("by_community", "Community", "humans_called_bots"),
    ):
        keys = "roc_auc", "roc_auc_all", accused, "mean_error"
        rows = [[printable(name), *(row[key] for key in keys)] for name, row in summary[part].items()]
        _print_table([heading, "ROC AUC", "Everybody", "likely_bot", "Share error"], rows)
    for part, heading in (
        ("moved_communities", "Communities' ids"),
        ("real_audiences", "Real audiences' ids"),
    ):
        if rows := [[printable(ids), *row.values()] for ids, row in summary[part].items()]:
            columns = ["Audiences", "bots_found", "no_sign", "Highest share", "likely_bot", "In the worst"]
            _print_table([heading, *columns], rows)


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
