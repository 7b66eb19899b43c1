import gc
import os
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from friendprint.crawler.vk.client import Client
from friendprint.sandbox import Rules, Sandbox, handwritten
from friendprint.store.db.database import Database
from tests.fleet import Fleet
from tests.harness import User, fast_rules, program_after
from tests.sending_times import moment_of, noting_send
from tests.servers import PostgreSQL, Valkey

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Workers inherit it from readline, and it would fix the consoles' width at import, whatever a test sets later.
os.environ.pop("COLUMNS", None)
gc.set_threshold(100_000)  # as the program does


@pytest.fixture(scope="session")
def real_archive():
    """The development split of the paper's data, which is not part of the project."""
    archive = Path(__file__).parents[2] / "shared" / "data" / "mkvk2021-dev.tar.gz"
    if not archive.exists():
        pytest.skip("the paper's data is not beside this checkout")
    return archive


@pytest.fixture(autouse=True)
def _no_settings_of_the_developer(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FRIENDPRINT_")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/test.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, sqlite_url):
    return sqlite_url if request.param == "sqlite" else request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def database(database_url):
    with Database(database_url) as opened:
        yield opened


@pytest.fixture
def world(request, tmp_path, sqlite_url):
    """Starts a sandbox and returns it with a user. A test that asks for `database_url` runs on both databases."""
    url = request.getfixturevalue("database_url") if "database_url" in request.fixturenames else sqlite_url
    with ExitStack() as running:

        def start(population, *, rules=None, faults=None, clock=time.time, **settings):
            population = handwritten(population) if isinstance(population, dict) else population
            vk = running.enter_context(
                Sandbox(population, rules=rules or fast_rules(), faults=faults, clock=clock)
            )
            return vk, User(tmp_path, vk.url, **{"database_url": url} | settings)

        yield start


@pytest.fixture
def real_rate_world(world, tmp_path, monkeypatch):
    """A `world` with VK's own requests a second on both sides, on a clock that load cannot upset."""
    path = tmp_path / "sending_times"
    monkeypatch.setattr(Client, "send", noting_send(path))
    code = f"from tests.sending_times import Client, noting_send; Client.send = noting_send({str(path)!r})"
    monkeypatch.setattr("tests.harness.PROGRAM", program_after(code))

    def start(population, *, rules=None, **settings):
        settings |= {"user_requests_per_second": None, "service_requests_per_second": None}
        vk, user = world(
            population, rules=rules or Rules(), clock=lambda: moment_of(vk.stats.requests, path), **settings
        )
        return vk, user

    return start


@pytest.fixture
def valkey():
    with Valkey() as server:
        yield server


@pytest.fixture
def fleet():
    with ExitStack() as running:
        yield lambda user: running.enter_context(Fleet(user))
