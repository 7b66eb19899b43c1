"""A job that the tokens cannot do stops before it spends, and names are found with the methods that are left."""

import pytest

from friendprint.errors import CrawlError, UserError
from friendprint.sandbox import Account, Item, handwritten
from tests.harness import crowd, fast_rules

MANY = list(range(1, 2_001))
QUICK = {"depth": "quick"}  # with no depth, a scan would do without friend lists


def town():
    return handwritten(
        crowd(30) | {40: Account(friends=[900], name="ivan.petrov")},
        likers={Item("post", -7, 1): [1, 2]},
        members={1: [1], 7: [2, 10], 8: range(1, 1_000_001)},
        community_names={"ourclub": 7},
    )


@pytest.fixture(autouse=True)
def _no_waits(monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)


@pytest.mark.parametrize(
    ("method", "seeds", "options", "probes"),
    [
        ("friends.get", MANY, QUICK, 1),
        ("friends.get", ["club8"], QUICK, 1),
        ("friends.get", [f"name{number}x" for number in MANY], QUICK, 1),
        ("likes.getList", ["wall-7_1"], {}, 2),
        ("likes.getList", [*MANY, "club8", *(f"wall-7_{number}" for number in range(1, 99))], {}, 3),
        ("groups.getMembers", [*MANY, "club7", "club8"], {}, 2),
        ("wall.get", [1], {"with_posts": True}, 2),
        *((method, [1], {"depth": "full"}, 5) for method in ("groups.get", "wall.get", "photos.getAlbums")),
        ("groups.get", ["club8"], {"depth": "sample"}, 5),
    ],
)
def test_a_job_stops_after_one_call_to_each_method_that_it_needs(world, method, seeds, options, probes):
    vk, user = world(town())
    vk.faults.fail(method, 1051)
    with pytest.raises(CrawlError, match=rf"does not allow {method} with token 1.*devsupport@corp.vk.com"):
        user.scan(seeds, **options)
    assert vk.stats.refusals[1051] == 1
    assert vk.stats.calls + 1 == 1 + probes  # the refused call, and the one that asks for the owner


@pytest.mark.parametrize("tokens", ["vkid", "service:service-new", "vkid,service:service-new"])
def test_all_that_a_new_apps_tokens_lack_is_named_at_once(world, tokens):
    _, user = world(town(), tokens=tokens)
    done = user.run("scan", "wall-7_1", "club7")
    assert (done.returncode, done.stderr.count("\n"), done.stderr.count("devsupport")) == (1, 1, 1)
    assert all(f"does not allow {method}" in done.stderr for method in ("friends.get", "likes.getList"))


def test_tokens_that_each_lack_something_do_the_job_together(world):
    vk, user = world(town(), tokens="anna,boris")
    vk.faults.fail("friends.get", 1051, token="anna")
    vk.faults.fail("groups.get", 1051, token="boris")
    assert user.scan(["club7"], depth="full").scored == [2, 10]


def test_a_token_that_cannot_say_whose_it_is_counts_for_nothing(world):
    vk, user = world(town(), tokens="anna,vkid")
    vk.faults.fail("users.get", 1051, token="anna")
    with pytest.raises(CrawlError, match=r"friends\.get with token 2"):
        user.scan(MANY, **QUICK)


def test_a_probe_whose_target_is_closed_is_not_repeated(world):
    vk, user = world(town())
    vk.faults.fail("friends.get", 30, target=1)
    for _ in range(2):
        with pytest.raises(UserError, match=r"club12345: the audience could not be read \(not found\)"):
            user.scan(["club12345"])
    assert vk.stats.refusals[30] == 1


def test_a_probe_is_repeated_only_for_a_new_token_after_a_day_or_after_a_refusal(
    world, database_url, monkeypatch
):
    vk, user = world(crowd(9))

    def probes(seed, **settings):
        before = vk.stats.calls_by_method["friends.get"]
        assert user.scan([seed], with_posts=True, settings=settings).scored == [seed]
        return vk.stats.calls_by_method["friends.get"] - before - 1

    assert [probes(1), probes(2), probes(3, tokens="boris")] == [1, 0, 1]
    vk.faults.fail("friends.get", 1051, times=1)
    with pytest.raises(CrawlError):
        user.scan([4], **QUICK)
    assert [probes(5), probes(6)] == [1, 0]
    monkeypatch.setattr("friendprint.crawler.engine.preflight.TRUSTED_SECONDS", 0)
    assert probes(7) == 1


def test_stored_accounts_need_no_able_token(world):
    _, user = world(crowd(20))
    user.scan(range(1, 21))
    assert user.scan(range(1, 21), settings={"tokens": "vkid"}).scored == list(range(1, 21))


def test_a_scan_resumed_with_a_weak_token_stops_at_once(world):
    vk, user = world(crowd(300))
    user.scan(range(1, 301), settings={"monthly_calls": 30})
    result = user.scan(range(1, 301), settings={"tokens": "vkid"})
    assert "does not allow friends.get" in str(result.outcome.block)
    assert (vk.stats.calls, vk.stats.refusals[1051]) == (30 + 1, 1)


def test_a_queued_batch_waits_for_an_able_token(world, fleet):
    vk, user = world(town(), tokens="vkid")
    service = fleet(user)
    service.start("crawl")
    batches = [service.submit(["club7"], **QUICK), service.submit(["wall-7_1"], **QUICK)]
    for batch in batches:
        waiting = service.wait_for(batch, lambda status: "friends.get" in (status.waiting_for or ""))
        assert "devsupport@corp.vk.com" in waiting.waiting_for
    assert (vk.stats.calls, vk.stats.refusals[1051]) == (1, 1)

    user.run("tokens", "add", "older", stdin="anna")
    assert [service.wait_for(batch).scored for batch in batches] == [2, 2]


@pytest.mark.parametrize("unknown_ids", ["dropped", "error"])
def test_names_are_found_by_a_token_that_may_not_resolve_them(world, unknown_ids):
    rules = fast_rules(new_service_keys_read_lists=True, unknown_ids=unknown_ids)
    vk, user = world(town(), rules=rules, tokens="service:service-new")
    result = user.scan(["vk.com/OurClub", "ivan.petrov", "nobody.here"])
    assert (result.scored, result.reasons) == ([2, 10, 40], {"nobody.here": "not found"})
    assert not vk.stats.refusals[1051]


def test_a_community_among_many_outdated_names_is_found_in_bulk(world):
    vk, user = world(town())
    result = user.scan([*(f"gone{number}x" for number in range(900)), "ourclub"])
    assert (result.scored, list(result.reasons.values())) == ([2, 10], ["not found"] * 900)
    assert vk.stats.calls_by_method["groups.getById"] == 2 * 2  # two pages, asked twice


@pytest.mark.parametrize("method", ["users.get", "groups.getById"])
@pytest.mark.parametrize("code", [10, 12, 100, 1051, 29, 9])
def test_names_that_could_not_be_asked_about_are_never_not_found(world, method, code):
    vk, user = world(town())
    user.scan([1])
    vk.faults.fail(method, code)
    try:
        result = user.scan([f"name{number}x" for number in range(300)])
    except CrawlError as error:
        assert (code, f"does not allow {method}" in str(error)) == (1051, True)
    else:
        assert result.status.pending + result.status.failed == 300


@pytest.mark.parametrize("wrong", ["7", 7.5, True, 0, -7, 2**63, None])
def test_a_community_id_of_the_wrong_type_fails_the_name(world, monkeypatch, wrong):
    reply = {"groups": [{"id": wrong, "screen_name": "ourclub"}]}
    monkeypatch.setattr("friendprint.sandbox.methods.Methods._communities", lambda self, call: reply)
    _, user = world(town())
    result = user.scan(["ourclub", 1])
    assert (result.scored, result.status.failed) == ([1], 1)


def test_a_name_that_one_reply_leaves_out_is_asked_again(world, monkeypatch):
    replies = iter([{"groups": []}, {"groups": [{"id": 7, "screen_name": "ourclub"}]}])
    monkeypatch.setattr("friendprint.sandbox.methods.Methods._communities", lambda self, call: next(replies))
    _, user = world(town())
    assert user.scan(["ourclub"]).scored == [2, 10]
