"""`diff` says what changed between two runs, and no more than their samples show."""

import json
from dataclasses import replace

import pytest

import friendprint
from friendprint.app.results.diff import read_diff
from friendprint.errors import UserError
from friendprint.sandbox import Account, Item, State, handwritten
from friendprint.scorer.shares import Measured, chance_deviation
from friendprint.store.batches import batches
from tests.harness import crowd
from tests.web.site import served, text_of

POST = Item("post", -1, 1)


def club(people, members):
    return handwritten(people, members={1: members, 2: [1, 2]}, likers={POST: [1, 2]}, reposters={POST: [1]})


def test_who_came_left_was_banned_or_changed_verdict(world, database_url, monkeypatch):
    monkeypatch.setattr("friendprint.app.results.rows.ROWS_A_QUERY", 7)
    people = crowd(34)
    _, user = world(club(people | {7: Account(state=State.BANNED)}, range(1, 31)))
    first = user.scan(["club1"])
    gone = {5: State.BANNED, 6: State.DELETED}
    people |= {each: replace(people[each], state=state) for each, state in gone.items()}
    _, user = world(club(people, [2, *range(4, 35)]))
    second = user.scan(["vk.com/public1", "wall-1_1"], fresh=True)

    printed = json.loads(user.call("diff", 1, 2, "--json"))
    [found] = printed["audiences"]
    before = {row.account_id: row.verdict for row in first.rows}
    changed = {
        row.account_id for row in second.rows if before.get(row.account_id, row.verdict) != row.verdict
    }
    assert (found["came"], found["left"], found["in_both"]) == ([31, 32, 33, 34], [1, 3], 28)
    assert (found["banned"], found["deleted"]) == ([5], [6])
    assert 7 in found["changed_verdict"]
    assert set(found["changed_verdict"]) == changed - {1, 5, 6}
    assert found["after"]["bot_share"] == second.status.audiences[0].bot_share
    assert printed["warnings"] == ["Not compared, since only one batch has them: wall-1_1."]

    assert "Left: 2 (1, 3)" in user.call("diff", 1, 2, "--out", "diff.csv")
    rows = {int(row["account_id"]): row for row in user.rows("diff.csv")}
    assert [rows[each]["change"] for each in (1, 5, 7, 31)] == ["left", "banned", "changed_verdict", "came"]
    assert (rows[5]["verdict_before"], rows[5]["verdict"]) == (before[5], "unscored")
    for ending in ("html", "xlsx", "parquet", "jsonl"):
        diff = friendprint.diff(1, 2, out=user.folder / f"diff.{ending}", database_url=database_url)
        assert diff.audiences[0].left == [1, 3]
    assert "4 accounts" in (user.folder / "diff.html").read_text(encoding="utf-8")

    with served(user) as site:
        assert 'href="/diffs/1/2"' in site.page("/batches/2")
        assert "/diffs/" not in site.page("/batches/1")
        page = site.page("/diffs/1/2")
        assert "Left 2 accounts 1 , 3" in text_of(page)
        assert 'href="/accounts/3?batch=1"' in page and 'href="/accounts/7?batch=2"' in page
        assert site.json("/api/diffs/1/2") == printed
        assert site.ask("GET", "/api/diffs/1/2/export").content == (user.folder / "diff.csv").read_bytes()


def test_absence_from_a_sample_is_not_leaving_and_other_ways_of_scoring_are_named(world):
    _, user = world(club(crowd(60), members := list(range(1, 41))))
    user.scan(["club1"], depth="profile")
    members += range(41, 61)
    sample = {row.account_id for row in user.scan(["club1"], depth="profile", sample_size=30).rows}
    user.scan(["club1"], sample_size=25, base_rate=0.1)
    with user.database() as database:
        [whole_first], [whole_last] = (read_diff(database, *each).audiences for each in ((1, 2), (2, 1)))
        samples = read_diff(database, 2, 3)
    assert (whole_first.came, whole_first.left) == (sorted(sample - set(range(41))), None)
    assert (whole_last.came, whole_last.left) == (None, whole_first.came)
    assert whole_first.moved is False
    assert [getattr(samples.audiences[0], name) for name in ("came", "left", "moved")] == [None] * 3
    assert [each.partition(":")[0] for each in samples.warnings[:3]] == [
        f"The {what} differ" for what in ("depths", "models", "base rates")
    ]
    assert "cannot show who left" in user.call("diff", 1, 2)


def test_batches_that_cannot_be_compared_get_a_clear_error(world):
    _, user = world(club(crowd(4), [1, 2]))
    for seeds in (["club1"], ["club2"], ["wall-1_1"], [1, 2], [3, 4], ["club1"]):
        user.scan(seeds, depth="profile")
    user.scan(["wall-1_1"], depth="profile", reposts=True)
    errors = {
        (1, 2): "Batch 1 is of club1 and batch 2 is of club2",
        (1, 4): "batch 4 is of listed accounts",
        (3, 7): "reposts, not likes",
        (4, 5): "no account in common",
        (1, 6): "Batch 6 is paused",
        (1, 99): "There is no batch 99",
    }
    with user.database() as database:
        with database.write() as connection:
            batches.change(connection, 6, state="paused")
        for pair, error in errors.items():
            with pytest.raises(UserError, match=error):
                read_diff(database, *pair)


def test_accounts_in_both_runs_leave_less_to_chance():
    share = Measured(0.2, 300)
    apart, half, same = (chance_deviation(share, share, in_both=each) for each in (0, 150, 300))
    assert apart > half > same > 0
    assert apart**2 - same**2 == pytest.approx(2 * (half**2 - same**2))
