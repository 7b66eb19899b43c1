"""How much an account repeats itself: near-duplicate posts, and posts cut to one pattern."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.learners import Committee, fit_on_accounts, read_accounts
from friendprint.scorer.research.stack.signal import POSTS, Reading, Signal, owners_of, posts_of
from friendprint.scorer.research.stack.texts import MARKS, gram_counts, post_metadata


@storable
@dataclass(frozen=True, eq=False)
class Duplicates:
    committee: Committee

    def read(self, dataset: Dataset) -> Reading:
        return read_accounts(self.committee, _table(dataset))


def fit(dataset: Dataset, recipe: Recipe) -> tuple[Duplicates, Floats]:
    committee, held_out = fit_on_accounts("forest", _table(dataset), dataset, recipe)
    return Duplicates(committee), held_out


def _table(dataset: Dataset) -> Floats:
    posts = posts_of(dataset)
    # Spam changes its link from one copy to the next.
    texts = posts["text"].str.replace_all(MARKS["link"], "").str.to_lowercase()
    grams, shapes = normalize(gram_counts(texts, sizes=(4,))), np.log1p(post_metadata(posts, []))
    owners, starts, counts = np.unique(owners_of(posts), return_index=True, return_counts=True)
    spans = [slice(start, start + count) for start, count in zip(starts, counts, strict=True)]
    rows = [[*_likeness(grams[span], texts[span]), *shapes[span].std(axis=0)] for span in spans]
    table = np.full((len(dataset), len(rows[0])), np.nan)
    table[owners] = rows
    return table


def _likeness(grams: csr_array, texts: pl.Series) -> list[float]:
    cosines = (grams @ grams.T).toarray()
    np.fill_diagonal(cosines, 0)
    nearest = cosines.max(axis=1)
    return [
        cosines.sum() / max(len(texts) * (len(texts) - 1), 1),
        *np.quantile(nearest, [0.25, 0.5, 0.75, 1]),
        *(np.mean(nearest > limit) for limit in (0.5, 0.9)),
        *(ends.n_unique() / len(texts) for ends in (texts.str.head(8), texts.str.tail(2))),
    ]


SIGNAL = Signal("repetition", POSTS, fit)
