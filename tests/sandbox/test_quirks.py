"""The sandbox plays each known oddity of VK."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from friendprint.crawler.vk.vk_id import SignIn
from friendprint.sandbox import (
    Account,
    Comment,
    Item,
    Page,
    State,
    WallPost,
    handwritten,
    made_up,
    with_coauthored_posts,
    with_pages,
)

LONG = 200_000_000_001
LIKES = {"type": "post", "owner_id": -7, "item_id": 1}


@pytest.mark.parametrize("header_is_sent", [False, True])
async def test_long_ids_become_stubs_or_error_35_unless_the_header_arrives(start, header_is_sent):
    post = WallPost(likers=[1, LONG], comments=[Comment(-LONG)])
    town = with_pages(handwritten({1: Account(friends=[2, LONG])}), {-7: Page(posts=[post])})
    vk = await start(town)
    assert (await vk.get("likes.getList", **LIKES))["items"] == [1, LONG]
    if header_is_sent:
        vk.vk.rules.ignores_long_id_header = True
    else:
        vk.headers = {}
    assert (await vk.get("likes.getList", **LIKES))["items"] == [1, 651622024]
    assert (await vk.get("users.get", user_ids=LONG))[0]["id"] == 651622024
    assert (await vk.get("wall.getComments", owner_id=-7, post_id=1))["items"][0]["from_id"] == -204255825
    reply = await vk.execute(("friends.get", {"user_id": 1}), ("friends.get", {"user_id": str(LONG)}))
    assert reply["response"] == [{"count": 2, "items": [2, 651622024]}, False]
    assert reply["execute_errors"][0]["error_code"] == 35


async def test_a_hidden_profile_is_open_and_tells_nothing(start):
    vk = await start(handwritten({1: Account(state=State.HIDDEN, friends=[2])}))
    [user] = await vk.get("users.get", user_ids=1, fields="followers_count,counters,status,city")
    assert user.keys() == {"id", "first_name", "last_name", "is_closed", "can_access_closed", "hidden"}
    assert (user["hidden"], user["is_closed"]) == (1, False)
    assert await vk.error("friends.get", user_id=1) == 15


async def test_the_hidden_share_falls_on_friends_and_spares_seeds(start):
    town = handwritten({seed: Account(friends=range(101, 10_001)) for seed in range(1, 101)})
    vk = await start(town, hidden_share=0.25)
    users = []
    for first in range(1, 10_001, 1_000):
        ids = ",".join(map(str, range(first, first + 1_000)))
        users += await vk.get("users.get", user_ids=ids, fields="followers_count")
    hidden = {user["id"] for user in users if "hidden" in user}
    assert hidden == {user["id"] for user in users if "followers_count" not in user}
    assert min(hidden) > 100
    assert len(hidden) / 9_900 == pytest.approx(0.25, abs=0.02)
    assert await vk.error("friends.get", user_id=min(hidden)) == 15


async def test_a_coauthored_post_is_known_by_its_first_authors_owner_and_number(start):
    posts = [WallPost(likers=[1]), WallPost(likers=[2], comments=[Comment(3)], first_author=(-9, 1))]
    vk = await start(with_pages(handwritten({}), {-7: Page(posts=posts)}))
    shared, own = (await vk.get("wall.get", owner_id=-7))["items"]
    assert [(post["owner_id"], post["id"]) for post in (shared, own)] == [(-9, 1), (-7, 1)]
    assert shared["coowners"] == {"coowner_post_id": {"owner_id": -7, "post_id": 2}}
    assert "coowners" not in own
    assert (await vk.get("likes.getList", type="post", owner_id=-9, item_id=1))["items"] == [2]
    assert (await vk.get("wall.getComments", owner_id=-9, post_id=1))["items"][0]["from_id"] == 3
    assert await vk.error("likes.getList", type="post", owner_id=-7, item_id=2) == 104


async def test_the_made_up_pages_can_be_given_a_coauthored_post(start):
    vk = await start(with_coauthored_posts(made_up()))
    post = (await vk.get("wall.get", owner_id=777))["items"][0]
    assert post["coowners"]["coowner_post_id"] == {"owner_id": 777, "post_id": 11}
    likes = await vk.get("likes.getList", type="post", owner_id=post["owner_id"], item_id=post["id"])
    assert likes["count"] == 200


async def test_members_with_long_ids_can_come_first(start):
    vk = await start(handwritten({}, members={7: [1, 2, 3, LONG, LONG + 1]}), long_ids_first=True)
    pages = [await vk.get("groups.getMembers", group_id=7, offset=at, count=3) for at in (0, 3, 6)]
    assert [page["items"] for page in pages] == [[LONG, LONG + 1, 1], [2, 3], []]


async def test_communities_among_likers_are_counted_and_listed_only_on_request(start):
    vk = await start(handwritten({}, likers={Item("post", -7, 1): [1, -5, 2]}))
    assert await vk.get("likes.getList", **LIKES) == {"count": 3, "items": [1, 2]}
    assert (await vk.get("likes.getList", **LIKES, extended=1))["items"][1] == {"type": "page", "id": 5}


async def test_a_thread_can_come_without_items(start):
    town = with_pages(handwritten({}), {-7: Page(posts=[WallPost(comments=[Comment(1, [2])])])})
    vk = await start(town, threads_without_items=True)
    comments = await vk.get("wall.getComments", owner_id=-7, post_id=1, thread_items_count=10)
    assert comments["items"][0]["thread"] == {"count": 1}


async def test_an_unknown_number_can_be_a_nameless_community(start):
    vk = await start(nameless_communities=True)
    groups = (await vk.get("groups.getById", group_ids="7,99,nobody"))["groups"]
    assert [(each["id"], each["name"]) for each in groups] == [(7, "A simulated community"), (99, "")]


async def test_reposts_of_others_posts_can_be_withheld(start):
    refusing, silent = await start(others_reposts="refused"), await start(others_reposts="empty")
    assert await refusing.error("likes.getList", **LIKES, filter="copies") == 15
    assert await silent.get("likes.getList", **LIKES, filter="copies") == {"count": 0, "items": []}


async def test_the_scope_of_a_sign_in_limits_its_token_even_after_a_refresh(start):
    vk = await start(scope_limits_tokens=True)
    vk_id, sign_in = vk.vk.vk_id, SignIn("1", "http://localhost")
    asked = dict(parse_qsl(urlsplit(sign_in.address(vk.vk.origin)).query)) | {"scope": "friends"}
    form = asked | dict(parse_qsl(urlsplit(vk_id.authorize(asked)).query))
    first = vk_id.redeem(form | {"code_verifier": sign_in.verifier})
    token = vk_id.refresh(form | first)["access_token"]
    assert await vk.error("friends.get", token, user_id=1) is None
    assert await vk.error("wall.getComments", token, owner_id=-7, post_id=1) == 15
