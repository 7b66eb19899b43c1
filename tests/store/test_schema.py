from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from friendprint.errors import StoreError
from friendprint.store.db.database import Database
from friendprint.store.db.tables import metadata
from tests.harness import User


def test_the_migrations_give_the_declared_schema(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_several_processes_can_create_one_database_at_once(database_url, tmp_path):
    user = User(tmp_path, "http://127.0.0.1:1/", database_url)
    with ThreadPoolExecutor() as threads:
        assert [done.stderr for done in threads.map(user.run, ["status"] * 3)] == [""] * 3


def test_a_database_from_a_newer_version_is_refused(database, database_url):
    with database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer Friendprint"):
        Database(database_url)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "notes.db").write_text("my notes " * 100)
    with pytest.raises(StoreError, match=r"notes\.db cannot be used: file is not a database"):
        Database(f"sqlite:///{tmp_path}/notes.db")
    assert (tmp_path / "notes.db").read_text() == "my notes " * 100
