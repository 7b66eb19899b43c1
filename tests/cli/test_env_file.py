"""`.env` as the shells and editors of Windows write it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from friendprint.app.config.settings import load_settings
from friendprint.cli.language import chosen_language
from friendprint.errors import SettingsError

FORMS = [
    "{}={} ",
    '{}="{}"',
    '"{}={}" ',
    "'{}={}' ",
    "set {}={}",
    'SET "{}={}"',
    '$env:{}="{}"',
    "$Env:{} = '{}';",
    "export {}={}",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]
LINE = "FRIENDPRINT_TOKENS=secret\r\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_form_of_line_works(folder, encoding):
    url = r"sqlite:///C:\temp\new\Анна Б\a.db"
    for form in FORMS:
        lines = [
            "# FRIENDPRINT_MODEL, примечание",
            "PASSED_ON",
            form.format("FRIENDPRINT_DATABASE_URL", url),
            "",
        ]
        (folder / ".env").write_bytes("\r\n".join(lines).encode(encoding))
        assert load_settings().database_url.get_secret_value() == url, form


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(st.sampled_from(FORMS), st.sampled_from(ENCODINGS), st.text("aZ09._-:,/=яЁ", min_size=1))
def test_a_value_arrives_as_it_was_written(folder, form, encoding, value):
    (folder / ".env").write_bytes(form.format("FRIENDPRINT_MODEL", value).encode(encoding))
    assert load_settings().model == value


def test_notepads_name_works_and_the_file_comes_last(folder, monkeypatch):
    (folder / ".env").mkdir()  # a virtual environment
    (folder / ".env.txt").write_text(
        '"FRIENDPRINT_DAILY_CAPS={"wall.get": 5}" \nFRIENDPRINT_FRESH_DAYS=1\nFRIENDPRINT_MODEL=a\nFRIENDPRINT_PORT=1'
    )
    monkeypatch.setenv("FRIENDPRINT_FRESH_DAYS", "2")
    monkeypatch.setenv("FRIENDPRINT_DAILY_CAPS", "")
    found = load_settings(model="b")
    assert (found.daily_caps, found.fresh_days, found.model) == ({"wall.get": 5}, 2, "b")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LINE.encode() + LINE.encode("utf-16"), "mixes them"),
        (LINE.encode() + LINE.encode("utf-16-le"), "mixes them"),
        (LINE.encode("utf-16") + LINE.encode(), "mixes them"),
        (LINE.encode("utf-16") + b" " + LINE.encode(), "mixes them"),
        ("FRIENDPRINT_MODEL=модель".encode("cp866"), "save it as UTF-8"),
        ("FRIENDPRINT_TOKENS=anna\r\nsecret\r\n".encode("utf-16"), "Line 2 of .env"),
        (b"\nsetx FRIENDPRINT_TOKENS secret", "Line 2 of .env"),
        (b"FRIENDPRINT_TOKENS: secret", "Line 1 of .env"),
        (b'FRIENDPRINT_TOKENS="secret', "Line 1 of .env"),
        (b"FRIENDPRINT_DAILY_CAPS=secret", "must be JSON"),
    ],
)
def test_what_cannot_be_read_is_named_and_not_shown(folder, content, cause):
    (folder / ".env").write_bytes(content)
    with pytest.raises(SettingsError, match=cause) as raised:
        load_settings()
    assert "secret" not in str(raised.value)


def test_the_language_comes_from_the_same_file(folder):
    (folder / ".env").write_bytes('$env:FRIENDPRINT_LANG="ru"'.encode("utf-16"))
    assert chosen_language([]) == "ru"


def test_two_files_with_settings_are_refused(folder):
    for name in (".env", ".env.txt"):
        (folder / name).write_text(LINE)
    with pytest.raises(SettingsError, match="Both"):
        load_settings()
