import pytest

from tests.harness import PROGRAM, crowd

HEAVY = {"sklearn", "scipy", "torch", "polars", "matplotlib", "fastapi", "aiohttp", "alembic"}


@pytest.mark.parametrize("command", ["--help", "status", "status 1", "plan --accounts 10"])
def test_light_commands_import_no_heavy_library(world, monkeypatch, command):
    _, user = world(crowd(1))
    user.scan([1])
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = user.run(*command.split(), program=PROGRAM)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "typer" in imported
    assert not imported & (
        HEAVY | ({"numpy", "sqlalchemy", "pydantic"} if command == "--help" else {"numpy"})
    )
