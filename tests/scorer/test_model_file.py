import json
import pickle
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from friendprint.scorer import ScorerError, load_model


@pytest.fixture
def saved(trained, tmp_path):
    trained.save(tmp_path / "own.model")
    return tmp_path / "own.model"


def rewrite_card(path, **changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["card.json"] = json.dumps(json.loads(members["card.json"]) | changes)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_a_saved_model_is_the_same_model(trained, saved, made_up):
    loaded = load_model(saved)
    assert loaded.name == trained.name
    for name, column in vars(trained.score(made_up.lists)).items():
        np.testing.assert_array_equal(column, getattr(loaded.score(made_up.lists), name))


def test_the_name_follows_the_content(trained):
    blends = trained.ensemble.blends + 1
    assert replace(trained, ensemble=replace(trained.ensemble, blends=blends)).name != trained.name
    assert replace(trained, card=replace(trained.card, bot_threshold=9.0)).name != trained.name


def test_a_model_for_another_depth_is_refused(saved):
    with pytest.raises(ScorerError, match=r"own\.model was trained for depth quick, not full"):
        load_model(saved, "full")
    with pytest.raises(ScorerError, match="rebuilt model is for depth quick"):
        load_model("rebuilt", "sample")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"features": ["list_width"]}, "other features"),
        ({"features": ["list_length"]}, "damaged"),
        ({"feature_set": "posts"}, "other features"),
        ({"format": 999}, "another version"),
        ({"bot_threshold": "high"}, "damaged"),
    ],
)
def test_a_card_that_does_not_fit_is_refused(saved, changes, message):
    rewrite_card(saved, **changes)
    with pytest.raises(ScorerError, match=rf"own\.model .*{message}"):
        load_model(saved)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:-5000] + bytes(50) + content[-4950:],
        lambda content: content[:200] + bytes(50) + content[250:],
        lambda content: pickle.dumps({"a": "forest"}),
    ],
)
def test_a_damaged_file_is_refused(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(ScorerError, match=r"own\.model is damaged"):
        load_model(saved)


def test_trees_that_point_outside_themselves_are_refused(trained, saved):
    trees = replace(trained.ensemble.trees, right=-trained.ensemble.trees.right)
    replace(trained, ensemble=replace(trained.ensemble, trees=trees)).save(saved)
    with pytest.raises(ScorerError, match="trees are broken"):
        load_model(saved)


def test_a_layout_with_other_classes_is_refused(trained, saved):
    replace(trained, ensemble={"ranks": None}).save(saved)
    with pytest.raises(ScorerError, match="is damaged"):
        load_model(saved)
    layout = json.dumps([{"class": "Path", "members": {}}, {"members": {}}]).encode()
    with zipfile.ZipFile(saved) as archive:
        card = archive.read("card.json")
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("card.json", card)
        with archive.open("layout.npy", "w") as member:
            np.save(member, np.frombuffer(layout, dtype=np.uint8))
    with pytest.raises(ScorerError, match=r"is damaged.*'Path'"):
        load_model(saved)


def test_a_missing_model_names_the_choices(tmp_path):
    with pytest.raises(ScorerError, match=r"no model forrest\. Give forest, boosted"):
        load_model("forrest")
    with pytest.raises(ScorerError, match="cannot be read"):
        load_model(tmp_path)
