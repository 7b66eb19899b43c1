"""A model whose inputs the data lacks is refused, with the missing input named."""

import shutil
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from friendprint.scorer import Recipe, ScorerError, load_dataset, train_detector, train_model
from tests.harness import crowd
from tests.scorer.made_up import made_up_dataset


def edited(tables, folder, table, change):
    shutil.copytree(tables, folder)
    change(pl.read_csv(folder / f"{table}.csv")).write_csv(folder / f"{table}.csv")
    return folder


@pytest.mark.parametrize("empty", [False, True], ids=["absent", "empty"])
@pytest.mark.parametrize(
    ("recipe", "table", "column"),
    [
        (Recipe("table"), "accounts", "followers"),
        (Recipe("blend", signals=("ngram", "bio")), "accounts", "bio"),
        (Recipe("metadata"), "posts", "likes"),
        (Recipe("blend", signals=("ngram", "rhythm")), "posts", "created_at"),
    ],
)
def test_a_table_without_a_column_that_the_model_learned_from(tables, tmp_path, recipe, table, column, empty):
    model = train_detector(load_dataset(tables), recipe)
    blank = pl.lit(None, pl.String).alias(column)
    folder = edited(
        tables, tmp_path / "cut", table, lambda t: t.with_columns(blank) if empty else t.drop(column)
    )
    with pytest.raises(ScorerError, match=rf"needs {table}\.csv with {column}"):
        model.score_dataset(load_dataset(folder))


def test_lists_without_a_counter_of_the_depth_teach_nothing():
    dataset = made_up_dataset()
    dataset.lists.counters[:, -1] = np.nan
    with pytest.raises(ScorerError, match=r"needs friends\.csv with posts"):
        train_model(replace(type(dataset).of(dataset.lists), labels=dataset.labels), "full")


def test_a_model_of_what_no_crawl_collects_is_refused_before_any_call(world, tables, tmp_path):
    vk, user = world(crowd(1))
    folder = edited(tables, tmp_path / "photos", "accounts", lambda t: t.rename({"followers": "photos"}))
    train_detector(load_dataset(folder), Recipe("table")).save(tmp_path / "photos.model")
    for command in ("scan 1", "submit 1", "rescore", "up --port 0"):
        refused = user.run(*command.split(), "--model", "photos.model")
        assert refused.returncode == 1
        assert "accounts.csv with photos, which a crawl does not collect" in refused.stderr
    assert vk.stats.calls == 0
