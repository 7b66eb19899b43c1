"""How the language is chosen, and what never follows it."""

import json

import pytest
from typer.testing import CliRunner

import friendprint
from friendprint.cli.main import app
from friendprint.errors import SettingsError
from friendprint.sandbox import made_up
from tests.web.site import served

NO_BATCHES = {"en": "There are no batches yet.\n", "ru": "Проверок пока нет.\n"}


def test_a_flag_wins_over_the_environment_which_wins_over_the_env_file(world):
    _, user = world({})
    for arguments in (["--lang", "ru", "status"], ["status", "--lang", "ru"], ["status", "--lang=ru"]):
        assert user.call(*arguments) == NO_BATCHES["ru"]
    assert user.call("status") == NO_BATCHES["en"]
    (user.folder / ".env").write_text("FRIENDPRINT_LANG=ru\n", encoding="utf-16")
    assert user.call("status") == NO_BATCHES["ru"]
    assert user.call("status", lang="en") == NO_BATCHES["en"]
    assert user.call("status", "--lang", "en", lang="ru") == NO_BATCHES["en"]
    with pytest.raises(SettingsError, match="FRIENDPRINT_LANG: must be one of en, ru"):
        user.call("status", lang="de")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("scan --help", "Собрать всё заново"),
        ("labels add --help", "Показать эту справку"),
        ("scna", "Нет команды 'scna'. Возможно"),
        ("plan", "Не указан параметр '--accounts'"),
        ("plan --accounts 0", "нужно число не меньше 1"),
        ("status x", "нужно целое число"),
        ("status --qqq", "Нет такого параметра: --qqq"),
        ("qqqqq", "Нет команды 'qqqqq'."),
        ("explain", "Не указан аргумент"),
        ("labels add", "Варианты: 'bot', 'human'"),
        ("status 1 2", "Лишние аргументы: 2"),
        ("status --jsn", "Нет такого параметра: --jsn"),
        ("labels add robot 1", "'robot' не подходит. Допустимы: 'bot', 'human'"),
    ],
)
def test_help_and_typers_errors(arguments, said):
    output = CliRunner().invoke(app, ["--lang", "ru", *arguments.split()], env={"COLUMNS": "200"}).output
    assert said in output
    assert "Использование:" in output
    assert CliRunner().invoke(app, arguments.split()).output.lower().count("а") == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("plan --accounts", "Для параметра '--accounts' нужно значение."),
        ("status --json=1", "Параметр '--json' указывается без значения."),
    ],
)
def test_typers_errors_that_come_without_the_usage(arguments, said):
    assert (
        said in CliRunner().invoke(app, ["--lang", "ru", *arguments.split()], env={"COLUMNS": "200"}).output
    )


def test_the_dashboard_follows_its_switch_then_the_browser_then_the_server(world):
    with served(world({})[1], lang="ru") as site:

        def language(wish, **options):
            page = site.ask("GET", "/labels", headers={"Accept-Language": wish}, **options).text
            return page.partition('<html lang="')[2][:2]

        wishes = [
            "en-US,en;q=0.9,ru;q=0.8",
            "uk,ru-RU;q=0.9,en;q=0.8",
            "ru;q=0.1, EN",
            "de",
            "en;q=0",
            ";q=x,",
        ]
        assert list(map(language, wishes)) == ["en", "ru", "en", "ru", "ru", "ru"]
        assert 'name="next" value="/?span=day"' in site.page("/?span=day")
        switched = site.ask("POST", "/language", data={"lang": "en", "next": "/labels"})
        assert switched.headers["location"] == "/labels"
        assert "Max-Age" in switched.headers["set-cookie"]
        assert language("ru", cookies=switched.cookies) == "en"


def test_keys_codes_and_default_headings_stay_while_reasons_follow(world):
    vk, user = world(made_up(likers=8))
    settings = {"vk_url": vk.url, "tokens": "one", "database_url": user.settings().database_url}
    result = friendprint.scan(["wall-1_1", "что?", "кто?"], lang="ru", progress=False, **settings)
    result.save(user.folder / "ru.csv")
    result.save(user.folder / "worded.csv", translate_headings=True)
    user.call("export", 1, "--out", "en.csv")
    user.call("export", 1, "--out", "flag.csv", "--translate-headings", "--lang", "ru")

    assert user.rows("ru.csv", without=["reason"]) == user.rows("en.csv", without=["reason"])
    assert not any(row["reason"].isascii() for row in user.rows("ru.csv"))
    assert all(row["reason"].isascii() for row in user.rows("en.csv"))
    assert user.rows("worded.csv") == user.rows("flag.csv")
    assert [row["Вердикт"] for row in user.rows("worded.csv")] == [row.verdict for row in result]
    with pytest.raises(friendprint.errors.FileError, match=r"только в файлах \.csv и \.xlsx"):
        result.save(user.folder / "keys.jsonl", translate_headings=True)

    english, russian = (json.loads(user.call("status", 1, "--json", lang=code)) for code in ("en", "ru"))
    assert (english["title"], russian["title"]) == ("wall-1_1, что? and 1 more", "wall-1_1, что? и ещё 1")
    assert english.keys() == russian.keys()
    assert (english["state"], english["verdicts"]) == (russian["state"], russian["verdicts"])

    with served(user) as site:
        path, wish = "/api/batches/1/export?format=csv&translate_headings=true", {"Accept-Language": "ru"}
        assert site.ask("GET", path, headers=wish).content == (user.folder / "flag.csv").read_bytes()
