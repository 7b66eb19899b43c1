"""`export friends`."""

import pytest

from friendprint.errors import FileError
from friendprint.sandbox import Account, State
from tests.lists import store_lists


def test_each_friend_on_vks_lists_is_a_row(world, database_url):
    friends = {10: Account(followers=0), 11: Account(state=State.CLOSED), 12: Account(state=State.BANNED)}
    _, user = world({1: Account(friends=[10, 11, 12]), 2: Account(state=State.CLOSED)} | friends)
    user.scan([1, 2], supplied_friends={2: [10]})
    with user.database() as database, database.write() as connection:
        store_lists(connection, {3: [2**63 - 1]})  # as a kill leaves it, before its friends came

    user.call("export", "friends", "--out", "pairs.csv")
    assert (user.folder / "pairs.csv").read_text().splitlines() == [
        "account_id,friend_id,state,followers",
        "1,10,open,0",
        "1,11,closed,",
        "1,12,banned,",
        f"3,{2**63 - 1},,",
    ]
    with pytest.raises(FileError, match=r"must end in \.csv"):
        user.call("export", "friends", "--out", "pairs.xlsx")
