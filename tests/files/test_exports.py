import csv
import json
import zipfile
from datetime import UTC, datetime, timedelta, timezone

import polars as pl
import pytest
from python_calamine import CalamineWorkbook

from friendprint.errors import UserError
from friendprint.files.exports import endings, formats
from friendprint.files.inputs import read_seed_file
from friendprint.files.result_row import ResultRow
from friendprint.reports.output import check_output, write_rows

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)
SCORED = ResultRow(
    "[id5|Анна]", 5, "likely_bot", 0.875, 'new friends, "many"', 120, "quick", "forest", NOON, 0.75
)._replace(label="human", profile_url="https://vk.com/id5")
UNSCORED = ResultRow("what", None, "unscored", None, "not found", None, "quick", "forest", None)
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1", " =1", "{=1}", "x;=1+1", "<r><f>1</f></r>"]


@pytest.fixture
def written(tmp_path):
    def written(ending, rows):
        write_rows(path := tmp_path / f"result[1]{ending}", iter(rows))
        assert list(tmp_path.iterdir()) == [path]
        return path

    return written


def csv_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def sheets(path):
    with CalamineWorkbook.from_path(path) as book:
        return [
            book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
        ]


def test_csv_has_excels_mark_and_still_reads_by_name(written):
    path = written(".csv", [SCORED, UNSCORED])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    scored, unscored = ([row[field] for field in ResultRow._fields] for row in csv_rows(path))
    assert scored == [*map(str, SCORED[:8]), "2025-03-01T12:00:00Z", "0.75", *SCORED[10:]]
    assert unscored == [value or "" for value in UNSCORED]


def test_json_lines_give_times_in_utc(written):
    moscow = SCORED._replace(crawled_at=NOON.astimezone(timezone(timedelta(hours=3))))
    lines = written(".JSONL", [moscow, UNSCORED]).read_text(encoding="utf-8").splitlines()
    scored = SCORED._asdict() | {"crawled_at": "2025-03-01T12:00:00Z"}
    assert list(map(json.loads, lines)) == [scored, UNSCORED._asdict()]


@pytest.mark.parametrize("rows", [[], [UNSCORED] * 23 + [SCORED]])
def test_parquet_keeps_order_and_types(written, monkeypatch, rows):
    monkeypatch.setattr(formats, "ROWS_A_PARQUET_GROUP", 2)
    table = pl.read_parquet(written(".parquet", rows).read_bytes())
    assert table.rows() == rows
    assert table.schema == dict.fromkeys(ResultRow._fields, pl.String) | {
        "account_id": pl.Int64,
        "probability": pl.Float64,
        "probability_alone": pl.Float64,
        "friends": pl.Int64,
        "crawled_at": pl.Datetime("us", "UTC"),
    }


def test_a_full_sheet_goes_on_to_the_next(written, monkeypatch):
    monkeypatch.setattr(formats, "ROWS_PER_SHEET", 2)
    first, second = sheets(written(".xlsx", [SCORED, UNSCORED, SCORED._replace(account_id=2**62)]))
    assert first[0] == second[0] == list(ResultRow._fields)
    assert first[1:] == [
        [*SCORED[:8], NOON.replace(tzinfo=None), *SCORED[9:]],
        [value or "" for value in UNSCORED],
    ]
    assert second[1][1] == str(2**62)


def test_a_text_file_has_a_link_for_each_account(written):
    of_a_data_set = SCORED._replace(account_id=6, profile_url=None)
    assert written(".txt", [SCORED, UNSCORED, of_a_data_set]).read_text() == "https://vk.com/id5\n6\n"


def test_text_is_no_formula_in_csv(written):
    path = written(".csv", [UNSCORED._replace(input=text) for text in [*FORMULAS, "-123"]])
    expected = [f"'{text}" for text in FORMULAS[:4]] + [
        "'\t'=1",
        "' =1",
        "{=1}",
        "x;'=1+1",
        FORMULAS[-1],
        "-123",
    ]
    assert [row["input"] for row in csv_rows(path)] == expected


def test_text_is_no_formula_in_a_workbook(written):
    path = written(".xlsx", [UNSCORED._replace(input=text) for text in FORMULAS])
    assert [row[0].rstrip() for row in sheets(path)[0][1:]] == FORMULAS
    with zipfile.ZipFile(path) as book:
        assert b"<f" not in book.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("ending", [".csv", ".jsonl", ".xlsx"])
def test_an_export_can_be_scanned_again(written, ending):
    assert read_seed_file(written(ending, [SCORED, SCORED._replace(account_id=77)])).seeds == ["5", "77"]


@pytest.mark.parametrize("ending", endings())
def test_an_interrupted_export_leaves_the_older_file(tmp_path, ending):
    def rows():
        yield SCORED
        raise KeyboardInterrupt

    (path := tmp_path / f"result{ending}").write_text("older")
    check_output(path)
    with pytest.raises(KeyboardInterrupt):
        write_rows(path, rows())
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "older"


def test_replacing_keeps_a_link_and_the_permissions(tmp_path):
    (target := tmp_path / "private.jsonl").touch(0o600)
    (link := tmp_path / "latest.jsonl").symlink_to(target)
    write_rows(link, [UNSCORED])
    assert link.is_symlink()
    assert json.loads(target.read_text())["input"] == "what"
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("result.doc", r"Use one of \.csv"),
        ("absent/result.csv", "no folder"),
        ("folder.csv", "not a file"),
        ("x" * 300 + ".csv", "too long"),
    ],
    ids=["ending", "no folder", "a folder", "long name"],
)
def test_a_bad_output_is_refused_beforehand(tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(UserError, match=message):
        check_output(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.csv"]
