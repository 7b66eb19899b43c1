"""Checks what the models and the crawler assume about VK, where a few calls can."""

import time
from collections.abc import Callable
from typing import Any

from friendprint.app.admin.token_check import Check
from friendprint.crawler.audiences.likers import Item
from friendprint.crawler.audiences.members import named_communities
from friendprint.crawler.collect import sizing
from friendprint.crawler.collect.sizing import LONG_PROBES
from friendprint.crawler.engine.caller import Caller, attempt, attempt_all
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import CallFailed, NotFound, Problem, Refused
from friendprint.crawler.kinds.newcomers import long_ids_first, order_of
from friendprint.crawler.vk.calls import COUNTERS, OPEN_COMMUNITY, Call, Params
from friendprint.crawler.vk.errors import INVALID_PARAMETER, LONG_ID_WITHHELD
from friendprint.crawler.vk.replies import an_id, count_in, counted_ids, counted_items, is_nearly_all
from friendprint.options import Options
from friendprint.words import N_, _

EARLY_ACCOUNTS = ",".join(map(str, range(1, 101)))  # among them are open pages with friends and followers
MOST_WITNESSES = 3
LEEWAY = 0.25  # of the friends: some are hidden, and followers come and go between the calls
ASSUMED = N_("followers plus friends")

UNKNOWN_COMMUNITY = 1_899_999_999  # far past those issued
ITEMS = 100

type Observation = tuple[bool, str]  # whether the crawler copes with it, and what was seen

NOT_CHECKED: Observation = True, N_("not checked, since VK showed no example")


async def check_id_ranges(vk: Caller, lease: Lease) -> Check:
    found = await attempt(sizing.find_newest_ids(vk, lease, fresh_after=time.time()))
    short, long = (None, None) if isinstance(found, Problem) else found
    text = "; ".join(
        _("the {which} range ends near {end:,}", which=which, end=end)
        if end
        else _("no end of the {which} range was found", which=which)
        for which, end in ((_("first"), short), (_("second"), long))
    )
    return Check(N_("newest id"), True, text, {"short": short, "long": long})


async def check_followers_count(vk: Caller) -> Check:
    meaning = await _meaning_of_followers_count(vk)
    if meaning is None:
        text = _("not checked, since no page showed its followers and friends apart")
    elif meaning == ASSUMED:
        text = _("is {assumed}, as the models assume", assumed=_(ASSUMED))
    else:
        text = _(
            "is {meaning}, but the models assume {assumed}, so scores will be off. Please tell us",
            meaning=_(meaning),
            assumed=_(ASSUMED),
        )
    return Check("followers_count", meaning in (None, ASSUMED), text, {"meaning": meaning})


async def check_behaviours(vk: Caller) -> list[Check]:
    """Check how VK's replies are made, where the crawler counts on it. Each check takes a call or two."""
    wall = await _ask(vk, "wall.get", {"owner_id": -OPEN_COMMUNITY, "count": 20, "filter": "owner"}, _posts)
    posts = [] if isinstance(wall, Problem) else wall
    observations = {
        N_("long ids"): await _long_ids(vk),
        N_("hidden profiles"): await _hidden_profiles(vk),
        N_("order of members"): await _order_of_members(vk),
        N_("unknown communities"): await _unknown_community(vk),
        N_("owners of posts"): _owners(posts),
        N_("lists of likers"): await _likers(vk, _first_with(posts, "likes")),
        N_("lists of reposts"): await _reposts(vk, _first_with(posts, "reposts")),
        N_("comment threads"): await _threads(vk, _first_with(posts, "comments")),
    }
    return [
        Check(name, ok, _(text) if ok else _("{finding}. Please tell us", finding=_(text)))
        for name, (ok, text) in observations.items()
    ]


async def _meaning_of_followers_count(vk: Caller) -> str | None:
    params = {"user_ids": EARLY_ACCOUNTS, "fields": "followers_count"}
    shown = await attempt(vk.call(Call("users.get", params, _followers_counts)))
    if isinstance(shown, Problem):
        return None
    # On the most followed pages the friends would be lost in the drift, and the least followed have none.
    for total, account_id in sorted(shown)[len(shown) // 2 :][:MOST_WITNESSES]:
        followers, friends = await _followers_and_friends(vk, account_id)
        if followers is not None and friends:
            readings = {ASSUMED: followers + friends, N_("followers alone"): followers}
            return next(
                (name for name, n in readings.items() if abs(total - n) <= LEEWAY * friends),
                N_("something else"),
            )
    return None


async def _followers_and_friends(vk: Caller, account_id: int) -> tuple[int | None, int | None]:
    def both(users: list[dict[str, Any]]) -> tuple[int, int]:
        return int(users[0]["counters"]["followers"]), int(users[0]["counters"]["friends"])

    call = Call(COUNTERS, {"user_ids": account_id, "fields": "counters"}, both, tries_left=1)
    if not isinstance(counters := await attempt(vk.call(call)), Problem):
        return counters
    # A service key gets no counters.
    params = {"user_id": account_id, "count": 1}
    calls = [
        Call(method, params, lambda page: int(page["count"]), tries_left=2)
        for method in ("users.getFollowers", "friends.get")
    ]
    followers, friends = (
        None if isinstance(each, Problem) else each for each in await attempt_all(map(vk.call, calls))
    )
    return followers, friends


def _followers_counts(users: list[dict[str, Any]]) -> list[tuple[int, int]]:
    return [
        (int(user["followers_count"]), an_id(user["id"])) for user in users if user.get("followers_count")
    ]


async def _ask[T](vk: Caller, method: str, params: Params, parse: Callable[[Any], T]) -> T | Problem:
    return await attempt(vk.call(Call(method, params, parse, tries_left=2)))


async def _long_ids(vk: Caller) -> Observation:
    came = await _ask(vk, "users.get", {"user_ids": ",".join(map(str, LONG_PROBES))}, _ids)
    if isinstance(came, CallFailed) and came.code == LONG_ID_WITHHELD:
        return False, str(came)
    if isinstance(came, Problem) or not came:
        return NOT_CHECKED
    if came.issubset(LONG_PROBES):
        return True, N_("come as they are")
    return False, N_("other ids come in their place")


async def _hidden_profiles(vk: Caller) -> Observation:
    users = await _ask(vk, "users.get", {"user_ids": EARLY_ACCOUNTS, "fields": "followers_count"}, _open)
    if isinstance(users, Problem) or not users:
        return NOT_CHECKED
    shown = [user for user in users if not user.get("hidden")]
    if not is_nearly_all(sum("followers_count" in user for user in shown), len(shown)):
        return False, N_("open profiles lack followers_count and are not marked as hidden")
    if not (hidden := [user["id"] for user in users if user.get("hidden")]):
        return True, N_("none among the first hundred ids")
    if isinstance(await _ask(vk, "friends.get", {"user_id": hidden[0], "count": 1}, counted_ids), Problem):
        return True, N_("some come, and are marked as hidden")
    return True, N_("some come, and VK gives their friend lists, which Friendprint does not expect")


async def _order_of_members(vk: Caller) -> Observation:
    page = await _ask(vk, "groups.getMembers", {"group_id": OPEN_COMMUNITY}, counted_ids)
    if isinstance(page, Problem) or len(page[1]) < 2:
        return NOT_CHECKED
    if not (order := order_of(page[1])):
        return False, N_("not by id, so a watch needs more calls and may find newcomers late")
    return True, N_("by id, with long ids first") if order is long_ids_first else N_("by id")


async def _unknown_community(vk: Caller) -> Observation:
    named = await _ask(vk, "groups.getById", {"group_ids": UNKNOWN_COMMUNITY}, named_communities)
    if isinstance(named, NotFound) or (isinstance(named, CallFailed) and named.code == INVALID_PARAMETER):
        return True, N_("are refused")
    if isinstance(named, Problem):
        return NOT_CHECKED
    return (False, N_("come with a name, like real ones")) if named else (True, N_("come without a name"))


def _owners(posts: list[dict[str, Any]]) -> Observation:
    if not posts:
        return NOT_CHECKED
    if all(post["owner_id"] == -OPEN_COMMUNITY or "coowners" in post for post in posts):
        return True, N_("each is the wall's own or is marked as co-authored")
    return False, N_("a wall has posts of another owner that are not marked as co-authored")


async def _likers(vk: Caller, post: Item | None) -> Observation:
    page = await _likes_page(vk, post, Options()) if post else None
    if not isinstance(page, tuple):
        return NOT_CHECKED
    if is_nearly_all(len(page[1]), min(page[0], ITEMS)):
        return True, N_("hold all that they count, communities included")
    return False, N_("hold fewer than they count, so scans will warn of short lists")


async def _reposts(vk: Caller, post: Item | None) -> Observation:
    page = await _likes_page(vk, post, Options(reposts=True)) if post else None
    if not isinstance(page, tuple | Refused):
        return NOT_CHECKED
    if isinstance(page, Refused) or not page[1]:
        return True, N_("are withheld for others' posts, so --reposts will not work on them")
    return True, N_("are given for others' posts")


async def _likes_page(vk: Caller, post: Item, options: Options) -> tuple[int, list[int]] | Problem:
    return await _ask(vk, "likes.getList", {**post.params(options), "count": ITEMS}, counted_ids)


async def _threads(vk: Caller, post: Item | None) -> Observation:
    if not post:
        return NOT_CHECKED
    params = {"owner_id": post.owner_id, "post_id": post.item_id, "count": ITEMS, "thread_items_count": 1}
    with_items = await _ask(vk, "wall.getComments", params, _threads_with_items)
    if isinstance(with_items, Problem) or not with_items:
        return NOT_CHECKED
    if all(with_items):
        return True, N_("come with their first replies")
    return True, N_("can come without their replies, which then cost a call a thread")


def _first_with(posts: list[dict[str, Any]], counter: str) -> Item | None:
    return next((Item("post", post["owner_id"], post["id"]) for post in posts if post[counter]), None)


def _posts(reply: Any) -> list[dict[str, Any]]:
    return [
        post
        | {"owner_id": int(post["owner_id"]), "id": an_id(post["id"])}
        | {name: count_in(post.get(name, {}), "count") for name in ("likes", "reposts", "comments")}
        for post in counted_items(reply)[1]
    ]


def _ids(users: Any) -> set[int]:
    return {an_id(user["id"]) for user in users}


def _open(users: Any) -> list[dict[str, Any]]:
    return [user for user in users if not user.get("is_closed") and "deactivated" not in user]


def _threads_with_items(reply: Any) -> list[bool]:
    threads = [comment.get("thread", {}) for comment in counted_items(reply)[1]]
    return [bool(thread.get("items")) for thread in threads if thread.get("count")]
