"""Turns stored friends into the arrays that the scorer takes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from friendprint.depths import DEPTHS
from friendprint.scorer.arrays import Bools
from friendprint.scorer.friend_lists import COUNTERS, FriendLists, offsets_of
from friendprint.scorer.id_scale import TODAY, IdScale
from friendprint.store import evidence
from friendprint.store.batches import Batch
from friendprint.store.database import Connection
from friendprint.store.scores import Current
from friendprint.store.tables import ProfileState


def scale_of(scored: Batch | Current) -> IdScale:
    return IdScale.of(scored.newest_id, scored.newest_long_id)


def read_lists(
    connection: Connection,
    source: evidence.Source,
    account_ids: Sequence[int],
    *,
    depth: str,
    scale: IdScale = TODAY,
) -> tuple[FriendLists, Bools]:
    """The accounts' lists, and for each whether all that the depth collects is stored."""
    with_counters = bool(DEPTHS[depth].most_counted)
    lengths, columns = evidence.read(connection, source, account_ids, with_counters=with_counters)
    counters = np.full((len(columns["id"]), len(COUNTERS)), np.nan, order="F")
    for index, name in enumerate(COUNTERS):
        if name in columns:
            counters[:, index] = np.where(columns[name] == evidence.UNKNOWN, np.nan, columns[name])
    masked = columns["state"] == ProfileState.MASKED
    lists = FriendLists(
        account_ids=np.array(account_ids, dtype=np.int64),
        offsets=offsets_of(lengths),
        friend_ids=columns["id"],
        id_age=scale.ages(columns["id"]),
        hidden=(columns["state"] != ProfileState.OPEN) & ~masked,
        counters=counters,
        masked=masked,
    )
    missing = columns["state"] == evidence.UNKNOWN
    if with_counters:
        missing |= _counted_at(lists, depth) & (columns["counted"] != 1)
    return lists, np.bincount(lists.owners[missing], minlength=len(lists)) == 0


def _counted_at(lists: FriendLists, depth: str) -> Bools:
    """The friend rows whose counters the depth collects."""
    every_counter = replace(lists, counters=np.ones_like(lists.counters))
    return np.isfinite(every_counter.at_depth(depth).counters[:, COUNTERS.index("posts")])
