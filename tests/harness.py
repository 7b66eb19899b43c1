"""A user's set-up against the sandbox, driven in this process or through the real program."""

import csv
import os
import subprocess
import sys
from contextlib import chdir
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select
from typer.testing import CliRunner

from friendprint.app.audits.running import run_audit
from friendprint.app.audits.starting import order_of
from friendprint.app.config.database import database_url, open_database
from friendprint.app.config.settings import Settings
from friendprint.app.results.rows import batch_rows
from friendprint.app.results.status import Status, get_batch
from friendprint.app.run.runner import Outcome, Runner
from friendprint.cli.main import app
from friendprint.crawler.submit import Request
from friendprint.options import OPTIONS, Options
from friendprint.sandbox import Account, Rules
from friendprint.store.batches import batches
from friendprint.store.db.database import Database, sqlite_file
from friendprint.store.db.tables import EntryState, entries
from tests import forked

PROGRAM = USUAL_PROGRAM = [sys.executable, "-m", "friendprint"]
# The limits are lifted on both sides, except in the tests of the limits themselves.
FAST = {"user_requests_per_second": 100, "service_requests_per_second": 200}


def program_after(code):
    """The program, with this code run first."""
    root = str(Path(__file__).parents[1])
    return [
        sys.executable,
        "-c",
        f"import sys; sys.path.append({root!r}); {code}; import friendprint.__main__",
    ]


def fast_rules(**rules):
    return Rules(**{"user_per_second": 10_000, "service_per_second": 10_000} | rules)


def crowd(accounts, friends=6):
    """Accounts 1, 2, ... with friends of their own, and friend 900 whom all share."""
    return {
        number: Account(friends=[900, *range(number * 1_000, number * 1_000 + friends - 1)])
        for number in range(1, accounts + 1)
    }


def check_counts(database):
    """The counts kept on each batch are those of its entries."""
    with database.read() as connection:
        query = select(entries.c.batch_id, entries.c.state, func.count()).group_by(
            entries.c.batch_id, entries.c.state
        )
        counted = {(batch_id, state): count for batch_id, state, count in connection.execute(query)}
        kept = {
            (batch.id, state): getattr(batch, state)
            for batch in batches.matching(connection)
            for state in EntryState
        }
    assert {key: count for key, count in kept.items() if count} == counted


def request_of(seeds, **given):
    options = Options(**{name: given.pop(name) for name in OPTIONS if name in given})
    return Request(seeds=[str(seed) for seed in seeds], options=options, **given)


@dataclass
class Result:
    rows: list
    status: Status
    outcome: Outcome

    @property
    def reasons(self):
        """Why an account has no score from its own list."""
        return {
            row.account_id or row.input: row.reason
            if row.probability is None
            else row.reason.partition(";")[0]
            for row in self.rows
            if not _by_its_list(row)
        }

    @property
    def scored(self):
        return [row.account_id for row in self.rows if _by_its_list(row)]


def _by_its_list(row):
    return row.probability is not None and bool(row.friends)


@cache
def _empty_database():
    """Migrating would be a fifth of a small scan."""
    with TemporaryDirectory() as folder:
        Database.at(file := Path(folder, "empty.db")).close()
        return file.read_bytes()


class User:
    def __init__(self, folder, vk_url, database_url, **settings):
        self.folder = Path(folder)
        self.values = {"vk_url": vk_url, "database_url": database_url, "tokens": "anna"} | FAST | settings

    def settings(self, **changes):
        values = {name: value for name, value in (self.values | changes).items() if value is not None}
        return Settings(_env_file=None, **values)

    def database(self):
        return open_database(self.settings())

    def scan(self, seeds, *, settings=None, yes=True, **request):
        settings = self.settings(**settings or {})
        if (file := sqlite_file(database_url(settings))) and not file.exists():
            file.write_bytes(_empty_database())
        with self.database() as database:
            outcome = Runner(settings).scan(database, request_of(seeds, yes=yes, **request))
            with database.read() as connection:
                batch = get_batch(connection, outcome.batch_id)
            check_counts(database)
            return Result(list(batch_rows(database, batch)), outcome.status, outcome)

    def audit(self, pages, calls=None, **settings):
        with self.database() as database:
            runner, order = Runner(self.settings(**settings)), order_of(map(str, pages), calls)
            outcome = run_audit(runner, database, order, lambda plan: None)
            check_counts(database)
            return outcome.result

    def environment(self, **changes):
        values = {name: value for name, value in (self.values | changes).items() if value is not None}
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("FRIENDPRINT_")
        }
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # hundreds of starts would each compile the program
        environment |= {
            "XDG_DATA_HOME": str(self.folder / "data"),
            "XDG_CONFIG_HOME": str(self.folder / "config"),
        }
        return environment | {
            f"FRIENDPRINT_{name.upper()}": str(value).replace("'", '"') for name, value in values.items()
        }

    def start(self, *arguments, output=subprocess.PIPE, program=None, **settings):
        pipes = {"stdin": subprocess.PIPE, "stdout": output, "stderr": output, "text": True}
        command = [*(program or PROGRAM), *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment(**settings), **pipes)

    def run(self, *arguments, stdin="", program=None, **settings):
        """Unless another `program` is given or patched in, it starts with its libraries loaded."""
        arguments = list(map(str, arguments))
        given = {"cwd": self.folder, "env": self.environment(**settings), "timeout": 240}
        if program or PROGRAM != USUAL_PROGRAM:
            command = [*(program or PROGRAM), *arguments]
            done = subprocess.run(command, input=stdin, capture_output=True, text=True, **given)
        else:
            done = forked.run(arguments, stdin=stdin, **given)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def call(self, *arguments, **settings):
        """A command in this process, which is far quicker than `run`. Its errors are raised."""
        with chdir(self.folder):
            environment = self.environment(**settings) | {"COLUMNS": "200"}
            done = CliRunner().invoke(app, list(map(str, arguments)), env=environment, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.output

    def rows(self, name, *, without=("crawled_at",)):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
            return [{key: row[key] for key in row if key not in without} for row in csv.DictReader(file)]
