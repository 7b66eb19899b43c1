"""When an account posts. People post in bursts and sleep, while a timer is even and likes round times."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.extras import OWNER
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.learners import Committee, fit_on_accounts, read_accounts
from friendprint.scorer.research.stack.signal import DATED_POSTS, Reading, Signal, posts_of
from friendprint.scorer.research.stack.texts import post_inputs

MINUTE, HOUR, DAY = 60, 3_600, 86_400


@storable
@dataclass(frozen=True, eq=False)
class Rhythm:
    committee: Committee

    def read(self, dataset: Dataset) -> Reading:
        return read_accounts(self.committee, _table(dataset))


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Rhythm, Floats]:
    committee, held_out = fit_on_accounts("forest", _table(dataset), dataset, recipe)
    return Rhythm(committee), held_out


def _table(dataset: Dataset) -> Floats:
    table = np.full((len(dataset), len(_traits(np.zeros(1)))), np.nan)
    for (owner,), posts in posts_of(dataset).drop_nulls("created_at").group_by(OWNER):
        table[owner] = _traits(posts["created_at"].to_numpy())
    return table


def _traits(times: Floats) -> list[Any]:
    gaps = np.diff(times) if len(times) > 1 else np.zeros(1)
    hours = np.bincount((times % DAY // HOUR).astype(np.int64), minlength=24) / len(times)
    clock = np.sort(times % DAY)
    return [
        len(times),
        times[-1] - times[0],
        *np.quantile(gaps, [0, 0.1, 0.25, 0.5, 0.75, 0.9, 1]),
        gaps.std() / (gaps.mean() + 1),
        np.log1p(gaps).std(),
        *(np.mean(gaps < limit) for limit in (2, MINUTE, 10 * MINUTE, HOUR)),
        *(np.mean(times % step == 0) for step in (MINUTE, 5 * MINUTE)),
        len(np.unique(times % MINUTE)) / min(len(times), MINUTE),
        *hours.reshape(6, 4).sum(axis=1),
        hours @ hours,
        np.diff(clock, append=clock[0] + DAY).max(),  # the longest quiet stretch of the day
    ]


SIGNAL = Signal("timing", DATED_POSTS, fit, lambda _: post_inputs(["created_at"]))
