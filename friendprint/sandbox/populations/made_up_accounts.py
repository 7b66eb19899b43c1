"""Makes up an account and its posts for every id, when it is asked for.

The shapes follow the paper's data: a bot's friends have newer ids, are more often hidden, have fewer
followers and posts, and include many accounts that accept every friend request.
"""

from collections import defaultdict
from enum import IntEnum
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from friendprint.sandbox.populations.accounts import (
    COUNTERS,
    DETAILS,
    Floats,
    IdRanges,
    Ids,
    State,
    distinct,
    long_tailed,
    random_by_id,
)

# Bots mostly advertise on a timer, and people mostly chat at odd hours.
FIRST_DATE = 1_500_000_000
HOUR = 3_600
OUT_OF_CHARACTER = 0.2  # the share of posts in the other kind's voice

CHAT = (
    ("Сегодня", "Вчера вечером", "Наконец-то", "В выходные", "Опять"),
    ("гуляли у реки", "испекли пирог", "были у бабушки", "чинили велосипед", "смотрели старое кино"),
    (")", "и очень устали", "всей семьёй", "под дождём...", ""),
)
ADVERTS = (
    ("ВНИМАНИЕ!", "Только сегодня!", "Акция!", "Успей!"),
    ("Заработок без вложений", "Скидки до 90%", "Розыгрыш призов", "Подписчики за час"),
    ("https://example.com/win", "#конкурс #репост", "Пиши в личку!!!"),
)


PLAIN_UP_TO = 1_000  # the ids that people try first are open humans with friends
MOST_FRIENDS = 10_000
FARMS = 3
FARM_CIRCLE = 300  # accounts that the bots of one farm befriend again and again


class Kind(IntEnum):
    HUMAN = 0
    BOT = 1
    COLLECTOR = 2  # a person who accepts every friend request


MEDIAN_FRIENDS = np.array([170.0, 140.0, 4_000.0])
FOLLOWING = np.array([1.0, 0.1, 4.0])  # how many followers each kind has, beside a human of its age
# How often each kind (row) has filled in each of DETAILS.
FILLED_IN = np.array([[0.5, 0.6, 0.55, 0.1], [0.15, 0.25, 0.15, 0.02], [0.7, 0.7, 0.5, 0.3]])
# How readily each kind (row) befriends each kind (column).
AFFINITY = np.array([[1.0, 0.2, 0.5], [1.0, 6.0, 14.0], [1.0, 2.0, 3.0]])


class MadeUpAccounts:
    def __init__(self, seed: int, issued: IdRanges) -> None:
        self.seed = seed
        self.issued = issued
        self._ties: defaultdict[int, list[int]] = defaultdict(list)
        # A deep crawl asks about one account with four methods, close together.
        self._recent_counters = lru_cache(maxsize=4_096)(self._draw_counters)
        self._circles = [
            self._strangers(np.random.default_rng([seed, 0, farm]), Kind.BOT, FARM_CIRCLE, 0.68 + 0.05 * farm)
            for farm in range(FARMS)
        ]

    def befriend(self, one: int, other: int) -> None:
        """Add a friendship that shows from both sides. All others are drawn for each list alone."""
        self._ties[one].append(other)
        self._ties[other].append(one)

    def ids_at(self, newness: Floats) -> Ids:
        return self.issued.ids((newness * (len(self.issued) - 1)).astype(np.int64))

    def kinds(self, ids: Ids) -> Ids:
        luck = random_by_id(ids, "kind", self.seed)
        bot_share = 0.01 + 0.3 * self._newness(ids) ** 3
        kinds = np.where(luck < bot_share, Kind.BOT, np.where(luck > 0.88, Kind.COLLECTOR, Kind.HUMAN))
        return np.where(ids <= PLAIN_UP_TO, Kind.HUMAN, kinds)

    def farms(self, ids: Ids) -> Ids:
        return (random_by_id(ids, "farm", self.seed) * FARMS).astype(np.int64)

    def states(self, ids: Ids) -> Ids:
        luck = random_by_id(ids, "state", self.seed) / (0.19 + 0.17 * self._newness(ids))
        by_luck = np.array([State.CLOSED, State.DELETED, State.BANNED, State.OPEN])
        states = by_luck[np.searchsorted([0.7, 0.85, 1.0], luck)]
        states[ids <= PLAIN_UP_TO] = State.OPEN
        states[self.issued.places(ids) < 0] = State.UNKNOWN
        return states

    def followers_count(self, ids: Ids) -> Floats:
        return self._followers(ids) + self.list_lengths(ids)

    def _followers(self, ids: Ids) -> Floats:
        median = (140 - 70 * self._newness(ids)) * FOLLOWING[self.kinds(ids)]
        return self._count(ids, "followers", median, 0.7)

    def details(self, ids: Ids) -> Floats:
        rolls = np.column_stack([random_by_id(ids, name, self.seed) for name in DETAILS])
        return np.asarray(rolls < FILLED_IN[self.kinds(ids)], dtype=np.float64)

    def list_lengths(self, ids: Ids) -> Ids:
        lengths = np.minimum(self._count(ids, "friends", MEDIAN_FRIENDS[self.kinds(ids)], 0.55), MOST_FRIENDS)
        lengths[random_by_id(ids, "friendless", self.seed) < 0.04] = 0
        return np.where(ids <= PLAIN_UP_TO, np.clip(lengths, 60, 400), lengths).astype(np.int64)

    def counters(self, account_id: int) -> Floats:
        return self._recent_counters(account_id)

    def _draw_counters(self, account_id: int) -> Floats:
        ids = np.array([account_id])
        newness = self._newness(ids)
        albums = self._count(ids, "albums", 2.0 - 1.4 * newness, 1.0)
        counts = {
            "friends": self.list_lengths(ids),
            "groups": self._count(ids, "groups", 95 - 60 * newness, 0.9),
            "followers": self._followers(ids),
            "subscriptions": self._count(ids, "subscriptions", 85 + 20 * newness, 0.9),
            "albums": albums,
            "photos": albums * self._count(ids, "photos", 12 - 11 * newness, 1.2),
            "posts": self._count(ids, "posts", 280 * 0.07**newness, 1.4),
        }
        row = np.concatenate([counts[counter] for counter in COUNTERS], dtype=float)
        hideable = (["friends"], ["groups"], ["posts"], ["albums", "photos"])
        choice = int(random_by_id(ids, "privacy", self.seed)[0] * 200)
        if choice < len(hideable):
            row[[COUNTERS.index(counter) for counter in hideable[choice]]] = np.nan
        return row

    def friends(self, account_id: int) -> Ids:
        ids = np.array([account_id])
        kind, length = Kind(self.kinds(ids)[0]), int(self.list_lengths(ids)[0])
        random = np.random.default_rng([self.seed, account_id])
        known = np.array(self._ties.get(account_id, []), dtype=np.int64)
        if kind is Kind.BOT:
            circle = random.permutation(self._circles[self.farms(ids)[0]])
            known = np.union1d(known, circle[: length // 2])
        newness = random.beta(14, 5) if kind is Kind.BOT else random.beta(4, 10)
        strangers = self._strangers(random, kind, max(length - len(known), 0), newness)
        friends = distinct(np.concatenate([known, strangers]))
        return np.asarray(friends[friends != account_id])

    def _strangers(self, random: np.random.Generator, kind: Kind, count: int, mean_newness: float) -> Ids:
        newness = random.beta(3.5 * mean_newness, 3.5 * (1 - mean_newness), size=4 * count)
        met = distinct(self.ids_at(newness))
        waits = random.exponential(size=len(met)) / AFFINITY[kind, self.kinds(met)]
        return met[np.argsort(waits)[:count]]

    def _newness(self, ids: Ids) -> Floats:
        return np.asarray(self.issued.places(ids).clip(0) / len(self.issued))

    def _count(self, ids: Ids, counter: str, median: Floats | float, spread: float) -> Floats:
        return np.minimum(long_tailed(random_by_id(ids, counter, self.seed), median, spread), 500_000)


def made_up_post(account_id: int, number: int, *, is_bot: bool) -> dict[str, Any]:
    """Make up a post, the same every time. A higher number is a later one."""
    random = Random(f"{account_id} {number}")
    phrases = ADVERTS if is_bot != (random.random() < OUT_OF_CHARACTER) else CHAT
    return {
        "id": number,
        "owner_id": account_id,
        "date": FIRST_DATE + number * HOUR + (0 if is_bot else random.randrange(HOUR)),
        "text": " ".join(map(random.choice, phrases)).strip(),
        "likes": {"count": random.randrange(4 if is_bot else 25)},
        "reposts": {"count": random.randrange(3)},
        "comments": {"count": random.randrange(2 if is_bot else 6)},
    }
