"""The answer and its evidence, for each kind of batch."""

import re
from statistics import median_high

from friendprint.app.evidence import strongest
from friendprint.app.evidence.strongest import OF_MANY
from friendprint.sandbox import made_up
from friendprint.scorer import reasons
from friendprint.store.db.tables import entries
from tests.reports.test_report import report
from tests.web.site import text_of

JARGON = re.compile("seller|rebuilt|training|ROC AUC|Benford|base rate|log-odds|depth|likely_", re.IGNORECASE)
EXPLAINED = {
    "rebuilt": "rebuilt from the open friend lists that name it",
    "roc auc": "gives the bot the higher score",
    "benford": "start with 1 far more often than with 9",
    "base rate": "before an account is looked at",
    "log-odds": "doubles the odds",
}


def first_screen(user, batch):
    """Its text, and that of each piece of evidence."""
    page = report(user, batch).partition("<main")[2].partition('<section id="figures">')[0]
    text = text_of(page)
    assert not JARGON.search(text)
    points = [text_of(each) for each in re.findall(r'"card point \w+">(.*?)</div>', page, re.DOTALL)]
    assert 2 <= len(points) <= 3
    return text, points


def test_each_kind_of_batch_opens_with_its_answer_and_true_evidence(world, monkeypatch):
    vk, user = world(made_up(likers=120))
    bought = user.scan(["wall-1_1"])
    bots = [row for row in bought.rows if row.verdict == "likely_bot"]
    text, points = first_screen(user, 1)
    assert f"Audited: wall-1_1 · Data fetched: {bots[0].crawled_at:%Y-%m-%d}" in text
    assert bought.status.audiences[0].answer in text
    assert all(each.startswith("Points to bots") for each in points)
    tied = sum("in this audience, which counts against it" in row.reason for row in bots)
    assert "friends in common with other suspects" in points[0]
    assert f"{tied} of {len(bots)} likely bots" in points[0]
    phrase = r"(\d+)% of open friends have over 1,000 friends and followers; \d+% is usual for humans"
    shares = [int(found[1]) for row in bots if (found := re.search(phrase, row.reason))]
    assert int(re.search(phrase, text)[1]) == median_high(shares)
    assert f"{len(shares)} of {len(bots)} likely bots" in text

    whole = text_of(report(user))
    assert {each.lower() for each in JARGON.findall(whole)} == {*EXPLAINED, "depth"}
    assert all(explanation in whole for explanation in EXPLAINED.values())
    assert not any(JARGON.search(row.reason) for row in bought.rows)

    user.scan([each for each in vk.population.seeds if each not in vk.population.bots])
    text, points = first_screen(user, 2)
    assert "There is no sign of bots" in text
    assert "Points to bots" not in text
    assert "No scored account was judged a likely bot" in points[0]

    both = user.scan(["wall-1_1", "photo123_1"]).status.audiences
    found = sum(each.conclusion == "bots_found" for each in both)
    text, points = first_screen(user, 3)
    assert f"Bots were found in {found} of 2 audiences." in text
    assert f"wall-1_1 {both[0].bot_share:.0%}" in text
    assert "over all the audiences" in text

    [one] = user.scan([next(row.account_id for row in bots if row.friends and row.friends > 100)]).rows
    text, points = first_screen(user, 4)
    assert re.search(f"id{one.account_id} is likely a bot|uncertain whether id{one.account_id}", text)
    assert one.reason.partition(". ")[0][1:] in points[0]

    user.scan(["wall-1_1"], depth="profile")
    text, points = first_screen(user, 5)
    assert "no friend lists, so it misses old and well-kept bots" in text
    assert re.match(r"Points to bots Time of registration .* uncertain accounts", points[0])

    user.call("labels", "add", "human", *(row.account_id for row in bots[:3]))
    assert f"{tied} of {len(bots)} likely bots" in first_screen(user, 1)[0]
    monkeypatch.setattr(strongest, "MOST_READ", 10)  # as for a large batch
    assert re.search(r"for about \d+0% of the likely bots", first_screen(user, 1)[0])
    with user.database() as database, database.write() as connection:  # as the first release stored them
        connection.execute(entries.update().values(reason="in plain text"))
    assert re.search(r"A group of \d+ suspects shares friends", first_screen(user, 1)[1][0])


def test_every_reason_that_points_one_way_has_a_topic():
    pointing = [code for code in reasons.WORDS if re.fullmatch(r"(?!like_).+_(bot|human)", code)]
    assert set(OF_MANY) <= set(pointing)
    assert [code for code in (*reasons.PHRASES, *pointing) if not strongest._topic(code)] == []
