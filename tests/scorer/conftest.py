import pytest

from friendprint.scorer import load_dataset, load_model, train_model
from tests.scorer.made_up import made_up_dataset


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
