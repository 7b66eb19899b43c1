"""Turns stored friends, profiles and posts into the lists, data sets and audiences that the scorer takes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import batched
from typing import TYPE_CHECKING

import numpy as np

from friendprint.app.scoring.models import INTERACTION, POST_NUMBERS, crawl_inputs, rebuilt_model
from friendprint.options import DEPTHS
from friendprint.scorer.arrays import Bools, Ints
from friendprint.scorer.audience import FACTS, Members, State, evidence_of
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import COUNTERS, FriendLists, offsets_of
from friendprint.scorer.id_scale import TODAY, IdScale
from friendprint.scorer.reasons import encode, sentence, wrapped
from friendprint.store.accounts import friend_data, friend_lists, profiles
from friendprint.store.batches import audiences
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.work import Finding
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import Evidence, ProfileState
from friendprint.store.scores.results import OwnScore
from friendprint.store.scores.scores import Current

if TYPE_CHECKING:
    from friendprint.scorer.extras import Extras

ACCOUNTS_A_READ = 500
# Accounts that exist and have no list to be scored by.
STATES_WITHOUT_A_LIST = {
    Evidence.CLOSED: State.CLOSED,
    Evidence.NO_FRIENDS: State.NO_FRIENDS,
    Evidence.PROFILE: State.OPEN,
    Evidence.MASKED: State.OPEN,  # it may well have a list, so the lack of one does not count
}


def scale_of(scored: Batch | Current) -> IdScale:
    return IdScale.of(scored.newest_id, scored.newest_long_id)


def read_lists(
    connection: Connection,
    source: friend_data.Source,
    account_ids: Sequence[int],
    *,
    depth: str,
    scale: IdScale = TODAY,
) -> tuple[FriendLists, Bools]:
    """Read the accounts' lists, and tell for each whether all that the depth collects is stored."""
    with_counters = bool(DEPTHS[depth].most_counted)
    lengths, columns = friend_data.read(connection, source, account_ids, with_counters=with_counters)
    counters = np.full((len(columns["id"]), len(COUNTERS)), np.nan, order="F")
    for index, name in enumerate(COUNTERS):
        if name in columns:
            counters[:, index] = np.where(columns[name] == friend_data.UNKNOWN, np.nan, columns[name])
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
    missing = columns["state"] == friend_data.UNKNOWN
    if with_counters:
        missing |= _counted_at(lists, depth) & (columns["counted"] != 1)
    return lists, np.bincount(lists.owners[missing], minlength=len(lists)) == 0


def stored_dataset(connection: Connection, lists: FriendLists) -> Dataset:
    """Make a data set that reads posts and likes only if a model asks, so score it while the connection is open."""
    # The model was checked against the crawl. These few accounts may well have no post or like.
    dataset = replace(Dataset.of(lists), inputs=crawl_inputs("full"))
    return dataset.with_extras(lambda: read_extras(connection, lists.account_ids.tolist()))


def read_extras(connection: Connection, account_ids: Sequence[int]) -> Extras:
    import polars as pl

    from friendprint.scorer.extras import EDGES, POSTS, PROFILES, Extras, hashed_keys

    posts, likes, followers = [], [], []
    for part in batched(account_ids, ACCOUNTS_A_READ, strict=False):
        walls = profiles.walls_of(connection, part)
        posts += [{"account_id": owner, **post} for owner, wall in walls.items() for post in wall]
        likes += profiles.likes_of(connection, part)
        followers += profiles.followers_of(connection, part)
    liked = hashed_keys(item for _, item in likes)
    return Extras(
        profiles=pl.DataFrame(
            [(account_id, None, count) for account_id, count in followers],
            schema={**PROFILES, "followers": pl.Float64},
            orient="row",
        ),
        posts=pl.DataFrame(posts, schema={**POSTS, **dict.fromkeys(POST_NUMBERS, pl.Float64)}),
        edges=pl.DataFrame(
            {
                "source": [liker for liker, _ in likes],
                "target": liked,
                "relation": [INTERACTION] * len(likes),
            },
            schema=EDGES,
        ),
    )


def without_lists(
    connection: Connection, findings: Sequence[Finding], scale: IdScale
) -> tuple[Members, list[str]]:
    """Make members of accounts from their profiles and the stored lists that name them.

    Also return what each one's own score rests on, as a coded reason.
    """
    ids, model = [each.account_id for each in findings], rebuilt_model()
    lists, _ = read_lists(connection, friend_data.rebuilt_lists(), ids, depth="quick", scale=scale)
    named = np.flatnonzero(lists.lengths >= model.card.fewest_to_score)
    scores = model.score(lists.take(named))
    from_namers = np.full(len(ids), np.nan)
    from_namers[named] = np.minimum(evidence_of(scores.probability, model.base_rate), scores.ceiling)

    causes = {kind: encode(sentence("by_profile", cause=kind.name.lower())) for kind in STATES_WITHOUT_A_LIST}
    causes[Evidence.MASKED] = encode(sentence("by_id", cause="masked"))
    reasons = [causes[each.evidence] for each in findings]
    for at, reason in zip(named.tolist(), scores.coded_reason, strict=True):
        if not np.isnan(from_namers[at]):
            reasons[at] = wrapped("rebuilt", reason, cause=findings[at].evidence.name.lower())
    facts = audiences.own_facts(connection, ids)
    members = Members.of(
        ids,
        scale.ages(lists.account_ids),
        [STATES_WITHOUT_A_LIST[each.evidence] for each in findings],
        facts=np.array([facts[each] for each in ids], dtype=np.float64).reshape(-1, len(FACTS)),
        rebuilt_evidence=from_namers,
        rebuilt_friends=lists.lengths,
    )
    return members, reasons


def with_lists(scores: Sequence[OwnScore], scale: IdScale, base_rate: float) -> Members:
    """Make members of accounts that were scored by their lists. `with_friends` gives them the lists."""
    ids = np.array([each.account_id for each in scores], dtype=np.int64)
    own = np.array([each.probability for each in scores], dtype=np.float64)
    return Members.of(ids, scale.ages(ids), list_evidence=evidence_of(own, base_rate))


def with_friends(database: Database, batch_id: int, members: Members, listed: Sequence[OwnScore]) -> Members:
    """Let the members read their lists, a few at a time, since all of them may not fit the memory."""
    supplied = {each.account_id for each in listed if each.evidence == Evidence.SUPPLIED_LIST}

    def read[T](
        query: Callable[[Connection, list[int], int | None], dict[int, T]], ids: set[int]
    ) -> dict[int, T]:
        with database.read() as connection:
            return query(connection, [*ids - supplied], None) | query(connection, [*ids & supplied], batch_id)

    def lists_of(ids: Ints) -> list[Ints]:
        stored = read(friend_lists.friend_ids, set(ids.tolist()))
        return [stored.get(each, ids[:0]) for each in ids.tolist()]

    lengths = read(friend_lists.lengths, {each.account_id for each in listed})
    offsets = offsets_of([lengths.get(each, 0) for each in members.ids.tolist()])
    return replace(members, offsets=offsets, read_lists=lists_of)


def _counted_at(lists: FriendLists, depth: str) -> Bools:
    """Mark the friend rows whose counters the depth collects."""
    every_counter = replace(lists, counters=np.ones_like(lists.counters))
    return np.isfinite(every_counter.at_depth(depth).counters[:, COUNTERS.index("posts")])
