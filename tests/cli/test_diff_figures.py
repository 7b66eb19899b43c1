"""Who counts as having come or left in a diff, and when its share has moved."""

import pytest

import friendprint
from friendprint.sandbox import Account, Page, State, handwritten, with_pages
from friendprint.store.batches import batches
from tests.app.audits.known_shares import use_known_shares


def scan_club(world, members, accounts=None, **options):
    _, user = world(handwritten(accounts or {}, members={1: members}, newest_id=1_000))
    return user, {row.account_id for row in user.scan(["club1"], depth="profile", fresh=True, **options).rows}


def compared(user, before, after):
    """The audience's diff, and the accounts that its file says came or left."""
    diff = friendprint.diff(
        before, after, out=user.folder / "diff.csv", database_url=user.values["database_url"]
    )
    rows = user.rows("diff.csv")
    came, left = (
        [int(row["account_id"]) for row in rows if row["change"] == each] for each in ("came", "left")
    )
    return diff.audiences[0], came, left


# 39 of 40 would be nearly all of a list, but a sample leaves its accounts out on purpose.
@pytest.mark.parametrize("size", [20, 39])
def test_only_a_whole_later_run_shows_who_left_and_only_a_whole_earlier_one_who_came(world, size):
    scan_club(world, range(1, 41))
    user, sample = scan_club(world, range(11, 51), sample_size=size)
    new = sorted(each for each in sample if each > 40)
    assert new

    found, came, left = compared(user, 1, 2)
    assert (found.came, came, found.left, left) == (new, new, None, [])
    assert (found.before.whole, found.after.whole, found.in_both) == (True, False, size - len(new))
    found, came, left = compared(user, 2, 1)
    assert (found.came, came, found.left, left) == (None, [], new, new)


def test_an_audits_sample_that_holds_everybody_is_whole(world):
    for members in ([1, 2, 3, 5, 9], [2, 4, 5]):
        _, user = world(with_pages(handwritten({}, newest_id=1_000), {-1: Page(audience=members)}))
        user.audit(["club1"], 60)
    found, came, left = compared(user, 1, 2)
    assert (found.came, came, found.left, left) == ([4], [4], [1, 3, 9], [1, 3, 9])


# Each run scores 50, of which 40 are in both. The mean share p is 0.2 + change / 2, and chance is
# 1.96 * sqrt((0.1 + 2p(1 - p)) * (1/50 + 1/50 - 2 * 40/2500) + 0.01²).
@pytest.mark.parametrize(
    ("change", "chance", "moved"), [(0.12, 0.1236, False), (0.1401, 0.1248, True), (-0.12, 0.1042, True)]
)
def test_a_share_has_moved_if_it_changed_by_more_than_chance(world, monkeypatch, change, chance, moved):
    banned = {each: Account(state=State.BANNED) for each in range(71, 76)}  # in both runs, and never scored
    for share, members in ((0.2, range(1, 51)), (0.2 + change, range(11, 61))):
        use_known_shares(monkeypatch, dict.fromkeys(members, share))
        user, _ = scan_club(world, [*members, *banned], banned)
    found, _, _ = compared(user, 1, 2)
    assert (found.share_change, found.chance, found.moved) == (change, chance, moved)
    assert (found.in_both, found.banned) == (45, [])


def test_a_diff_warns_of_other_labels_and_of_looking_back_in_time(world):
    user, _ = scan_club(world, [1, 2])
    scan_club(world, [1, 2])
    user.call("labels", "add", "bot", 1)
    scan_club(world, [1, 2])
    labels = [
        "The batches were scored with different labels.",
        "So a verdict can change though its account has not.",
    ]
    assert [
        friendprint.diff(*pair, database_url=user.values["database_url"]).warnings
        for pair in ((1, 2), (2, 3), (3, 2))
    ] == [[], labels, [*labels, "Batch 3 is newer than batch 2, so this looks back in time."]]


def test_shares_from_two_models_are_not_said_to_have_moved(world, monkeypatch):
    for share in (0.1, 0.9):
        use_known_shares(monkeypatch, dict.fromkeys(range(1, 21), share))
        user, _ = scan_club(world, range(1, 21))
    with user.database() as database, database.write() as connection:
        batches.change_summary(connection, 1, {"model": "an older one"})
    found, _, _ = compared(user, 1, 2)
    assert (found.share_change, found.chance, found.moved) == (0.8, None, None)
