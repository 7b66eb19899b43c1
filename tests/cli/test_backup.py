"""`backup` and `restore`, and who may read the database's files."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from friendprint.app.admin.backups import back_up, restore
from friendprint.app.run.submitting import queue_request
from friendprint.errors import FriendprintError
from friendprint.store.batches import batches
from friendprint.store.db import facts, tables
from friendprint.store.db.database import Database
from friendprint.words import from_store
from tests.harness import check_counts, crowd, request_of


def titles(file):
    with Database.at(file) as database, database.read() as connection:
        return [from_store(batch.title) for batch in batches.matching(connection)]


def submit(user, title):
    with user.database() as database, database.write() as connection:
        queue_request(connection, request_of([1], title=title), user.settings())


def modes(folder):
    return {file.name: file.stat().st_mode & 0o777 for file in folder.glob("*.db*")}


def test_both_work_while_the_service_runs_and_lose_nothing(world, fleet, tmp_path):
    _, user = world(crowd(4))
    service = fleet(user)
    up = service.start("up", "--port", 0)

    def spent():
        return service.read(
            lambda connection: connection.execute(tables.monthly_spending.select()).one().calls
        )

    service.wait_for(service.submit([1], title="first"))
    back_up(user.settings(), tmp_path / "copy.db")
    service.wait_for(service.submit([2, 3], title="second"))
    before = spent()

    earlier = restore(user.settings(), tmp_path / "copy.db")
    assert (titles(tmp_path / "test.db"), titles(earlier)) == (["first"], ["second", "first"])
    assert spent() >= before
    third = service.wait_for(service.submit([2, 4], title="third"))
    assert (third.batch, third.scored, service.status(1).scored) == (3, 2, 1)
    check_counts(service.database)
    assert service.stop(up) == 0


@pytest.mark.parametrize("present", [None, b"", b"damaged" * 1_000])
def test_a_backup_of_the_first_release_restores_over_a_lost_or_damaged_database(world, tmp_path, present):
    old = Path(shutil.copy(Path(__file__).parents[1] / "stored" / "0.1.0" / "sqlite.db", tmp_path / "old"))
    content = old.read_bytes()
    if present is not None:
        (tmp_path / "test.db").write_bytes(present)
    earlier = restore(world({})[1].settings(), old)
    assert (earlier and earlier.read_bytes()) == present
    assert old.read_bytes() == content
    assert titles(tmp_path / "test.db") == titles(old) != []


def test_a_batch_that_was_stopped_since_the_backup_does_not_go_on(world, tmp_path):
    _, user = world({})
    for title in ("cancelled", "paused", "left alone"):
        submit(user, title)
    back_up(user.settings(), tmp_path / "copy.db")
    user.call("cancel", 1)
    user.call("pause", 2)
    restore(user.settings(), tmp_path / "copy.db")
    with user.database() as database, database.read() as connection:
        assert [batch.state for batch in batches.matching(connection)] == ["running", "paused", "paused"]


def test_a_wrong_file_changes_nothing(world, tmp_path):
    _, user = world({})
    settings = user.settings()
    with pytest.raises(FriendprintError, match="nothing to back up"):
        back_up(settings, tmp_path / "good")
    submit(user, "mine")
    for name in ("good", "newer", "real"):
        back_up(settings, tmp_path / name)
    good = (tmp_path / "good").read_bytes()
    for name, content in {"empty": b"", "text": b"1,2\n" * 99, "cut": good[: len(good) // 2]}.items():
        (tmp_path / name).write_bytes(content)
    for name, statement in {
        "foreign": "CREATE TABLE batches (id)",
        "newer": "UPDATE alembic_version SET version_num = '9999'",
        "real": "INSERT INTO facts VALUES ('source', 'VK', 0)",
    }.items():
        with closing(sqlite3.connect(tmp_path / name, isolation_level=None)) as connection:
            connection.execute(statement)
    with user.database() as database, database.write() as connection:
        facts.note(connection, "source", "a stand-in for VK", 0)
    submit(user, "later")

    for name in ("missing", "empty", "text", "cut", "foreign", "newer", "real", "test.db"):
        with pytest.raises(FriendprintError):
            restore(settings, tmp_path / name)
    for name, overwrite in (("good", False), ("test.db", True), ("test.db-wal", True), ("no/folder", True)):
        with pytest.raises(FriendprintError):
            back_up(settings, tmp_path / name, overwrite=overwrite)
    assert (titles(tmp_path / "test.db"), (tmp_path / "good").read_bytes()) == (["later", "mine"], good)
    back_up(settings, tmp_path / "good", overwrite=True)
    assert titles(tmp_path / "good") == ["later", "mine"]


def test_postgresql_is_pointed_to_its_own_tools(world, tmp_path):
    settings = world({})[1].settings(database_url="postgresql://localhost/friendprint")
    for command in (back_up, restore):
        with pytest.raises(FriendprintError, match="pg_dump"):
            command(settings, tmp_path / "copy.db")


@pytest.fixture
def _no_umask():
    usual = os.umask(0)
    yield
    os.umask(usual)


@pytest.mark.usefixtures("_no_umask")
def test_only_their_owner_can_read_the_files(world, tmp_path):
    _, user = world({})
    with user.database():
        back_up(user.settings(), tmp_path / "copy.db")
        earlier = restore(user.settings(), tmp_path / "copy.db")
        private = dict.fromkeys(["test.db", "test.db-wal", "test.db-shm", "copy.db", earlier.name], 0o600)
        assert modes(tmp_path) == private
        for name in ("test.db", "test.db-wal", "test.db-shm"):
            (tmp_path / name).chmod(0o644)  # as the first release made them
        user.database().close()
        assert modes(tmp_path) == private
