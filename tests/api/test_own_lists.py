"""`friendprint.score_friends`."""

import pandas as pd
import polars as pl
import pytest

import friendprint
from friendprint.sandbox import Account, State

NEWEST_ID = 1_000_000_000
LISTS = {
    account: {
        account * 10**8 + step * 70_001: None if step % 4 == 0 else step * account for step in range(1, 31)
    }
    for account in (1, 7)
}
COLUMNS = {
    "account_id": [account for account in LISTS for _ in LISTS[account]],
    "friend_id": [friend for friends in LISTS.values() for friend in friends],
    "followers_count": [count for friends in LISTS.values() for count in friends.values()],
}
USERS = {
    account: [
        {"id": friend, "is_closed": count is None, "followers_count": count or 5}
        for friend, count in friends.items()
    ]
    for account, friends in LISTS.items()
}


def scores(result):
    return [(row.account_id, row.verdict, row.probability, row.reason, row.friends) for row in result]


def test_it_scores_as_a_scan_of_the_same_lists_does(world):
    town = {account: Account(friends=list(friends)) for account, friends in LISTS.items()}
    for friend, count in zip(COLUMNS["friend_id"], COLUMNS["followers_count"], strict=True):
        town[friend] = Account(state=State.CLOSED) if count is None else Account(followers=count)
    _, user = world(town, newest_id=NEWEST_ID)
    assert scores(friendprint.score_friends(LISTS, newest_id=NEWEST_ID)) == scores(user.scan(LISTS).rows)


@pytest.mark.parametrize(
    "lists",
    [USERS, COLUMNS, pd.DataFrame(COLUMNS), pd.DataFrame(COLUMNS).convert_dtypes(), pl.DataFrame(COLUMNS)],
    ids=["users", "columns", "pandas", "nullable pandas", "polars"],
)
def test_every_form_gives_the_same_rows(lists):
    assert friendprint.score_friends(lists).rows == friendprint.score_friends(LISTS).rows


def test_an_account_without_friends_keeps_its_row(tmp_path):
    result = friendprint.score_friends({"anna": {}, **LISTS}, model="boosted", base_rate=0.1)
    assert result.to_pandas()["input"].tolist() == ["anna", "1", "7"]
    assert result.rows[0].reason.startswith("no visible friends; judged by")
    assert (result.rows[0].verdict, result.status.scored) == ("uncertain", 3)
    assert result.rows[1].model.startswith("boosted-quick-")
    result.save(tmp_path / "report.html")
    assert "anna" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("lists", "words"),
    [
        ({1: [2, 3]}, "ids alone"),
        ({1: None}, "ids alone"),
        ({}, "no account has a friend"),
        ({"anna": []}, "no account has a friend"),
        ([1, 2], "not as a list"),
        ({1: {"boris": 5}}, "should be a VK id"),
        ({"account_id": [1], "friend_id": [2, 3]}, "differ in length"),
        (pl.DataFrame(COLUMNS).drop("account_id"), "account_id"),
        (pl.DataFrame(COLUMNS).drop("followers_count"), "followers"),
    ],
)
def test_what_cannot_be_scored_is_named(lists, words):
    with pytest.raises(friendprint.FileError, match=words):
        friendprint.score_friends(lists)
