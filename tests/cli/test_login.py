"""`friendprint login`, against the sandbox."""

import re
import time
from contextlib import chdir

import pytest
import requests
from typer.testing import CliRunner

from friendprint.app.admin import login
from friendprint.app.config.secrets import open_vault
from friendprint.cli.main import app
from friendprint.cli.tokens import login as command
from friendprint.errors import CrawlError, UserError
from friendprint.store.service import tokens
from tests.harness import crowd

SECRET_KEY = "k" * 32


@pytest.fixture
def newcomer(world):
    return world(crowd(1), tokens=None, secret_key=SECRET_KEY)


def type_in(user, text, *arguments, **settings):
    with chdir(user.folder):
        return CliRunner().invoke(app, ["login", *arguments], input=text, env=user.environment(**settings))


def stored(user):
    with user.database() as database, database.read() as connection:
        return tokens.stored(connection)


def end_of(link):
    """The address that a browser would end on."""
    return requests.get(link, allow_redirects=False, timeout=60).headers["Location"]


def begin(user, app_id):
    sign_in = login.begin_sign_in(app_id)
    return sign_in, end_of(sign_in.address(user.settings().token_refresh_url))


def finish(user, *arguments):
    with user.database() as database:
        return login.finish_sign_in(database, user.settings(), *arguments)


@pytest.mark.parametrize(("scope", "lists_comments"), [("", False), ("Wall, friends", True)])
def test_a_sign_in_gets_the_rights_that_it_asks_for(newcomer, scope, lists_comments):
    vk, user = newcomer
    vk.rules.scope_limits_tokens = True
    sign_in = login.begin_sign_in("1", scope=scope)
    done = finish(user, sign_in, end_of(sign_in.address(user.settings().token_refresh_url)))
    assert ("list who commented on a post" in done.tasks["It can:"]) is lists_comments
    assert any("login --scope" in note for note in done.advice) is not lists_comments


def test_scopes_on_the_command_line_go_into_the_link(newcomer):
    _, user = newcomer
    done = type_in(user, "1\n", "--scope", "wall", "--scope", "photos")
    assert "scope=friends+wall+photos" in done.stderr.replace("\n", "")
    assert "A scope is a list" in str(type_in(user, "1\n", "--scope", "a&b=c").exception)


def test_a_key_is_stored_encrypted_with_no_setting_and_its_limits_are_told(newcomer):
    _, user = newcomer
    done = type_in(user, "\ufeffservice-new-key \r\n", secret_key=None)
    assert done.exit_code == 0, done.exception
    can, cannot = done.stdout.split("It cannot:")
    assert "by its own profile" in can and "a community's members" in can
    assert "by its friend list" in cannot and "who liked a post" in cannot and "much weaker" in cannot
    assert [token.is_service for token in stored(user)] == [True]
    assert "service-new-key" not in done.output
    assert not [file for file in user.folder.glob("test.db*") if b"service-new-key" in file.read_bytes()]


@pytest.mark.parametrize(
    ("key", "why"),
    [
        ("revoked-key", "VK rejected this token"),
        ("service-blocked", "blocked or switched off the app"),
        ("community-key", "a community's key"),
        ("https://vk.com/?key=1", "not a service key"),
    ],
)
def test_a_key_that_is_of_no_use_is_not_stored(newcomer, key, why):
    _, user = newcomer
    error = type_in(user, key + "\n").exception
    assert isinstance(error, UserError | CrawlError)
    assert why in str(error) and key not in str(error)
    assert not stored(user)


def test_a_user_token_given_as_a_key_is_stored_as_what_it_is_beside_the_others(newcomer):
    vk, user = newcomer
    type_in(user, "service-key\n")
    assert "It cannot" not in type_in(user, "anna\n").stdout
    vk.faults.revoke("service-key")
    assert "VK rejected" in str(type_in(user, "service-key\n").exception)
    assert sorted(token.is_service for token in stored(user)) == [False, True]


def test_a_sign_in_through_vk_id_gives_a_token_that_is_refreshed(newcomer, monkeypatch, capsys):
    vk, user = newcomer

    def answer(question, **_):
        if "address" in question:
            return end_of(re.search(r"\S+/authorize\S+", capsys.readouterr().err)[0])
        return "2" if "id" in question.split() else "service-of-app" if "confidential" in question else ""

    monkeypatch.setattr("friendprint.cli.tokens._ask", answer)
    monkeypatch.setattr("friendprint.app.config.settings.load_settings", user.settings)
    command()
    assert "renews itself" in capsys.readouterr().out
    vk.faults.revoke(open_vault(user.settings()).open(stored(user)[0].sealed).access_token)
    assert user.scan([1]).scored == [1]
    assert vk.stats.refreshes["granted"] == 1


def test_a_wrong_address_stores_nothing_and_says_why(world):
    late = [0]
    _, user = world({}, tokens=None, secret_key=SECRET_KEY, clock=lambda: time.time() + late[0])
    sign_in, address = begin(user, "1")
    other, others_address = begin(user, "1")
    confidential = begin(user, "2")
    for arguments, why in [
        ((sign_in, others_address), "from another sign-in"),
        ((sign_in, sign_in.address("http://localhost")), "lacks VK ID's answer"),
        ((sign_in, "http://[localhost"), "lacks VK ID's answer"),
        ((sign_in, "http://localhost?error=access_denied"), "did not sign you in: access_denied"),
        ((sign_in, others_address.replace(other.state, sign_in.state)), "code_challenge does not match"),
        (confidential, "service_token is missing"),
    ]:
        with pytest.raises(UserError, match=why):
            finish(user, *arguments)
    late[0] = 601
    with pytest.raises(UserError, match="has expired"):
        finish(user, sign_in, address)
    assert not stored(user)


def test_a_signed_in_token_that_vk_rejects_is_not_stored(newcomer):
    vk, user = newcomer
    vk.faults.fail(None, 5, subcode=1130)
    with pytest.raises(CrawlError, match="another IP address"):
        finish(user, *begin(user, "1"))
    assert not stored(user)
