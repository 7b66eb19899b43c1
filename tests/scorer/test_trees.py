import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

from friendprint.scorer.models.ensemble import SUPPORT_SCALE, Kernel, Trees, tree_input
from friendprint.scorer.training.fitting import RIDGE, fit_blends, fit_ranks


@pytest.fixture(scope="module")
def problem():
    random = np.random.default_rng(0)
    features = random.normal(size=(400, 6))
    labels = features[:, 2] + 0.3 * random.normal(size=400) > 0
    features[random.random(features.shape) < 0.05] = np.nan
    return features, labels


def test_a_forest_predicts_as_scikit_learn_does_even_on_its_thresholds(problem):
    features, labels = problem
    fitted = RandomForestClassifier(20, random_state=0).fit(tree_input(features), labels)
    trees = Trees.from_fitted(fitted.estimators_, column=1, scale=1 / 20)
    borderline = np.repeat(fitted.estimators_[0].tree_.threshold[:, None], 6, axis=1).clip(-5, 5)
    for inputs in (features, borderline, np.tile(features, (10, 1))):
        np.testing.assert_allclose(
            trees.predict(inputs), fitted.predict_proba(tree_input(inputs))[:, 1], atol=1e-6
        )


def test_boosting_predicts_as_scikit_learn_does_and_credit_adds_up(problem):
    features, labels = problem
    fitted = GradientBoostingClassifier(n_estimators=30, init="zero", subsample=0.6, random_state=0)
    fitted.fit(tree_input(features), labels)
    trees = Trees.from_fitted(fitted.estimators_[:, 0], column=0, scale=fitted.learning_rate)
    output, credit = trees.explain(features)
    np.testing.assert_allclose(output, fitted.decision_function(tree_input(features)), atol=1e-5)
    np.testing.assert_allclose(credit.sum(axis=1) + trees.value[trees.roots].sum(), output, atol=1e-5)
    assert np.abs(credit).mean(axis=0).argmax() == 2


def test_the_kernels_credit_is_rank_times_slope():
    random = np.random.default_rng(0)
    support = random.integers(-SUPPORT_SCALE, SUPPORT_SCALE, (9, 4), dtype=np.int8)
    kernel, ranks = Kernel(support, random.normal(size=9), np.zeros(1)), random.normal(size=(1, 4))
    output, credit = kernel.explain(ranks)
    slopes = (kernel.explain(ranks + 1e-6 * np.eye(4))[0] - output) / 1e-6
    np.testing.assert_allclose(credit[0], ranks[0] * slopes, atol=1e-4)


def test_a_blend_for_training_is_fitted_without_its_account(problem):
    features, labels = problem
    ranks = np.stack([fit_ranks(features)(table) for table in (features, features * 0.8)])
    weights, left_out = fit_blends(ranks, labels, np.random.default_rng(0))
    inputs, target = ranks[:, :, weights[:, 0] != 0], np.tile((labels - labels.mean())[1:], 2)
    others = np.vstack(inputs[:, 1:])
    refitted = np.linalg.solve(others.T @ others + 2 * RIDGE * np.eye(others.shape[1]), others.T @ target)
    assert left_out[:, 0, 0] == pytest.approx(inputs[:, 0] @ refitted)
