import http.client
import json
import re

import pytest

from friendprint.errors import UserError
from friendprint.web.server import serving
from tests.harness import crowd
from tests.web.site import AS_BROWSER, running

KEY = "a key for these tests"
TOKEN = "vk1.a.a-token-that-must-stay-secret"
MARKUP = '"><img src=x onerror=alert(1)>{{ 7 * 7 }}'
PAGES = ["/", "/tokens", "/submit", "/failures", "/labels", "/batches/1", "/accounts/1"]
READS = [*PAGES, "/metrics", "/openapi.json", "/dashboard.js", "/api/batches/1/export?format=csv"]
READS += [f"/api/{path}" for path in ("overview", "tokens", "failures", "batches", "batches/1/results")]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_only_loopback_is_served_without_a_key(world, host):
    with pytest.raises(UserError, match="FRIENDPRINT_API_KEY"), serving(world({})[1].settings(), host, 0):
        pytest.fail("it listens")


def test_a_taken_port_is_a_plain_error(world, site):
    port = int(site.url.rpartition(":")[2])
    with pytest.raises(UserError, match="in use"), serving(world({})[1].settings(), "127.0.0.1", port):
        pytest.fail("it listens")


def test_another_site_can_neither_read_nor_spend(site):
    refused = [
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example:8000"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ]
    for headers in refused:
        assert site.ask("GET", "/api/batches", headers=headers).status_code == 403
        assert site.ask("POST", "/api/batches", json={"seeds": [1]}, headers=headers).status_code == 403
        assert site.ask("POST", "/submit", data={"seeds": "1"}, headers=headers).status_code == 403
    assert site.json("/api/batches")["batches"] == []

    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    for headers in ({"Origin": site.url}, {"Host": "localhost:9"}, {"Host": "[::1]:9"}, link):
        reply = site.ask("GET", "/", headers=headers)
        assert reply.status_code == 200
        assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]


def test_a_get_changes_nothing(site):
    batch = site.submit([1])
    assert site.ask("GET", f"/api/batches/{batch}/actions/cancel").status_code == 405
    for path in (f"/batches/{batch}?action=cancel", "/submit?seeds=2", "/labels/undo?undo=x"):
        assert site.ask("GET", path).status_code in (405, 422)
    site.page("/accounts/1?label=bot")
    assert [each["state"] for each in site.json("/api/batches")["batches"]] == ["running"]
    assert site.json("/api/labels")["labels"] == []


def test_with_a_key_all_but_the_health_check_needs_it(world, serve, monkeypatch):
    monkeypatch.setattr("friendprint.web.keys.FREE_MISTAKES", 100)
    site = serve(world({})[1], api_key=KEY)
    bearer = {"Authorization": f"Bearer {KEY}", "Host": "friendprint.example"}
    assert site.ask("POST", "/api/batches", json={"seeds": [1]}, headers=bearer).status_code == 200
    assert site.ask("GET", "/healthz").status_code == 200

    assert site.ask("POST", "/login", data={"key": "ключ"}).status_code == 401
    signed_in = site.ask("POST", "/login", data={"key": KEY, "next": "//other.example"})
    assert signed_in.headers["Location"] == "/"
    assert "httponly" in signed_in.headers["Set-Cookie"].lower()
    for path in READS:
        assert site.ask("GET", path, headers=bearer).status_code == 200
        assert site.ask("GET", path, cookies=signed_in.cookies).status_code == 200
        for headers in ({}, AS_BROWSER, {"Authorization": "Bearer é"}, {"Cookie": "friendprint=signed_in"}):
            assert site.ask("GET", path, headers=headers).status_code == 401
    assert site.ask("POST", "/api/batches", json={"seeds": [1]}).status_code == 401
    forged = {"cookies": signed_in.cookies, "headers": {"Origin": "https://other.example"}}
    assert site.ask("POST", "/submit", data={"seeds": "1"}, **forged).status_code == 403

    with_new_key = serve(world({})[1], api_key="another key")
    assert with_new_key.ask("GET", "/", cookies=signed_in.cookies).status_code == 401


def test_a_body_past_the_limit_is_refused_at_once(world, serve):
    site = serve(world({})[1], max_body_mb=1)
    connection = http.client.HTTPConnection(site.url.removeprefix("http://"), timeout=30)
    connection.request("POST", "/api/batches", headers={"Content-Length": "1000001"})  # and no body is sent
    with connection.getresponse() as reply:
        assert (reply.status, "1 MB" in json.load(reply)["error"]) == (413, True)
    connection.close()

    in_chunks = site.ask("POST", "/api/batches", data=iter([b" " * 100_001] * 10))
    assert (in_chunks.status_code, in_chunks.json()["field"]) == (413, None)


def test_users_text_stays_text(world, serve):
    _, user = world(crowd(1))
    user.scan([1, MARKUP], title=MARKUP)
    site = serve(user)
    site.submit([MARKUP], title=MARKUP)

    replies = [site.ask("GET", path, headers=AS_BROWSER) for path in ("/", "/batches/1", "/batches/2")]
    replies += [
        site.ask("GET", path, params={"account": MARKUP}, headers=AS_BROWSER)
        for path in ("/accounts", "/batches/1")
    ]
    replies.append(
        site.ask("POST", "/submit/estimate", data=dict.fromkeys(["seeds", "title", "column"], MARKUP))
    )
    for reply in replies:
        assert "<img" not in reply.text
        assert "&lt;img src=x onerror=alert(1)&gt;{{ 7 * 7 }}" in reply.text
        assert not re.search(r'(src|href|action)="(https?:)?//', reply.text)


def test_no_token_or_key_reaches_the_browser_or_the_log(world):
    _, user = world(crowd(1), tokens=TOKEN, api_key=KEY)
    bearer = {"Authorization": f"Bearer {KEY}"}
    with running(user, "serve") as site:
        site.ask("POST", "/api/batches", json={"seeds": [1, TOKEN]}, headers=bearer)
        site.ask("POST", "/login", data={"key": TOKEN})
        site.ask("GET", "/", params={"key": KEY})
        replies = [site.ask("GET", path, headers=bearer) for path in READS]

    log = (user.folder / "web.log").read_text()
    assert "batch submitted" in [json.loads(line)["message"] for line in log.splitlines()]
    assert all(reply.ok for reply in replies)
    for text in (log, *(reply.text for reply in replies)):
        assert TOKEN not in text
        assert KEY not in text
