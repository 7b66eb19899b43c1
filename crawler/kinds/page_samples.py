"""The audiences of a page, and the numbers that they have in its batch."""

import heapq
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import takewhile
from typing import NamedTuple

from friendprint.crawler.budget.forecast import calls_an_account
from friendprint.crawler.collect.sampling import Stratum
from friendprint.crawler.sources.own_profile import UNREADABLE
from friendprint.options import DEPTHS
from friendprint.store.accounts import profiles
from friendprint.store.batches import audiences, audits, batches, seed_entries
from friendprint.store.batches.audits import Page, Post
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.seed_entries import POSITIONS_A_SEED, Unlisted
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage
from friendprint.store.service import spending

FOLLOWERS = 0  # or members
# Everybody who liked, or commented on, any of the posts.
ALL_LIKERS, ALL_COMMENTERS = 1, 2
FIRST_POST = 4


def likers_of(post: int) -> int:
    """The audience number of the likers of the post at this place on the page."""
    return FIRST_POST + 2 * post


def commenters_of(post: int) -> int:
    return likers_of(post) + 1


def post_of(number: int) -> int:
    return (number - FIRST_POST) // 2


def of_likers(numbers: Iterable[int]) -> list[int]:
    return [each for each in numbers if each >= FIRST_POST and each == likers_of(post_of(each))]


def of_commenters(numbers: Iterable[int]) -> list[int]:
    return [each for each in numbers if each >= FIRST_POST and each == commenters_of(post_of(each))]


def of_own_posts(numbers: Iterable[int], posts: Sequence[Post]) -> list[int]:
    """Leave out the audiences of co-authored posts, whose likes the page does not answer for."""
    return [each for each in numbers if each < FIRST_POST or not posts[post_of(each)]["is_coauthored"]]


def pools(numbers: Iterable[int], posts: Sequence[Post]) -> dict[int, list[int]]:
    """The audiences that each of the two pools is made of."""
    own = of_own_posts(numbers, posts)
    return {ALL_LIKERS: of_likers(own), ALL_COMMENTERS: of_commenters(own)}


def page_name(owner_id: int) -> str:
    return f"id{owner_id}" if owner_id > 0 else f"club{-owner_id}"


def pool_name(owner_id: int, number: int) -> str:
    return f"{page_name(owner_id)}/{'likers' if number == ALL_LIKERS else 'commenters'}"


# Shares a page's calls out among its audiences. Everything here is a pure function.
#
# All of a page's accounts stand in one random order, and each audience's sample is the start of its own accounts
# in that order. So every sample is fair, can grow later, and shares as many accounts as it can with the others.

type Queues = Mapping[int, Sequence[int]]  # the accounts of each audience, by its number

MOST_POSTS, CALLS_A_POST = 10, 45
MOST_PAGES_LISTED = 100
FIRST_ROUND = 0.7  # of the calls that the listing leaves
SAFETY = 0.93  # lists can be longer than usual
MOST_CREDIT = 1.15  # for lists that turn out cheaper than usual
ENOUGH_FOR_A_SHARE = 24  # a share needs 20 accounts that still exist
# Samples grow in proportion to these.
FOLLOWERS_WEIGHT, COMMENTERS_WEIGHT, ALL_POSTS_WEIGHT, MOST_POST_WEIGHT = 7.0, 1.5, 10.0, 3.0
SUSPECT_SHARE, SUSPECT_WEIGHT = 0.1, 4.0
GOLDEN = (5**0.5 - 1) / 2


class Scope(NamedTuple):
    """How widely a page is looked at before any friend list is read."""

    posts: int
    calls_for_followers: int  # to list them
    calls_a_post: int  # to list its likers, and again for its commenters
    most_followers: int  # whose profiles are read
    most_of_a_post: int


class Seen(NamedTuple):
    """What the first round found of one post."""

    share: float | None
    is_settled: bool


def scope_of(calls: int) -> Scope:
    return Scope(
        posts=max(1, min(MOST_POSTS, calls // CALLS_A_POST)),
        calls_for_followers=max(1, min(MOST_PAGES_LISTED, calls // 16)),
        calls_a_post=max(2, min(MOST_PAGES_LISTED, calls // 150)),
        most_followers=min(10 * calls, 100_000),
        most_of_a_post=min(max(calls, 300), 10_000),
    )


def turns_of(listed: Queues, kinds: Mapping[int, Stratum], seed: str) -> dict[int, int]:
    """A random order in which alike accounts lie evenly apart, so that any start of it has its share of each."""
    held_by: dict[int, list[int]] = defaultdict(list)
    for number in sorted(listed):
        for each in listed[number]:
            held_by[each].append(number)
    alike = sorted(held_by, key=lambda each: (held_by[each], kinds[each], each))
    start = random.Random(seed).random()
    order = sorted(range(len(alike)), key=lambda place: (start + place * GOLDEN) % 1)
    return {alike[place]: turn for turn, place in enumerate(order)}


def queues_of(listed: Queues, turns: Mapping[int, int], pools: Queues) -> dict[int, list[int]]:
    """Put each audience's accounts in turn, and add the two audiences that pool the posts."""
    pooled = {
        pool: {each for number in numbers for each in listed[number]} for pool, numbers in pools.items()
    }
    return {number: sorted(ids, key=turns.__getitem__) for number, ids in {**listed, **pooled}.items() if ids}


def weights_of(queues: Queues, seen: Mapping[int, Seen]) -> dict[int, float]:
    """Weigh the samples. A settled post gets no more, and another gets more the more suspect it looks."""
    posts = of_likers(queues)
    weights = {FOLLOWERS: FOLLOWERS_WEIGHT, ALL_COMMENTERS: COMMENTERS_WEIGHT}
    for number in posts:
        share, is_settled = seen.get(number, Seen(None, False))
        suspicion = min(1, (share or 0) / SUSPECT_SHARE) ** 2
        usual = min(MOST_POST_WEIGHT, ALL_POSTS_WEIGHT / len(posts))
        weights[number] = usual * (1 if is_settled else 1 + (SUSPECT_WEIGHT - 1) * suspicion)
    return {number: weight for number, weight in weights.items() if number in queues}


def calls_for_a_round(for_lists: float, usual_cost_so_far: float, left: float) -> float:
    """The next round's calls, at the usual cost. Stored accounts earn little credit, so a repeat stays cheap."""
    if not usual_cost_so_far:
        return min(for_lists, left) * FIRST_ROUND
    price = max(1 / MOST_CREDIT, (for_lists - left) / usual_cost_so_far)
    return min(MOST_CREDIT * for_lists - usual_cost_so_far, SAFETY * left / price)


def allocate(
    queues: Queues, weights: Mapping[int, float], costs: Mapping[int, float], calls: float, taken: Set[int]
) -> set[int]:
    """The accounts to crawl beside those that are `taken`. They cost no more than `calls`."""

    def claim(number: int, size: int) -> tuple[float, int, int]:
        return (0 if size < ENOUGH_FOR_A_SHARE else size / weights[number]), number, size

    added: set[int] = set()
    waiting = sorted(claim(number, 0) for number in weights if queues[number])
    while waiting:
        _, number, size = heapq.heappop(waiting)
        account = queues[number][size]
        if account not in taken and account not in added:
            if costs[account] > max(0, calls):
                continue  # its sample ends here, since skipping the dear accounts would bias it
            calls -= costs[account]
            added.add(account)
        if size + 1 < len(queues[number]):
            heapq.heappush(waiting, claim(number, size + 1))
    return added


def samples_of(queues: Queues, taken: Set[int]) -> dict[int, list[int]]:
    """Each audience's sample: the start of its queue that is taken, or regulars would weigh too much."""
    return {number: list(takewhile(taken.__contains__, queue)) for number, queue in queues.items()}


ROUNDS = 2


def add_round(connection: Connection, batch: Batch, page: Page, seen: Mapping[int, Seen]) -> bool:
    """Add the next round of accounts to a page's batch. Return False if there is none."""
    queues, taken = audits.candidates(connection, batch.id), audits.accounts_taken(connection, batch.id)
    everyone = list({each for queue in queues.values() for each in queue} | taken)
    states = profiles.states(connection, everyone)
    cost = calls_an_account(batch.options) if DEPTHS[batch.depth].reads_friends else 0
    costs = {each: 0 if states.get(each) in UNREADABLE else cost for each in everyone}

    left = spending.calls_left(connection, [batch.id])[batch.id]
    calls = calls_for_a_round(page.calls_for_lists or 0, sum(map(costs.__getitem__, taken)), left)
    added = allocate(queues, weights_of(queues, seen), costs, calls, taken)

    samples, known = samples_of(queues, taken | added), audiences.of_batch(connection, batch.id)
    # The pools go last, so that a row names the post that it came from.
    for each in sorted(known, key=lambda each: each.number in (ALL_LIKERS, ALL_COMMENTERS)):
        seed = Unlisted(each.number * POSITIONS_A_SEED, each.input, each.name, None, None, None)
        seed_entries.add_members(connection, batch.id, seed, samples.get(each.number, []))
    audits.change(connection, batch.id, rounds=page.rounds + 1)
    if added or not page.rounds:
        batches.change(connection, batch.id, stage=Stage.CRAWLING, crawler_id=None)
    return bool(added)
