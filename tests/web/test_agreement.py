"""Every interface shows the same histogram and the same causes of unscored accounts."""

import re
from collections import Counter

import pytest

from friendprint.app.results import tally
from friendprint.app.results.status import current_statuses, get_batch
from friendprint.cli.terminal import print_results
from friendprint.reports.output import write_current, write_rows
from friendprint.sandbox import Account, State
from friendprint.store.batches import batches, work
from friendprint.store.db.tables import BatchState, Evidence
from friendprint.store.scores import results
from tests.harness import crowd
from tests.web.site import text_of

TOWN = crowd(9, friends=30) | {
    10: Account(state=State.CLOSED),
    11: Account(state=State.BANNED),
    12: Account(),
}
CAUSES = {"banned": 1, "not an account": 1}


def histogram_on(page):
    bars = [0] * tally.BARS
    for start, accounts in re.findall(r"(\d\.\d\d) to \d\.\d\d: (\d+) account", page):
        bars[round(float(start) * tally.BARS)] += int(accounts)
    return bars


def causes_in_report(page):
    card = page.partition('id="unscored"')[2].partition("</div>")[0]
    return {
        cause.lower(): int(count) for cause, count in re.findall(r'"row">([^<]+)</th><td[^>]*>(\d+)', card)
    }


def causes_in_text(text):
    listed = re.search(r"Unscored: ([^.]+)\.", text)[1]
    return {cause: int(count) for count, cause in re.findall(r"(\d+) ([^,]+)", listed)}


def check_agreement(user, site, capsys, causes):
    rows = site.json("/api/batches/1/results")["rows"]
    counted = Counter(int(row["probability"] * tally.BARS) for row in rows if row["probability"] is not None)
    histogram = [counted[bar] for bar in range(tally.BARS)]
    report, dashboard = site.ask("GET", "/api/batches/1/export?format=html").text, site.page("/batches/1")
    with user.database() as database:
        with database.read() as connection:
            [status] = current_statuses(connection, user.settings(), [1])
        print_results(database, status)

    assert sum(histogram) + sum(causes.values()) == len(rows) == status.accounts
    assert site.json("/api/batches/1/summary") == {"histogram": histogram, "unscored": causes}
    assert histogram_on(report) == histogram_on(dashboard) == histogram
    assert causes_in_report(report) == causes_in_text(text_of(dashboard)) == causes
    counts = Counter(row["verdict"] for row in rows)
    line = ", ".join(
        f"{counts[each]} {each}" for each in ("likely_bot", "uncertain", "likely_human", "unscored")
    )
    for printed in (capsys.readouterr().out, user.call("status", 1)):
        assert causes_in_text(printed) == causes
        assert line in printed
    assert {each: site.json("/api/batches/1/results", verdict=each)["total"] for each in counts} == counts
    verdicts = [
        re.search(r"Likely bot \d.*?Unscored \d+ \S+", text_of(page))[0] for page in (report, dashboard)
    ]
    assert verdicts[0] == verdicts[1]


@pytest.mark.parametrize(
    ("state", "cause"), [(BatchState.PAUSED, "still pending"), (BatchState.CANCELLED, "cancelled")]
)
def test_failed_and_waiting_entries_are_counted_everywhere(world, serve, capsys, database_url, state, cause):
    _, user = world(TOWN)
    user.scan([*TOWN, "no seed!"])
    site = serve(user)
    check_agreement(user, site, capsys, CAUSES)

    with user.database() as database, database.write() as connection:
        results.score_again(connection, 1, [Evidence.CLOSED, Evidence.BANNED, Evidence.NO_FRIENDS])
        results.crawl_again(connection, 1, [10, 11])
        work.mark_failed(connection, 1, {10: "error 10"}, 100)
        batches.change(connection, 1, state=state)
    check_agreement(user, site, capsys, {"not an account": 1, "failed": 1, cause: 2})


def test_a_cancelled_batch_counts_the_scores_that_a_killed_scan_left_uncounted(
    world, serve, capsys, monkeypatch
):
    monkeypatch.setattr(tally, "QUICKLY_COUNTED", 0)  # as for a large batch
    _, user = world(TOWN)
    user.scan([*TOWN, "no seed!"])
    with user.database() as database, database.write() as connection:
        results.score_again(connection, 1, [Evidence.CLOSED])
        batches.change(connection, 1, state=BatchState.RUNNING, summary=None)
    user.call("cancel", 1)
    capsys.readouterr()
    check_agreement(user, serve(user), capsys, CAUSES | {"cancelled": 1})


def test_a_large_batch_shows_without_a_recount(world, serve, capsys, monkeypatch):
    _, user = world(TOWN)
    user.scan([*TOWN, "no seed!"])
    with user.database() as database, database.read() as connection:
        histogram = [sum(bar.values()) for bar in get_batch(connection, 1).summary.bars]
    check_agreement(user, site := serve(user), capsys, CAUSES)

    monkeypatch.setattr(tally, "QUICKLY_COUNTED", 0)  # as for a large batch
    monkeypatch.delattr(results, "groups")  # which reads every entry
    assert histogram_on(site.page("/batches/1")) == histogram


def test_reports_without_a_batch_count_the_same(world, serve, tmp_path):
    _, user = world(TOWN)
    rows = user.scan(TOWN).rows
    summary = serve(user).json("/api/batches/1/summary")
    with user.database() as database:
        write_current(database, tmp_path / "current.html")
    friendless = rows[0]._replace(verdict="unscored", probability=None, friends=0)
    write_rows(tmp_path / "rows.html", [friendless, *(row for row in rows if row.probability is not None)])
    current, of_rows = (
        (tmp_path / name).read_text(encoding="utf-8") for name in ("current.html", "rows.html")
    )

    assert histogram_on(of_rows) == summary["histogram"]
    alone = Counter(int(row.probability_alone * tally.BARS) for row in rows if row.probability is not None)
    assert histogram_on(current) == [alone[bar] for bar in range(tally.BARS)]
    assert causes_in_report(current) == summary["unscored"]
    assert causes_in_report(of_rows) == {"no visible friends": 1}
