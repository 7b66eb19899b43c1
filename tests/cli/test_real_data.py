"""The paper's accounts, replayed by the sandbox and crawled, give the features of the files."""

import numpy as np
import pytest

from friendprint.app.scoring.stored_inputs import read_lists
from friendprint.sandbox.populations.replay import one_snapshot, replay
from friendprint.scorer import load_dataset, load_model
from friendprint.scorer.audience import load_audience_model
from friendprint.scorer.audience.judgement import on_their_own
from friendprint.store.accounts import friend_data


@pytest.fixture(scope="module")
def dataset(real_archive):
    return load_dataset(real_archive)


@pytest.mark.parametrize(("depth", "step"), [("quick", 1), ("sample", 40), ("full", 100)])
def test_features_from_the_crawl_equal_those_from_the_files(world, dataset, depth, step):
    vk, user = world(
        replay(dataset), monthly_calls=10**6, tokens="anna,boris,vera", newest_id=dataset.scale.newest_id
    )
    chosen = np.arange(0, len(dataset), step)
    in_files, served = dataset.lists.take(chosen), one_snapshot(dataset.lists).take(chosen)
    (user.folder / "seeds.txt").write_text("\n".join(map(str, served.account_ids)))
    assert user.run("scan", "--file", "seeds.txt", "--depth", depth, "--out", "result.csv").returncode == 0
    assert not vk.stats.served_again

    with user.database() as database, database.read() as connection:
        ids = served.account_ids.tolist()
        crawled, _ = read_lists(connection, friend_data.own_lists(), ids, depth=depth, scale=dataset.scale)
    model = load_model(None, depth)
    features = model.features(crawled)
    np.testing.assert_array_equal(features, model.features(served))

    # The files hold some friends with other values in each list, and VK can serve only one of them.
    differs = ~np.isclose(in_files.counters, served.counters, equal_nan=True).all(axis=1)
    untouched = (np.bincount(served.owners[differs], minlength=len(served)) == 0) & (served.lengths > 0)
    assert untouched.any()
    np.testing.assert_array_equal(features[untouched], model.features(in_files)[untouched])

    rows = [row for row in user.rows("result.csv") if row["model"] == model.name]
    assert len(rows) == (served.lengths > 0).sum()
    scores = on_their_own(model.score(served), load_audience_model(), model.base_rate)
    expected = dict(zip(ids, scores.probability, strict=True))
    written = [float(row["probability_alone"] or "nan") for row in rows]
    np.testing.assert_allclose(written, [expected[int(row["account_id"])] for row in rows], atol=1e-4)
