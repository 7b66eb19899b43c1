"""Which pages of a list are read, and what is found on them, with no VK in between."""

import asyncio
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.crawler.errors import CallFailed
from friendprint.crawler.kinds.newcomers import Pages, changes_anywhere, changes_at_the_top, read_first
from friendprint.crawler.vk.replies import Page

MILLION = range(10, 10_000_001, 10)


def pages_of(members, most, failing=()):
    def page(number):
        return Page(len(members), list(members[number * 1_000 : (number + 1) * 1_000]))

    async def fetch(number):
        if number in failing:
            raise CallFailed("VK error 10")
        return page(number)

    return Pages(page(0), fetch, most)


def look(before, after, *, most=10**6, seed=0, size=None):
    pages = pages_of(after, most)
    return asyncio.run(changes_anywhere(pages, sorted(before), size or len(before), Random(seed))), pages


def look_at_the_top(known, size, after, most=100):
    pages = pages_of(after, most)
    return asyncio.run(changes_at_the_top(pages, known, size)), len(pages.read)


def test_a_quiet_night_reads_four_pages_of_a_million_and_one_newcomer_a_few_more():
    changes, pages = look(MILLION, MILLION)
    assert (changes.came, changes.left, len(pages.read)) == ([], 0, 4)
    changes, pages = look(MILLION, sorted([*MILLION, 4_321_001]))
    assert (changes.came, changes.left) == ([4_321_001], 0)
    assert len(pages.read) <= 20


@given(size=st.integers(0, 60_000), came=st.integers(0, 40), left=st.integers(0, 40), seed=st.integers(0, 99))
def test_only_true_changes_are_found_and_later_nights_find_the_rest(size, came, left, seed):
    random, known = Random(seed), set(MILLION[:size])
    new = {10 * random.randrange(size + 50) + 1 for _ in range(came)}
    gone = set(random.sample(MILLION[:size], min(size, left)))
    after = sorted(known - gone | new)
    changes, pages = look(known, after, most=30, seed=seed)
    assert len(pages.read) <= 30
    assert set(changes.came) <= new
    assert set(changes.to_remove) <= gone
    if size <= 24_000 and len(new) != len(gone):
        assert (set(changes.came), set(changes.to_remove)) == (new, gone)
    for night in range(200):
        known = known - set(changes.to_remove) | set(changes.to_store)
        if known == set(after):
            break
        changes, _ = look(known, after, most=30, seed=night)
    assert known == set(after)


def test_as_many_young_newcomers_as_old_leavers_are_found_that_night():
    before = MILLION[:100_000]
    new = list(range(900_001, 950_001, 1_000))
    changes, _ = look(before, sorted({*before, *new} - set(before[:50_000:1_000])))
    assert (sorted(changes.came), changes.left) == (new, 50)


def test_where_some_came_and_some_left_the_list_is_read_whole_or_the_result_says_that_it_was_not():
    before = MILLION[:100_000]
    new = list(range(5, 1_000_000, 20_000))
    after = sorted({*before, *new, 1_000_001} - set(before[5::2_000]) - {500_000})
    changes, _ = look(before, after, most=100)
    assert (changes.came, changes.left, changes.partial) == ([*new, 1_000_001], 51, False)
    changes, _ = look(before, after, most=99)
    assert changes.partial


@pytest.mark.parametrize("place", [0, 17_500, 40_000])
def test_likes_are_found_wherever_their_order_puts_them(place):
    before, new = Random(0).sample(MILLION, 40_000), list(range(1, 15_001, 10))
    assert len(look(before, before)[1].read) == 4
    changes, pages = look(before, before[:place] + new + before[place:])
    assert (sorted(changes.came), changes.left) == (new, 0)
    assert place == 17_500 or len(pages.read) <= 8


LONG = range(200_000_000_010, 200_000_030_001, 10)


@pytest.mark.parametrize("new", [range(LONG[1_500] + 1, LONG[1_525], 10), range(4_000_001, 4_000_250, 10)])
def test_with_long_ids_first_newcomers_are_found_cheaply_though_more_have_left(new):
    before, gone = [*LONG, *MILLION], MILLION[700_000:700_030]
    assert len(look(before, before)[1].read) == 4
    after = sorted({*before, *new} - set(gone), key=lambda each: (each < LONG[0], each))
    changes, pages = look(before, after)
    assert (changes.came, changes.to_remove) == (list(new), list(gone))
    assert len(pages.read) <= 40


@pytest.mark.parametrize("left", [3, 30])
def test_in_an_unknown_order_those_who_left_hide_no_newcomer(left):
    before, new = MILLION[:60_000], list(range(1, 250, 10))
    after = Random(0).sample([*before[left:], *new], len(before) - left + len(new))
    changes, _ = look(before, after)
    assert (sorted(changes.came), changes.left, changes.partial) == (new, left, False)
    assert look(before, after, most=10)[0].partial


def test_new_followers_are_those_above_the_known_ones():
    before, new = list(MILLION[:50_000]), list(range(1, 15_001, 10))
    top = before[:4_000]
    assert look_at_the_top(top, 50_000, before) == (([], 0, False, [], ()), 1)
    # One who comes back goes to the top, and as many leave as come.
    changes, read = look_at_the_top(top, 50_000, [top[9], *new, *before[1_501:]])
    assert (changes.came, changes.left, read) == (new, 1_500, 2)
    # With all the stored ones gone, the older followers are no newcomers.
    changes, read = look_at_the_top(top, 50_000, before[4_000:], most=6)
    assert (changes.came, changes.left, read) == ([], 4_000, 6)


def test_a_first_reading_goes_on_over_nights_and_skips_no_failed_page():
    members, known, nights = MILLION[:30_000], set(), []
    for failing in ([5], [], [], []):
        pages = pages_of(members, 12, failing)
        nights.append(asyncio.run(read_first(pages, sorted(known), newest_first=False)))
        known |= set(pages.ids())
    assert (nights, known) == ([False, False, False, True], set(members))
