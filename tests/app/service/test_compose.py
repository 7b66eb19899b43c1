"""No Docker engine is needed: the file is resolved by Compose, and its commands are run as plain processes."""

import json
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from friendprint.app.config.settings import PREFIX, Settings
from tests.harness import User
from tests.servers import free_port, programs, wait_until

ROOT = Path(__file__).parents[3]
SECRETS = {
    "POSTGRES_PASSWORD": "p1",
    "REDIS_PASSWORD": "p2",
    "FRIENDPRINT_API_KEY": "k" * 32,
    "FRIENDPRINT_SECRET_KEY": "s" * 32,
}


def resolve(tmp_path, secrets, *more_env_files):
    (tmp_path / "env").write_text("".join(f"{name}={value}\n" for name, value in secrets.items()))
    files = [part for file in (tmp_path / "env", *more_env_files) for part in ("--env-file", file)]
    command = [programs() / "docker-compose", *files, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env={"HOME": str(tmp_path)}, capture_output=True, text=True)


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(tmp_path, missing):
    done = resolve(tmp_path, {name: value for name, value in SECRETS.items() if name != missing})
    assert done.returncode
    assert missing in done.stderr


def test_only_the_dashboard_is_published_and_only_on_loopback(tmp_path):
    services = json.loads(resolve(tmp_path, SECRETS).stdout)["services"]
    assert services.keys() == {"postgres", "redis", "migrate", "crawler", "worker", "web"}
    assert [(name, port["host_ip"]) for name in services for port in services[name].get("ports", [])] == [
        ("web", "127.0.0.1")
    ]
    assert all(services[name]["volumes"] and services[name]["healthcheck"] for name in ("postgres", "redis"))


def test_every_setting_reaches_the_containers_and_a_secret_only_those_that_use_it(tmp_path):
    own_services = {"database_url", "redis_url"}
    given = {PREFIX + name.upper(): f"my-{name}" for name in Settings.model_fields.keys() - own_services}
    services = json.loads(resolve(tmp_path, SECRETS | given).stdout)["services"]
    lacking = {
        name: {key for key in given if services[name]["environment"].get(key) != given[key]}
        for name in ("crawler", "worker", "web")
    }
    assert lacking == {
        "crawler": {"FRIENDPRINT_API_KEY"},
        "worker": {"FRIENDPRINT_API_KEY", "FRIENDPRINT_TOKENS"},
        "web": {"FRIENDPRINT_TOKENS"},
    }


def test_the_sandbox_profiles_commands_score_a_post(tmp_path, postgresql, valkey, fleet):
    project = json.loads(
        resolve(tmp_path, SECRETS | {"FRIENDPRINT_TOKENS": "real"}, "ops/sandbox.env").stdout
    )
    assert project["name"] == "friendprint-sandbox"
    database_url, web_port = postgresql.new_database(), free_port()
    here = {
        "postgresql://friendprint@postgres:5432/friendprint": database_url,
        "redis://:p2@redis:6379/0": valkey.url,
        "//sandbox": "//127.0.0.1",
        "0.0.0.0": "127.0.0.1",
        "8900": str(free_port()),
        "8000": str(web_port),
    }

    def moved(text):
        old = [each for each in here if each in text]
        for each in old:
            text = text.replace(each, here[each])
        return text

    service = fleet(User(tmp_path, None, database_url, tokens=None, user_requests_per_second=None))
    for name in ("migrate", "sandbox", "crawler", "worker", "web"):
        definition = project["services"][name]
        given = definition.get("environment", {})
        assert given.get("FRIENDPRINT_TOKENS") != "real"
        settings = {
            key.removeprefix("FRIENDPRINT_").lower(): moved(given[key])
            for key in given
            if key != "PGPASSWORD"
        }
        process = service.start(*map(moved, definition["command"]), **settings)
        if name == "migrate":
            assert process.wait(60) == 0

    health_check = [sys.executable, *map(moved, project["services"]["web"]["healthcheck"]["test"][2:])]
    wait_until(lambda: subprocess.run(health_check, capture_output=True).returncode == 0)
    headers = {
        "Authorization": f"Bearer {SECRETS['FRIENDPRINT_API_KEY']}",
        "Content-Type": "application/json",
    }
    request = urllib.request.Request(
        f"http://127.0.0.1:{web_port}/api/batches", b'{"seeds": ["wall-1_1"]}', headers
    )
    with urllib.request.urlopen(request) as reply:
        assert service.wait_for(json.load(reply)["batch"]).scored > 200
