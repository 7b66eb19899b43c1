"""Stubs, communities among likers and VK's other oddities are read for what they are."""

import json

import pytest

from friendprint.crawler.vk.calls import Call, script
from friendprint.crawler.vk.errors import Remedy, from_vk
from friendprint.crawler.vk.replies import holds_stub
from friendprint.errors import UserError
from friendprint.sandbox import Account, Comment, Item, Page, WallPost, handwritten, with_pages
from tests.harness import crowd, fast_rules

LONG, STUB = 200_000_000_001, 651_622_024
POST = Item("post", -7, 1)
COMMUNITIES = range(-101, -111, -1)


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)


def town_with_a_long_id():
    people = [1, LONG]
    post = WallPost(likers=people, comments=[Comment(1, replies=[LONG])])
    accounts = crowd(2) | {LONG: Account(friends=[1, 2]), 3: Account(friends=[2, LONG])}
    return with_pages(
        handwritten(accounts), {-7: Page(audience=people, posts=[post]), 9_000: Page(audience=people)}
    )


@pytest.mark.parametrize("seed", ["wall-7_1", "club7", "wall-7_1:comments"])
def test_long_ids_are_scored_and_a_stub_in_an_audience_is_an_error(world, seed):
    vk, user = world(town_with_a_long_id(), rules=fast_rules(ignores_long_id_header=True))
    with pytest.raises(UserError, match=r"stub in place of a long id.*X-Owner: long"):
        user.scan([seed])
    vk.rules.ignores_long_id_header = False
    assert user.scan([seed]).scored == [1, LONG]


def test_a_stub_is_neither_an_account_nor_a_friend_and_costs_no_other_account(world):
    vk, user = world(town_with_a_long_id(), rules=fast_rules(ignores_long_id_header=True))
    result = user.scan([1, 2, 3, LONG, STUB + 1])
    assert result.scored == [1, 2]
    assert all("stub in place of a long id" in result.reasons[each] for each in (3, LONG))
    vk.rules.ignores_long_id_header = False
    assert user.scan([3, LONG]).scored == [3, LONG]


def test_error_35_is_reported_and_not_retried(world):
    vk, user = world(crowd(2))
    vk.faults.fail("friends.get", 35, target=2)
    result = user.scan([1, 2])
    assert result.scored == [1]
    assert "error 35" in result.reasons[2] and "X-Owner: long" in result.reasons[2]
    assert vk.stats.refusals[35] == 1


@pytest.mark.parametrize(
    ("reply", "is_stub"),
    [
        ({"count": 2, "items": [1, STUB]}, True),
        ([{"id": STUB}], True),
        ({"items": [{"thread": {"items": [{"from_id": -204255825}]}}]}, True),
        ({"items": [{"type": "page", "id": 204255825}]}, True),
        ({"groups": [{"id": 204255825}]}, True),
        ([{"id": 204255825}], False),  # an ordinary user
        ({"items": [204255825, 200_651_622_024]}, False),
        ([{"id": 5, "status": f"{STUB}"}], False),
    ],
)
def test_only_an_id_is_taken_for_a_stub(reply, is_stub):
    assert holds_stub(json.dumps(reply).encode()) is is_stub


def test_ids_go_into_a_script_as_strings():
    call = Call("friends.get", {"user_id": LONG, "count": 1}, bool, answer=None)
    assert script([call]) == 'return [API.friends.get({"user_id":"200000000001","count":1})];'


@pytest.mark.parametrize(
    ("remedy", "codes"),
    [
        (Remedy.NOT_FOUND, [39, 40]),
        (Remedy.RECORD_REFUSAL, [204, 205, 210, 211]),
        (Remedy.STOP_METHOD, [3, 20, 21, 23]),
        (Remedy.STOP_APP, [11, 38]),
        (Remedy.PARK_TOKEN, [24, 25, 41]),
        (Remedy.GIVE_UP, [34, 35]),
    ],
)
def test_the_lasting_errors_of_vks_schema_are_not_retried(remedy, codes):
    assert {from_vk(code, None, "").remedy for code in codes} == {remedy}


@pytest.mark.parametrize(("sample", "scored"), [(None, 30), (20, 20), (35, 30)])
def test_communities_among_likers_cost_no_retry_and_are_not_counted(world, sample, scored):
    vk, user = world(handwritten(crowd(30), likers={POST: [*COMMUNITIES, *range(1, 31)]}))
    status = user.scan(["wall-7_1"], sample_size=sample).status
    assert (status.scored, [each.size for each in status.audiences]) == (scored, [30])
    assert not any("listed" in warning for warning in status.warnings)
    assert vk.stats.calls_by_method["likes.getList"] == 2  # the count and the page


def test_a_short_page_with_communities_is_still_noticed(world):
    vk, user = world(handwritten(crowd(30), likers={POST: [*COMMUNITIES, *range(1, 31)]}))
    vk.faults.shorten("likes.getList")
    status = user.scan(["wall-7_1"]).status
    assert status.scored == 10
    assert "only 20 of the 40" in status.warnings[-1]


def test_a_post_that_only_communities_like_has_nobody(world):
    _, user = world(handwritten(crowd(1), likers={POST: COMMUNITIES}))
    with pytest.raises(UserError, match="nobody is in this audience"):
        user.scan(["wall-7_1"])


def test_a_thread_without_items_is_read_from_its_start(world):
    post = WallPost(comments=[Comment(1), Comment(2, replies=[3, 4])])
    town = with_pages(handwritten(crowd(4)), {-7: Page(posts=[post])})
    vk, user = world(town, rules=fast_rules(threads_without_items=True))
    assert user.scan(["wall-7_1:comments"]).scored == [1, 2, 3, 4]
    assert vk.stats.calls_by_method["wall.getComments"] == 3  # the count, the page and one thread


@pytest.mark.parametrize("refused", [False, True])
def test_a_nameless_community_is_not_found(world, refused):
    vk, user = world(handwritten(crowd(1), members={7: []}), rules=fast_rules(nameless_communities=True))
    if refused:
        vk.faults.fail("groups.getMembers", 15)
    with pytest.raises(UserError, match="not found"):
        user.scan(["club99"])
    with pytest.raises(UserError, match="hidden" if refused else "nobody is in"):
        user.scan(["club7"])


def test_a_name_does_not_resolve_to_a_nameless_community(world):
    vk, user = world(handwritten(crowd(1), members={7: [1]}, community_names={"chess": 7}))
    vk.faults.mistype("groups.getById", ["groups", 0, "name"], "")
    assert user.scan(["chess", 1]).reasons == {"chess": "not found"}


@pytest.mark.parametrize("answer", ["refused", "empty", "counted"])
def test_reposts_that_vk_will_not_list_are_not_called_hidden_or_nobody(world, answer):
    vk, user = world(handwritten(crowd(2), likers={POST: [1, 2]}, reposters={POST: [2]}))
    if answer == "counted":
        vk.faults.shorten("likes.getList", keep=0)
    else:
        vk.rules.others_reposts = answer
    with pytest.raises(UserError, match="VK did not list its reposts"):
        user.scan(["wall-7_1"], reposts=True)
