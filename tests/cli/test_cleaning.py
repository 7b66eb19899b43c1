"""From a scan to the list of accounts to remove: labels, filters, links and names."""

import json

import pytest

from friendprint.app.admin.labels import Label, save
from friendprint.errors import UserError
from friendprint.sandbox import Account, State, made_up
from tests.harness import crowd
from tests.web.site import served, text_of

LINK = "https://vk.com/id"


def listed(user, batch, only):
    user.call("export", batch, "--out", "list.txt", "--only", only)
    return [int(line.removeprefix(LINK)) for line in (user.folder / "list.txt").read_text().splitlines()]


def paged(site, **query):
    rows, after = [], ""
    while after is not None:
        page = site.json("/api/batches/1/results", limit=7, after=after, **query)
        rows, after = rows + page["rows"], page["next"]
    return rows


def test_a_label_stands_beside_the_score_and_wins_in_every_list(world, database_url):
    _, user = world(made_up(likers=60))
    rows = user.scan(["wall-1_1"]).rows
    ranked = sorted((row for row in rows if row.friends), key=lambda row: -row.probability)
    cleared, accused = ranked[0].account_id, ranked[-1].account_id
    bots = {row.account_id for row in rows if row.verdict == "likely_bot"}
    assert cleared in bots
    assert accused not in bots
    with user.database() as database, database.write() as connection:
        save(connection, [Label(cleared, False), Label(accused, True)])
    suspects, labels = bots - {cleared} | {accused}, {cleared: "human", accused: "bot"}

    user.call("export", 1, "--out", "rows.jsonl")
    assert [
        (row["verdict"], row["probability"], row["label"], row["profile_url"])
        for row in map(json.loads, (user.folder / "rows.jsonl").read_text().splitlines())
    ] == [
        (row.verdict, row.probability, labels.get(row.account_id), f"{LINK}{row.account_id}") for row in rows
    ]
    assert set(listed(user, 1, "likely_bot")) == suspects
    assert cleared in listed(user, 1, "likely_human")
    assert {cleared, accused} & set(listed(user, "current", "likely_bot")) == {accused}
    assert "Labelled human." in user.call("explain", cleared)

    with served(user) as site:
        for sort in ("-probability", "friends", "input"):
            found = [row["account_id"] for row in paged(site, verdict="likely_bot", sort=sort)]
            assert sorted(found) == sorted(suspects)
        everyone = [row["account_id"] for row in paged(site) if row["probability"] is not None]
        assert (everyone[0], everyone[-1]) == (accused, cleared)
        assert len(everyone) == len(set(everyone)) == sum(row.probability is not None for row in rows)
        assert site.json("/api/batches/1/results", account=cleared, verdict="likely_bot")["rows"] == []
        assert site.json(f"/api/accounts/{cleared}")["label"] == "human"

    table = user.call("scan", "wall-1_1").partition("Top suspects")[2]
    assert table.split("reason")[1].split()[0] == str(accused)
    assert "labelled bot" in table
    assert str(cleared) not in table


def test_an_export_keeps_only_the_verdicts_and_causes_asked_for(world):
    states = {2: State.BANNED, 3: State.DELETED, 4: State.CLOSED}
    _, user = world(crowd(1) | {number: Account(state=state) for number, state in states.items()})
    user.scan([1, 2, 3, 4, "no seed!"])

    for batch in (1, "current"):
        assert listed(user, batch, "banned") == [2]
        assert listed(user, batch, "Closed, deleted") == [3, 4]
        assert listed(user, batch, "unscored") == [2, 3]
    with pytest.raises(UserError, match=r"'bots' is no verdict.*likely_bot.*banned"):
        listed(user, 1, "banned,bots")
    with pytest.raises(UserError, match="'' is no verdict"):
        listed(user, 1, "")
    assert "with only: banned" in user.call("export", 1, "--out", "report.html", "--only", "banned")
    report = text_of((user.folder / "report.html").read_text(encoding="utf-8"))
    assert "holds only these accounts: banned" in report
    assert ("id2" in report, "id3" in report) == (True, False)


def test_an_account_given_by_name_keeps_it(world):
    _, user = world({1: Account(name="anna.k", friends=[900]), 2: Account(name="boris")})
    assert "anna.k" in user.call("scan", 1, "vk.com/anna.k", 2).partition("account ")[2]
    assert "anna.k" in user.call("explain", 1)
    with served(user) as site:
        assert site.json("/api/accounts/1")["name"] == "anna.k"
        assert "id1 anna.k" in text_of(site.page("/batches/1"))
        assert "id1 anna.k" in text_of(site.page("/accounts/1"))
