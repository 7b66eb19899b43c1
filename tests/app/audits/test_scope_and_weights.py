"""How widely a page is looked at, and in what proportions its samples grow."""

from collections import Counter

import pytest

from friendprint.crawler.kinds import page_samples
from friendprint.crawler.kinds.page_samples import Seen

FIRST, SECOND = page_samples.likers_of(0), page_samples.likers_of(1)


# A post for 45 calls; a 16th of the calls to list the followers and a 150th to list a post; the profiles of
# 10 followers and of 1 liker a call. Each has its floor and its ceiling.
@pytest.mark.parametrize(
    ("calls", "scope"),
    [
        (15, (1, 1, 2, 150, 300)),
        (449, (9, 28, 2, 4_490, 449)),
        (450, (10, 28, 3, 4_500, 450)),
        (1_000, (10, 62, 6, 10_000, 1_000)),
        (10**6, (10, 100, 100, 100_000, 10_000)),
    ],
)
def test_the_scope_grows_with_the_calls(calls, scope):
    assert page_samples.scope_of(calls) == scope


@pytest.mark.parametrize(("posts", "usual"), [(3, 3), (5, 2)])
def test_posts_weigh_10_together_and_at_most_3_each_before_suspicion(posts, usual):
    numbers = [page_samples.likers_of(place) for place in range(posts)]
    queues = {
        each: [1]
        for each in (
            page_samples.FOLLOWERS,
            page_samples.ALL_COMMENTERS,
            page_samples.commenters_of(0),
            *numbers,
        )
    }
    assert page_samples.weights_of(queues, {FIRST: Seen(0.05, False), SECOND: Seen(0.9, False)}) == {
        page_samples.FOLLOWERS: 7,
        page_samples.ALL_COMMENTERS: 1.5,
        **dict.fromkeys(numbers, usual),
        FIRST: usual * 1.75,  # 1 + 3 * (0.05 / 0.1) ** 2
        SECOND: usual * 4,
    }


@pytest.mark.parametrize(("calls", "sizes"), [(48, [24, 24]), (100, [76, 24]), (330, [300, 30])])
def test_every_audience_gets_enough_for_a_share_before_weights_count(calls, sizes):
    queues, costs = {FIRST: range(500), SECOND: range(500, 1_000)}, dict.fromkeys(range(1_000), 1)
    taken = page_samples.allocate(queues, {FIRST: 100, SECOND: 10}, costs, calls, set())
    assert list(map(len, page_samples.samples_of(queues, taken).values())) == sizes


def test_with_no_calls_a_sample_grows_by_free_accounts_up_to_the_first_that_costs():
    costs = {1: 1, 2: 0, 3: 0.5, 4: 0}
    assert page_samples.allocate({FIRST: [1, 2, 3, 4]}, {FIRST: 1}, costs, -3, taken={1}) == {2}


@pytest.mark.parametrize("seed", ["club1", "club2"])
def test_any_start_of_the_order_has_its_share_of_each_kind(seed):
    kinds = {each: (each % 10, 0) for each in range(1_000)}
    turns = page_samples.turns_of({FIRST: range(1_000)}, kinds, seed)
    order = sorted(turns, key=turns.get)
    for size in (50, 100, 300):  # by pure chance, a tenth of 300 would stray by about 5
        found = Counter(kinds[each] for each in order[:size])
        assert list(found.values()) == pytest.approx([size / 10] * 10, abs=2)
