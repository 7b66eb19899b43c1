"""The spacing of one token's requests, on a clock that moves only while everything waits."""

import asyncio
import itertools
import selectors

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from friendprint.crawler.pool.tokens import Pacer
from friendprint.crawler.vk.limits import Limits

INTERVAL = Limits().request_interval(is_service=False)


class SkippingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout):
        self.now += timeout + 1e-9
        return []


def sending_times(*holders, refused_at=None):
    """Each holder of the token is a list of how late its requests leave. They are under way together."""
    moments = []

    async def send(pacer, number, lateness):
        await pacer.wait()
        await asyncio.sleep(lateness)
        moments.append(selector.now)
        await pacer.sent()
        if number == refused_at:
            pacer.refused()

    async def send_all():
        for latenesses in holders:
            pacer = Pacer(INTERVAL)
            await asyncio.gather(*(send(pacer, *each) for each in enumerate(latenesses)))
            await pacer.hand_over()
        return moments

    selector = SkippingSelector()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.now
    try:
        return loop.run_until_complete(send_all())
    finally:
        loop.close()


def gaps(moments):
    return [later - earlier for earlier, later in itertools.pairwise(moments)]


def test_punctual_requests_are_evenly_spaced_at_the_full_rate():
    assert gaps(sending_times([0] * 20)) == pytest.approx([INTERVAL] * 19, abs=1e-6)


@given(st.lists(st.lists(st.floats(0, 2), min_size=1, max_size=10), min_size=1, max_size=3))
@example([[0, 0.3, 0, 0, 0, 0]])
@example([[1.2, 0.85, 0.5, 0.15]])  # a new holder's first requests wait for their connections
@example([[0.7, 0.35, 0], [0, 0, 0]])
def test_no_second_holds_a_fourth_request_even_after_late_ones_or_a_new_holder(holders):
    moments = sending_times(*holders)
    assert all(fourth - first > 1 for first, fourth in zip(moments, moments[3:], strict=False))


def test_a_refusal_is_followed_by_a_rest_and_no_burst():
    rest, *after = gaps(sending_times([0] * 6, refused_at=0))
    assert rest > 1
    assert after == pytest.approx([INTERVAL] * 4, abs=1e-6)
