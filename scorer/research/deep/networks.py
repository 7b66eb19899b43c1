"""Trains, keeps and runs any network, on a GPU where there is one, and defines the two that read text."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray
from torch import nn

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.research.stack.classifiers import balanced_rows

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
ROWS_AT_ONCE = 256
PADDING, UNKNOWN, FIRST_TOKEN = 0, 1, 2
LSTM_UNITS, GRU_UNITS, CHARACTER_WIDTH = 32, 250, 24

type Weights = dict[str, NDArray[np.float32]]


def tensor(array: NDArray[Any]) -> torch.Tensor:
    return torch.tensor(array, dtype=torch.float32 if array.dtype.kind == "f" else torch.int64, device=DEVICE)


def train_network[Network: torch.nn.Module](
    build: Callable[[], Network],
    inputs_of: Callable[[Ints], Any],
    is_bot: Bools,
    seed: int,
    *,
    steps: int,
    batch: int,
    rate: float = 0.01,
    decay: float = 0.01,
) -> Network:
    """Train a new network for `steps` on balanced batches, with a rate that falls to nothing."""
    torch.manual_seed(seed)
    network = build()
    network.to(DEVICE).train()
    optimiser = torch.optim.AdamW(network.parameters(), lr=rate, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for _, rows in zip(range(steps), _batches(is_bot, batch, seed), strict=False):
        optimiser.zero_grad()
        log_odds, truth = network(inputs_of(rows)), tensor(is_bot[rows].astype(np.float32))
        torch.nn.functional.binary_cross_entropy_with_logits(log_odds, truth).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return network


def weights_of(network: torch.nn.Module) -> Weights:
    return {name: values.cpu().numpy() for name, values in network.state_dict().items()}


def restored[Network: torch.nn.Module](network: Network, weights: Weights) -> Network:
    network.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
    network.to(DEVICE).eval()
    return network


def in_batches(run: Callable[[Any], torch.Tensor], inputs: Any, count: int) -> Floats:
    with torch.no_grad():
        batches = np.array_split(np.arange(count), (count - 1) // ROWS_AT_ONCE + 1)
        return np.concatenate([run(inputs[rows]).cpu().numpy() for rows in batches], dtype=np.float64)


def _batches(is_bot: Bools, size: int, seed: int) -> Iterator[Ints]:
    rows, random = balanced_rows(is_bot, seed), np.random.default_rng(seed)
    while True:
        yield from np.array_split(random.permutation(rows), len(rows) // size or 1)


def vocabulary_of(texts: pl.Series, most: int) -> list[str]:
    """List the commonest tokens. One seen once is left out, so that the network learns what unknown means."""
    counts = Counter(token for tokens in texts.to_list() for token in tokens)
    return [token for token, count in counts.most_common(most) if count > 1]


def token_rows(texts: pl.Series, vocabulary: Sequence[str], width: int) -> Ints:
    numbers = {token: number for number, token in enumerate(vocabulary, FIRST_TOKEN)}
    rows = np.full((len(texts), width), PADDING)
    for row, tokens in zip(rows, texts.list.head(width).to_list(), strict=True):
        row[: len(tokens) or 1] = [numbers.get(token, UNKNOWN) for token in tokens] or UNKNOWN
    return rows


class WordLstm(nn.Module):
    def __init__(self, tokens: int, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(tokens, width)
        self.spatial_dropout = nn.Dropout1d(0.2)
        self.lstm = nn.LSTM(width, LSTM_UNITS, batch_first=True)
        self.head = nn.Linear(LSTM_UNITS, 1)

    @classmethod
    def starting_from(cls, vocabulary: Sequence[str], vectors: Mapping[str, Floats], width: int) -> Self:
        network = cls(FIRST_TOKEN + len(vocabulary), width)
        table = nn.init.normal_(network.embedding.weight, std=0.1).data
        for number, word in enumerate(vocabulary, FIRST_TOKEN):
            if word in vectors:
                table[number] = torch.tensor(vectors[word])
        return network

    def forward(self, rows: Ints) -> torch.Tensor:
        tokens = _trimmed(rows)
        words = self.spatial_dropout(self.embedding(tokens).transpose(1, 2)).transpose(1, 2)
        return self.head(_mean_over_text(self.lstm(words)[0], tokens))[:, 0]


class CharGru(nn.Module):
    def __init__(self, tokens: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(tokens, CHARACTER_WIDTH)
        # Two one-way layers: on a CPU, a two-way one over packed texts learns several times slower.
        self.forwards, self.backwards = (nn.GRU(CHARACTER_WIDTH, GRU_UNITS, batch_first=True) for _ in "fb")
        self.head = nn.Linear(2 * GRU_UNITS, 1)

    def encode(self, rows: Ints) -> torch.Tensor:
        tokens = _trimmed(rows)
        lengths = (tokens != PADDING).sum(dim=1, keepdim=True)
        mirror = (lengths - 1 - torch.arange(tokens.shape[1], device=tokens.device)).clamp(min=0)
        readings = (self.forwards, tokens), (self.backwards, tokens.gather(1, mirror))
        return torch.cat([_mean_over_text(gru(self.embedding(text))[0], tokens) for gru, text in readings], 1)

    def forward(self, rows: Ints) -> torch.Tensor:
        return self.head(self.encode(rows))[:, 0]


def _trimmed(rows: Ints) -> torch.Tensor:
    return tensor(rows[:, : np.count_nonzero(rows, axis=1).max()])


def _mean_over_text(states: torch.Tensor, tokens: torch.Tensor) -> torch.Tensor:
    inside = (tokens != PADDING).unsqueeze(2)
    return (states * inside).sum(dim=1) / inside.sum(dim=1)
