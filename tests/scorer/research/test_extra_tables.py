"""Bios, counts, posts and edges as people save them."""

import pytest

from friendprint.errors import FileError
from friendprint.scorer import load_dataset
from friendprint.scorer.extras import number_columns

NOON = 1_710_590_400  # 16 March 2024, in UTC


def extras(folder, **tables):
    for name, text in ({"accounts": "account_id,label\n7,bot\nann,human"} | tables).items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    dataset = load_dataset(folder)
    return dataset.extras, dataset.lists.account_ids


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-16T12:00:00.000Z",
        "2024-03-16 15:00:00+03:00",
        "2024-03-16 12:00",
        "16.03.2024 12:00:00",
        "2024/03/16 12:00:00",
        "1710590400",
    ],
)
def test_times(tmp_path, written):
    found, ids = extras(tmp_path, posts=f"account_id,text,created_at\n7,hi,{written}\nann,ho,")
    assert found.posts_of(ids)["created_at"].to_list() == [NOON, None]


def test_counts_are_the_columns_of_numbers_and_flags(tmp_path):
    accounts = (
        "Account ID;Label;Name;Followers;Rate;Verified;user_id\n7;1;Bo;1 204;0,5;TRUE;3\nann;0;Ann;n/a;2;no;4"
    )
    found, ids = extras(tmp_path, accounts=accounts)
    profiles = found.profiles_of(ids)
    assert profiles[number_columns(profiles)].to_dict(as_series=False) == {
        "followers": [1204, None],
        "rate": [0.5, 2],
        "verified": [1, 0],
    }


def test_an_account_keeps_its_latest_posts_and_strangers_posts_are_left_out(tmp_path):
    rows = "ann,c,2024-03-03\n9,x,2024-03-01\nann,a,2024-03-01\n7,,2024-03-01\nann,b,2024-03-02"
    found, ids = extras(tmp_path, posts=f"account_id,text,created_at\n{rows}")
    assert found.posts_of(ids, most=2)["text"].to_list() == ["", "b", "c"]


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"posts": "account_id,body\n7,hi"}, r"posts\.csv has no column text"),
        ({"posts": "account_id,text\n8,hi"}, r"No account_id in .*posts\.csv"),
        (
            {"posts": "account_id,text,created_at\n7,hi,01/02/2024"},
            r"posts\.csv, row 2: created_at '01/02/2024'",
        ),
        ({"posts": "account_id,text,likes\n7,a,1\n7,b,2\n7,c,many"}, r"row 4: likes 'many' is not a number"),
        ({"edges": "source,target\n7,ann"}, r"edges\.csv has no column relation"),
        ({"edges": "source,target,relation\n7,,follower"}, r"edges\.csv, row 2: target"),
        ({"edges": "source,target,relation\n7,n/a,follower"}, "target 'n/a' should name an account"),
    ],
)
def test_a_bad_table_gets_a_message_with_its_file_and_cause(tmp_path, tables, message):
    with pytest.raises(FileError, match=message):
        extras(tmp_path, **tables)
