"""Audits over HTTP and in the dashboard."""

from tests.app.audits.test_audits import town
from tests.servers import wait_until
from tests.web.site import AS_BROWSER, running, text_of


def test_an_audit_is_planned_started_read_and_exported(world):
    vk, user = world(town(title="<b>Cakes</b>"))
    with running(user, "up") as site:
        form = {"pages": "vk.com/club5\nanna", "calls": "240", "form_id": "once"}
        planned = site.ask("POST", "/audits/plan", data=form, headers=AS_BROWSER).text
        assert "Plan for 2 pages: at most 240 calls." in text_of(planned)
        assert site.json("/api/audits") == []
        for _ in range(2):  # a double click
            assert site.ask("POST", "/audits", data=form).headers["location"] == "/audits/1"
        audit = wait_until(lambda: (found := site.json("/api/audits/1"))["finished"] and found, 120)

        assert [(page["name"], page["size"]) for page in audit["pages"]] == [("club5", 297), ("id500", 300)]
        assert all(page["bot_share"] is not None and page["calls"] <= 120 for page in audit["pages"])
        assert vk.stats.calls <= 240 + 1  # the service's token has introduced itself
        for path in ("/audits/1", "/audits"):
            assert "&lt;b&gt;Cakes&lt;/b&gt;" in site.page(path)
        assert site.ask("GET", "/api/audits/1/export?format=xlsx").content[:2] == b"PK"
        assert "Bots among likers" in site.ask("GET", "/api/audits/1/export?format=html").text


def test_bad_and_dear_orders_are_refused_and_a_key_makes_one_audit(site):
    def order(key="a", **body):
        return site.ask("POST", "/api/audits", json=body, headers={"Idempotency-Key": key})

    assert "not a person or a community" in order(pages=["wall-1_1"]).json()["error"]
    assert "the month has 10,000 left" in order(pages=[1], calls=10_001).json()["error"]
    assert site.ask("POST", "/api/audits/plan", json={"pages": [1, -2]}).json()["calls"] == 2_000
    assert [order(pages=[1, -2]).json()["audit"] for _ in range(2)] == [1, 1]
    assert order(pages=[1]).status_code == 409
    assert order("b", pages=[1], calls=10_001, yes=True).json()["audit"] == 3
    assert "not finished" in site.page("/audits/1")
    assert site.ask("GET", "/api/audits/2").status_code == 404
    assert site.ask("POST", "/audits/plan", data={"pages": "что?"}, headers=AS_BROWSER).status_code == 422
