import csv
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from typer.testing import CliRunner

from friendprint.cli.main import app
from friendprint.errors import FileError
from friendprint.scorer import ScorerError, load_model
from friendprint.scorer.research import paper
from tests.scorer.made_up import paper_files, write_archive, write_tables

pytestmark = pytest.mark.usefixtures("fewer_rounds")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def folder(made_up, tmp_path):
    return write_tables(tmp_path / "tables", made_up)


@pytest.fixture
def archive(made_up, tmp_path):
    (tmp_path / "served").mkdir()
    return write_archive(tmp_path / "served" / "data.tar.gz", paper_files(made_up))


@pytest.fixture
def server(archive):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=archive.parent)) as http:
        threading.Thread(target=partial(http.serve_forever, 0.01)).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def run(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_train_then_score(folder, made_up, tmp_path):
    printed = run("train", folder, "--depth", "sample", "--classes", "--out", "own.model").stdout
    assert "40 bots and 40 humans" in printed
    assert "True kind" in printed
    printed = run("score", folder, "--depth", "sample", "--model", "own.model", "--out", "out.csv").stdout
    assert "About 1 in 2 of these accounts are bots" in printed
    rows = rows_of(tmp_path / "out.csv")
    assert [row["account_id"] for row in rows] == made_up.names.tolist()
    assert [float(row["probability"]) > 0.5 for row in rows] == made_up.is_bot.tolist()
    assert {row["model"] for row in rows} == {load_model("own.model", "sample").name}
    with pytest.raises(ScorerError, match="trained for depth sample, not quick"):
        run("score", folder, "--model", "own.model", "--out", "out.csv")


def test_the_test_split_is_scored_but_never_trained_on(archive, tmp_path):
    run("train", archive, "--out", "own.model")
    training = load_model("own.model").card.training
    assert training["bots"] + training["humans"] == 65
    assert json.loads(run("evaluate", archive, "--model", "own.model", "--json").stdout)["accounts"] == 15
    assert "flatter" in run("evaluate", archive, "--model", "own.model", "--split", "all").stderr
    run("score", archive, "--references", "--out", "out.csv")
    rows = rows_of(tmp_path / "out.csv")
    assert len({row["input"] for row in rows}) == 80
    assert {row["account_id"] for row in rows} == {""}


def test_evaluate_prints_one_object_and_saves_plots(folder, tmp_path):
    summary = json.loads(run("evaluate", folder, "--references", "--json", "--plots", "plots").stdout)
    assert (summary["accounts"], summary["roc_auc"], summary["accuracy"]) == (80, 1, 1)
    assert set(summary["by_community"]) == {"club 0", "club 1"}
    assert {file.name for file in (tmp_path / "plots").iterdir()} == {"roc.png", "calibration.png"}


def test_evaluate_prints_tables(folder):
    printed = run("evaluate", folder, "--protocol", "unseen", "--classes").stdout
    for expected in ("Recall at 1% false positives", "seller 0 low", "True kind", "bot share"):
        assert expected in printed


def test_the_paper_protocol_prints_the_published_figures_beside_ours(archive, tmp_path, monkeypatch):
    for name in ("Random forest", "AdaBoost"):
        classifier, grid = paper.CLASSIFIERS[name]
        monkeypatch.setitem(paper.CLASSIFIERS, name, (type(classifier)(n_estimators=5), grid))
    lines = run("evaluate", archive, "--protocol", "paper", "--plots", "plots").stdout.splitlines()
    ours, uncorrelated = (at for at, line in enumerate(lines) if line.startswith("Random forest + MMS"))
    assert float(lines[ours].split()[-1]) > 0.9
    assert lines[ours + 1].split() == ["published", "0.289", "0.849", "0.938", "0.891", "0.855", "0.905"]
    assert lines[uncorrelated + 1].split() == ["published", "0.901"]
    assert len(list((tmp_path / "plots").glob("*.png"))) == 3


def test_options_that_clash_are_refused(folder):
    assert "trains nothing" in run("evaluate", folder, "--model", "forest", "--classes", status=2).stderr
    assert (
        "--protocol paper" in run("evaluate", folder, "--protocol", "paper", "--references", status=2).stderr
    )
    assert "overwrite" in run("score", folder, "--out", folder / "accounts.csv", status=2).stderr
    with pytest.raises(ScorerError, match="no detector 'svm'"):
        run("train", folder, "--detector", "svm", "--out", "own.model")


def test_fetch_saves_the_archive(server, archive, tmp_path):
    assert "80 accounts, 15 of them" in run("data", "fetch", "--url", f"{server}/data.tar.gz").stdout
    assert (tmp_path / "mkvk2021.tar.gz").read_bytes() == archive.read_bytes()


@pytest.mark.parametrize(("page", "message"), [("absent", "cannot be downloaded"), ("", "did not give")])
def test_a_failed_fetch_keeps_the_older_file(server, tmp_path, page, message):
    (tmp_path / "mkvk2021.tar.gz").write_text("older")
    with pytest.raises(FileError, match=message):
        run("data", "fetch", "--url", f"{server}/{page}")
    assert (tmp_path / "mkvk2021.tar.gz").read_text() == "older"
    assert {file.name for file in tmp_path.iterdir()} == {"mkvk2021.tar.gz", "served"}


def test_scoring_without_friend_lists_names_the_missing_table(folder):
    (folder / "friends.csv").unlink()
    with pytest.raises(ScorerError, match=r"needs friends\.csv"):
        run("score", folder, "--out", "out.csv")
