"""The spacing of one token's requests, on a clock that moves only while everything waits."""

import asyncio
import itertools
import selectors

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from friendprint.crawler.limits import Limits
from friendprint.crawler.pool.pacer import Pacer

INTERVAL = Limits().request_interval(is_service=False)


class SkippingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout):
        self.now += timeout + 1e-9
        return []


def sending_times(latenesses, *, refused_at=None):
    async def send_all():
        pacer, moments = Pacer(INTERVAL), []
        for number, lateness in enumerate(latenesses):
            await pacer.wait()
            await asyncio.sleep(lateness)
            moments.append(selector.now)
            await pacer.sent()
            if number == refused_at:
                pacer.refused()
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


@given(st.lists(st.floats(0, 2), min_size=4, max_size=20))
@example([0, 0.3, 0, 0, 0, 0])
def test_no_second_holds_a_fourth_request_even_after_late_ones(latenesses):
    moments = sending_times(latenesses)
    assert all(fourth - first > 1 for first, fourth in zip(moments, moments[3:], strict=False))


def test_a_refusal_is_followed_by_a_rest_and_no_burst():
    rest, *after = gaps(sending_times([0] * 6, refused_at=0))
    assert rest > 1
    assert after == pytest.approx([INTERVAL] * 4, abs=1e-6)
