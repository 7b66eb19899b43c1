import re

from hypothesis import given, settings
from hypothesis import strategies as st

from friendprint.crawler.seeds import parse_seed
from friendprint.errors import FileError
from friendprint.files.inputs import cells, read_seed_file

# Each {} is an account that nothing else in the file names.
WITH_ACCOUNTS = [
    "{}",
    "id{}",
    "https://vk.com/id{}",
    "vk.com/id{} Анна Б",
    "Анна (vk.com/id{})",
    "{} {}",
    "{}, {}, {}",
    "{} Анна Б",
    "Боты: {} и {}",
]
OTHERS = [
    "",
    "#N/A",
    "Отчёт за март",
    "id",
    "Ссылка",
    "Итого",
    "```",
    "durov",
    "Анна;Тверь",
    "№;Имя;VK ID",
    "1;Анна;",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WITH_ACCOUNTS + OTHERS), min_size=1, max_size=cells.MOST_NOTES))
def test_every_line_is_a_seed_the_header_or_named_as_skipped(tmp_path_factory, forms):
    numbers = iter(range(7_000_001, 7_000_100))
    lines = [form.format(*(next(numbers) for _ in range(form.count("{}")))) for form in forms]
    (path := tmp_path_factory.getbasetemp() / "lines.txt").write_text("\n".join(lines), encoding="utf-8")
    try:
        read = read_seed_file(path)
    except FileError as error:
        assert re.search("--column|is empty|has no accounts", str(error))
        return
    skipped = [
        int(row) for note in read.notes if "Skipped" in note for row in re.findall(r"row (\d+):", note)
    ]
    header = [] if read.table.header is None else [read.table.grid.cells.row(read.table.header)[0]]
    filled = [row for row, line in enumerate(lines, 1) if line]
    assert sorted([*set(read.rows), *skipped, *header]) == filled
    # An account that stands in a link or among several ids is always scanned.
    scanned = {str(parse_seed(seed)) for seed in read.seeds}
    for form, line in zip(forms, lines, strict=True):
        if "vk.com" in form or form.count("{}") > 1:
            assert {f"id{number}" for number in re.findall(r"\d{7}", line)} <= scanned
