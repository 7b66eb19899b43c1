"""The graph: which relations it reads, and that no account finds its own label in it."""

from dataclasses import replace

import numpy as np
import pytest

from friendprint.scorer import Recipe, ScorerError, load_dataset, train_detector
from friendprint.scorer.research.signals.neighbourhoods import (
    KnownGraph,
    Paths,
    account_keys,
    relations_of,
    ties_of,
)
from tests.scorer.research.tables import only, write_table


def neighbourhoods(dataset, groups=None):
    relations, keys, inputs = relations_of(dataset), account_keys(dataset), np.zeros((len(dataset), 1))
    ties = ties_of(dataset, relations, "quick")
    known = KnownGraph.of(keys, dataset.labels, inputs, ties, len(relations), seed=0)
    return Paths(known, keys, inputs, ties).sample(groups=groups)


@pytest.fixture
def small(tmp_path):
    write_table(
        tmp_path / "accounts.csv", "account_id label", [["ann", "human"], ["bob", "bot"], ["cy", "bot"]]
    )
    edges = [["ann", "post"], ["bob", "post"], ["ann", "cy"], ["ann", "ann"], ["ann", "leaf"]]
    write_table(tmp_path / "edges.csv", "source target relation", [[*edge, "likes"] for edge in edges])
    return load_dataset(tmp_path)


def test_an_account_sees_others_at_and_beyond_its_neighbours_but_never_itself(small):
    ann, bob, cy = (neighbourhoods(small)[np.array([account])] for account in range(3))
    assert (sorted(ann.tie_accounts), ann.far_accounts.tolist()) == ([-1, 2], [1])
    assert (bob.tie_accounts.tolist(), bob.far_accounts.tolist()) == ([-1], [0])
    assert (cy.tie_accounts.tolist(), cy.tie_kinds.tolist(), cy.far_accounts.tolist()) == ([0], [1], [])


def test_training_can_hide_an_accounts_own_circle(small):
    around = neighbourhoods(small, groups=(np.array([5, -1, -1]), np.array([5, 5, 6])))
    ann, bob = around[np.array([0])], around[np.array([1])]
    assert (ann.tie_accounts.tolist(), ann.far_accounts.tolist(), bob.far_accounts.tolist()) == ([2], [], [0])


def test_a_friend_is_the_same_node_in_every_data_set(tables, newcomers):
    first = load_dataset(tables)
    keys = [set(each.extras.keys_of(each.lists.friend_ids).tolist()) for each in (first, newcomers)]
    assert keys[0] | keys[1] <= set(range(1_000, 1_110))
    assert not set(first.lists.friend_ids.tolist()) & keys[0], "the lists hold stand-in ids"


def test_an_unknown_relation_is_refused(tables):
    with pytest.raises(ScorerError, match=r"no relation 'likes'.*edges\.csv.*follower, following, friends"):
        relations_of(load_dataset(tables), ["likes"])


@pytest.mark.deep
def test_a_training_accounts_own_label_does_not_move_its_score(tables, tmp_path):
    dataset = load_dataset(only(tables, tmp_path / "edges", "edges"))
    model = train_detector(dataset, Recipe("gat"))
    graph, labels = model.signals["graph"], dataset.labels.copy()
    labels[20] = 1 - labels[20]
    flipped = replace(model, signals={"graph": replace(graph, known=replace(graph.known, labels=labels))})
    moved = model.score_dataset(dataset).probability != flipped.score_dataset(dataset).probability
    assert moved.any()
    assert not moved[20]


@pytest.mark.deep
def test_evaluate_compares_the_models_across_relations(tables, tmp_path, friendprint, monkeypatch):
    monkeypatch.setattr("friendprint.scorer.research.deep.graph.FEWEST_STEPS", 8)
    monkeypatch.setattr("friendprint.scorer.research.protocols.FOLDS", 2)
    found = friendprint("evaluate", only(tables, tmp_path / "edges", "edges"), "--compare", "--json")
    areas = {(*run["relations"], run["detector"]): run["roc_auc"] for run in found["comparison"]}
    assert len(areas) == 12
    for layer in ("gcn", "rgcn", "sage", "gat"):
        # Followers were drawn at random, so anything found in them would be a leak.
        assert areas["follower", layer] < 0.75 < 0.9 < areas["following", layer]
    assert found["roc_auc"] == max(areas.values())
