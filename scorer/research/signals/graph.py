"""A graph network over friends and other relations: the detectors gcn, rgcn, sage and gat."""

from dataclasses import dataclass
from functools import partial
from itertools import cycle

import numpy as np

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.datasets import Dataset, friend_inputs, in_table
from friendprint.scorer.detectors import GRAPH_LAYERS, Recipe
from friendprint.scorer.models.ensemble import Ranks
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.deep.embeddings import embed, encoder_name
from friendprint.scorer.research.deep.graph_network import GraphNetwork
from friendprint.scorer.research.deep.networks import Weights, in_batches, restored, taught, weights_of
from friendprint.scorer.research.signals import friend_features, profile
from friendprint.scorer.research.stack.graph import (
    FRIENDS,
    NO_CIRCLE,
    KnownGraph,
    Neighbourhoods,
    Paths,
    account_keys,
    edge_ties,
    relations_of,
    ties_of,
)
from friendprint.scorer.research.stack.learners import Committee, cross_fit
from friendprint.scorer.research.stack.signal import Reading, Signal, Source, bios_of, owners_of
from friendprint.scorer.training.fitting import fit_ranks

BLENDED_LAYER = "sage"
EPOCHS, FEWEST_STEPS, MOST_STEPS, BATCH = 8, 40, 2_000, 128
RATE, DECAY = 0.01, 0.05
DRAWS = 3
STRANGERS = 0.3  # the accounts of a draw that see nobody of their own seller or community


@storable
@dataclass(frozen=True, eq=False)
class GraphMember:
    layer: str
    weights: Weights

    def log_odds(self, around: Neighbourhoods) -> Floats:
        network = restored(GraphNetwork(self.layer, around), self.weights)
        return in_batches(network, around, len(around.inputs))


@storable
@dataclass(frozen=True, eq=False)
class NodeInputs:
    statistics: friend_features.FriendStatistics
    counts: profile.Profile
    encoder: str
    bio_width: int

    def table(self, dataset: Dataset) -> Floats:
        bios, vectors = bios_of(dataset), np.full((len(dataset), self.bio_width), np.nan)
        if self.bio_width and len(bios):
            vectors[owners_of(bios)] = embed(bios["text"].to_list(), self.encoder)
        return np.hstack([self.statistics.read(dataset).columns, self.counts.read(dataset).columns, vectors])


@storable
@dataclass(frozen=True, eq=False)
class Graph:
    relations: list[str]
    nodes: NodeInputs
    ranks: Ranks
    known: KnownGraph
    committee: Committee

    def read(self, dataset: Dataset) -> Reading:
        ties = ties_of(dataset, self.relations, self.nodes.statistics.depth)
        paths = Paths(self.known, account_keys(dataset), self.ranks(self.nodes.table(dataset)), ties)
        return Reading(self.committee.log_odds(paths.sample())[:, None])

    def inputs(self) -> list[str]:
        learned_from_lists = self.ranks.knots[0].any()  # the first input is the length of the list
        return [
            *(friend_inputs(self.nodes.statistics.depth) if learned_from_lists else []),
            *in_table("accounts", [*self.nodes.counts.columns, *["bio"] * bool(self.nodes.bio_width)]),
            *in_table("edges", (relation for relation in self.relations if relation != FRIENDS)),
        ]


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Graph, Floats]:
    relations, keys = relations_of(dataset, recipe.relations), account_keys(dataset)
    nodes, ties = _node_inputs(dataset, recipe), ties_of(dataset, relations, recipe.depth)
    ranks = fit_ranks(table := nodes.table(dataset))
    known = KnownGraph.of(keys, dataset.labels, ranks(table), ties, len(relations), recipe.seed)
    paths, random = Paths(known, keys, ranks(table), ties), np.random.default_rng(recipe.seed)
    draws = [paths.sample(draw + 1, _circles(dataset, random)) for draw in range(DRAWS)]

    layer = recipe.detector if recipe.detector in GRAPH_LAYERS else BLENDED_LAYER
    around = paths.sample()
    committee, held_out = cross_fit(
        partial(_member, layer, draws),
        around,
        dataset.labels,
        recipe,
        training_inputs=np.arange(len(dataset)),
    )
    return Graph(relations, nodes, ranks, known, committee), held_out[:, None]


def _node_inputs(dataset: Dataset, recipe: Recipe) -> NodeInputs:
    bios, name = bios_of(dataset)["text"].to_list(), encoder_name(recipe)
    width = embed(bios, name, recipe.say).shape[1] if bios else 0
    statistics = friend_features.FriendStatistics.at(recipe.depth)
    return NodeInputs(statistics, profile.fit(dataset, recipe)[0], name, width)


def _circles(dataset: Dataset, random: np.random.Generator) -> tuple[Ints, Ints]:
    """A new seller shares few friends with the known ones. Hiding an account's own teaches that case."""
    circles = np.unique(dataset.groups, return_inverse=True)[1]
    # Where one group is all of a class, hiding it would itself give the label away.
    varied = min(len(set(circles[dataset.labels == label])) for label in (0, 1)) > 1
    return np.where(varied & (random.random(len(dataset)) < STRANGERS), circles, NO_CIRCLE), circles


def _member(layer: str, draws: list[Neighbourhoods], accounts: Ints, is_bot: Bools, seed: int) -> GraphMember:
    turns, steps = cycle(draws), int(np.clip(EPOCHS * len(accounts) // BATCH, FEWEST_STEPS, MOST_STEPS))
    network = taught(
        partial(GraphNetwork, layer, draws[0]),
        lambda rows: next(turns)[accounts[rows]],
        is_bot,
        seed,
        steps=steps,
        batch=BATCH,
        rate=RATE,
        decay=DECAY,
    )
    return GraphMember(layer, weights_of(network))


def _tie_counts(dataset: Dataset) -> Ints:
    owners = edge_ties(dataset, relations_of(dataset))["owner"].to_numpy()
    return dataset.lists.lengths + np.bincount(owners, minlength=len(dataset))


SIGNAL = Signal("neighbourhood", Source("friends.csv or edges.csv", "tie", _tie_counts), fit, Graph.inputs)
