import pytest

from friendprint.scorer import load_dataset, load_model, train_model
from tests.scorer.made_up import made_up_dataset


@pytest.fixture
def fewer_rounds(monkeypatch):
    """Smaller forests and fewer bootstraps, for tests of what a command does and not of how well."""
    monkeypatch.setattr("friendprint.scorer.training.fitting.FOREST_TREES", 60)
    monkeypatch.setattr("friendprint.scorer.research.stack.classifiers.FOREST_TREES", 20)
    monkeypatch.setattr("friendprint.scorer.research.summary.BOOTSTRAPS", 20)
    monkeypatch.setattr("friendprint.scorer.research.summary.AUDIENCES", 5)


@pytest.fixture(scope="session")
def made_up():
    return made_up_dataset()


@pytest.fixture(scope="session")
def trained(made_up):
    return train_model(made_up, classes=True)


@pytest.fixture(scope="session")
def forest():
    return load_model()


@pytest.fixture(scope="session")
def real(real_archive):
    return load_dataset(real_archive)
