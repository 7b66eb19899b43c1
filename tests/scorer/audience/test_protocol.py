import json
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from friendprint.cli.main import app
from friendprint.cli.research.tables import print_audiences
from friendprint.errors import FileError
from friendprint.files.datasets.own_profiles import (
    AUDIENCES_FILE,
    OWN_IDS_FILE,
    read_audiences,
    read_own_ids,
    read_profiles,
)
from friendprint.scorer.audience import Members, judge_audience
from friendprint.scorer.research.audiences import Strangers, judged_folds
from friendprint.scorer.research.protocols import unseen_groups
from friendprint.scorer.training.audience import OwnIds, drawn_ages, set_names
from friendprint.scorer.training.cards import roc_auc
from tests.scorer.made_up import made_up_dataset, write_tables

AUDIENCES_HEADER = "audience,id_millions,state,followers_count,city,status,site,occupation\n"


@pytest.fixture(scope="module")
def dataset():
    """Three sellers and three communities. The last two of each show no friends."""
    made = made_up_dataset(144)
    groups = [f"{'seller' if bot else 'club'}{at // 2 % 3}" for at, bot in enumerate(made.is_bot)]
    return replace(
        made,
        lists=made.lists.keep_friends(made.lists.owners < 132),
        groups=np.array(groups, dtype=object),
        qualities=np.full(144, "", dtype=object),
    )


def own_ids_of(dataset):
    return OwnIds(set_names(dataset), dataset.is_bot, np.linspace(0, 0.5, len(dataset)) + dataset.is_bot / 2)


def evaluate(*arguments):
    return CliRunner().invoke(app, ["evaluate", *map(str, arguments), "--protocol", "audiences"])


def test_the_command_says_that_it_lacks_the_own_ids(dataset, tmp_path, capsys, fewer_rounds):
    rows = "".join(f"circle_01,{10 * at},open,200,1,0,0,1\n" for at in range(30))
    (tmp_path / AUDIENCES_FILE).write_text(AUDIENCES_HEADER + rows)
    result = evaluate(write_tables(tmp_path / "tables", dataset), "--json")
    summary = json.loads(result.stdout)
    assert OWN_IDS_FILE in result.stderr
    assert (summary["own_id_ages"], summary["audiences"], summary["accounts"]) == (False, 24, 144)
    assert min(summary["roc_auc"], summary["recall_at_1_percent"], summary["roc_auc_all"]) > 0.9
    assert [each["audiences"] for each in summary["moved_communities"].values()] == [3, 3, 3]
    assert [each["bots_found"] for each in summary["real_audiences"].values()] == [0, 0, 0]
    print_audiences(summary)
    assert "Purchases of 20% found" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "complaint"),
    [([], "three groups"), (["--detector", "rebuilt"], "forest and boosted"), (["--references"], "takes no")],
)
def test_the_command_refuses_what_it_cannot_measure(tmp_path, options, complaint):
    result = evaluate(write_tables(tmp_path / "tables", made_up_dataset()), *options)
    assert result.exit_code != 0
    assert complaint in result.output + str(result.exception)


def test_a_folds_model_learns_nothing_from_that_fold(dataset, random):
    folds, own_ids = list(unseen_groups(dataset, 0)), own_ids_of(dataset)
    scores = np.where(dataset.lists.lengths > 0, random.normal(3 * dataset.labels - 1.5), np.nan)
    unseen = [frozenset({first, second}) for first in range(3) for second in range(3)]

    def first_model(scores, other_scores, own_ids):
        evidence = {each: scores if 0 in each else other_scores for each in unseen}
        return next(judged_folds(dataset, Strangers(0, folds, evidence), own_ids))[0].model

    other_ages = own_ids._replace(id_age=np.where(folds[0], 0.123, own_ids.id_age))
    changed = first_model(np.where(folds[0], -scores, scores), -scores, other_ages)
    assert changed == first_model(scores, scores, own_ids)
    assert changed != first_model(-scores, scores, own_ids)


def test_own_ages_come_from_the_set_and_never_from_the_account(dataset):
    own_ids = own_ids_of(dataset)
    ages, club = drawn_ages(dataset, own_ids, 0), dataset.groups == "club1"
    assert sorted(ages[club]) == sorted(own_ids.id_age[club])
    assert not np.array_equal(ages[club], own_ids.id_age[club])
    assert np.isnan(drawn_ages(dataset, None, 0)).all()


@pytest.mark.parametrize(
    "text", ["", "label,set\nbot,A\n", "label,set,id_age\nbot,A,old\n", "label,set,id_age\nbot,A,0.1\n"]
)
def test_a_broken_table_of_own_ids_is_refused(tmp_path, text):
    (tmp_path / OWN_IDS_FILE).write_text(text)
    with pytest.raises(FileError, match=OWN_IDS_FILE):
        read_own_ids(tmp_path)


def test_a_real_audience_with_an_unknown_state_is_refused(tmp_path):
    (tmp_path / AUDIENCES_FILE).write_text(AUDIENCES_HEADER + "circle_01,5,asleep,200,1,0,0,1\n")
    with pytest.raises(FileError, match=AUDIENCES_FILE):
        read_audiences(tmp_path)


def test_the_shipped_model_ranks_the_profiles_that_it_was_trained_on(real_archive):
    profiles = read_profiles(real_archive.parent)
    found = judge_audience(Members.of(range(len(profiles.is_bot)), facts=profiles.facts))
    assert roc_auc(profiles.is_bot, found.probability) > 0.8
    assert "likely_bot" not in found.verdict
