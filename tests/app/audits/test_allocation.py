"""How a page's calls are shared out, with no VK and no database."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.app.audits.results import stands_out
from friendprint.app.results.headline import Share
from friendprint.crawler.kinds import page_samples
from friendprint.crawler.kinds.page_samples import Seen

FIRST, SECOND = page_samples.likers_of(0), page_samples.likers_of(1)


def pools(listed):
    return {
        page_samples.ALL_LIKERS: page_samples.of_likers(listed),
        page_samples.ALL_COMMENTERS: page_samples.of_commenters(listed),
    }


def queues_of(listed, seed="0"):
    kinds = {each: (0, 0) for ids in listed.values() for each in ids}
    return page_samples.queues_of(listed, page_samples.turns_of(listed, kinds, seed), pools(listed))


def sample_sizes(listed, calls, seen=None):
    queues = queues_of(listed)
    costs = {each: 1 for ids in listed.values() for each in ids}
    taken = page_samples.allocate(queues, page_samples.weights_of(queues, seen or {}), costs, calls, set())
    return {number: len(ids) for number, ids in page_samples.samples_of(queues, taken).items()}


@given(
    st.dictionaries(
        st.sampled_from([0, *range(4, 10)]), st.sets(st.integers(1, 150), min_size=1), min_size=1
    ),
    st.floats(0, 200),
)
def test_it_keeps_within_the_calls_and_spends_them_all_on_samples(listed, calls):
    queues, costs = queues_of(listed), {each: 1.3 * bool(each % 3) for each in range(151)}
    taken = page_samples.allocate(queues, page_samples.weights_of(queues, {}), costs, calls, set())
    spent = sum(map(costs.get, taken))
    assert spent <= calls + 1e-9
    assert spent > calls - 1.3 - 1e-9 or taken == set().union(*listed.values())
    assert taken == set().union(*page_samples.samples_of(queues, taken).values())


def test_a_liker_of_several_posts_serves_them_all():
    assert sample_sizes({FIRST: range(300), SECOND: range(300)}, 100)[SECOND] == 100
    assert sample_sizes({FIRST: range(300), SECOND: range(300, 600)}, 100)[SECOND] == 50


def test_what_a_small_audience_cannot_use_goes_to_the_others():
    sizes = sample_sizes({page_samples.FOLLOWERS: range(1_000), FIRST: range(1_000, 1_010)}, 200)
    assert (sizes[page_samples.FOLLOWERS], sizes[FIRST]) == (190, 10)


@pytest.mark.parametrize(("settled", "size"), [(False, 160), (True, 100)])
def test_a_suspect_post_gets_more_until_it_is_settled(settled, size):
    seen = {FIRST: Seen(0.3, settled), SECOND: Seen(0.0, False)}
    assert sample_sizes({FIRST: range(300), SECOND: range(300, 600)}, 200, seen)[FIRST] == pytest.approx(
        size, abs=1
    )


def test_regulars_and_closed_accounts_have_no_more_than_their_share_of_a_sample():
    listed = {FIRST: range(400), SECOND: range(100)}  # a quarter of the first post's likers are regulars
    costs, found = {each: float(each % 2) for each in range(400)}, Counter()
    for seed in range(60):
        queues = queues_of(listed, str(seed))
        taken = page_samples.allocate(queues, page_samples.weights_of(queues, {}), costs, 50, set())
        sample = page_samples.samples_of(queues, taken)[FIRST]
        found.update(all=len(sample), regular=sum(each < 100 for each in sample))
        found.update(closed=sum(not costs[each] for each in sample))
    assert found["regular"] / found["all"] == pytest.approx(0.25, abs=0.015)
    assert found["closed"] / found["all"] == pytest.approx(0.5, abs=0.015)


@pytest.mark.parametrize(("usual", "left", "calls"), [(0, 1_000, 700), (700, 990, 450), (700, 125, 93)])
def test_a_round_allows_for_dear_accounts_and_takes_little_credit_for_stored_ones(usual, left, calls):
    assert page_samples.calls_for_a_round(1_000, usual, left) == pytest.approx(calls)


def test_a_post_stands_out_only_with_bots_and_only_from_other_posts():
    bought = Share(conclusion="bots_found", bot_share=0.3, familiar_low=0.2)
    clean = Share(bot_share=0.02, familiar_low=0.0)
    assert stands_out(bought, [clean, clean, bought])
    assert not stands_out(bought, [bought, bought])
    assert not stands_out(Share(bot_share=0.15, familiar_low=0.1), [clean, clean])
