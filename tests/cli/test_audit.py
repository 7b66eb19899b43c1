"""Audiences, samples, closed accounts and supplied lists."""

import json

from friendprint.sandbox import Account, Item, State, handwritten, made_up
from friendprint.store.accounts import profiles
from tests.harness import crowd

POST = Item("post", -7, 1)


def town(**more):
    accounts = crowd(30) | {40: Account(friends=range(500, 510), name="ivan.petrov")}
    return handwritten(
        accounts | more.pop("accounts", {}),
        likers={POST: [3, 1, 2], Item("photo", 5, 9): [4], Item("post", -7, 2): []},
        reposters={POST: [2]},
        members={7: [2, 10, 11], 8: None, 9: range(1, 31)},
        community_names={"ourclub": 7},
    )


def test_seeds_mix_freely_and_each_account_gets_one_row(world, database_url):
    _, user = world(town())
    seeds = ["vk.com/feed?w=wall-7_1", "@Ivan.Petrov", "m.vk.ru/ourclub", "photo5_9", "[id20|Имя]", "id40"]
    result = user.scan(seeds)
    assert [(row.input, row.account_id) for row in result.rows] == [
        *((seeds[0], liker) for liker in (3, 1, 2)),
        *((seeds[2], member) for member in (10, 11)),
        (seeds[3], 4),
        (seeds[4], 20),
        (seeds[1], 40),  # given by its id too, it keeps its name
    ]
    assert result.status.scored == 8


def test_an_audience_that_cannot_be_listed_gets_a_row_and_sinks_nothing(world):
    _, user = world(town())
    result = user.scan(["club8", "wall-7_2", "wall-7_99", "nobody.here", "club12345", "1"])
    assert result.scored == [1]
    assert result.reasons == {
        "club8": "hidden: VK does not show who is in this audience",
        "wall-7_2": "nobody is in this audience",
        "wall-7_99": "not found",
        "nobody.here": "not found",
        "club12345": "not found",
    }


def test_names_are_found_with_a_token_that_cannot_resolve_names(world):
    vk, user = world(town())
    vk.faults.fail("utils.resolveScreenName", 1051)
    result = user.scan(["ivan.petrov", "ourclub"])
    assert (result.scored, result.reasons) == ([40, 2, 10, 11], {})


def test_reposters_and_a_negative_id_on_the_command_line(world):
    _, user = world(town())
    assert user.run("scan", "wall-7_1", "-7", "--reposts", "--out", "result.csv").returncode == 0
    assert [row["account_id"] for row in user.rows("result.csv")] == ["2", "10", "11"]


def test_a_repeated_audit_costs_almost_nothing_even_at_the_end_of_the_budget(world):
    vk, user = world(made_up(likers=120), monthly_calls=142)
    first = json.loads(user.run("scan", "wall-1_1", "--json", "--yes").stdout)
    again = json.loads(user.run("scan", "wall-1_1", "--json").stdout)
    assert (again["state"], again["calls"]) == ("done", 3)  # the count, the list and the states
    assert again["bot_share"] == first["bot_share"]
    assert vk.stats.calls == first["calls"] + 3


def test_a_huge_audience_is_refused_with_a_sample_that_fits(world):
    vk, user = world(made_up(), monthly_calls=150)
    refused = user.run("scan", "club2", "--out", "result.csv")
    assert refused.returncode == 1
    assert vk.stats.calls == 5  # the owner, a probe, the count and two for the id ranges

    size = int(refused.stderr.partition("A sample of ")[2].split()[0])
    status = json.loads(user.run("scan", "club2", "--sample", size, "--json").stdout)
    assert (status["state"], status["accounts"], status["population"]) == ("done", size, 1_000_000)
    assert size > 35
    assert vk.stats.calls_by_method["groups.getMembers"] <= size + 2


def test_a_long_listing_goes_on_where_the_budget_cut_it(world):
    # As at VK, account 1 exists. Without it, the look for the newest id takes its replies for short ones.
    vk, user = world(handwritten({1: Account()}, members={5: range(1, 12_001)}), monthly_calls=8)
    assert user.scan(["club5"]).status.pending == 12_000
    assert user.scan(["club5"], settings={"monthly_calls": 17}).status.accounts == 12_000
    assert vk.stats.calls_by_method["groups.getMembers"] == 13


def test_a_closed_account_is_scored_from_the_lists_that_name_it(world, database_url):
    namers = {
        number: Account(friends=[77, *range(number * 1_000, number * 1_000 + 9)])
        for number in range(101, 131)
    }
    namers[101] = Account(friends=[77, 78, 79, 5])
    closed = {
        77: Account(state=State.CLOSED),
        78: Account(state=State.CLOSED),
        79: Account(state=State.DELETED),
    }
    _, user = world(namers | closed)
    rows = user.scan([77, 78, 79, *namers]).rows

    assert rows[0].probability is not None
    assert rows[0].reason.startswith("closed; other people's lists show 30 known friends")
    assert (rows[0].friends, rows[0].model.partition("-")[0]) == (None, "rebuilt")
    assert (rows[1].probability is None, rows[1].model.partition("-")[0]) == (False, "audience")
    assert rows[1].reason.startswith("closed; judged by its own id and profile")
    assert rows[2].reason == "deleted"


def test_a_supplied_list_serves_a_deleted_account_and_no_other_batch(world):
    friends = list(range(500, 510))
    _, user = world(town(accounts={50: Account(state=State.DELETED)}))
    (user.folder / "friends.csv").write_text(
        "account_id,friend_id\n" + "".join(f"50,{each}\n" for each in friends)
    )
    assert user.run("scan", 50, 40, "--friends", "friends.csv", "--out", "result.csv").returncode == 0

    supplied, own = user.rows("result.csv")
    assert supplied["probability"] == own["probability"]
    assert supplied["reason"] == f"from the supplied list: {own['reason']}"
    assert user.scan([50]).reasons == {50: "deleted"}


def test_seeds_come_from_standard_input_as_excel_saves_them(world):
    _, user = world(town())
    (user.folder / "list.csv").write_bytes(
        "Подозрительные\r\n\r\n№;Ссылка\r\n1;vk.com/id11\r\n2;12.0\r\n".encode("cp1251")
    )
    user.run("scan", "--file", "list.csv", "--out", "file.csv")
    user.run("scan", "--file", "-", "--out", "piped.csv", stdin="11\n12\n")
    for name in ("file.csv", "piped.csv"):
        assert [row["account_id"] for row in user.rows(name)] == ["11", "12"]


def test_posts_are_stored_only_when_asked_for(world, database_url):
    vk, user = world(town(accounts={3: Account(state=State.CLOSED)}))
    user.scan(["wall-7_1"])
    assert vk.stats.calls_by_method["wall.get"] == 0
    for _ in range(2):
        user.scan(["wall-7_1"], with_posts=True)
    assert vk.stats.calls_by_method["wall.get"] == 2 + 1  # and a probe
    with user.database() as database, database.read() as connection:
        assert {
            account: len(posts) for account, posts in profiles.walls_of(connection, [1, 2, 3]).items()
        } == {1: 70, 2: 70}
        assert profiles.likes_of(connection, [3, 4]) == [(3, "wall-7_1")]


def test_a_failed_first_try_does_not_count_as_approval(world):
    vk, user = world(made_up(), monthly_calls=60)
    assert user.run("scan", "club2", tokens="revoked").returncode == 1
    assert "Nothing was crawled" in user.run("scan", "club2").stderr
    assert vk.stats.calls == 5  # the owner, a probe, the count and two for the id ranges
