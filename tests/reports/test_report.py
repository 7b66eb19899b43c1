import base64
import gzip
import html
import json
import re
from collections import Counter

import pytest

from friendprint.app.evidence.account import read_evidence
from friendprint.app.results.status import get_batch
from friendprint.app.results.tally import tally_of_rows
from friendprint.crawler.submit import Request, submit
from friendprint.files.result_row import ResultRow
from friendprint.reports.output import write_batch, write_rows
from friendprint.reports.scan_report import Table, read_batch_report
from friendprint.sandbox import Account, State, made_up
from friendprint.scorer.models.list_model import SHIPPED, load_model
from friendprint.store.batches import batches
from friendprint.store.db import facts
from tests.harness import crowd

MARKUP = '</title></script><b onclick="x">&amp;'


def report(user, batch=1):
    with user.database() as database:
        write_batch(database, user.settings(), batch, path := user.folder / "report.HTML")
    return path.read_text(encoding="utf-8")


def words(page):
    body = re.sub(r"<(style|script).*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", body)).split())


def packed_rows(page):
    return json.loads(gzip.decompress(base64.b64decode(re.search(r'"table-rows"[^>]*>([^<]*)', page)[1])))


def test_the_report_agrees_with_the_scan(world, database_url):
    _, user = world(made_up(likers=60))
    scan = user.scan(["wall-1_1"])
    page = report(user)

    expected = [(str(row.account_id), row.verdict, row.probability, row.reason) for row in scan.rows]
    assert Counter((row[0], row[1], row[2], row[4]) for row in packed_rows(page)) == Counter(expected)
    text, status = words(page), scan.status
    assert f"Bot share {status.bot_share:.0%}" in text
    assert status.audiences[0].answer in text
    assert f"Unscored {status.unscored / 60:.0%}" in text
    assert sum(map(int, re.findall(r"\.\d\d: (\d+) account", page))) == status.scored
    for part in (
        "Group 1:",
        "Typical humans",
        "Typical bots",
        "Benford",
        load_model().name,
        "not grounds for a ban",
    ):
        assert part in text


@pytest.mark.parametrize(("source", "linked"), [("VK", True), ("a stand-in for VK", False)])
def test_only_real_accounts_are_linked(world, source, linked):
    _, user = world(crowd(1))
    user.scan([1])
    with user.database() as database, database.write() as connection:
        facts.note(connection, "source", source, 0)
    page = report(user)

    assert [*{*re.findall(r'(?:href|src)="((?!#|data:)[^"]*)"', page)}] == ["https://vk.com/id1"] * linked
    assert ("vk.com/id" in page) is linked
    assert ("Simulated data" in page) is not linked


def test_a_batch_with_no_score_says_why_and_keeps_text_as_text(world):
    _, user = world({1: Account(state=State.DELETED), 2: Account(state=State.BANNED)})
    user.scan([MARKUP, 1, 2])
    page = report(user)

    assert "<b onclick" not in page
    for part in (MARKUP, "there is no answer", "Unscored 100%", "Deleted1", "Banned1", "Not an account1"):
        assert part in words(page)


@pytest.mark.parametrize("seeds", [["1", "2"], ["club1"]])
def test_a_batch_that_has_not_begun_says_so(world, seeds):
    _, user = world({})
    with user.database() as database, database.write() as connection:
        submit(connection, Request(seeds=seeds), queued=True, newest_id=None, fresh_seconds=0, now=1)

    assert "Unfinished scan" in words(report(user))


def test_the_report_outlives_the_model_file(world, tmp_path):
    (model := tmp_path / "own.model").write_bytes((SHIPPED / "forest-quick.model").read_bytes())
    _, user = world(crowd(2), model=str(model))
    user.scan([1, 2])
    before = report(user)
    assert "Typical humans" in words(before)

    model.unlink()
    assert report(user) == before
    with user.database() as database, database.write() as connection:  # as the first release left it
        batches.change_summary(connection, 1, {"model_facts": None, "friends": None})
    text = words(report(user))
    assert "Typical humans" not in text
    assert "error rates cannot be stated" in text


def test_rebuilt_lists_reach_no_plot_or_group(world, database_url):
    closed, supplied, friends = [11, 12, 13], 14, list(range(100, 110))
    namers = range(1_099_000_000, 1_099_000_030)
    town = {number: Account(friends=[*closed, *friends], followers=0) for number in namers}
    town |= {number: Account(state=State.CLOSED, friends=namers) for number in (*closed, supplied)}
    _, user = world(town, newest_id=1_100_000_000, base_rate=0.999)  # which makes everyone a suspect
    scan = user.scan(town, supplied_friends={supplied: friends})
    assert all(row.probability > 0.5 for row in scan.rows)

    with user.database() as database:
        with database.read() as connection:
            batch, evidence = get_batch(connection, 1), read_evidence(connection, closed[0])
        audit = read_batch_report(database, user.settings(), batch, tally_of_rows(scan.rows))

    assert [sorted(group.account_ids) for group in audit.groups] == [[supplied, *namers]]
    # Only the rebuilt lists hold new accounts.
    assert audit.comparisons[0].shares == [1] + [0] * 19
    assert (evidence.scored_by, evidence.comparisons) == ("rebuilt list", [])
    traits = {each.trait for each in evidence.contributions}  # none describes the friends
    assert traits == {"the lists that name it", "audience: members who name it", "base rate of 99.9%"}
    assert "3 accounts that show no friends were judged by" in words(report(user))


def rows_of(probabilities, model="m"):
    return [
        ResultRow(f"u{n}", n, "uncertain", probability, "why", 9, "quick", model, None)
        for n, probability in enumerate(probabilities, 1)
    ]


def test_a_full_table_keeps_the_highest_scores_and_counts_all():
    table = Table(iter(rows := rows_of([0.0, 1.0, 0.3, 0.9])), most_rows=2)
    assert [row.probability for row in table.rows] == [1.0, 0.9]
    assert table.rows_given == 4
    assert [index for index, counts in enumerate(tally_of_rows(rows).bars) if counts] == [0, 6, 18, 19]


@pytest.mark.parametrize("probabilities", [[], [0.4, 0.6]])
def test_rows_alone_make_a_report_with_no_links(tmp_path, probabilities):
    write_rows(path := tmp_path / "rows.html", rows_of(probabilities, load_model().name))
    page = path.read_text(encoding="utf-8")

    assert len(packed_rows(page)) == len(probabilities)
    assert "vk.com/id" not in page
    assert ("ROC AUC" in page) is bool(probabilities)
