"""From labels to references and to a model of one's own."""

import json
import os
import time

import pytest
from typer.testing import CliRunner

from friendprint.app.admin import labels
from friendprint.app.admin.labels import Label
from friendprint.cli.main import app
from friendprint.errors import UserError
from friendprint.sandbox import Account, made_up
from friendprint.scorer import load_model


@pytest.fixture
def run_as(monkeypatch):
    """Runs a user's command in this process."""

    def run(user, *arguments, **settings):
        monkeypatch.chdir(user.folder)
        result = CliRunner().invoke(
            app, list(map(str, arguments)), env=user.environment(**settings), catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result

    return run


def test_labels_are_imported_crawled_and_trained_on(world):
    population = made_up(likers=160)
    _, user = world(population)
    lines = [f"{each},{'bot' if each in population.bots else 'user'}\n" for each in population.seeds]
    (user.folder / "labels.csv").write_text("id,label\n" + "".join(lines))

    assert "labels crawl" in user.run("train", "crawl", "--out", "mine.model").stderr
    assert "humans" in user.run("labels", "import", "labels.csv").stdout
    assert user.run("labels", "crawl").returncode == 0
    assert user.run("train", "crawl", "--out", "mine.model").returncode == 0
    assert json.loads(user.run("evaluate", "crawl", "--json").stdout)["roc_auc"] > 0.8

    user.run("scan", 123, "--out", "shipped.csv")
    user.run("scan", 123, "--model", "mine.model", "--out", "mine.csv")
    assert user.rows("mine.csv")[0]["model"] != user.rows("shipped.csv")[0]["model"]
    refused = user.run("scan", 123, "--model", "mine.model", "--depth", "full")
    assert "trained for depth quick" in refused.stderr


def test_labels_count_as_evidence_for_others_but_not_for_their_own_account(world, database_url):
    farm = range(300_000_000, 600_000_000, 10_000_000)
    _, user = world({number: Account(friends=farm) for number in range(1, 7)})
    before = user.scan(range(1, 7)).rows[0]

    user.run("labels", "add", "bot", 1)
    assert user.scan([1]).rows[0].probability == before.probability_alone

    user.run("labels", "add", "bot", 2, 3, 4)
    after = user.scan([6])
    assert after.rows[0].probability > before.probability_alone
    assert "shares friends with 4 labelled bots" in after.rows[0].reason
    assert after.status.calls == 1  # for its own state

    user.run("labels", "remove", 1, 2, 3, 4)
    assert user.scan([6]).rows[0].probability == before.probability_alone


def test_listed_labels_import_again_as_they_were(world, tmp_path):
    _, user = world({})
    user.run("labels", "add", "bot", 1, 2, "--group", "продавец")
    user.run("labels", "add", "human", 3)
    listed, elsewhere = user.run("labels", "list").stdout, f"sqlite:///{tmp_path}/other.db"
    assert [json.loads(line)["label"] for line in listed.splitlines()] == ["bot", "bot", "human"]
    user.run("labels", "import", "-", stdin=listed, database_url=elsewhere)
    assert user.run("labels", "list", database_url=elsewhere).stdout == listed


def test_relabelling_keeps_the_group_and_the_quality(database):
    with database.write() as connection:
        labels.save(connection, [Label(1, True, "seller", "high"), Label(2, True, "seller", "low")])
        labels.save(connection, [Label(1, False), Label(2, True, "another"), Label(3, True)])
        assert labels.every(connection) == [
            Label(1, False, "seller", "high"),
            Label(2, True, "another", "low"),
            Label(3, True),
        ]


def test_labels_that_the_evidence_contradicts_are_pointed_out(world, database_url, run_as):
    _, user = world(made_up())  # enough for one bot that is accused on its own
    rows = sorted(user.scan(["wall-1_1"]).rows, key=lambda row: row.probability_alone or 0.5)
    human, bot = rows[0], rows[-1]
    user.scan([bot.account_id])

    added = run_as(user, "labels", "add", "human", bot.account_id, human.account_id, 5)
    assert "contradicts 1 label." in added.stderr
    assert f"{bot.account_id} is labelled a human, and is likely_bot in batch 2" in added.stderr
    listed = map(json.loads, run_as(user, "labels", "list").stdout.splitlines())
    assert [each["account_id"] for each in listed if each["contradicted"]] == [bot.account_id]

    (user.folder / "labels.csv").write_text(f"id,label\n{bot.account_id},bot\n{human.account_id},bot\n")
    imported = run_as(user, "labels", "import", "labels.csv")
    assert imported.stderr.partition("contradicts 1 label.")[2].splitlines()[1:] == [
        f"  {human.account_id} is labelled a bot, and is likely_human in batch 1."
    ]
    assert run_as(user, "labels", "add", "human", human.account_id).stderr == ""


def relabel(user, known):
    with user.database() as database, database.write() as connection:
        labels.remove(connection, [label.account_id for label in labels.every(connection)])
        labels.save(connection, [Label(*each) for each in known.items()])


@pytest.mark.parametrize("likers", [24, 80])
def test_one_wrong_label_moves_a_share_by_under_3_points(world, likers):
    population = made_up(likers=likers)
    _, user = world(population)
    plain = user.scan(["wall-1_1"])
    rows = sorted((row for row in plain.rows if row.friends), key=lambda row: row.probability)
    for row in (rows[0], rows[-1]):
        relabel(user, {row.account_id: row.account_id not in population.bots})
        scan = user.scan(["wall-1_1"])
        assert abs(scan.status.bot_share - plain.status.bot_share) < 0.015
        assert scan.status.bot_share_low == plain.status.bot_share_low
    assert scan.status.bot_share != plain.status.bot_share  # the label did count


def test_retraining_says_which_model_to_use(world, run_as):
    population = made_up(likers=80)
    _, user = world(population)
    listed = [row.account_id for row in user.scan(["wall-1_1"]).rows if row.friends]
    relabel(user, {each: each in population.bots for each in listed})
    same = run_as(user, "train", "crawl", "--out", "same.model").stdout
    assert "adapted to your labels" in same
    assert f"In use: {load_model().name}" in same
    assert "do not tell the two apart" in same

    # The model in use has learned these labels, so they cannot measure it.
    again = run_as(user, "train", "crawl", "--out", "again.model", model="same.model").stdout
    assert "The model in use cannot be measured" in again
    assert f"Shipped: {load_model().name}" in again

    relabel(user, {each: each not in population.bots for each in listed})
    os.utime(user.folder / "same.model", (0, time.time() - 60))
    better = run_as(user, "train", "crawl", "--from-scratch", "--out", "own.model", model="same.model").stdout
    assert "adapted" not in better
    assert f"better than {load_model('same.model').name}. Use it with --model own.model." in better

    # Nothing can be learned from these, so a model that has seen them and seems older wins.
    relabel(user, {each: at % 2 == 0 for at, each in enumerate(listed)})
    run_as(user, "train", "crawl", "--out", "own.model")
    os.utime(user.folder / "own.model", (0, 0))
    kept = (user.folder / "own.model").read_bytes()
    with pytest.raises(UserError, match="left as it was"):
        run_as(user, "train", "crawl", "--out", "own.model", model="own.model")
    assert (user.folder / "own.model").read_bytes() == kept
