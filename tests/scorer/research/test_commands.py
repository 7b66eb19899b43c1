"""The detectors through the commands, from a crawl of the sandbox to its report."""

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from friendprint.sandbox import made_up
from friendprint.scorer import ScorerError
from tests.scorer.research.tables import only, write_table


def labelled_crawl(world, friendprint, monkeypatch):
    """A user who has scanned a post's likers, with their walls, and labelled them."""
    population = made_up(likers=70)
    vk, user = world(population)
    for name, value in user.environment().items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(user.folder)
    user.scan(["wall-1_1"], with_posts=True)
    write_table(
        user.folder / "labels.csv", "id label", [[each, each in population.bots] for each in population.seeds]
    )
    friendprint("labels", "import", "labels.csv")
    return vk, user


def test_a_text_model_is_trained_on_a_crawl_and_scans(world, friendprint, monkeypatch):
    vk, user = labelled_crawl(world, friendprint, monkeypatch)
    friendprint("train", "crawl", "--detector", "blend", "--signals", "ngram,metadata", "--out", "text.model")
    seeds, calls = ["a.human", "a.loner", "a.deleted"], vk.stats.calls

    refused = user.run("scan", *seeds, "--model", "text.model")
    assert (refused.returncode, vk.stats.calls) == (1, calls)
    assert "text.model reads posts. Add --with-posts" in refused.stderr

    options = "--model", "text.model", "--with-posts", "--json", "--out", "rows.csv"
    status = json.loads(user.run("scan", *seeds, *options).stdout)
    human, loner, deleted = user.rows("rows.csv")
    assert (status["state"], status["scored"], deleted["reason"]) == ("done", 2, "deleted")
    assert status["bot_share"] is None  # of so few
    assert float(human["probability"]) < 0.5
    assert human["model"].startswith("blend-quick-")
    assert all("posts makes a human" in row["reason"] for row in (human, loner))

    for account in (human, loner):
        evidence = friendprint("explain", account["account_id"], "--json")
        assert evidence["note"] is None
        assert {each["trait"] for each in evidence["contributions"] if "base rate" not in each["trait"]} == {
            "the spelling of its posts",
            "the metadata of its posts",
            "the model's starting point",
        }
    friendprint("export", status["batch"], "--out", "report.html")
    report = (user.folder / "report.html").read_text(encoding="utf-8")
    assert human["model"] in report
    assert "looks only at" not in report

    friendprint("rescore", "--model", "text.model")
    assert friendprint("explain", human["account_id"], "--json")["model"] == human["model"]


@pytest.mark.deep
def test_a_graph_model_is_trained_on_a_crawl_and_scans_accounts_it_never_saw(world, friendprint, monkeypatch):
    _, user = labelled_crawl(world, friendprint, monkeypatch)
    friendprint(
        "train", "crawl", "--detector", "rgcn", "--relations", "friends,interaction", "--out", "graph.model"
    )
    bot, human = user.scan(["a.bot", "a.human"], model=str(user.folder / "graph.model")).rows
    assert bot.probability > 0.5 > human.probability
    assert "ties makes a bot" in bot.reason
    assert "the neighbourhood of its ties" in friendprint("explain", bot.account_id)


def test_score_and_evaluate_take_a_model_file(tables, tmp_path, friendprint):
    model = tmp_path / "ngram.model"
    friendprint("train", tables, "--detector", "ngram", "--out", model)
    posts = only(tables, tmp_path / "posts", "posts")
    assert "0 unscored" in friendprint("score", posts, "--model", model, "--out", tmp_path / "rows.html")
    assert friendprint("evaluate", posts, "--model", model, "--json")["accounts"] == 48
    with pytest.raises(ScorerError, match=r"needs posts\.csv"):
        friendprint(
            "score", only(tables, tmp_path / "bare"), "--model", model, "--out", tmp_path / "rows.csv"
        )


def test_score_takes_its_model_and_base_rate_from_the_settings(tables, tmp_path, friendprint, monkeypatch):
    friendprint("train", tables, "--detector", "profile", "--out", tmp_path / "my-quick.model")
    monkeypatch.setenv("FRIENDPRINT_MODEL", str(tmp_path / "my-{depth}.model"))
    monkeypatch.setenv("FRIENDPRINT_BASE_RATE", "0.05")
    assert "assume that 0.05 of" in friendprint("score", tables, "--out", tmp_path / "rows.csv")
    assert "profile-quick-" in (tmp_path / "rows.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--detector gru", "no detector 'gru'.*char-gru"),
        ("--detector blend --signals ngram,tea", "no signal 'tea'"),
        ("--detector table --classifier knn", "no classifier 'knn'"),
        ("--detector ngram --relations friends", "--relations has no effect"),
        ("--detector rebuilt --self-train", "--self-train has no effect"),
    ],
)
def test_a_wrong_choice_is_refused_before_any_data_is_read(friendprint, tmp_path, options, message):
    with pytest.raises(ScorerError, match=message):
        friendprint("train", tmp_path / "nowhere", *options.split(), "--out", tmp_path / "my.model")


@pytest.mark.skipif(bool(find_spec("torch")), reason="PyTorch is installed")
@pytest.mark.parametrize("detector", ["gat", "char-gru", "blend"])
def test_without_pytorch_a_deep_detector_prints_the_install_command(friendprint, tables, detector):
    with pytest.raises(ScorerError, match=r'pip install "\.\[deep\]"'):
        friendprint("evaluate", tables, "--detector", detector)


def test_the_shipped_forest_loads_none_of_this():
    code = (
        "import sys, friendprint.cli.main, friendprint.app.scoring.account_scorer as s;"
        "s.model_for(None, 'quick'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"torch", "sklearn", "imblearn", "polars"} & set(loaded.split())
    assert not [name for name in loaded.split() if ".scorer.research" in name or ".scorer.training" in name]


@pytest.mark.parametrize("module", ["detectors", "reasons"])
def test_detectors_and_reasons_are_named_without_a_heavy_library(module):
    code = f"import sys, friendprint.scorer.{module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "sklearn", "friendprint.scorer.models.list_model"} & set(loaded.split())
