"""Signals of an account's posts that need no PyTorch: spelling, metadata, timing and repetition."""

from functools import partial
from typing import Any, Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import Recipe
from friendprint.scorer.extras import OWNER, number_columns
from friendprint.scorer.research import signals
from friendprint.scorer.research.signals import (
    POSTS,
    AccountSignal,
    PostSignal,
    fit_on_posts,
    posts_of,
    signal,
)
from friendprint.scorer.research.signals.texts import (
    MARKS,
    fit_grams,
    gram_counts,
    post_inputs,
    post_metadata,
)
from friendprint.scorer.research.stack.classifiers import fit_classifier
from friendprint.scorer.research.stack.committees import Committee

MINUTE, HOUR, DAY = 60, 3_600, 86_400
DATED_POSTS = signals.Source(
    "posts.csv with created_at",
    "dated_post",
    lambda dataset: signals.rows_each(posts_of(dataset).drop_nulls("created_at"), dataset),
)


@signal("ngram", "spelling", POSTS)
class Ngram(PostSignal):
    """The plain baseline for text: TF-IDF of 1 to 4 characters and a logistic regression."""

    committee: Committee

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        posts = posts_of(dataset)
        committee, held_out = fit_on_posts(fit_grams, gram_counts(posts["text"]), posts, dataset, recipe)
        return cls(committee), held_out

    def score_posts(self, posts: pl.DataFrame) -> Floats:
        return self.committee.log_odds(gram_counts(posts["text"]))


@signal("metadata", "metadata", POSTS)
class Metadata(PostSignal):
    """AdaBoost on each post's metadata, as in the blend of Mehta and Bansal."""

    committee: Committee
    columns: list[str]

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        posts = posts_of(dataset)
        columns, adaboost = number_columns(posts), partial(fit_classifier, "adaboost")
        committee, held_out = fit_on_posts(adaboost, post_metadata(posts, columns), posts, dataset, recipe)
        return cls(committee, columns), held_out

    def score_posts(self, posts: pl.DataFrame) -> Floats:
        return self.committee.log_odds(post_metadata(posts, self.columns))

    def inputs(self) -> list[str]:
        return post_inputs(self.columns)


@signal("rhythm", "timing", DATED_POSTS)
class Rhythm(AccountSignal):
    """When an account posts. People post in bursts and sleep, while a timer is even and likes round times."""

    @staticmethod
    def table(dataset: Dataset) -> Floats:
        table = np.full((len(dataset), len(_timing(np.zeros(1)))), np.nan)
        for (owner,), posts in posts_of(dataset).drop_nulls("created_at").group_by(OWNER):
            table[owner] = _timing(posts["created_at"].to_numpy())
        return table

    def inputs(self) -> list[str]:
        return post_inputs(["created_at"])


def _timing(times: Floats) -> list[Any]:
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


@signal("duplicates", "repetition", POSTS)
class Duplicates(AccountSignal):
    """How much an account repeats itself: near-duplicate posts, and posts cut to one pattern."""

    @staticmethod
    def table(dataset: Dataset) -> Floats:
        posts = posts_of(dataset)
        # Spam changes its link from one copy to the next.
        texts = posts["text"].str.replace_all(MARKS["link"], "").str.to_lowercase()
        grams, shapes = normalize(gram_counts(texts, sizes=(4,))), np.log1p(post_metadata(posts, []))
        owners, starts, counts = np.unique(posts[OWNER].to_numpy(), return_index=True, return_counts=True)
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
