"""`doctor`: what each token can do, the assumptions about VK, and the report that may be sent to us."""

import json
import socket
from importlib.metadata import version

import pytest

from friendprint.app.admin.doctor import examine
from friendprint.sandbox import QUIRKS, Account, Comment, Item, Page, WallPost, handwritten, with_pages
from friendprint.sandbox import users as sandbox_users
from friendprint.sandbox.calls import MESSAGES, Token
from tests.harness import crowd, fast_rules
from tests.servers import free_port

JOBS = [
    "profile",
    "quick",
    "sample",
    "full",
    "commenters",
    "followers",
    "likers",
    "members",
    "names",
    "with_posts",
]
DEEP = ["sample", "full"]


def checks_of(user, **settings):
    return {check.name: check.shareable() for check in examine(user.settings(**settings))}


def jobs_that(answer, check):
    return [job for job, able in check["jobs"].items() if able is answer]


def test_doctor_says_what_each_token_supports(world):
    vk, user = world(crowd(1), tokens="anna,boris,service:service-key,revoked,community-key")
    vk.faults.fail("groups.get", 1051, token="boris")
    done = user.run("doctor", "--json", redis_url=f"redis://127.0.0.1:{free_port()}")
    report = json.loads(done.stdout)
    checks = {check["name"]: check for check in report["checks"]}

    assert (done.returncode, report["ok"], report["version"]) == (1, False, version("friendprint"))
    others = "a post's commenters, a person's followers, a post's likers, a community's members, names, --with-posts"
    assert checks["token 1"]["text"] == f"user token, supports profile, quick, sample, full, {others}"
    assert checks["token 2"]["text"].startswith(
        f"user token, supports profile, quick, {others}; cannot do sample, full; "
        "VK does not allow groups.get with token 2; VK grants methods"
    )
    assert checks["token 3"]["text"].startswith(
        f"service token, supports profile, quick, {others}; cannot do sample"
    )
    assert [name for name, check in checks.items() if not check["ok"]] == ["Redis", "token 4", "token 5"]


def test_doctor_passes_a_healthy_set_up_with_few_calls_and_shows_the_budget(world):
    vk, user = world(crowd(1))
    done = user.run("doctor")
    assert done.returncode == 0
    # The owner, the abilities, the id ranges, followers_count and VK's behaviours.
    assert vk.stats.calls == 1 + 11 + 2 + 2 + 5
    assert f"{10_000 - vk.stats.calls:,} of 10,000 calls are left" in done.stdout
    assert "counts only the calls made through this database" in done.stdout


@pytest.mark.parametrize(
    ("method", "lost"),
    [
        ("execute", []),
        ("friends.get", ["quick", *DEEP]),
        ("groups.get", DEEP),
        ("photos.getAlbums", DEEP),
        ("wall.get", [*DEEP, "with_posts"]),
        ("wall.getComments", ["commenters"]),
        ("users.getFollowers", ["followers"]),
        ("likes.getList", ["likers"]),
        ("groups.getMembers", ["members"]),
        ("groups.getById", ["names"]),
    ],
)
def test_each_method_is_tried_and_costs_the_jobs_that_need_it(world, method, lost):
    vk, user = world(crowd(1))
    vk.faults.fail(method, 1051)
    token = checks_of(user)["token 1"]
    assert (jobs_that(False, token), jobs_that(None, token)) == (lost, [])
    not_working = {name: each for name, each in token["methods"].items() if each["outcome"] != "works"}
    assert not_working == {method: {"outcome": "refused", "error_code": 1051}}


def test_counters_that_are_silently_missing_cost_the_deep_jobs(world):
    vk, user = world(crowd(1))
    vk.faults.withhold_counters("anna")
    assert jobs_that(False, checks_of(user)["token 1"]) == DEEP


def test_an_execute_that_always_fails_is_not_said_to_work(world):
    vk, user = world(crowd(1))
    vk.faults.fail("execute", 12)
    token = checks_of(user)["token 1"]
    assert (token["methods"]["execute"]["outcome"], jobs_that(True, token)) == ("no answer", JOBS)


@pytest.mark.parametrize(
    ("tokens", "kind", "ok", "words"),
    [
        ("service-key", "service", False, "without its prefix"),
        ("community-key", "community", False, "a community token"),
        ("service:community-key", "community", False, "a scan with no --depth uses profile"),
        ("service:anna", "user", True, "without service:"),
        ("vkid", "user", False, "devsupport@corp.vk.com"),
        ("service:service-new", "service", False, "does not allow friends.get"),
        ("blocked", "unknown", False, "blocked or switched off the app"),
    ],
)
def test_the_kind_of_a_token_is_found_whatever_its_prefix(world, tokens, kind, ok, words):
    _, user = world(crowd(1), tokens=tokens)
    token = checks_of(user)["token 1"]
    assert (token["kind"], token["ok"]) == (kind, ok)
    assert words in token["text"]


def test_a_known_service_key_that_loses_its_prefix_is_no_user_token(world, database_url):
    _, user = world(crowd(1), tokens="service:service-key")
    user.scan([1])
    token = checks_of(user, tokens="service-key")["token 1"]
    assert (token["kind"], token["stopped"]) == ("service", "wrong kind")


@pytest.mark.parametrize("known", [False, True])
@pytest.mark.parametrize(
    ("whose", "outcome", "code", "words"),
    [
        ("ours", "budget spent", None, "FRIENDPRINT_MONTHLY_CALLS"),
        ("VK's", "paused", 9, "its monthly budget"),
    ],
)
def test_a_spent_budget_is_not_a_weak_token(world, known, whose, outcome, code, words):
    vk, user = world(crowd(1))
    user.scan([1], settings={"tokens": "anna" if known else "boris"})
    if whose == "VK's":
        vk.rules.monthly_calls = vk.stats.calls
    token = checks_of(user, monthly_calls=vk.stats.calls if whose == "ours" else None)["token 1"]
    assert jobs_that(None, token) == JOBS
    assert token["methods"]["friends.get"] == {"outcome": outcome, "error_code": code}
    assert words in token["text"]
    assert "supports" not in token["text"]


@pytest.mark.parametrize("tokens", ["anna", "vkid", "service:service-key"])
@pytest.mark.parametrize(
    ("count", "meaning"), [(36, "followers plus friends"), (30, "followers alone"), (300, "something else")]
)
def test_the_meaning_of_followers_count_is_checked(world, monkeypatch, tokens, count, meaning):
    _, user = world(crowd(1), tokens=tokens)  # with 30 followers and 6 friends
    profiles = sandbox_users.profiles
    monkeypatch.setattr(
        sandbox_users,
        "profiles",
        lambda *given: [each | {"followers_count": count} for each in profiles(*given)],
    )
    check = checks_of(user)["followers_count"]
    assert (check["meaning"], check["ok"]) == (meaning, count == 36)


def test_a_page_without_friends_settles_nothing(world):
    _, user = world({1: Account()})
    check = checks_of(user)["followers_count"]
    assert (check["meaning"], check["ok"]) == (None, True)


def test_the_id_ranges_are_measured_whatever_the_setting_says(world):
    _, user = world(handwritten(crowd(1), newest_id=1_050_000_000), newest_id=700_000_000)
    check = checks_of(user)["newest id"]
    assert (check["short"], check["long"]) == (pytest.approx(1_050_000_000, rel=0.002), None)


def town_with_examples():
    likers = [-5, *range(1, 31)]
    posts = [WallPost(likers=[1], first_author=(-9, 1)), WallPost(likers=likers, comments=[Comment(1, [2])])]
    town = handwritten(
        crowd(30), newest_long_id=200_000_100_000, newest_id=100, reposters={Item("post", -1, 2): [2]}
    )
    return with_pages(town, {-1: Page(audience=[1, 2, 200_000_000_001], posts=posts)})


BEHAVIOURS = {  # without the quirks, and with them
    "long ids": ("come as they are", "come as they are"),
    "hidden profiles": ("none among the first hundred ids", "some come, and are marked as hidden"),
    "order of members": ("by id", "by id, with long ids first"),
    "unknown communities": ("are refused", "come without a name"),
    "owners of posts": ("each is the wall's own or is marked as co-authored",) * 2,
    "lists of likers": ("hold all that they count, communities included",) * 2,
    "lists of reposts": (
        "are given for others' posts",
        "are withheld for others' posts, so --reposts will not work on them",
    ),
    "comment threads": (
        "come with their first replies",
        "can come without their replies, which then cost a call a thread",
    ),
}


@pytest.mark.parametrize("quirks", [False, True])
def test_each_known_behaviour_of_vk_is_told_and_is_no_problem(world, quirks):
    _, user = world(town_with_examples(), rules=fast_rules(**QUIRKS if quirks else {}))
    checks = checks_of(user)
    assert {name: checks[name]["text"] for name in BEHAVIOURS} == {
        name: texts[quirks] for name, texts in BEHAVIOURS.items()
    }
    assert all(check["ok"] for check in checks.values())


@pytest.mark.parametrize(
    ("name", "method", "change"),
    [
        (
            "long ids",
            "users.get",
            lambda users: [each | {"id": 651622024} if each["id"] > 2**32 else each for each in users],
        ),
        (
            "hidden profiles",
            "users.get",
            lambda users: [{k: v for k, v in each.items() if k != "followers_count"} for each in users],
        ),
        ("order of members", "groups.getMembers", lambda page: page | {"items": [2, 1, 3]}),
        ("unknown communities", "groups.getById", lambda reply: {"groups": [{"id": 5, "name": "DELETED"}]}),
        ("owners of posts", "wall.get", lambda page: page | {"items": [{"id": 1, "owner_id": 5}]}),
        ("lists of likers", "likes.getList", lambda page: page | {"items": page["items"][:10]}),
    ],
)
def test_a_behaviour_that_the_crawler_does_not_expect_is_a_problem(world, name, method, change):
    vk, user = world(town_with_examples(), rules=fast_rules(nameless_communities=True))
    vk.faults.alter(method, change)
    assert [each for each, check in checks_of(user).items() if not check["ok"]] == [name]


@pytest.mark.parametrize("broken", [None, "vk_url", "database_url", "redis_url", "model"])
def test_the_json_holds_nothing_secret_or_personal(world, monkeypatch, broken):
    _, user = world(crowd(1), tokens="anna-secret,blocked-secret")
    monkeypatch.setitem(MESSAGES, 8, "ivan.petrov may not")
    user.run("tokens", "add", "ivan.petrov", stdin="vkid-secret")
    port = free_port()
    settings = {
        "vk_url": f"http://127.0.0.1:{port}/method/",
        "database_url": f"sqlite:///{user.folder}/ivan.petrov/none.db",
        "redis_url": f"redis://ivan.petrov:secret@127.0.0.1:{port}",
        "model": f"{user.folder}/ivan.petrov.model",
    }
    changes = {broken: settings[broken]} if broken else {}
    done = user.run("doctor", "--json", **changes)

    owners = [str(sandbox_users.owner_id(Token(text))) for text in ("anna-secret", "vkid-secret")]
    for private in ("secret", "ivan.petrov", "127.0.0.1", str(user.folder), socket.gethostname(), *owners):
        assert private not in done.stdout + done.stderr
    assert ("stored token 1" in done.stdout) == (broken != "database_url")
    assert "ivan.petrov" in user.run("doctor", **changes).stdout
