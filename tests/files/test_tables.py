import csv
import io
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.errors import FileError
from friendprint.files.tables import ROW, grid, read_table

ROWS = [("1", "бот"), ("9007199254740993", None)]
CLEAN = "account_id,label\n1,бот\n9007199254740993,\n"


def cells(path):
    table = read_table(path)
    assert table.columns == [ROW, "account_id", "label"]
    return table.drop(ROW).rows()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_delimiters_and_line_ends(saved, encoding, delimiter, newline):
    assert cells(saved(CLEAN.replace(",", delimiter).replace("\n", newline), encoding=encoding)) == ROWS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "sep=;\nОтчёт, март\n\n Account ID ; LABEL;;\n;;\n 1\xa0;бот\n9007199254740993"),
        ("a.csv", '"accountId", "label"\n"1" , "бот"\n"9007199254740993",""'),
        ("a.csv", ",account_id,label\n0,1,бот\n,account_id,label\n1,9007199254740993,"),
        ("a.csv", "```csv\naccount_id,label\n1,бот\n9007199254740993,\nTotal,2\n```"),
        ("a.txt", "| account_id | label |\n|---|:---:|\n| 1 | бот |\n| 9007199254740993 | |\n| Итого: 2 | |"),
        ("a.json", '[{"account_id": 1, "label": "бот"}, {"label": NaN, "account_id": 9007199254740993}]'),
        (
            "a.json",
            '{"response": {"count": 2, "items": [["account_id","label"],[1,"бот"],[9007199254740993]]}}',
        ),
        ("a.json", '{"account_id": [1, 9007199254740993], "label": ["бот", null]}'),
        ("a.json", '{"account_id": {"0": 1, "1": 9007199254740993}, "label": {"0": "бот", "1": null}}'),
        ("a.jsonl", '{"account_id": 1, "label": "бот"}\n\n{"account_id": 9007199254740993}\n'),
        ("a.txt", '{"account_id": 1, "label": "бот"}\n{"account_id": 9007199254740993}'),
    ],
)
def test_other_shapes_of_the_same_table(saved, name, text):
    assert cells(saved(text, name)) == ROWS


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    assert cells("-") == ROWS


def test_rows_keep_the_numbers_that_a_spreadsheet_shows(saved, workbook):
    for quote in ("", '"'):
        path = saved(f"\nTitle\n\naccount_id,label\n1,{quote}a{quote}\n\n2,b\n")
        assert read_table(path)[ROW].to_list() == [5, 7]
    book = workbook(
        [["Notes"]], [["Title"], ["account_id", "label"], [1.0, "a"], [], [2, "b"]], corner=(2, 1)
    )
    assert read_table(book).rows() == [(5, "1", "a"), (7, "2", "b")]


@given(
    rows=st.lists(st.lists(st.text('aя1,;\t"\n| ', max_size=8), min_size=2, max_size=2), max_size=6),
    delimiter=st.sampled_from(",;\t"),
)
def test_whatever_the_csv_module_writes_comes_back(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=delimiter).writerows([["account_id", "label"], *rows])
    stripped = [tuple(cell.strip() or None for cell in row) for row in rows]
    assert cells(path) == [row for row in stripped if any(row)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.json", "[]", "is empty"),
        ("a.csv", 'account_id,bio\n1,fine\n2,"open\n3,lost\n', "row 3 has a quote"),
        ("a.csv", "account_id,Label,label\n1,2,3", "two columns named"),
        ("a.csv", "account_id" + ",x" * 1_000, "over 1,000 columns"),
        ("a.json", '[{"account_id": 1},\n{"account_id": ]', "line 2 is not valid JSON"),
        ("a.jsonl", '{"account_id": 1}\n{"account_id": 2}\n{', "line 3 is not valid JSON"),
        ("a.json", '{"bots": [1], "humans": [2, 3]}', r"several lists \(bots, humans\)"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.png", b"\x89PNG\r\n\x1a\n\x00\x00\x00", "not text"),
    ],
)
def test_what_cannot_be_read_is_explained(saved, name, content, message):
    with pytest.raises(FileError, match=f"{name}.*{message}"):
        read_table(saved(content, name))


def test_a_missing_file_a_folder_and_a_choice_of_sheets(tmp_path, workbook):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(FileError, match="cannot be read"):
            read_table(path)
    with pytest.raises(FileError, match="Sheet1, Sheet2"):
        read_table(workbook([["account_id"], [1]], [["account_id"], [2]]))


def test_size_limits(tmp_path, saved):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(grid.MOST_BYTES + 1)
    with pytest.raises(FileError, match="over 500 MB"):
        read_table(huge)
    with pytest.raises(FileError, match="over 10,000,000 rows"):
        read_table(saved("1\n" * (grid.MOST_ROWS + 1)))


@pytest.mark.parametrize("text", ["Ян Ли", "Юля 👨‍🔧 ✅", "@a_1@b_2", "№;«Я»"])
def test_utf8_that_is_not_prose_stays_utf8(saved, text):
    assert cells(saved(f"account_id\tlabel\n1\t{text}")) == [("1", text)]
