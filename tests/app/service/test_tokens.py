"""Stored tokens: encryption, coming and going, and refresh."""

import json

import pytest

from friendprint.crawler.pool.vault import Vault
from friendprint.sandbox import Faults
from tests.harness import crowd
from tests.servers import free_port, wait_until

SECRET = "vk1-a-stored-secret-0123456789"
PAIR = json.dumps({"access_token": "anna.1", "refresh_token": "refresh-anna.1"})


def add_pair(user, pair=PAIR):
    assert user.run("tokens", "add", "main", "--client-id", 1, "--device-id", "d", stdin=pair).returncode == 0


def test_a_stored_token_is_encrypted_with_a_key_outside_the_database(world):
    vk, user = world(crowd(2), tokens=None)
    user.run("tokens", "add", "main", stdin=f"{SECRET}\n")
    assert user.run("scan", 1).returncode == 0
    assert vk.stats.requests_by_token[SECRET]
    assert not any(SECRET.encode() in path.read_bytes() for path in user.folder.rglob("*") if path.is_file())
    assert (user.folder / "config/friendprint/secret.key").stat().st_mode & 0o077 == 0
    assert user.run("tokens", "list").stdout.startswith("main (stored user token): idle")
    assert "another key" in user.run("scan", 2, secret_key="x" * 32).stderr


def test_tokens_come_and_go_without_a_restart(world, fleet):
    vk, user = world(crowd(3), tokens=None)
    service = fleet(user)
    service.start("crawl")
    batch = service.submit([1])
    service.wait_for(batch, lambda status: "No VK token" in (status.waiting_for or ""))
    user.run("tokens", "add", "first", stdin="anna")
    service.wait_for(batch)

    user.run("tokens", "remove", "first")
    wait_until(lambda: "token removed" in service.log_text())
    requests = vk.stats.requests_by_token["anna"]
    user.run("tokens", "add", "second", stdin="boris")
    service.wait_for(service.submit([2, 3]))
    assert vk.stats.requests_by_token["anna"] == requests


def test_an_expired_token_is_refreshed_once_and_the_new_pair_outlives_the_process(world, database_url):
    vk, user = world(crowd(400), tokens=None, faults=Faults(latency=0.1))
    add_pair(user)
    assert user.run("scan", 1).returncode == 0
    for number, seeds in ((1, range(2, 300)), (2, range(300, 401))):
        vk.faults.revoke(f"anna.{number}")
        assert user.run("scan", *seeds).returncode == 0
    assert vk.stats.refreshes == {"granted": 2}


def test_a_token_that_is_rejected_again_is_retired(world):
    vk, user = world(crowd(1), tokens=None)
    add_pair(user)
    vk.faults.fail(None, 5)
    assert "VK rejected main" in user.run("scan", 1).stderr
    assert vk.stats.refreshes == {"granted": 1}


def test_an_unreachable_vk_id_does_not_cost_the_refresh_token(world):
    vk, user = world(crowd(1), tokens=None)
    add_pair(user)
    vk.faults.revoke("anna.1")
    assert (
        "could not be refreshed" in user.run("scan", 1, refresh_url=f"http://127.0.0.1:{free_port()}/").stderr
    )
    assert user.run("scan", 1).returncode == 0


def test_a_token_stored_with_another_key_stops_only_itself(world):
    _, user = world(crowd(1))
    user.run("tokens", "add", "main", stdin="boris", secret_key="x" * 32)
    done = user.run("scan", 1)
    assert done.returncode == 0
    assert "main was stored with another key" in done.stderr


def test_a_token_pasted_as_a_seed_is_masked(world):
    _, user = world(crowd(1))
    shown = user.run("submit", f"vk1.a.{SECRET * 4}", "f0" * 42).stderr
    assert "([token], [token])" in shown
    assert not any(SECRET.encode() in path.read_bytes() for path in user.folder.glob("test.db*"))


def test_a_confidential_app_refreshes_with_its_service_key_and_is_told_so_without_it(world):
    vk, user = world(crowd(2), tokens=None)
    pair = {"access_token": "confidential.1", "refresh_token": "refresh-confidential.1"}
    add_pair(user, json.dumps(pair))
    vk.faults.revoke("confidential.1")
    for shown in (user.run("scan", 1).stderr, user.run("tokens", "list").stdout):
        assert "refused to refresh main (invalid_client: service_token is missing or invalid)" in shown

    add_pair(user, json.dumps(pair | {"service_token": f"service-{SECRET}"}))
    assert user.run("scan", 1).returncode == 0
    vk.faults.revoke("confidential.2")
    assert user.run("scan", 2).returncode == 0
    assert vk.stats.refreshes == {"refused": 1, "granted": 2}
    assert not any(SECRET.encode() in path.read_bytes() for path in user.folder.rglob("*") if path.is_file())


def test_vk_ids_reason_is_shown_without_the_secrets_that_it_echoes(world, monkeypatch):
    vk, user = world(crowd(1), tokens=None)
    echo = {"error": "invalid_grant", "error_description": "refresh-anna.1\x1b has expired"}
    monkeypatch.setattr(vk.vk_id, "refresh", lambda form: echo)
    add_pair(user)
    vk.faults.revoke("anna.1")
    assert "(invalid_grant: [token]  has expired)" in user.run("scan", 1).stderr


@pytest.mark.parametrize("key", ["refresh_token", "device_id", "service_token"])
def test_a_credential_that_is_no_text_is_refused(world, key):
    _, user = world(crowd(1))
    done = user.run("tokens", "add", "main", stdin=json.dumps({"access_token": "anna", key: [1]}))
    assert (done.returncode, "must be texts" in done.stderr) == (1, True)


def test_credentials_sealed_by_the_first_release_still_open():
    sealed = (
        "gAAAAABrOTmzj4HmqVl9MAGzNaQRN3qCOGJVk0LZEMvBXtIcqeXSTB87J19ntDv7cwYlD_mbIHNsk8xIMUbSdX1Fjy"
        "FB-QXIzNV5RVIokBry143LEy2nT0D8UiUexGPwNwUSUhSiUjphk2y6eEBoxlg9g6C_glt0gPuLU4EH8EwB7ppUmI4i"
        "aN8="
    )
    opened = Vault(lambda: "x" * 32).open(sealed)
    assert (opened.access_token, opened.refresh_token, opened.service_token) == ("anna.1", "r", None)
