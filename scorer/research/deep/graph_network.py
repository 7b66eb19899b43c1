"""Two graph layers of PyTorch Geometric, from known accounts through neighbours to the accounts being scored."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch_geometric.nn import GATConv, GCNConv, RGCNConv, SAGEConv

from friendprint.scorer.research.deep.networks import tensor
from friendprint.scorer.research.stack.graph import Neighbourhoods

WIDTH, DROPOUT, HEADS = 32, 0.1, 2
LAYERS: dict[str, Callable[[int], nn.Module]] = {
    "gcn": lambda relations: GCNConv(WIDTH, WIDTH),
    "rgcn": lambda relations: RGCNConv(WIDTH, WIDTH, relations),
    "sage": lambda relations: SAGEConv(WIDTH, WIDTH),
    "gat": lambda relations: GATConv(WIDTH, WIDTH // HEADS, heads=HEADS),
}


class GraphNetwork(nn.Module):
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
        """The nodes are the scored accounts, then their neighbours, then the known accounts beyond."""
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
        """`edges` has a row each of sources, targets and kinds."""
        kinds = [edges[2]] if isinstance(layer, RGCNConv) else []
        return self.activation(layer(nodes, edges[:2], *kinds))
