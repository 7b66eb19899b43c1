"""Sharing the fetches in flight."""

import asyncio

from friendprint.crawler.engine.concurrency import SingleFlight


def run_together(*requests):
    """Each request's results, and the fetches as they started and ended."""
    flights, events = SingleFlight(), []

    async def fetch(ids):
        events.append(("start", ids.tolist()))
        await asyncio.sleep(0)
        events.append(("end", ids.tolist()))
        return ids.tolist()

    async def run_all():
        return await asyncio.gather(*(flights.run(ids, fetch, anew=anew) for ids, anew in requests))

    return asyncio.run(run_all()), events


def test_only_the_ids_in_no_flight_are_fetched_and_in_their_order():
    results, events = run_together(([3, 1, 2], False), ([5, 2, 4], False), ([4, 1], False), ([9], False))
    assert results == [[[3, 1, 2]], [[3, 1, 2], [5, 4]], [[3, 1, 2], [5, 4]], [[9]]]
    assert [ids for step, ids in events if step == "start"] == [[3, 1, 2], [5, 4], [9]]


def test_a_fetch_anew_follows_the_flights_that_it_repeats_and_is_shared_too():
    results, events = run_together(([1, 2], False), ([2, 3], True), ([3], False))
    assert events == [("start", [1, 2]), ("end", [1, 2]), ("start", [2, 3]), ("end", [2, 3])]
    assert results[2] == [[2, 3]]
