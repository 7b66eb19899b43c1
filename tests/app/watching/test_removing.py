"""Removing a watched page or its check stops the spending, and keeps what was found."""

import json

import pytest

from friendprint.sandbox import Change, Changing, handwritten
from friendprint.store.batches import batches


def town(*changes):
    likers = {("post", -1, 1): Changing([900], changes)}
    return handwritten({}, likers=likers, members={2: [900]}, newest_id=1_000)


def states(watching):
    """Oldest first."""
    return [batch.state for batch in sorted(watching.read(batches.matching), key=lambda batch: batch.id)]


def test_a_check_that_has_newcomers_is_cancelled_and_a_finished_one_stays(nights):
    watching = nights(town(Change(came=[1, 2]), Change(came=range(3, 63))))
    watching.add("wall-1_1")
    watching.next()
    watching.next(monthly_calls=watching.vk.stats.calls + 20)  # too few for 60 newcomers
    assert states(watching) == ["done", "running"]

    watching.user.call("watch", "remove", "wall-1_1")
    assert states(watching) == ["done", "cancelled"]
    assert watching.next() == 0


def test_a_check_that_has_found_nobody_yet_leaves_no_batch_and_other_pages_go_on(nights):
    watching = nights(town(Change(came=[1])))
    for page in ("wall-1_1", "club2"):
        watching.add(page)
    watching.next(monthly_calls=watching.vk.stats.calls)
    assert states(watching) == ["running", "running"]

    watching.user.call("watch", "remove", "wall-1_1")
    [page] = json.loads(watching.user.call("watch", "list", "--json"))["pages"]
    assert [(batch.id, batch.state) for batch in watching.read(batches.matching)] == [
        (page["running_batch"], "running")
    ]
    watching.next(days=0)
    assert (watching.page.page, watching.page.state) == ("club2", "Nothing new.")


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_check_whose_batch_is_cancelled_or_gone_says_so_and_holds_no_later_one_back(nights, is_deleted):
    watching = nights(town(Change(came=[1])))
    watching.add("wall-1_1")
    watching.next(monthly_calls=watching.vk.stats.calls)
    batch = watching.page.running_batch
    if is_deleted:
        with watching.database.write() as connection:
            batches.remove(connection, batch)
    else:
        watching.user.call("cancel", batch)

    watching.next()
    assert [(each.came, each.problem) for each in watching.page.history[:2]] == [
        (1, None),
        (None, "its batch was cancelled"),
    ]
