"""Users' text holds no secret when it is stored, and no command when it is printed."""

import json
import logging
import re
import sys
from unittest.mock import Mock

import pytest
from rich.table import Table

from friendprint.app.service.process import JsonFormatter
from friendprint.cli import main, terminal
from friendprint.crawler.pool.tokens import fingerprint_of
from friendprint.store.service import tokens
from tests.harness import crowd
from tests.web.site import served

OWN, STORED, KEY = "a-token-in-the-settings", "a-token-of-another-process", "the-key-of-this-server"
SHAPED = "vk1.a.somebody-elses-token"
HOSTILE = "a\x1b]0;title\x07\x1b[2J\x9b31m\r\b\x7f\u202eя"
CONTROLS = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202e]")


def test_no_secret_is_stored_from_any_text(world):
    _, user = world(crowd(1), tokens=OWN, api_key=KEY)
    bearer = {"Authorization": f"Bearer {KEY}"}
    with user.database() as database, database.write() as connection:
        tokens.register(connection, fingerprint_of(STORED), is_service=False, label="other")
    assert user.scan([1], title=f"{OWN}.csv").status.title == "[token].csv"
    with served(user) as site:
        for secret in (OWN, STORED, KEY, SHAPED):
            body = {"seeds": [1, secret], "title": f"With {secret}."}
            headers = bearer | ({} if secret == SHAPED else {"Idempotency-Key": secret})
            status = site.ask("POST", "/api/batches", json=body, headers=headers).json()
            assert status["title"].startswith("With [token]")
            label = site.ask("PUT", "/api/labels/1", json={"label": "bot", "group": secret}, headers=bearer)
            assert label.json()["group"] == "[token]"
            assert not any(secret.encode() in file.read_bytes() for file in user.folder.glob("test.db*"))


def test_whatever_is_printed_is_escaped(capsys):
    table = Table(HOSTILE, title=HOSTILE)
    table.add_row(HOSTILE)
    terminal.output.print(HOSTILE, table)
    terminal.stderr.print(HOSTILE)
    for text in capsys.readouterr():
        assert "a\\u001b]0;title" in text
        assert not CONTROLS.search(text)

    terminal.print_json({HOSTILE: HOSTILE})
    printed, logged = capsys.readouterr().out, JsonFormatter().format(logging.makeLogRecord({"msg": HOSTILE}))
    assert (json.loads(printed), json.loads(logged)["message"]) == ({HOSTILE: HOSTILE}, HOSTILE)
    assert not CONTROLS.search(printed + logged)


@pytest.mark.parametrize(
    "arguments",
    [
        ["submit", "--file", f"{HOSTILE}.csv"],
        ["submit", "--file", "keys.json", "--column", "none"],
        ["restore", HOSTILE],
        ["restore", "one", HOSTILE],
    ],
)
def test_an_error_repeats_no_control_character(world, monkeypatch, capsys, arguments):
    _, user = world({})
    (user.folder / "keys.json").write_text(json.dumps([{HOSTILE: 1, "id": 2}]))
    monkeypatch.chdir(user.folder)
    for name, value in user.environment().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "argv", ["friendprint", *arguments])
    monkeypatch.setattr(main, "gc", Mock())  # or its settings would outlast the test
    with pytest.raises(SystemExit) as ended:
        main.main()
    said = f"{ended.value.code} {capsys.readouterr().err}"
    assert "0;title" in said
    assert not re.search("\x1b[]]|\x1b.2J|[\a\b\x9b]", said)
