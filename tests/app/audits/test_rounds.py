"""Where an audit's second round goes, and which audit goes on after a break."""

import time

import pytest

import friendprint
from friendprint.sandbox import Page, WallPost, handwritten, with_pages
from friendprint.store.batches import batches
from tests.app.audits.known_shares import use_known_shares

FIRST, SECOND = range(1, 201), range(201, 401)


def town(**page):
    return with_pages(handwritten({}, newest_id=1_000), {-5: Page(**page)})


# The listing leaves about 138 of 150 calls, and an account is taken to cost 1.344. The first round gets 70% of
# them, which is 36 accounts for each post. These cost less, so both rounds get 115%, which is 118 accounts.
@pytest.mark.parametrize(
    ("share", "sizes"),
    [
        (0.12, [82, 36]),  # from 0.02 to 0.22: it weighs 4 to 1, and gets the whole second round
        (0.05, [75, 43]),  # from 0 to 0.15: it weighs 1 + 3 * (0.05 / 0.1) ** 2 = 1.75 to 1
        (0.5, [59, 59]),  # bots are found already
    ],
)
def test_the_second_round_goes_to_a_suspect_post_that_is_still_unclear(world, monkeypatch, share, sizes):
    use_known_shares(monkeypatch, dict.fromkeys(FIRST, share), margin=0.1)
    _, user = world(town(posts=[WallPost(likers=FIRST), WallPost(likers=SECOND)]))
    [page] = user.audit(["club5"], 150).pages
    assert [post.likers.accounts for post in reversed(page.posts)] == pytest.approx(sizes, abs=2)
    assert page.state == "done"


@pytest.mark.parametrize(
    ("hours_old", "calls", "number"),
    [(71, 60, 1), (73, 60, 2), (0, 61, 2)],
    ids=["fresh", "stale", "another limit"],
)
def test_only_a_fresh_audit_of_the_same_order_is_resumed(world, hours_old, calls, number):
    vk, user = world(town(audience=FIRST), fresh_days=3)
    with pytest.raises(friendprint.AuditIncomplete, match="monthly budget"):
        friendprint.audit(["club5"], calls=60, yes=True, progress=False, **user.values, monthly_calls=20)
    with user.database() as database, database.write() as connection:
        batches.change(connection, 1, created_at=time.time() - hours_old * 3_600)

    audit = user.audit(["club5"], calls)
    assert (audit.audit, audit.finished, audit.calls_allowed) == (number, True, calls)
    # A new audit counts the members and lists them again, and the first 20 calls are not its own.
    assert vk.stats.calls_by_method["groups.getMembers"] == 2 * number
    assert vk.stats.calls - audit.calls == (0 if number == 1 else 20)
