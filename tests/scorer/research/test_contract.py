"""What holds for every detector."""

import io
import zipfile
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from friendprint.scorer import Recipe, ScorerError, load_dataset, load_model, train_detector
from friendprint.scorer.detectors import DETECTORS, GRAPH_LAYERS
from friendprint.scorer.training.cards import roc_auc
from tests.scorer.research.tables import only

ENCODING = {*GRAPH_LAYERS, "graph", "encoder", "blend"}
DEEP = {*ENCODING, "lstm", "char-gru"}
RECIPES = {name: Recipe(name) for name in DETECTORS if not DETECTORS[name].partial_lists} | {
    "self-trained": Recipe("table", classifier="svm", self_train=True),
    "blend without PyTorch": Recipe("blend", signals=("ngram", "rhythm", "friends"), classifier="lda"),
}


@pytest.fixture(params=[pytest.param(name, marks=[pytest.mark.deep] * (name in DEEP)) for name in RECIPES])
def recipe(request):
    encoder = request.getfixturevalue("encoder") if request.param in ENCODING else None
    return replace(RECIPES[request.param], encoder=encoder)


@cache
def trained(tables, recipe):
    return train_detector(load_dataset(tables), recipe)


def test_it_tells_new_accounts_apart_and_says_why(recipe, tables, newcomers):
    model = trained(tables, recipe)
    scores = model.score_dataset(newcomers)
    assert roc_auc(newcomers.is_bot, scores.probability) > 0.9
    assert ((scores.probability >= 0) & (scores.probability <= 1)).all()
    assert (
        {"likely_bot", "likely_human"} <= set(scores.verdict) <= {"likely_bot", "likely_human", "uncertain"}
    )
    assert all(any(map(str.isdigit, reason)) for reason in scores.reason[scores.verdict == "likely_bot"])
    assert model.card.training["bots"] == model.card.training["humans"] == 24
    assert sum(model.contributions(newcomers.take([scores.probability.argmax()])).values()) > 0


def test_a_score_depends_on_neither_labels_nor_company(recipe, tables, newcomers, monkeypatch):
    model = trained(tables, recipe)
    together = model.score_dataset(newcomers).probability
    few = replace(newcomers, labels=1 - newcomers.labels).take([7, 2])
    assert model.score_dataset(few).probability == pytest.approx(together[[7, 2]], abs=1e-4)
    monkeypatch.setattr("friendprint.scorer.research.stack.model.ACCOUNTS_AT_ONCE", 7)
    assert model.score_dataset(newcomers).probability == pytest.approx(together, abs=1e-4)
    assert len(model.score_dataset(newcomers.take([0]).take([False])).probability) == 0


def test_it_is_saved_as_plain_arrays_and_comes_back_the_same(recipe, tables, newcomers, tmp_path):
    model, file = trained(tables, recipe), tmp_path / "my.model"
    model.save(file)
    with zipfile.ZipFile(file) as archive:
        arrays = [name for name in archive.namelist() if name != "card.json"]
        assert all(
            np.load(io.BytesIO(archive.read(name)), allow_pickle=False).dtype != object for name in arrays
        )
    loaded = load_model(file)
    assert loaded.name == model.name
    before, after = model.score_dataset(newcomers), loaded.score_dataset(newcomers)
    assert (before.probability.tolist(), before.reason.tolist()) == (
        after.probability.tolist(),
        after.reason.tolist(),
    )

    with zipfile.ZipFile(file) as whole, zipfile.ZipFile(tmp_path / "cut.model", "w") as cut:
        for name in ("card.json", *arrays[1:]):
            cut.writestr(name, whole.read(name))
    with pytest.raises(ScorerError, match=r"cut\.model is damaged"):
        load_model(tmp_path / "cut.model")


def test_the_same_seed_gives_the_same_model(recipe, tables):
    assert train_detector(load_dataset(tables), recipe).name == trained(tables, recipe).name


def test_a_missing_table_is_named_and_an_account_without_data_is_unscored(recipe, tables, tmp_path):
    bare = load_dataset(only(tables, tmp_path / "bare"))
    with pytest.raises(ScorerError, match=r"(friends|posts|accounts)\.csv"):
        train_detector(bare, recipe)
    scores = trained(tables, recipe).score_dataset(bare)
    assert set(scores.verdict) == {"unscored"}
    assert np.isnan(scores.probability).all()
    assert scores.reason[0].startswith("no ")
