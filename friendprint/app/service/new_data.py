"""Finds the accounts whose data has changed since they were scored."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from friendprint.app.scoring.stored_members import STATES_WITHOUT_A_LIST
from friendprint.depths import DEPTHS
from friendprint.store import (
    evidence,
    friend_lists,
    known_friends,
    list_index,
    profile_rows,
    profiles,
    scores,
)
from friendprint.store.database import Connection, Database
from friendprint.store.friend_lists import StoredList
from friendprint.store.friend_rows import FriendRows, distinct
from friendprint.store.known_friends import KnownFriends
from friendprint.store.scores import Current
from friendprint.store.tables import Evidence

COMMIT_SECONDS = 60  # a change can become visible this long after the time that it bears
MOST_OWN_PROFILES = 500_000


class NewData:
    """It keeps what VK has said of friends since the last run from one shard to the next."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._news: dict[int, KnownFriends] = {}  # of one run, by its id

    def mark_outdated(self, accounts: Sequence[Current], run_id: int, since: float) -> set[int]:
        """Returns those that it marked. Their lists get what newer ones say of the same friends."""
        after = {each.account_id: max(since, each.read_at - COMMIT_SECONDS) for each in accounts}
        listed = [each.account_id for each in accounts if each.evidence == Evidence.OWN_LIST]
        listless = [each.account_id for each in accounts if each.evidence in STATES_WITHOUT_A_LIST]
        counted = {each.account_id for each in accounts if DEPTHS[each.depth].most_counted}
        with self._database.read() as connection:
            if run_id not in self._news:
                self._news.clear()  # so that the last run's is not in memory beside this one's
                self._news[run_id] = _news_since(connection, since)
            news = self._news[run_id]
            changes = [(each, at) for each, (_, at) in friend_lists.dates(connection, listed).items()]
            changes += _named_at(connection, listless)
            parts = evidence.in_parts(connection, evidence.own_lists(), listed)
        outdated = {each for each, at in changes if at > after[each]}
        for part in parts:
            with self._database.read() as connection:
                lists = friend_lists.read(connection, part if news else [*counted.intersection(part)])
                recounted = _counted_at(connection, {each: lists[each] for each in counted & lists.keys()})
            outdated |= {each for each, at in recounted if at > after[each]}
            outdated |= self._amend(lists, news)
        if outdated:
            with self._database.write() as connection:
                scores.mark_outdated(connection, sorted(outdated))
        return outdated

    def _amend(self, lists: dict[int, StoredList], news: KnownFriends) -> set[int]:
        rows = {account: each.rows() for account, each in lists.items()}
        held = FriendRows.end_to_end([*rows.values()])
        owners = np.repeat(np.array([*rows], dtype=np.int64), [len(each) for each in rows.values()])
        differing = distinct(owners[news.contradicted(held)]).tolist()
        if differing:
            # Together, since the difference cannot be found again once a list is amended.
            with self._database.write() as connection:
                for each in differing:
                    friend_lists.amend(connection, each, lists[each], news.update(rows[each]))
                scores.mark_outdated(connection, differing)
        return set(differing)


def _news_since(connection: Connection, since: float) -> KnownFriends:
    news = KnownFriends()
    news.add(profile_rows.fetched_since(connection, since, most=MOST_OWN_PROFILES))
    lists = (rows for _, rows in friend_lists.latest(connection, since, math.inf))
    news.add_older(known_friends.runs_of(lists, fetched_after=since, most=news.room))
    return news


def _named_at(connection: Connection, account_ids: Sequence[int]) -> Iterator[tuple[int, float]]:
    """When the newest list that names each was fetched."""
    namers = list_index.namers(connection, account_ids)
    dates = friend_lists.dates(connection, [*set().union(*namers.values())])
    for account_id, owners in namers.items():
        yield account_id, max((dates[each][0] for each in owners if each in dates), default=0)


def _counted_at(connection: Connection, lists: dict[int, StoredList]) -> list[tuple[int, float]]:
    """When a counter of any friend on each list was last fetched."""
    return [
        (account, profiles.last_counted_at(connection, each.friends.tolist()))
        for account, each in lists.items()
    ]
