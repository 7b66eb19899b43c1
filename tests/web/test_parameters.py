"""No part of a query is ignored."""

import re
from itertools import product

from fastapi.routing import iter_route_contexts

from friendprint.sandbox import made_up
from friendprint.store.scores.browsing import VERDICTS
from friendprint.web.backend import Backend
from friendprint.web.result_pages import SORTS
from friendprint.web.server import create_app
from tests.web.site import AS_BROWSER


def test_every_route_refuses_a_parameter_that_it_does_not_know(world, serve):
    user = world({})[1]
    site, bearer = serve(user, api_key="the key"), {"Authorization": "Bearer the key"}
    site.ask("POST", "/api/batches", json={"seeds": [1]}, headers=bearer)
    routes = list(iter_route_contexts(create_app(Backend(user.settings(api_key="the key"))).routes))
    assert {"/openapi.json", "/login", "/api/batches/{batch}/export"} <= {route.path for route in routes}
    for route in routes:
        for method in route.methods:
            reply = site.ask(method, re.sub(r"\{\w+\}", "1", route.path) + "?verdcit=1", headers=bearer)
            assert (reply.status_code, reply.json()["field"]) == (422, "verdcit"), route.path

    for query, field in (
        ("verdict=uncertain&verdict=", "verdict"),
        ("verdict=bot", "verdict"),
        ("batch=1", "batch"),
    ):
        reply = site.ask("GET", f"/api/batches/1/export?{query}", headers=bearer)
        assert (reply.status_code, reply.json()["field"].partition(".")[0]) == (422, field)


def test_counts_pages_and_downloads_agree_under_every_filter(world, serve, database_url):
    _, user = world(made_up(likers=24))
    rows = user.scan(["wall-1_1", "no seed!", "a.deleted"]).rows
    site = serve(user)
    accounts = [row.account_id for row in rows if row.account_id]
    given = dict(zip([*accounts[::3], accounts[-1]], ["bot", "human"] * 9, strict=False))
    for account, label in given.items():
        site.ask("PUT", f"/api/labels/{account}", json={"label": label})
    kept = {"": {None, "bot", "human"}, "none": {None}, "any": {"bot", "human"}, "bot": {"bot"}}

    def stands(row):
        return f"likely_{given[row.account_id]}" if row.account_id in given else row.verdict

    for (verdict, label), sort in zip(product(["", *VERDICTS], kept), [*SORTS] * 3, strict=False):
        wanted = {
            row.account_id
            for row in rows
            if verdict in ("", stands(row)) and given.get(row.account_id) in kept[label]
        }
        page = site.json("/api/batches/1/results", verdict=verdict, label=label, sort=sort)
        assert ({row["account_id"] for row in page["rows"]}, page["total"]) == (wanted, len(wanted))
        file = site.ask("GET", f"/api/batches/1/export?format=txt&verdict={verdict}&label={label}").text
        assert set(map(int, re.findall(r"id(\d+)", file))) == wanted - {None}

    one = site.ask("GET", "/api/batches/1/export?format=jsonl&account=a.deleted")
    assert [one.json()["account_id"]] == accounts[-1:]
    assert f"friendprint-batch-1-only-id{accounts[-1]}.jsonl" in one.headers["Content-Disposition"]
    assert (
        site.json("/api/batches/1/results", sort="account", after=f"{'9' * 19}_0")["rows"][0]["input"]
        == "no seed!"
    )


def test_an_address_to_return_to_is_kept_whole_and_never_leads_away(world, serve):
    site = serve(world({})[1])
    for back, wanted in (("//other.example", "/accounts/1?"), ("/labels?after=5#x", "/labels?after=5&")):
        site.ask("DELETE", "/api/labels/1")
        reply = site.ask("POST", "/accounts/1", params={"back": back}, data={"label": "bot"})
        assert reply.headers["Location"].startswith(f"{wanted}undo=")
    assert site.ask("GET", "/labels?undo=1").json()["field"] == "undo"

    locked = serve(world({})[1], api_key="the key")
    assert 'value="/accounts/1?batch=1"' in locked.ask("GET", "/accounts/1?batch=1", headers=AS_BROWSER).text
    signed_in = locked.ask("POST", "/login", data={"key": "the key", "next": "/accounts/1?batch=1"})
    assert signed_in.headers["Location"] == "/accounts/1?batch=1"
