import zipfile
from datetime import date, datetime

import pytest
import xlsxwriter

from friendprint.errors import FileError
from friendprint.files.inputs import read_seed_file
from friendprint.files.tables import read_table

BOOK = (
    '<x:workbook xmlns:x="a" xmlns:r="b"><x:sheets><x:sheet name="Лист" r:id="one"/></x:sheets></x:workbook>'
)
LINKS = '<Relationships><Relationship Id="one" Target="/xl/worksheets/s.xml"/></Relationships>'


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


def by_hand(folder, sheet, texts="<sst/>"):
    parts = {"xl/workbook.xml": BOOK, "xl/_rels/workbook.xml.rels": LINKS, "xl/SharedStrings.xml": texts}
    return zipped(folder / "a.xlsx", parts | {"xl/worksheets/s.xml": sheet})


def ods(folder, rows):
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="Лист">'
        f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        folder / "a.ods", {"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content}
    )


def ods_row(*cells, times=1):
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(map(text.format, cells))}</table:table-row>'


def test_cells_are_read_as_they_are_shown(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["account_id", *"abcdefg"])
        sheet.write_row(1, 0, [711, 0.25, True, "a\x01_x000D_ & b"])
        sheet.write_datetime(1, 4, date(2024, 3, 16), book.add_format({"num_format": "dd.mm.yyyy"}))
        sheet.write_datetime(1, 5, datetime(2024, 3, 16, 9, 30), book.add_format({"num_format": 22}))
        sheet.write_formula(1, 6, "=NA()", book.add_format({"num_format": '0" days"'}), "#N/A")
        sheet.write_rich_string(1, 7, "vk.com/", book.add_format({"bold": True}), "anna")
        book.add_worksheet().write_column(0, 0, ["account_id", 5])
        book.worksheets()[1].hide()
    assert read_table(path).rows() == [
        (
            2,
            "711",
            "0.25",
            "TRUE",
            "a\x01_x000D_ & b",
            "2024-03-16",
            "2024-03-16 09:30:00",
            "#N/A",
            "vk.com/anna",
        )
    ]


def test_a_name_with_a_link_under_it_is_that_account(tmp_path):
    shown = {"id711": "Anna", "id712": "Борис Б", "vera": "vera", "id1": "714", "id2": "vk.com/id715"}
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Участник")
        for row, (page, text) in enumerate(shown.items(), 1):
            sheet.write_url(row, 0, f"https://vk.com/{page}", string=text)
    assert read_seed_file(path).seeds == [
        "https://vk.com/id711",
        "https://vk.com/id712",
        "vera",
        "714",
        "vk.com/id715",
    ]


def test_a_workbook_from_a_terse_exporter(tmp_path):
    rows = '<x:row><x:c/><x:c t="s"><x:v>0</x:v></x:c></x:row>'
    rows += '<x:row><x:c/><x:c t="inlineStr"><x:is><x:t>711</x:t></x:is></x:c></x:row>'
    path = by_hand(
        tmp_path, f"<x:sheetData>{rows}</x:sheetData>", "<sst><si><t>id</t><rPh><t>ай</t></rPh></si></sst>"
    )
    assert read_seed_file(path).seeds == read_seed_file(path, "B").seeds == ["711"]


def test_a_stray_cell_in_the_far_corner_is_one_skipped_row(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["id", 711, 712])
        sheet.write("XFD1048576", "oops")
    read = read_seed_file(path)
    assert read.seeds == ["711", "712"]
    assert "row 1048576: 'oops'" in read.notes[-1]
    assert read.table.grid.cells.shape == (4, 3)


def test_other_workbooks_are_read_apart(tmp_path):
    assert read_seed_file(ods(tmp_path, ods_row("Имя", "id") + ods_row("Анна", "711", times=2))).seeds == [
        "711",
        "711",
    ]
    with pytest.raises(FileError, match=r"Save it as XLSX|MB of memory"):
        read_seed_file(ods(tmp_path, ods_row("711", "x" * 32_000, times=1_000_000)))


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (lambda: "<a>" * 100_000, "damaged"),
        (lambda: f"<a b='{'x' * 2_000_000}'/>", "damaged"),
        (lambda: "<a>" + "".join(f"<a{n}/>" for n in range(20_000)) + "</a>", "damaged"),
        (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "damaged"),
        (lambda: '<row><c t="s"><v>9</v></c></row>', "damaged"),
        (lambda: "<a>" + " " * 31_000_000 + "</a>", "unpacks to over 30 MB"),
        (lambda: "<a>" + '<row><c t="s"><v>0</v></c></row>' * 150_000 + "</a>", "over 200 MB of memory"),
    ],
)
def test_a_small_workbook_that_would_unfold_is_refused(tmp_path, sheet, message):
    with pytest.raises(FileError, match=message):
        read_seed_file(by_hand(tmp_path, sheet(), f"<sst><si><t>{'x' * 32_000}</t></si></sst>"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lambda: "id" + "," * 998 + "\n" + "1,\n" * 100_000, "over 200 MB of memory"),
        (lambda: '"id"\t\n' + "1\t\n" * 100_000 + "\t" * 998 + "x", "over 200 MB of memory"),
        (lambda: "id\n" + "1 " * 600_000, "row 2 has over 1,000,000 characters"),
        (lambda: "id,a\n1,b\n" + '"a\n",' * 300_000, "row 3 has a quote"),
        (lambda: "[" * 200_000, "nested too deeply"),
        (lambda: "[" + "[]," * 1_500_000, "over 200 MB of memory"),
    ],
)
def test_small_text_that_would_unfold_is_refused(saved, text, message):
    with pytest.raises(FileError, match=message):
        read_seed_file(saved(text()))
