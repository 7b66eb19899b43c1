"""Friend lists with what is known of their accounts, and names for what a data set has and a model reads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from friendprint.errors import ScorerError
from friendprint.options import find_depth
from friendprint.scorer.arrays import Bools, Floats, Texts
from friendprint.scorer.friend_lists import COUNTERS, FriendLists
from friendprint.scorer.id_scale import IN_2020, IdScale

if TYPE_CHECKING:
    from friendprint.scorer.extras import Extras

FRIEND_LISTS, POSTS = "friends.csv", "posts.csv"

QUALITIES = ("low", "mid", "high")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Accounts with their friend lists and labels. Every array has an entry for each account."""

    lists: FriendLists
    labels: Floats  # 1 bot, 0 human, NaN unlabelled
    groups: Texts  # a bot's seller or a human's community; "" unknown
    qualities: Texts  # a bot's quality, one of QUALITIES; "" unknown or human
    names: Texts  # what the source calls the account
    held_out: Bools  # in the test split of the paper's data
    scale: IdScale  # which turns the ids into their ages
    source: str  # names the data in messages and in model files
    inputs: frozenset[str]  # what the source has or collects, beside what its extras hold
    credit: str = ""
    read_extras: Callable[[], Extras] | None = None  # called only by a detector that uses them

    @classmethod
    def of(
        cls,
        lists: FriendLists,
        labels: ArrayLike | None = None,
        *,
        groups: ArrayLike | None = None,
        qualities: ArrayLike | None = None,
        names: ArrayLike | None = None,
        scale: IdScale = IN_2020,
        source: str = "the data set",
    ) -> Self:
        """Build a data set. `labels` holds True or 1 for a bot, False or 0 for a human, and None or NaN for neither."""

        def texts(values: ArrayLike | None) -> Texts:
            given = [""] * len(lists) if values is None else np.asarray(values, dtype=object)
            return np.array(["" if value is None else str(value) for value in given], dtype=object)

        return cls(
            lists=lists,
            labels=np.full(len(lists), np.nan) if labels is None else np.asarray(labels, dtype=np.float64),
            groups=texts(groups),
            qualities=texts(qualities),
            names=texts(lists.account_ids if names is None else names),
            held_out=np.zeros(len(lists), dtype=bool),
            scale=scale,
            source=source,
            inputs=inputs_of(lists),
        )

    def __len__(self) -> int:
        return len(self.lists)

    @property
    def is_bot(self) -> Bools:
        return np.equal(self.labels, 1)

    @property
    def extras(self) -> Extras:
        from friendprint.scorer.extras import Extras

        return self.read_extras() if self.read_extras else Extras()

    def require(self, inputs: Iterable[str], reader: str) -> None:
        lacking = [each for each in inputs if each not in self.inputs and each not in self.extras.inputs]
        if lacking:
            named = FRIEND_LISTS if FRIEND_LISTS in lacking else " and ".join(lacking)
            raise ScorerError(f"{reader} needs {named}, and {self.source} has nothing there.")

    def with_extras(self, read: Callable[[], Extras]) -> Self:
        """Attach extras. They are read at most once, and shared by every part taken from this data set."""
        return replace(self, read_extras=cache(read))

    def take(self, indices: ArrayLike) -> Self:
        wanted = np.asarray(indices)
        return replace(
            self,
            lists=self.lists.take(wanted),
            labels=self.labels[wanted],
            groups=self.groups[wanted],
            qualities=self.qualities[wanted],
            names=self.names[wanted],
            held_out=self.held_out[wanted],
        )

    def learnable(self) -> Self:
        """Keep the accounts with a label and at least one friend."""
        return self.take(~np.isnan(self.labels) & (self.lists.lengths > 0))

    def split(self, name: str) -> Self:
        """Take the "development" or "test" split, or "all". Only the paper's data has a test split."""
        wanted = {"development": ~self.held_out, "test": self.held_out, "all": np.ones(len(self), bool)}[name]
        if len(self) and not wanted.any():
            raise ScorerError(f"{self.source} has no accounts in the {name} split. Choose another split.")
        return self if wanted.all() else self.take(wanted)

    def kinds(self) -> Texts:
        """Give each account "human" or a bot's quality, and "" where that is unknown."""
        graded = self.is_bot & np.isin(self.qualities, QUALITIES)
        if not graded.any():
            raise ScorerError(f"{self.source} gives no bot a quality (low, mid or high), which classes need.")
        return np.where(graded, self.qualities, np.where(self.labels == 0, "human", "")).astype(object)


def in_table(table: str, columns: Iterable[str]) -> list[str]:
    """Name columns as inputs, in the words that a refusal shows."""
    return [f"{table}.csv with {column}" for column in columns]


def counters_at(depth: str) -> tuple[str, ...]:
    return COUNTERS if find_depth(depth).most_counted else ("followers",)


def friend_inputs(depth: str) -> list[str]:
    return [FRIEND_LISTS, *in_table("friends", counters_at(depth))]


def inputs_of(lists: FriendLists) -> frozenset[str]:
    shown = [
        name for name, column in zip(COUNTERS, lists.counters.T, strict=True) if np.isfinite(column).any()
    ]
    return frozenset([FRIEND_LISTS, *in_table("friends", shown)] if lists.lengths.any() else [])
