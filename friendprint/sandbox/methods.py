"""What each API method answers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from friendprint.sandbox import users, walls
from friendprint.sandbox.calls import Call, Refusal, Token
from friendprint.sandbox.faults import Faults
from friendprint.sandbox.populations.accounts import State
from friendprint.sandbox.populations.made_up_accounts import made_up_post
from friendprint.sandbox.populations.population import Audience, Item, Population
from friendprint.sandbox.rules import Rules

COMMUNITY_TOKEN_METHODS = {
    "execute",
    "users.get",
    "groups.getById",
    "groups.getMembers",
    "utils.resolveScreenName",
}
# The tokens of an app that VK has granted nothing extra, and the methods that they are reported to lack.
NEW_SERVICE_KEY, VK_ID_TOKEN = "service-new", "vkid"
LIST_METHODS = {"friends.get", "groups.get"}
GATED_METHODS = LIST_METHODS | {
    "likes.getList",
    "photos.getAlbums",
    "utils.resolveScreenName",
    "wall.getComments",
}
SCOPE_OF = {"friends.get": "friends", "wall.getComments": "wall"}
MOST_COMMUNITIES = 500


class Methods:
    def __init__(self, population: Population, rules: Rules, faults: Faults) -> None:
        self._population = population
        self._rules = rules
        self._faults = faults
        self._by_name: dict[str, Callable[[Call], Any]] = {
            "users.get": self._users,
            "users.getFollowers": self._followers,
            "users.getSubscriptions": self._subscriptions,
            "friends.get": self._friends,
            "wall.get": self._wall,
            "wall.getComments": lambda call: walls.comments_get(call, population, rules),
            "groups.get": self._groups,
            "groups.getById": self._communities,
            "groups.getMembers": self._members,
            "photos.getAlbums": self._albums,
            "likes.getList": self._likers,
            "utils.resolveScreenName": self._resolve,
        }

    def check_access(self, call: Call) -> None:
        if call.token.text.startswith(("blocked", "service-blocked")):
            raise Refusal(8, "Application is blocked")
        if call.method != "execute" and call.method not in self._by_name:
            raise Refusal(3)
        if call.token.kind == "community" and call.method not in COMMUNITY_TOKEN_METHODS:
            raise Refusal(27)
        if call.token.kind == "service" and call.method == "execute":
            raise Refusal(28)
        if call.method in self._gated_for(call.token):
            raise Refusal(1051)
        scope = call.token.scope if self._rules.scope_limits_tokens else None
        if scope is not None and call.method in SCOPE_OF and SCOPE_OF[call.method] not in scope:
            raise Refusal(15, "no access to call this method", subcode=1133)
        if (
            call.method == "execute"
            and len(call.params.get("code", "").encode()) > self._rules.max_script_bytes
        ):
            raise Refusal(13, "the script is too long")

    def answer(self, call: Call) -> Any:
        if call.takes_long_ids:
            return self._by_name[call.method](call)
        users.refuse_long_target(call)
        return users.with_stubs(self._by_name[call.method](call))

    def _gated_for(self, token: Token) -> set[str]:
        if token.text.startswith(NEW_SERVICE_KEY) and self._rules.new_service_keys_read_lists:
            return GATED_METHODS - LIST_METHODS
        return GATED_METHODS if token.text.startswith((NEW_SERVICE_KEY, VK_ID_TOKEN)) else set()

    def _users(self, call: Call) -> Any:
        with_counters = call.token.kind == "user" and not self._faults.withholds_counters(call.token)
        return users.users_get(call, self._population, self._rules, with_counters=with_counters)

    def _friends(self, call: Call) -> Any:
        account, page = self._readable(call, "user_id"), call.page(default=5_000, most=5_000)
        friends = self._population.accounts.friends(account)
        ids = friends[page]
        call.served.append((f"friends from {page.start}" if page.start else "friends", [account]))
        if not (fields := call.words("fields")):
            return {"count": len(friends), "items": ids.tolist()}
        if not self._rules.followers_in_friends_get:
            fields = [field for field in fields if field != "followers_count"]
        states = users.states_of(ids, self._population, self._rules)
        return {"count": len(friends), "items": users.profiles(ids, states, fields, self._population)}

    def _wall(self, call: Call) -> Any:
        if self._answers_for(-(owner := call.number("owner_id", 0))):
            return walls.wall_get(call, owner, self._population)
        if owner in self._population.walls:
            return walls.wall_get(call, self._readable(call, "owner_id"), self._population)
        account, count = self._counter(call, "owner_id", "posts", Refusal(15, "user hid his wall"))
        posts = [
            made_up_post(account, post, is_bot=account in self._population.bots)
            for post in range(count, 0, -1)[call.page(default=20, most=100)]
        ]
        return {"count": count, "items": posts}

    def _groups(self, call: Call) -> Any:
        _, count = self._counter(call, "user_id", "groups", Refusal(260))
        return _page_of(range(1, count + 1), call.page(default=1_000, most=1_000))

    def _followers(self, call: Call) -> Any:
        account = self._readable(call, "user_id")
        count = users.visible_counters(account, self._population).get("followers")
        followers = self._population.followers.get(account, None if count is None else range(count, 0, -1))
        if followers is None:
            raise Refusal(15)
        return _page_of(followers, call.page(default=100, most=1_000))

    def _subscriptions(self, call: Call) -> Any:
        _, count = self._counter(call, "user_id", "subscriptions", Refusal(15))
        people, pages = (range(1, part + 1) for part in users.split_subscriptions(count))
        return {"users": _page_of(people, slice(None)), "groups": _page_of(pages, slice(None))}

    def _albums(self, call: Call) -> Any:
        account, photos = self._counter(call, "owner_id", "photos", Refusal(200))
        count = users.visible_counters(account, self._population).get("albums", 1)
        sizes = {album + 1: photos // count + (album < photos % count) for album in range(count)}
        if call.number("need_system", 0):
            sizes[-6] = 1 + account % 37  # profile photos
        albums = [{"id": album, "owner_id": account, "size": size} for album, size in sizes.items()]
        return {"count": len(albums), "items": albums[call.page(default=len(albums), most=1_000_000)]}

    def _communities(self, call: Call) -> Any:
        asked = [self._community_id(word) for word in call.words("group_ids") or call.words("group_id")]
        if len(asked) > MOST_COMMUNITIES:
            raise Refusal(100, f"group_ids should hold at most {MOST_COMMUNITIES} ids")
        names = self._population.name_of
        known = {each for each in asked if each in self._population.members or (each > 0 and -each in names)}
        nameless = set(asked) - known - {0} if self._rules.nameless_communities else set()
        if self._rules.unknown_ids == "error" and known | nameless != set(asked):
            raise Refusal(125)
        if not known | nameless:
            raise Refusal(100, "group_ids is undefined")
        groups = [
            {
                "id": each,
                "type": "group",
                "name": self._population.titles.get(-each, "A simulated community") if each in known else "",
                "screen_name": names.get(-each, f"club{each}"),
            }
            for each in sorted(known | nameless)
        ]
        return {"groups": groups, "profiles": []}

    def _answers_for(self, community: int) -> bool:
        """Tell whether VK knows a community. A nameless one counts, and has no members and no posts."""
        return community in self._population.members or (community > 0 and self._rules.nameless_communities)

    def _community_id(self, word: str) -> int:
        return int(word) if word.isdecimal() else -self._population.names.get(word.lower(), 0)

    def _members(self, call: Call) -> Any:
        community = self._community_id(str(call.params.get("group_id", "")))
        if not self._answers_for(community):
            raise Refusal(125)
        if (members := self._population.members.get(community, [])) is None:
            raise Refusal(15, "group hide members")
        page = call.page(default=1_000, most=1_000)
        if self._rules.long_ids_first:
            return {"count": len(members), "items": users.page_with_long_ids_first(members, page)}
        return _page_of(members, page)

    def _likers(self, call: Call) -> Any:
        item = Item(str(call.params.get("type")), call.number("owner_id"), call.number("item_id"))
        if item not in self._population.likers:
            raise Refusal(104)
        if (audience := self._population.likers[item]) is None:
            raise Refusal(15)
        if call.params.get("filter") == "copies":
            audience = self._reposters(item, call.token)
        ids = audience[call.page(default=100, most=1_000)]
        if call.number("extended", 0):
            items = [{"type": "profile" if each > 0 else "page", "id": abs(each)} for each in ids]
            return {"count": len(audience), "items": items}
        return {"count": len(audience), "items": [each for each in ids if each > 0]}

    def _reposters(self, item: Item, token: Token) -> Audience:
        answer = "listed" if item.owner_id == users.owner_id(token) else self._rules.others_reposts
        if answer == "refused":
            raise Refusal(15)
        return self._population.reposters.get(item, []) if answer == "listed" else []

    def _resolve(self, call: Call) -> Any:
        if "screen_name" not in call.params:
            raise Refusal(100, "screen_name is undefined")
        owner = self._population.names.get(str(call.params["screen_name"]).lower())
        return [] if owner is None else {"type": "user" if owner > 0 else "group", "object_id": abs(owner)}

    def _counter(self, call: Call, parameter: str, counter: str, if_hidden: Refusal) -> tuple[int, int]:
        account = self._readable(call, parameter)
        count = users.visible_counters(account, self._population).get(counter)
        if count is None:
            raise if_hidden
        call.served.append((counter, [account]))
        return account, count

    def _readable(self, call: Call, parameter: str) -> int:
        if parameter not in call.params and call.token.kind == "user":
            return users.owner_id(call.token)
        account = call.number(parameter)
        match users.states_of(np.array([account]), self._population, self._rules)[0]:
            case State.UNKNOWN if account != users.owner_id(call.token):
                raise Refusal(18 if self._rules.unknown_ids == "deactivated" else 113)
            case State.DELETED | State.BANNED:
                raise Refusal(18)
            case State.CLOSED:
                raise Refusal(30)
            case State.HIDDEN:
                raise Refusal(15)
        return account


def _page_of(audience: Audience, page: slice) -> dict[str, Any]:
    return {"count": len(audience), "items": list(audience[page])}
