"""Figures of an evaluation, drawn without a display."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve
from sklearn.metrics import roc_curve

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.training.cards import CALIBRATION_BINS, roc_auc


def roc_figure(title: str, curves: Mapping[str, tuple[Bools, Floats]]) -> Figure:
    """`curves` holds, by name, which accounts are positive and their scores."""
    figure = Figure(figsize=(6.5, 6), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel="False positive rate", ylabel="True positive rate")
    for name, (positive, scores) in curves.items():
        axes.plot(*roc_curve(positive, scores)[:2], label=f"{name} ({roc_auc(positive, scores):.3f})")
    axes.plot([0, 1], [0, 1], ":", color="grey")
    axes.legend(loc="lower right", title="ROC AUC")
    return figure


def calibration_figure(is_bot: Bools, probability: Floats) -> Figure:
    figure = Figure(figsize=(6.5, 6), layout="constrained")
    axes = figure.add_subplot(title="Calibration", xlabel="Probability given", ylabel="Share that were bots")
    found, given = calibration_curve(is_bot, probability, n_bins=CALIBRATION_BINS)
    axes.plot(given, found, "o-")
    axes.plot([0, 1], [0, 1], ":", color="grey")
    return figure


def correlation_figure(names: Sequence[str], matrix: Floats) -> Figure:
    figure = Figure(figsize=(11, 10), layout="constrained")
    axes = figure.add_subplot(title="Correlations of the paper's features")
    figure.colorbar(axes.imshow(matrix, vmin=-1, vmax=1, cmap="RdBu_r"), shrink=0.8)
    axes.set_xticks(np.arange(len(names)), names, rotation=90, fontsize=8)
    axes.set_yticks(np.arange(len(names)), names, fontsize=8)
    return figure
