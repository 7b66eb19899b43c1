"""The paper's own experiment: four classifiers, with and without scaling, on all and on uncorrelated features.

Its figures come out only with humans as the positive class and repeated accounts left in, so this does both.
"""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn import metrics
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.features import compute_features, feature_names
from friendprint.scorer.training.train import learnable

# The paper gives neither its grids nor this limit.
STRONG_CORRELATION = 0.9
CLASSIFIERS: dict[str, tuple[Any, dict[str, list[Any]]]] = {
    "SGD": (SGDClassifier(), {"loss": ["hinge", "log_loss", "modified_huber"], "alpha": [1e-4, 1e-3, 1e-2]}),
    "Random forest": (RandomForestClassifier(), {"max_depth": [5, 10, None]}),
    "AdaBoost": (AdaBoostClassifier(n_estimators=100), {"learning_rate": [0.3, 1.0]}),
    "Naive Bayes": (GaussianNB(), {"var_smoothing": [1e-12, 1e-9, 1e-6, 1e-3]}),
}
FIGURES = ("fpr", "precision", "recall", "f1", "accuracy", "roc_auc")
# FIGURES with all features, then ROC AUC with the uncorrelated ones.
PUBLISHED = {
    "SGD": (0.310, 0.830, 0.837, 0.824, 0.783, 0.763, 0.747),
    "SGD + MMS": (0.285, 0.845, 0.838, 0.829, 0.793, 0.848, 0.812),
    "Random forest": (0.295, 0.847, 0.942, 0.892, 0.855, 0.903, 0.901),
    "Random forest + MMS": (0.289, 0.849, 0.938, 0.891, 0.855, 0.905, 0.901),
    "AdaBoost": (0.292, 0.846, 0.930, 0.886, 0.886, 0.892, 0.887),
    "AdaBoost + MMS": (0.292, 0.846, 0.930, 0.886, 0.886, 0.892, 0.887),
    "Naive Bayes": (0.589, 0.737, 0.953, 0.831, 0.830, 0.838, 0.849),
    "Naive Bayes + MMS": (0.577, 0.741, 0.951, 0.833, 0.833, 0.840, 0.850),
}
SERIES = ("all_features", "uncorrelated_features")


class Result(NamedTuple):
    series: str
    model: str
    features: int
    parameters: dict[str, Any]
    is_human: Bools
    scores: Floats
    figures: dict[str, float]


class Experiment:
    def __init__(self, dataset: Dataset) -> None:
        dataset = learnable(dataset, 10)
        self.names = feature_names("paper")
        self.features = np.nan_to_num(compute_features(dataset.lists, "paper"))
        self.is_human = ~dataset.is_bot

    def results(self, seeds: Sequence[int] = (0,)) -> Iterator[Result]:
        for seed in seeds:
            everyone = np.arange(len(self.features))
            train, test = train_test_split(everyone, test_size=0.3, stratify=self.is_human, random_state=seed)
            choices = np.arange(len(self.names)), uncorrelated(self.features[train])
            for series, columns in zip(SERIES, choices, strict=True):
                for name in PUBLISHED:
                    yield self._result(series, name, self.features[:, columns], (train, test), seed)

    def _result(
        self, series: str, name: str, features: Floats, split: tuple[Ints, Ints], seed: int
    ) -> Result:
        (train, test), (classifier, grid) = split, CLASSIFIERS[name.removesuffix(" + MMS")]
        classifier = clone(classifier)
        if "random_state" in classifier.get_params():
            classifier.set_params(random_state=seed)
        steps = [("scale", MinMaxScaler() if name.endswith("MMS") else "passthrough"), ("model", classifier)]
        search = GridSearchCV(
            Pipeline(steps), {f"model__{key}": grid[key] for key in grid}, scoring="f1", cv=4
        )
        # SGD may never settle on unscaled counters. That is part of what the experiment shows.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            search.fit(features[train], self.is_human[train])

        truth, guess = self.is_human[test], search.predict(features[test])
        scores = _scores(search, features[test])
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(
            truth, guess, average="binary", zero_division=0
        )
        values = guess[~truth].mean(), precision, recall, f1, (guess == truth).mean()
        figures = dict(zip(FIGURES, map(float, (*values, metrics.roc_auc_score(truth, scores))), strict=True))
        parameters = {key.removeprefix("model__"): value for key, value in search.best_params_.items()}
        return Result(series, name, features.shape[1], parameters, truth, scores, figures)


def correlations(features: Floats) -> Floats:
    """Compute Pearson's correlations, with 0 for a feature that never varies."""
    centred = features - features.mean(axis=0)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-12)
    return np.asarray(unit.T @ unit)


def uncorrelated(features: Floats) -> Ints:
    """Keep each column in turn, unless it is strongly correlated with one already kept."""
    strong = np.abs(correlations(features)) > STRONG_CORRELATION
    kept: list[int] = []
    for column in range(features.shape[1]):
        if not strong[column, kept].any():
            kept.append(column)
    return np.array(kept)


def summarise_paper(results: Sequence[Result]) -> dict[str, Any]:
    """Give both tables as means over the seeds, with the published figures beside ours."""
    tables: dict[str, dict[str, Any]] = {series: {} for series in SERIES}
    for series, table in tables.items():
        for name, printed in PUBLISHED.items():
            runs = [result for result in results if (result.series, result.model) == (series, name)]
            published = dict(zip(FIGURES, printed, strict=False))
            table[name] = {
                **{figure: float(np.mean([run.figures[figure] for run in runs])) for figure in FIGURES},
                "published": published if series == SERIES[0] else {"roc_auc": printed[-1]},
                "features": runs[0].features,
                "parameters": [run.parameters for run in runs],
            }
    forest = tables[SERIES[0]]["Random forest"]
    return {"positive_class": "human", "roc_auc": forest["roc_auc"], "accuracy": forest["accuracy"], **tables}


def _scores(fitted: Any, features: Floats) -> Floats:
    if hasattr(fitted, "decision_function"):
        return np.asarray(fitted.decision_function(features))
    if isinstance(fitted.best_estimator_[-1], GaussianNB):
        # Its probabilities round to exactly 0 and 1, which would tie most accounts.
        return np.asarray(np.diff(fitted.predict_log_proba(features))[:, 0])
    return np.asarray(fitted.predict_proba(features)[:, 1])
