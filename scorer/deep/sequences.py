"""The recurrent networks, and texts as the rows of token numbers that they read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
import polars as pl
import torch
from torch import nn

from friendprint.scorer.arrays import Floats, Ints
from friendprint.scorer.deep.networks import tensor

PADDING, UNKNOWN, FIRST_TOKEN = 0, 1, 2
LSTM_UNITS, GRU_UNITS, CHARACTER_WIDTH = 32, 250, 24


def vocabulary_of(texts: pl.Series, most: int) -> list[str]:
    """The commonest tokens. One seen once is left out, so that the network learns what unknown means."""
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
