"""A reply of the wrong type fails that call, and nothing of it is stored."""

from functools import partial

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.crawler.collect.friends import values_of
from friendprint.crawler.sources import counters, walls
from friendprint.crawler.vk.replies import User, profile_of, whole_page
from friendprint.errors import UserError
from friendprint.sandbox import Account, Item, handwritten
from friendprint.sandbox.faults import replaced
from tests.crawler.test_collection import stored_counters
from tests.harness import crowd

NO_NUMBER = ["12", "", 12.0, 1.5, True, False, None, [12], {"count": 12}]
WRONG = {
    "id": [*NO_NUMBER, 2**63, 1e30],
    "count": [*NO_NUMBER, -1, 2**31],
    "date": [*NO_NUMBER, -1, 2**63],
    "flag": ["false", "", None, 2, 1.0, [], {}],
    "text": [12, None, True, [], {}],
    "list": ["12", "", 12, None, True, {}, {"12": 12}],
    "object": ["12", "", 12, 0, None, True, [12]],
}
LIST = {(): "object", ("count",): "count", ("items",): "list"}
USER = {(): "object", ("id",): "id", ("is_closed",): "flag", ("followers_count",): "count"}
COUNTERS = ("friends", "subscriptions", "pages", "albums")
POST_COUNTS = ("likes", "reposts", "comments", "views")
POST = {"date": 5, "text": "hello", "attachments": []} | {name: {"count": 1} for name in POST_COUNTS}


def as_sent(user):
    return msgspec.json.decode(msgspec.json.encode(user), type=User)


def as_an_account(user):
    return profile_of(as_sent(user))


def as_a_friend(user):
    return values_of([as_sent(user)]).tolist()


# Each reader, a reply that it takes, and the kind of each part that it reads.
READERS = [
    (
        partial(whole_page, what="friends", offset=0, size=100, counted=0),
        {"count": 2, "items": [5, 6]},
        LIST | {("items", 0): "id", ("items", 1): "id"},
    ),
    (as_an_account, {"id": 5, "is_closed": False, "followers_count": 3}, USER),
    (as_an_account, {"id": 5, "is_closed": True}, {("can_access_closed",): "flag"}),
    (as_an_account, {"id": 5, "deactivated": "banned"}, {("id",): "id", ("deactivated",): "text"}),
    (as_a_friend, {"id": 5, "is_closed": False, "followers_count": 3}, USER),
    (
        as_a_friend,
        {"id": 5, "is_closed": True, "can_access_closed": False},
        {("is_closed",): "flag", ("can_access_closed",): "flag"},
    ),
    (
        as_a_friend,
        {"id": 5, "is_closed": False, "followers_count": 3, "deactivated": "banned"},
        {("deactivated",): "text"},
    ),
    (
        counters._overview,
        [{"id": 5, "counters": dict.fromkeys(COUNTERS, 1)}],
        {(): "list", (0,): "object", (0, "id"): "id", (0, "counters"): "object"}
        | {(0, "counters", name): "count" for name in COUNTERS},
    ),
    (counters._count, {"count": 3}, {(): "object", ("count",): "count"}),
    (
        counters._photos,
        {"count": 1, "items": [{"size": 3}]},
        LIST | {("items", 0): "object", ("items", 0, "size"): "count"},
    ),
    (
        walls._posts,
        {"count": 1, "items": [POST]},
        LIST
        | {("items", 0): "object", ("items", 0, "date"): "date", ("items", 0, "text"): "text"}
        | {("items", 0, "attachments"): "list"}
        | {("items", 0, name): "object" for name in POST_COUNTS}
        | {("items", 0, name, "count"): "count" for name in POST_COUNTS},
    ),
]
PARTS = [(read, reply, path, kind) for read, reply, kinds in READERS for path, kind in kinds.items()]
FAILS_THE_CALL = (LookupError, TypeError, ValueError, AttributeError)
TYPES = {"flag": (bool, int), "text": (str,), "list": (list,), "object": (dict, list)}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "count"]), inner),
    max_leaves=3,
)


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)


def test_each_part_of_each_reply_is_checked():
    for read, reply, path, kind in PARTS:
        assert read(reply)
        for value in WRONG[kind]:
            with pytest.raises(FAILS_THE_CALL):
                read(replaced(reply, path, value))


@given(JSON)
def test_any_value_anywhere_fails_the_call_or_is_of_the_right_type(value):
    for read, reply, path, kind in PARTS:
        try:
            read(replaced(reply, path, value))
        except FAILS_THE_CALL:
            continue
        assert type(value) in TYPES.get(kind, (int,))
        assert kind != "count" or 0 <= value < 2**31
        assert kind != "id" or value < 2**63


IN_A_SCAN = [
    ("users.get", [0, "id"], "900", {"target": 900}),
    ("users.get", [0, "id"], 900.0, {"target": 900}),
    ("users.get", [0, "id"], 2**63, {"target": 900}),
    ("users.get", [], {}, {"target": 900}),
    ("users.get", [0, "followers_count"], -3, {"target": 900}),
    ("users.get", [0, "counters", "friends"], 2**40, {"fields": "counters"}),
    ("friends.get", ["items", 0], "900", {}),
    ("friends.get", ["items", 0], 2**63, {}),
    ("friends.get", ["items"], "123456", {}),
    ("photos.getAlbums", ["items", 0, "size"], 1.5, {}),
    ("wall.get", ["count"], "70", {"target": 900}),
    ("wall.get", ["items", 0, "likes", "count"], "many", {"filter": "owner"}),
    ("groups.get", ["count"], True, {}),
    ("likes.getList", ["count"], 2**31, {}),
    ("likes.getList", ["items", 0], None, {"count": 1_000}),
]


@pytest.mark.parametrize(("method", "path", "value", "which"), IN_A_SCAN)
def test_a_wrong_type_fails_the_account_and_a_later_scan_is_right(world, method, path, value, which):
    vk, user = world(handwritten(crowd(1), likers={Item("post", -7, 1): [1]}))
    vk.faults.mistype(method, path, value, **which)
    if method == "likes.getList":  # a scan of nobody is an error
        with pytest.raises(UserError) as error:
            user.scan(["wall-7_1"], depth="full", with_posts=True)
        reason = str(error.value)
    else:
        [reason] = user.scan(["wall-7_1"], depth="full", with_posts=True).reasons.values()
    assert f"a reply to {method} that makes no sense" in reason

    vk.faults.clear()
    assert user.scan(["wall-7_1"], depth="full", with_posts=True).scored == [1]
    assert [list(row.values()) for row in stored_counters(user, 1).values()] == [
        [0, 20, 30, 40, 2, 60, 70]
    ] * 6


@pytest.mark.parametrize("path", [[0, "id"], [0, "screen_name"]])
def test_a_wrong_type_in_a_look_up_by_name_is_asked_again(world, path):
    vk, user = world({1: Account(friends=[5, 6], name="anna.k")})
    vk.faults.mistype("users.get", path, 1.5, user_ids="anna.k", times=2)
    assert user.scan(["anna.k"]).scored == [1]


def test_a_text_id_does_not_end_the_service(world, fleet):
    vk, user = world(crowd(2))
    vk.faults.mistype("users.get", [0, "id"], "900", target=900, times=2)
    service = fleet(user)
    batch = service.submit([1, 2])
    process = service.start("up", "--port", 0)
    assert service.wait_for(batch).scored == 2
    assert process.poll() is None
