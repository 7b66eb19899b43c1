"""Sessions, wrong keys and keys that are easy to guess."""

import asyncio
import base64
import random
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from friendprint.errors import UserError
from friendprint.web import keys
from friendprint.web.server import serving
from tests.web.site import AS_BROWSER

STRONG = "Xq3-tB8wZk1_fLm7Rv9cJp2dHs6n"
EASY = ["secret", "k" * 64, "password" * 4, "1234567890" * 3, "abcdefghijklmnopqrstuvwxyz", "Xq3-tB8wZk1"]
EASY += ["qwertyuiopasdfghjklzxcvbnm", "changeme-changeme-changeme", "a1b2" * 10]


def sign_in(site, key=STRONG):
    return site.ask("POST", "/login", data={"key": key})


def with_header(site, key=STRONG):
    return site.ask("GET", "/api/batches", headers={"Authorization": f"Bearer {key}"})


@pytest.fixture
def waits(monkeypatch):
    """Stops the clock of the key check, and notes its waits without waiting."""
    noted = SimpleNamespace(seconds=[], now=1_000)

    async def sleep(seconds):
        noted.seconds.append(seconds)
        await asyncio.sleep(0)

    monkeypatch.setattr(keys, "sleep", sleep)
    monkeypatch.setattr(keys, "time", SimpleNamespace(monotonic=lambda: noted.now, time=time.time))
    return noted


def test_signing_out_ends_every_copy_of_that_session_on_every_server(world, serve, database_url, monkeypatch):
    _, user = world({}, api_key=STRONG)
    one, other = serve(user), serve(user)
    copy, colleague = sign_in(one).cookies, sign_in(one).cookies

    def statuses(cookies):
        return {site.ask("GET", "/api/batches", cookies=cookies).status_code for site in (one, other)}

    assert statuses(copy) == {200}
    one.ask("POST", "/logout", cookies=copy)
    assert (statuses(copy), statuses(colleague)) == ({401}, {200})

    monkeypatch.setattr(keys, "LOGIN_SECONDS", -1)
    expired = sign_in(one).headers["Set-Cookie"].partition(";")[0].partition("=")[2]
    assert statuses({keys.COOKIE: expired}) == {401}


def test_a_signed_in_browser_is_told_that_the_database_is_down(world, serve):
    site = serve(world({})[1], api_key=STRONG, database_url="sqlite:////no/such/folder/test.db")
    assert site.ask("GET", "/", headers=AS_BROWSER, cookies={keys.COOKIE: "any"}).status_code == 503


@pytest.mark.parametrize("key", [STRONG, "secret"])
def test_wrong_keys_in_parallel_queue_up_and_lock_nobody_out(world, serve, waits, key):
    site = serve(world({})[1], api_key=key)
    session = sign_in(site, key).cookies
    with ThreadPoolExecutor(10) as pool:
        guesses = pool.map(lambda n: (sign_in, with_header)[n % 2](site, f"guess {n}").status_code, range(30))
    assert sorted(guesses) == [401] * 8 + [429] * 22
    assert sorted(waits.seconds)[-24:] == [1] + [2] * 23

    waits.seconds.clear()
    assert site.ask("GET", "/", cookies=session).status_code == 200
    during = sign_in(site, key).status_code, with_header(site, key).status_code
    assert during == ((303, 200) if key == STRONG else (429, 429))
    assert waits.seconds == [2, 2]  # as long as for a wrong key

    waits.now += 1
    assert (sign_in(site, key).status_code, with_header(site, key).status_code) == (303, 200)


@pytest.mark.parametrize("key", EASY)
def test_an_easy_key_is_refused_beyond_loopback(world, monkeypatch, key):
    monkeypatch.setattr("friendprint.web.server._listen", lambda *_: pytest.fail("it listens"))
    settings = world({})[1].settings(api_key=key)
    with pytest.raises(UserError, match="too easy to guess"), serving(settings, "0.0.0.0", 0):
        pytest.fail("it serves")


def test_random_keys_are_not_easy():
    for seed in range(1_000):
        secret = random.Random(seed).randbytes(16)
        assert not keys.is_easy_to_guess(secret.hex())
        assert not keys.is_easy_to_guess(base64.urlsafe_b64encode(secret).decode())
