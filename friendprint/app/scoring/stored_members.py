"""Turns what is stored of some accounts into the members of an audience."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from friendprint.app.scoring.models import rebuilt_model
from friendprint.app.scoring.stored_inputs import read_lists
from friendprint.scorer.arrays import Ints
from friendprint.scorer.audience import FACTS, Members, State, evidence_of
from friendprint.scorer.friend_lists import offsets_of
from friendprint.scorer.id_scale import IdScale
from friendprint.scorer.reasons import encode, sentence, wrapped
from friendprint.store.accounts import friend_data, friend_lists
from friendprint.store.batches import audiences
from friendprint.store.batches.work import Finding
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import Evidence
from friendprint.store.scores.results import OwnScore

# Accounts that exist and have no list to be scored by.
STATES_WITHOUT_A_LIST = {
    Evidence.CLOSED: State.CLOSED,
    Evidence.NO_FRIENDS: State.NO_FRIENDS,
    Evidence.PROFILE: State.OPEN,
    Evidence.MASKED: State.OPEN,  # it may well have a list, so the lack of one does not count
}


class WithReasons(NamedTuple):
    members: Members
    reasons: list[str]  # what each one's own score rests on, coded


def without_lists(connection: Connection, findings: Sequence[Finding], scale: IdScale) -> WithReasons:
    """They are known by their profiles, and by the stored lists that name them."""
    ids, model = [each.account_id for each in findings], rebuilt_model()
    lists, _ = read_lists(connection, friend_data.rebuilt_lists(), ids, depth="quick", scale=scale)
    named = np.flatnonzero(lists.lengths >= model.card.fewest_to_score)
    scores = model.score(lists.take(named))
    from_namers = np.full(len(ids), np.nan)
    from_namers[named] = evidence_of(scores.probability, model.base_rate)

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
    return WithReasons(members, reasons)


def with_lists(scores: Sequence[OwnScore], scale: IdScale, base_rate: float) -> Members:
    """Their own scores stand. `with_friends` gives them their lists."""
    ids = np.array([each.account_id for each in scores], dtype=np.int64)
    own = np.array([each.probability for each in scores], dtype=np.float64)
    return Members.of(ids, scale.ages(ids), list_evidence=evidence_of(own, base_rate))


def with_friends(database: Database, batch_id: int, members: Members, listed: Sequence[OwnScore]) -> Members:
    """The lists are read a few at a time when they are compared, since all of them may not fit the memory."""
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
