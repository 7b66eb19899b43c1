"""An audience is judged as a whole, and everyone who exists gets a score."""

import json
from collections import defaultdict
from dataclasses import replace

import pytest

from friendprint.app.admin.forgetting import forget_accounts
from friendprint.app.results.headline import AudienceResult, together
from friendprint.app.run.holds import sample_advice
from friendprint.app.scoring import audience_judge
from friendprint.app.scoring.batch_scorer import BatchScorer
from friendprint.app.service.scoring_jobs import rescore_now
from friendprint.sandbox import Account, Item, State, handwritten, made_up
from friendprint.scorer import load_model
from friendprint.scorer.audience import Members, judge_audience
from friendprint.scorer.audience.judgement import audience_model_for
from friendprint.store.batches import batches
from friendprint.store.db import tables
from friendprint.store.scores.results import any_not_judged
from tests.harness import crowd
from tests.servers import wait_until

GONE = ("deleted", "banned")


def test_a_post_gets_one_answer_and_only_the_gone_stay_unscored(world, database_url):
    population = made_up(likers=120)
    _, user = world(population)
    result = user.scan(["wall-1_1"])
    status, rows = result.status, [row for row in result.rows if row.reason not in GONE]

    assert all(row.probability is not None for row in rows)
    [audience] = status.audiences
    assert audience.deleted + audience.banned == status.unscored == 120 - len(rows) > 0
    assert (status.conclusion, status.bot_share) == ("bots_found", audience.bot_share)
    assert status.bot_share_low < sum(row.account_id in population.bots for row in rows) / len(rows)
    assert status.bot_share_high > sum(row.account_id in population.bots for row in rows) / len(rows)

    assert all(
        "ncertain, since" in row.reason or "too few" in row.reason
        for row in rows
        if row.verdict == "uncertain"
    )
    spans = defaultdict(list)
    for row in rows:
        spans[row.verdict].append(row.probability)
    assert (
        max(spans["likely_human"])
        < min(spans["uncertain"])
        <= max(spans["uncertain"])
        < min(spans["likely_bot"])
    )

    printed = user.run("status", 1).stdout
    assert "of these likes come from bots (between" in printed
    assert "bought from ordinary people cannot be seen" in printed
    assert printed.count("between") == 1


def test_a_row_shows_what_its_audience_added_and_its_own_score_stays_current(world):
    _, user = world(made_up(likers=120))
    rows = user.scan(["wall-1_1"]).rows
    lifted = max(
        (row for row in rows if row.friends), key=lambda row: row.probability - row.probability_alone
    )
    assert lifted.probability > lifted.probability_alone
    assert "in this audience, which counts against it" in lifted.reason

    explained = json.loads(user.run("explain", lifted.account_id, "--json").stdout)
    pushes = {each["trait"]: each["log_odds"] for each in explained["contributions"]}
    assert pushes["audience: shared friends"] > 0

    user.run("export", "current", "--out", "current.jsonl")
    current = [json.loads(line) for line in (user.folder / "current.jsonl").read_text().splitlines()]
    assert {row["account_id"]: row["probability"] for row in current} == pytest.approx(
        {row.account_id: row.probability_alone for row in rows}, abs=1e-5
    )
    alone = user.scan([lifted.account_id]).rows[0]
    assert alone.probability == pytest.approx(lifted.probability_alone, abs=1e-5)


def test_each_audience_has_its_own_result_and_an_account_counts_in_each(world):
    likers = {
        Item("post", -7, 1): range(1, 41),
        Item("post", -7, 2): range(21, 51),
        Item("post", -7, 3): [1, 2],
    }
    _, user = world(handwritten(crowd(50), likers=likers))
    result = user.scan(["wall-7_1", "wall-7_2", "wall-7_3"])

    assert len(result.rows) == 50
    found = [(each.audience, each.accounts, each.bot_share is None) for each in result.status.audiences]
    assert found == [("wall-7_1", 40, False), ("wall-7_2", 30, False), ("wall-7_3", 2, True)]
    assert "wall-7_3: There are too few accounts to give a share of bots." in user.run("status", 1).stdout
    user.run("export", 1, "--out", "report.html")
    assert (user.folder / "report.html").read_text(encoding="utf-8").count('class="card answer') == 3


def test_an_account_named_beside_its_post_keeps_the_evidence_of_the_post(world):
    _, user = world(made_up(likers=60))
    rows = user.scan(["wall-1_1"]).rows
    both = user.scan([row.account_id for row in rows[:5]] + ["wall-1_1"]).rows
    assert [row.verdict for row in both] == [row.verdict for row in rows]


def test_an_answer_outlives_forgetting_and_the_lists_behind_it(world, database_url):
    _, user = world(made_up(likers=60))
    first = user.scan(["wall-1_1"], settings={"base_rate": 0.02})
    with user.database() as database:
        forget_accounts(database, [str(first.rows[0].account_id)])
        with database.write() as connection:
            connection.execute(tables.friend_lists.delete())
        BatchScorer(database, user.settings(base_rate=0.02)).score_batch(1)
    assert json.loads(user.run("status", 1, "--json").stdout)["bot_share"] == first.status.bot_share
    user.run("export", 1, "--out", "after.csv")
    assert [row["verdict"] for row in user.rows("after.csv")] == [row.verdict for row in first.rows[1:]]


def test_a_queued_batch_that_waits_for_next_month_is_judged_meanwhile(world, database_url, fleet):
    _, user = world(made_up(), monthly_calls=150)
    service = fleet(user)
    service.start("up", "--port", 0)
    batch = service.submit(["wall-1_1"])
    service.wait_for(batch, lambda status: status.waiting_for and status.scored)
    wait_until(lambda: service.read(batches.get, batch).summary.judged)
    assert service.status(batch).pending
    wait_until(lambda: not service.read(any_not_judged, batch) and not service.read(batches.needing_a_scorer))


def test_a_model_of_well_parted_classes_leaves_room_for_doubt():
    model = load_model()
    card = replace(model.card, training={"source": "own"}, bot_threshold=-3.3, human_threshold=3.6)
    members = Members.of([1], 0.9, 2)
    assert (
        judge_audience(members, model=audience_model_for(replace(model, card=card))).verdict[0] == "uncertain"
    )


def test_a_large_audience_is_judged_in_parts(world, monkeypatch):
    monkeypatch.setattr(audience_judge, "MOST_TOGETHER", 50)
    _, user = world(made_up(likers=120))
    result = user.scan(["wall-1_1"])
    assert result.status.audiences[0].accounts == 120
    with user.database() as database, database.read() as connection:
        assert not any_not_judged(connection, 1)


@pytest.mark.parametrize("state", [State.CLOSED, State.OPEN])
def test_new_and_thin_profiles_alone_are_never_accused(world, state):
    thin = Account(state=state, followers=0, details=())
    ids = range(200_000_000_001, 200_000_000_041)
    _, user = world({1: Account(), **dict.fromkeys(ids, thin)})
    rows = user.scan(ids).rows
    assert {row.verdict for row in rows} == {"uncertain"}
    assert all(row.probability > 0.5 and "a profile alone is too little" in row.reason for row in rows)


def test_depth_profile_scores_everyone_and_leaves_a_better_current_score(world, database_url):
    _, user = world(made_up(likers=60))
    listed = next(row for row in user.scan(["wall-1_1"]).rows if row.friends)
    result = user.scan(["wall-1_1"], depth="profile")

    assert all(row.probability is not None for row in result.rows if row.reason not in GONE)
    assert result.status.conclusion != "no_sign"
    user.run("export", "current", "--out", "current.csv")
    [current] = [row for row in user.rows("current.csv") if row["account_id"] == str(listed.account_id)]
    assert (current["depth"], current["model"]) == ("quick", listed.model)
    user.run("export", 2, "--out", "report.html")
    assert "No friend lists were read" in (user.folder / "report.html").read_text(encoding="utf-8")
    with user.database() as database:
        assert rescore_now(database, user.settings(), "boosted") > 0


def result(share, low, high, size=100, of="likes"):
    figures = {"bot_share": share, "bot_share_low": low, "bot_share_high": high}
    return AudienceResult.read(
        figures | {"familiar_low": low, "familiar_high": high, "size": size, "accounts": 50, "of": of}
    )


@pytest.mark.parametrize(
    ("audience", "answer"),
    [
        (result(0.3, 0.22, 0.38), "About 3 in 10 of these likes come from bots (between 22% and 38%)."),
        (
            result(0.12, 0.04, 0.2, of="accounts"),
            "About 1 in 8 of these accounts are bots (between 4% and 20%).",
        ),
        (result(0, 0, 0.06), "There is no sign of bots: at most 6% of these likes could come from them."),
        (
            result(0.09, 0, 0.22),
            "The answer is unclear: between 0% and 22% of these likes could come from bots.",
        ),
        (result(0.74, 0.72, 0.76), "About 74 in 100 of these likes come from bots (between 72% and 76%)."),
        (result(0.96, 0.9, 1), "About 96 in 100 of these likes come from bots (between 90% and 100%)."),
        (result(0, 0, 0.004), "There is no sign of bots: at most 1% of these likes could come from them."),
        (
            result(0, 0, 0.1003),
            "The answer is unclear: between 0% and 11% of these likes could come from bots.",
        ),
        (result(None, None, None), "There are too few accounts to give a share of bots."),
    ],
)
def test_an_answer_is_one_plain_sentence(audience, answer):
    assert audience.answer == answer


def test_an_audience_that_is_only_young_gets_a_reason_and_no_share(world):
    young = {600_000_000 + 2_500_000 * at: Account(state=State.CLOSED) for at in range(100)}
    _, user = world(handwritten(young, likers={Item("post", -7, 1): list(young)}), newest_id=900_000_000)
    [audience] = user.scan(["wall-7_1"]).status.audiences
    assert (audience.conclusion, audience.only_young) == ("unclear", True)
    assert "young people" in audience.answer
    assert "%" not in audience.answer


def test_bots_in_a_small_audience_are_not_lost_beside_a_large_one():
    whole = together(
        [result(0.5, 0.4, 0.6, size=100), result(0, 0, 0.05, size=9_900), result(None, None, None)]
    )
    assert (whole["conclusion"], whole["bot_share"]) == ("bots_found", 0.005)


def test_a_sample_is_suggested_for_its_precision():
    assert sample_advice(7_000) == sample_advice(700_000)
    assert sample_advice(7_000).endswith("A larger one adds little.")
    assert sample_advice(40).startswith("A sample of 40 would fit, and would place a share of 20% between")
