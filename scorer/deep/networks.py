"""Training, keeping and running any network, on a GPU where there is one."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.stack.classifiers import balanced_rows

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
ROWS_AT_ONCE = 256

type Weights = dict[str, NDArray[np.float32]]


def tensor(array: NDArray[Any]) -> torch.Tensor:
    return torch.tensor(array, dtype=torch.float32 if array.dtype.kind == "f" else torch.int64, device=DEVICE)


def taught[Network: torch.nn.Module](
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
    """A new network after `steps` on balanced batches, with a rate that falls to nothing."""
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
