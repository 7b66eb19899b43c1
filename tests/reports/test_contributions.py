"""The bars of what moved a score add up to the probability beside them."""

import re

import pytest
from scipy.special import expit, logit

from friendprint.app.admin import labels
from friendprint.app.evidence.account import read_evidence
from friendprint.cli.evidence_text import print_evidence
from friendprint.sandbox import Account, State, made_up
from friendprint.store.accounts import friend_lists
from tests.reports.test_report import report
from tests.web.site import served

LABELS, HELD = "friends shared with labelled accounts", "too little evidence for a verdict"


def pushes(connection, account_id):
    evidence = read_evidence(connection, account_id)
    found = {each.trait: each.log_odds for each in evidence.contributions}
    assert expit(sum(found.values())) == pytest.approx(evidence.result.probability, abs=2e-6)
    return found


def check_shown(numbers, probability):
    *bars, total = map(float, numbers)
    assert sum(bars) == pytest.approx(total, abs=0.005 * len(numbers))
    assert total == pytest.approx(logit(probability), abs=0.01)


def test_labels_the_audience_and_the_base_rate_are_among_the_bars(world, capsys):
    _, user = world(made_up(likers=40))
    before = {row.account_id: row for row in user.scan(["wall-1_1"], base_rate=0.2).rows}
    top = max(before.values(), key=lambda row: row.probability if row.friends else 0)
    with user.database() as database, database.write() as connection:
        labels.save(connection, [labels.Label(top.account_id, False)])
    rows = {row.account_id: row for row in user.scan(["wall-1_1"], base_rate=0.2).rows if row.probability}

    with user.database() as database, database.read() as connection:
        every = {account_id: pushes(connection, account_id) for account_id in rows}
        moved = rows[min(every, key=lambda each: every[each].get(LABELS, 0))]
        print_evidence(read_evidence(connection, moved.account_id), simulated=True)
    for account_id, found in every.items():
        by_labels = logit(rows[account_id].probability_alone) - logit(before[account_id].probability_alone)
        assert found.get(LABELS, 0) == pytest.approx(by_labels, abs=0.02)
        assert found["base rate of 20%"] == pytest.approx(logit(0.2))
    assert every[moved.account_id][LABELS] < -0.5
    assert {"audience: shared friends", "showing no friends"} <= {
        trait for each in every.values() for trait in each
    }

    check_shown(re.findall(r" ([+-]\d+\.\d\d)", capsys.readouterr().out), moved.probability)
    cell = r'"numeric">([+-][\d.]+)<'
    with served(user) as site:
        check_shown(re.findall(cell, site.page(f"/accounts/{moved.account_id}")), moved.probability)
    plots = re.findall(
        r'<h3>id(\d+)[^h]*</h3>\s*<table class="pushes">(.*?)</table>', report(user, 2), re.DOTALL
    )
    assert plots
    for account_id, plot in plots:
        check_shown(re.findall(cell, plot), rows[int(account_id)].probability)


def test_a_held_score_and_one_whose_list_has_changed_add_up_too(world):
    newcomers = range(1_100_000_000, 1_100_000_004)
    _, user = world({1: Account(friends=newcomers)} | dict.fromkeys(newcomers, Account(state=State.BANNED)))
    (row,) = user.scan([1]).rows
    with user.database() as database, database.write() as connection:
        held = pushes(connection, 1)
        friend_lists.save(connection, {1: friend_lists.StoredList([900], None, 0)})
        changed = pushes(connection, 1)
    assert (row.verdict, held[HELD] < 0) == ("uncertain", True)
    assert set(changed) == {"base rate of 34.7%", "the model's own score"}
