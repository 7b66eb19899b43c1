"""A data set served as if it were VK."""

from dataclasses import replace
from random import Random

import numpy as np

from friendprint.sandbox.populations.accounts import (
    COUNTERS,
    DETAILS,
    TODAY,
    AccountTable,
    Floats,
    IdRanges,
    Ids,
    State,
    long_tailed,
    random_by_id,
)
from friendprint.sandbox.populations.population import (
    COMMUNITIES_THAT_LIKE,
    MAIN_POST,
    Comment,
    Page,
    Population,
    WallPost,
    with_pages,
)
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.id_scale import Future, IdScale

FRIENDS, FOLLOWERS, ALBUMS, PHOTOS = map(COUNTERS.index, ("friends", "followers", "albums", "photos"))
POSTS, BOUGHT_POST = 10, 7
# A data set has no own profiles, and blank ones would look like bots'. So bots and humans alike get one that
# is drawn by id, about midway between a thin profile and a person's.
MEDIAN_FOLLOWERS = 100
FILLED_IN = (0.35, 0.4, 0.35, 0.05)  # the share that has each of DETAILS


def replay(dataset: Dataset) -> Population:
    """Build a population where the data set's accounts are the seeds, wall-1_1's likers and club1's members."""
    lists = dataset.lists.with_followers_alone()
    friend_ids, first_rows = np.unique(lists.friend_ids, return_index=True)
    unnamed = ~np.isin(lists.account_ids, friend_ids)
    ids = np.concatenate([friend_ids, lists.account_ids[unnamed]])

    # Of an account that is nobody's friend, the data set tells only how many friends it has.
    unnamed_counters = np.full((unnamed.sum(), len(COUNTERS)), np.nan)
    unnamed_counters[:, FRIENDS] = lists.lengths[unnamed]
    rolls = random_by_id(lists.account_ids[unnamed], "followers")
    unnamed_counters[:, FOLLOWERS] = long_tailed(rolls, MEDIAN_FOLLOWERS, spread=0.7)
    counters = np.vstack([_as_vk_shows(lists.counters[first_rows]), unnamed_counters])
    details = np.column_stack([random_by_id(ids, name) for name in DETAILS]) < FILLED_IN

    hidden = np.concatenate([lists.hidden[first_rows], np.zeros(unnamed.sum(), dtype=bool)])
    states = np.where(hidden, _ways_to_hide(ids), State.OPEN)
    states[hidden & np.isin(ids, lists.account_ids)] = State.CLOSED
    states[hidden & np.isin(ids, lists.account_ids[lists.lengths > 0])] = State.CLOSED_BUT_READABLE

    seeds = lists.account_ids.tolist()
    friends = dict(zip(seeds, np.split(lists.friend_ids, lists.offsets[1:-1]), strict=False))
    return Population(
        accounts=AccountTable(
            ids, states, counters, friends, IdRanges(*dataset.scale), details.astype(float)
        ),
        seeds=seeds,
        members={1: sorted(seeds)},
        likers={MAIN_POST: seeds},
        bots=frozenset(lists.account_ids[dataset.is_bot].tolist()),
    )


def with_clubs(population: Population) -> Population:
    """Add two communities to audit: one of the humans among the seeds, and one that has bought the bots too."""
    random = Random(0)
    humans = [seed for seed in population.seeds if seed not in population.bots]
    bots = sorted(population.bots)
    readers = random.sample(humans, min(len(humans), 200))

    def wall(bought: list[int]) -> list[WallPost]:
        likers = [random.sample(readers, len(readers) // 2) for _ in range(POSTS)]
        return [
            WallPost(
                likers=[*(bought if number == BOUGHT_POST else ()), *people, *COMMUNITIES_THAT_LIKE],
                comments=[Comment(each, people[-2:]) for each in people[:10]],
            )
            for number, people in enumerate(likers, 1)
        ]

    bought = random.sample(bots, min(len(bots), 100))
    pages = {
        -4: Page(title="Padded", name="padded_club", audience=sorted(population.seeds), posts=wall(bought)),
        -6: Page(title="Honest", name="honest_club", audience=sorted(humans), posts=wall([])),
    }
    return with_pages(population, pages)


def moved_to_today(dataset: Dataset, future: Future) -> Dataset:
    """Give the accounts and their friends the ids that they have in this future, in the same order."""
    lists, scale = dataset.lists, IdScale(TODAY.newest_id, TODAY.newest_long_id)
    old = np.union1d(lists.account_ids, lists.friend_ids)
    # Ages have three decimals, so the ids of one age are spread evenly over it.
    ages, turn = dataset.scale.ages(old), np.arange(len(old))
    first, end = (np.searchsorted(ages, ages, side) for side in ("left", "right"))
    low, high = (ages - 0.0005).clip(0), (ages + 0.0005).clip(max=1)
    exact = low + (high - low) * (turn - first + 0.5) / (end - first)
    new = TODAY.ids((future(exact) * (len(TODAY) - len(old))).astype(np.int64) + turn)  # no two alike
    accounts, friends = (new[np.searchsorted(old, ids)] for ids in (lists.account_ids, lists.friend_ids))
    moved = replace(lists, account_ids=accounts, friend_ids=friends, id_age=scale.ages(friends))
    return replace(dataset, lists=moved, scale=scale)


def one_snapshot(lists: FriendLists) -> FriendLists:
    """The lists as a crawl of their replay finds them.

    A friend can have other values in each list, as the lists were collected at different times. VK has
    one value, so the first list that names the friend decides. Take a subset after this, not before.
    """
    _, first_rows, friend_of_row = np.unique(lists.friend_ids, return_index=True, return_inverse=True)
    rows = first_rows[friend_of_row]
    return replace(
        lists,
        id_age=lists.id_age[rows],
        hidden=lists.hidden[rows],
        counters=_as_vk_shows(lists.counters[rows]),
    )


def _as_vk_shows(counters: Floats) -> Floats:
    """Round counters down and tie photos to albums: VK hides the two together, and has no photos without albums."""
    counters = np.floor(counters)
    counters[counters[:, ALBUMS] == 0, PHOTOS] = 0
    counters[np.isnan(counters[:, ALBUMS] + counters[:, PHOTOS]), ALBUMS : PHOTOS + 1] = np.nan
    return counters


def _ways_to_hide(ids: Ids) -> Ids:
    """Make each hidden account closed, deleted or banned, since the data does not tell which it is."""
    ways = np.array([State.CLOSED, State.DELETED, State.BANNED])
    return ways[np.searchsorted([0.7, 0.85], random_by_id(ids, "way to hide"))]
