"""Saves the plots of an evaluation, drawn without a display."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve
from sklearn.metrics import roc_curve

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.research import paper
from friendprint.scorer.research.summary import HeldOut, pooled
from friendprint.scorer.training.cards import CALIBRATION_BINS, roc_auc


def plot_folds(parts: Sequence[HeldOut], folder: Path) -> None:
    """Save the ROC curves and the calibration of the first seed."""
    folds = [part for part in parts if part.seed == parts[0].seed]
    curves = {f"fold {at}": (fold.is_bot, fold.probability) for at, fold in enumerate(folds, 1)}
    _roc_figure("Bots are positive", curves).savefig(folder / "roc.png")
    everyone = pooled(folds)
    _calibration_figure(everyone.is_bot, everyone.probability).savefig(folder / "calibration.png")


def plot_paper(experiment: paper.Experiment, results: Sequence[paper.Result], folder: Path) -> None:
    matrix = paper.correlations(experiment.features)
    _correlation_figure(experiment.names, matrix).savefig(folder / "correlations.png")
    for series in paper.SERIES:
        curves = {run.model: (run.is_human, run.scores) for run in results if run.series == series}
        title = f"{series.replace('_', ' ').capitalize()}; humans are positive"
        _roc_figure(title, curves).savefig(folder / f"roc_{series}.png")


def _roc_figure(title: str, curves: Mapping[str, tuple[Bools, Floats]]) -> Figure:
    """Draw a curve for each name, from which accounts are positive and their scores."""
    figure = Figure(figsize=(6.5, 6), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel="False positive rate", ylabel="True positive rate")
    for name, (positive, scores) in curves.items():
        axes.plot(*roc_curve(positive, scores)[:2], label=f"{name} ({roc_auc(positive, scores):.3f})")
    axes.plot([0, 1], [0, 1], ":", color="grey")
    axes.legend(loc="lower right", title="ROC AUC")
    return figure


def _calibration_figure(is_bot: Bools, probability: Floats) -> Figure:
    figure = Figure(figsize=(6.5, 6), layout="constrained")
    axes = figure.add_subplot(title="Calibration", xlabel="Probability given", ylabel="Share that were bots")
    found, given = calibration_curve(is_bot, probability, n_bins=CALIBRATION_BINS)
    axes.plot(given, found, "o-")
    axes.plot([0, 1], [0, 1], ":", color="grey")
    return figure


def _correlation_figure(names: Sequence[str], matrix: Floats) -> Figure:
    figure = Figure(figsize=(11, 10), layout="constrained")
    axes = figure.add_subplot(title="Correlations of the paper's features")
    figure.colorbar(axes.imshow(matrix, vmin=-1, vmax=1, cmap="RdBu_r"), shrink=0.8)
    axes.set_xticks(np.arange(len(names)), names, rotation=90, fontsize=8)
    axes.set_yticks(np.arange(len(names)), names, fontsize=8)
    return figure
