"""A graph network over friends and other relations: the detectors gcn, rgcn, sage and gat."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Self
from unittest.mock import patch

import numpy as np
import torch
from torch import nn

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.datasets import Dataset, friend_inputs, in_table
from friendprint.scorer.detectors import GRAPH_LAYERS, Recipe
from friendprint.scorer.models.ensemble import Ranks
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.deep import networks
from friendprint.scorer.research.deep.encoder import embed, encoder_name
from friendprint.scorer.research.deep.networks import tensor
from friendprint.scorer.research.signals import Reading, Signal, Source, bios_of, owners_of, signal
from friendprint.scorer.research.signals.accounts import FriendStatistics, Profile
from friendprint.scorer.research.signals.neighbourhoods import (
    FRIENDS,
    NO_GROUP,
    KnownGraph,
    Neighbourhoods,
    Paths,
    account_keys,
    edge_ties,
    relations_of,
    ties_of,
)
from friendprint.scorer.research.stack.committees import Committee, cross_fit
from friendprint.scorer.training.fitting import fit_ranks

# PyTorch 2.16 has no `jit.script`, which PyTorch Geometric 2.8 calls on import for two classes that we do not use.
with patch.object(torch.jit, "script", lambda cls: cls, create=True):
    from torch_geometric.nn import GATConv, GCNConv, RGCNConv, SAGEConv

BLENDED_LAYER = "sage"
EPOCHS, FEWEST_STEPS, MOST_STEPS, BATCH = 8, 40, 2_000, 128
RATE, DECAY = 0.01, 0.05
DRAWS = 3
STRANGERS = 0.3  # the accounts of a draw that see nobody of their own seller or community
WIDTH, DROPOUT, HEADS = 32, 0.1, 2
LAYERS: dict[str, Callable[[int], nn.Module]] = {
    "gcn": lambda relations: GCNConv(WIDTH, WIDTH),
    "rgcn": lambda relations: RGCNConv(WIDTH, WIDTH, relations),
    "sage": lambda relations: SAGEConv(WIDTH, WIDTH),
    "gat": lambda relations: GATConv(WIDTH, WIDTH // HEADS, heads=HEADS),
}


class GraphNetwork(nn.Module):
    """Two graph layers, from known accounts through neighbours to the accounts being scored."""

    def __init__(self, layer: str, like: Neighbourhoods) -> None:
        super().__init__()
        self.account = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(like.inputs.shape[1], WIDTH))
        self.label = nn.Linear(2, WIDTH, bias=False)
        self.totals = nn.Linear(like.totals.shape[1], WIDTH, bias=False)
        self.neighbour = nn.Linear(like.tie_inputs.shape[1], WIDTH)
        self.first, self.second = (LAYERS[layer](like.known.tie_kinds) for _ in range(2))
        self.activation = nn.Sequential(nn.LeakyReLU(), nn.Dropout(DROPOUT))
        self.head = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.LeakyReLU(), nn.Linear(WIDTH, 1))

    def forward(self, batch: Neighbourhoods) -> torch.Tensor:
        """Score a batch. The nodes are the scored accounts, then their neighbours, then the known accounts beyond."""
        is_known = batch.tie_accounts >= 0
        used = np.unique(np.concatenate([batch.far_accounts, batch.tie_accounts[is_known]]))
        labels = batch.known.labels[used, None] == np.array([0, 1])
        known = self.account(tensor(batch.known.inputs[used])) + self.label(tensor(labels).float())
        neighbours = self.neighbour(tensor(batch.tie_inputs)).index_add(
            0, tensor(np.flatnonzero(is_known)), known[np.searchsorted(used, batch.tie_accounts[is_known])]
        )
        own = self.account(tensor(batch.inputs)) + self.totals(tensor(batch.totals))
        nodes = self.activation(torch.cat([own, neighbours, known]))

        scored, near = len(own), len(own) + len(neighbours)
        inner = np.stack([np.arange(scored, near), batch.tie_owners, batch.tie_kinds])
        outer = np.stack(
            [near + np.searchsorted(used, batch.far_accounts), scored + batch.far_ties, batch.far_kinds]
        )
        hidden = self._pass(self.first, nodes, tensor(np.hstack([inner, outer])))
        hidden = self._pass(self.second, hidden[:near], tensor(inner))
        # The account's own inputs skip the layers too, where many neighbours would wash them out.
        return self.head(torch.cat([nodes[:scored], hidden[:scored]], dim=1))[:, 0]

    def _pass(self, layer: nn.Module, nodes: torch.Tensor, edges: torch.Tensor) -> torch.Tensor:
        """Run one layer. `edges` has a row each of sources, targets and kinds."""
        kinds = [edges[2]] if isinstance(layer, RGCNConv) else []
        return self.activation(layer(nodes, edges[:2], *kinds))


@storable
class GraphMember:
    layer: str
    weights: networks.Weights

    def log_odds(self, around: Neighbourhoods) -> Floats:
        network = networks.restored(GraphNetwork(self.layer, around), self.weights)
        return networks.in_batches(network, around, len(around.inputs))


@storable
class NodeInputs:
    statistics: FriendStatistics
    counts: Profile
    encoder: str
    bio_width: int

    def table(self, dataset: Dataset) -> Floats:
        bios, vectors = bios_of(dataset), np.full((len(dataset), self.bio_width), np.nan)
        if self.bio_width and len(bios):
            vectors[owners_of(bios)] = embed(bios["text"].to_list(), self.encoder)
        return np.hstack([self.statistics.read(dataset).columns, self.counts.read(dataset).columns, vectors])


def _tie_counts(dataset: Dataset) -> Ints:
    owners = edge_ties(dataset, relations_of(dataset))["owner"].to_numpy()
    return dataset.lists.lengths + np.bincount(owners, minlength=len(dataset))


@signal("graph", "neighbourhood", Source("friends.csv or edges.csv", "tie", _tie_counts))
class Graph(Signal):
    relations: list[str]
    nodes: NodeInputs
    ranks: Ranks
    known: KnownGraph
    committee: Committee

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        relations, keys = relations_of(dataset, recipe.relations), account_keys(dataset)
        nodes, ties = _node_inputs(dataset, recipe), ties_of(dataset, relations, recipe.depth)
        ranks = fit_ranks(table := nodes.table(dataset))
        known = KnownGraph.of(keys, dataset.labels, ranks(table), ties, len(relations), recipe.seed)
        paths, random = Paths(known, keys, ranks(table), ties), np.random.default_rng(recipe.seed)
        draws = [paths.sample(draw + 1, _hidden_groups(dataset, random)) for draw in range(DRAWS)]

        layer = recipe.detector if recipe.detector in GRAPH_LAYERS else BLENDED_LAYER
        member, around, everyone = partial(_member, layer, draws), paths.sample(), np.arange(len(dataset))
        committee, held_out = cross_fit(member, around, dataset.labels, recipe, training_inputs=everyone)
        return cls(relations, nodes, ranks, known, committee), held_out[:, None]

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


def _node_inputs(dataset: Dataset, recipe: Recipe) -> NodeInputs:
    bios, name = bios_of(dataset)["text"].to_list(), encoder_name(recipe)
    width = embed(bios, name, recipe.say).shape[1] if bios else 0
    statistics = FriendStatistics.at(recipe.depth)
    return NodeInputs(statistics, Profile.fit(dataset, recipe)[0], name, width)


def _hidden_groups(dataset: Dataset, random: np.random.Generator) -> tuple[Ints, Ints]:
    """Choose the group that each account may not see. That teaches the case of a new seller."""
    groups = np.unique(dataset.groups, return_inverse=True)[1]
    # Where one group is all of a class, hiding it would itself give the label away.
    varied = min(len(set(groups[dataset.labels == label])) for label in (0, 1)) > 1
    return np.where(varied & (random.random(len(dataset)) < STRANGERS), groups, NO_GROUP), groups


def _member(layer: str, draws: list[Neighbourhoods], accounts: Ints, is_bot: Bools, seed: int) -> GraphMember:
    turns, steps = cycle(draws), int(np.clip(EPOCHS * len(accounts) // BATCH, FEWEST_STEPS, MOST_STEPS))
    network = networks.train_network(
        partial(GraphNetwork, layer, draws[0]),
        lambda rows: next(turns)[accounts[rows]],
        is_bot,
        seed,
        steps=steps,
        batch=BATCH,
        rate=RATE,
        decay=DECAY,
    )
    return GraphMember(layer, networks.weights_of(network))
