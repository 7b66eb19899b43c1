"""From a labelled data set to a model. Whatever is tuned here is tuned on held-out scores."""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset, friend_inputs
from friendprint.scorer.detectors import DETECTORS, SHIPPED_NAMES, Recipe, find_detector
from friendprint.scorer.features import BY_AGE, columns_of, compute_features
from friendprint.scorer.id_scale import aged_at_random
from friendprint.scorer.models import trained
from friendprint.scorer.models.ensemble import Ensemble
from friendprint.scorer.models.list_model import Model
from friendprint.scorer.reasons import PHRASES
from friendprint.scorer.training import fitting
from friendprint.scorer.training.altered_lists import partial_lists, steady_features, training_variants
from friendprint.scorer.training.cards import Learned, confusion, measured_card

FEWEST_OF_A_CLASS = 8
# Friends needed for a probability, and for a verdict.
FEWEST_FRIENDS = (1, 5)
FEWEST_KNOWN_FRIENDS = (3, 10)


def train_model(
    dataset: Dataset, depth: str = "quick", detector: str = "forest", *, seed: int = 0, classes: bool = False
) -> Model:
    """Train a model of friend lists. `detector` is one of SHIPPED_NAMES.

    With `classes` the model also tells low-, mid- and high-quality bots apart.
    """
    return fit_model(dataset, Recipe(detector, depth, seed, classes=classes)).model


def train_age_free(dataset: Dataset, depth: str, detector: str = "forest", *, seed: int = 0) -> Model:
    """Train the second opinion that a model of this depth needs before it accuses anybody."""
    return fit_model(dataset, Recipe(detector, depth, seed, age_free=True)).model


def fit_model(dataset: Dataset, recipe: Recipe) -> Learned[Model]:
    detector, depth, seed = recipe.detector, recipe.depth, recipe.seed
    rebuilt = find_detector(detector, depth, SHIPPED_NAMES).partial_lists
    random = np.random.default_rng(seed)
    feature_set = "rebuilt" if rebuilt else depth
    fewest_to_score, fewest_for_verdict = FEWEST_KNOWN_FRIENDS if rebuilt else FEWEST_FRIENDS
    if rebuilt:
        dataset = replace(dataset, lists=partial_lists(dataset.lists, fewest_to_score, random))
        dataset = dataset.take(dataset.lists.lengths >= fewest_to_score)
    dataset = learnable(dataset, FEWEST_OF_A_CLASS)
    dataset.require(friend_inputs(depth), detector)
    friends = dataset.lists.lengths

    tables, effective = [], []
    for lists in training_variants(dataset.lists, random, masked=not rebuilt):
        tables.append(compute_features(lists, feature_set))
        effective.append(lists.effective_lengths)
    names = steady_features(dataset.lists, feature_set, seed)
    names = [name for name in names if not (recipe.age_free and BY_AGE.search(name))]
    features = np.stack(tables)[:, :, columns_of(names, feature_set)]
    ensemble, columns, log_odds = _fit_ensemble(features, dataset, detector, seed)
    outliers = trained.outliers(ensemble.ranks, features) * (
        np.stack(effective) >= trained.FEWEST_TO_BE_UNUSUAL
    )
    # Plots and reasons compare an account with those of no one future in particular.
    dataset = replace(dataset, lists=aged_at_random(dataset.lists, seed))
    fewest = fewest_to_score, fewest_for_verdict
    card = replace(
        measured_card(dataset, log_odds, friends, fewest=fewest, detector=detector, depth=depth, seed=seed),
        feature_set=feature_set,
        features=names,
        reference_weights=[]
        if rebuilt
        else fitting.fit_reference_weights(dataset, log_odds[0], random).tolist(),
        usual={} if rebuilt else _usual_values(fitting.one_future_each(features, random), names, dataset),
        most_outliers=int(
            np.quantile(outliers, 1 - trained.UNUSUAL_IN_TRAINING, axis=1, method="higher").max()
        ),
    )
    if not recipe.classes:
        return Learned(Model(card, ensemble), dataset.lists.account_ids, log_odds[0])
    kinds = dataset.kinds()
    kind_trees, guessed = fitting.kind_forest(columns[:, kinds != ""], kinds[kinds != ""], seed)
    card = replace(card, figures={**card.figures, "confusion": confusion(kinds[kinds != ""], guessed)})
    return Learned(Model(card, ensemble, kind_trees), dataset.lists.account_ids, log_odds[0])


def learnable(dataset: Dataset, fewest: int) -> Dataset:
    """Keep the accounts that can be learned from. Refuse a class with fewer than `fewest`."""
    if not dataset.lists.lengths.any():
        raise ScorerError(
            f"{dataset.source} has no friend lists (friends.csv), and this detector needs them."
        )
    if np.isnan(dataset.labels).all():
        raise ScorerError(f"{dataset.source} has no labels. Give accounts the label bot or human.")
    dataset = dataset.learnable()
    bots, humans = int(dataset.is_bot.sum()), int((~dataset.is_bot).sum())
    if min(bots, humans) < fewest:
        cause = "too few labelled accounts" if bots and humans else "only one class"
        raise ScorerError(
            f"{dataset.source} has {cause}: {bots:,} bots and {humans:,} humans with visible friends. "
            f"At least {fewest} of each are needed."
        )
    return dataset


def _fit_ensemble(
    features: Floats, dataset: Dataset, detector: str, seed: int
) -> tuple[Ensemble, Floats, Floats]:
    """Fit the ensemble, and give the columns that its trees learned from, and each account's held-out log-odds.

    The last two, like the features, have a table or a row for each future.
    """
    ranks = fitting.fit_ranks(np.vstack(list(features)))
    ranked = np.stack([ranks(table) for table in features])
    blends, left_out = fitting.fit_blends(ranked, dataset.is_bot, np.random.default_rng(seed))
    columns = np.dstack([features, left_out])
    fitted = getattr(fitting, DETECTORS[detector].trees)(columns, dataset.is_bot, seed)
    kernel, kernel_held_out = fitting.fit_kernel(ranked, dataset.is_bot, seed)
    held_out = np.dstack([fitted.held_out, kernel_held_out])
    calibration = LogisticRegression(C=1 / len(features))
    calibration.fit(np.vstack(list(held_out)), np.tile(dataset.is_bot, len(features)))
    weights = np.concatenate([calibration.intercept_, calibration.coef_[0]])
    ensemble = Ensemble(ranks, blends, fitted.trees, np.array(fitted.trees_vote), weights, kernel)
    return ensemble, columns, weights[0] + held_out @ weights[1:]


def _usual_values(features: Floats, names: list[str], dataset: Dataset) -> dict[str, dict[str, list[float]]]:
    usual = {}
    for name, column in zip(names, features.T, strict=True):
        known = ~np.isnan(column)
        values = {"human": column[known & ~dataset.is_bot], "bot": column[known & dataset.is_bot]}
        if name in PHRASES and all(map(len, values.values())):
            usual[name] = {kind: np.quantile(of, [0.25, 0.5, 0.75]).tolist() for kind, of in values.items()}
    return usual
