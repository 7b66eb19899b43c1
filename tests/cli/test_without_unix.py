"""The analyst's path with as much of Windows as Linux can play."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest
from sqlalchemy import make_url

from friendprint.app.config.database import sqlite_url
from tests.harness import crowd
from tests.servers import free_port, wait_until
from tests.web.site import Site

ROOT = Path(__file__).parents[2]
NAME = "Ёж≥😀"  # neither of the Russian code pages has all of it


@pytest.mark.skipif(sys.platform != "linux", reason="it finds open files in /proc")
def test_the_analysts_commands_need_nothing_of_unix_and_no_console_encoding(world):
    _, user = world(crowd(2), tokens=None, database_url=None)
    (user.folder / f"{NAME}.csv").write_text("id,label\n1,bot\n2,user\n", encoding="utf-8")
    site = Site(f"http://127.0.0.1:{(port := free_port())}")
    commands = [
        ["login"],
        ["scan", "--file", f"{NAME}.csv", "--out", f"{NAME}.html"],
        *(["export", "1", "--out", f"{NAME}.{ending}"] for ending in ("xlsx", "xlsx", "parquet", "txt")),
        ["doctor"],
        ["audit", "1", "--out", "audit.html"],
        ["labels", "import", f"{NAME}.csv"],
        ["backup", "copy.db"],
        ["restore", "copy.db"],
        ["status", "1", "--json"],
        ["up", "--port", str(port)],
    ]
    program = [sys.executable, "-P", "-X", "warn_default_encoding", ROOT / "tests/without_unix.py"]
    environment = user.environment() | {
        "PYTHONIOENCODING": "cp866",
        "XDG_DATA_HOME": str(user.folder / "Аня%41"),
    }
    log = user.folder / "output"
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [*program, json.dumps(commands)],
            cwd=user.folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            process.stdin.write("service-key\r\n".encode("utf-8-sig"))
            process.stdin.close()
            wait_until(lambda: process.poll() is not None or b"service started" in log.read_bytes(), 240)
            assert process.poll() is None, log.read_text(errors="replace")
            assert NAME in site.page("/batches/1")
        finally:
            process.send_signal(signal.SIGINT)
    text = log.read_text(encoding="utf-8")
    assert process.returncode == 0, text
    assert f"Wrote {NAME}.html" in text
    assert NAME in json.loads(next(line for line in text.splitlines() if line.startswith("{")))["title"]
    assert (user.folder / "Аня%41/friendprint/sandbox.db").exists()


def test_a_windows_path_survives_as_a_url():
    path = PureWindowsPath(r"C:\Users\Анна 100%41@дом\friendprint.db")
    assert make_url(sqlite_url(path)).database == str(path)


def test_no_time_format_is_one_that_windows_lacks():
    files = [file for top in ("friendprint", "crawler", "scorer") for file in (ROOT / top).rglob("*.*")]
    sources = [file for file in files if file.suffix in (".py", ".html")]
    assert [file for file in sources if re.search(r"%[-_][dmHIjMS]\b", file.read_text())] == []
