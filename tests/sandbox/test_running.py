import subprocess
import sys

import pytest
import requests
import vk_api

from friendprint.cli.sandbox import sandbox
from friendprint.errors import UserError
from friendprint.sandbox import Account, Sandbox, handwritten

COMMAND = "import typer; from friendprint.cli.sandbox import sandbox; typer.run(sandbox)"
PAIR = handwritten({1: Account(friends=[2], posts=None)})


def test_another_client_understands_the_sandbox():
    class Redirected(requests.Session):
        def request(self, method, url, **options):
            return super().request(method, vk.url + url.rpartition("/")[2], **options)

    with Sandbox(PAIR) as vk, Redirected() as session:
        session.trust_env = False
        with vk_api.VkRequestsPool(vk_api.VkApi(token="anna", session=session)) as pool:
            friends = pool.method("friends.get", {"user_id": 1})
            wall = pool.method("wall.get", {"owner_id": 1})
    assert friends.result == {"count": 1, "items": [2]}
    assert wall.error["error_code"] == 15


def test_the_command_prints_its_url_and_stops_cleanly():
    options = ["--port", "0", "--likers", "7", "--daily-cap", "friends.get=0"]
    with (
        subprocess.Popen(
            [sys.executable, "-c", COMMAND, *options], stdout=subprocess.PIPE, text=True
        ) as server,
        requests.Session() as session,
    ):
        session.trust_env = False
        try:
            url = server.stdout.readline().strip()
            reply = session.post(url + "friends.get", data={"access_token": "anna", "v": "5.199"}).json()
            seeds = session.get(url.replace("method/", "seeds")).text.split()
        finally:
            server.terminate()
        assert server.wait() == 0
    assert reply["error"]["error_code"] == 29
    assert len(seeds) == 7


def test_a_taken_port_is_an_error():
    with Sandbox(PAIR) as vk, pytest.raises(OSError, match="address"), Sandbox(PAIR, port=vk.port):
        pass


def test_a_malformed_cap_is_explained():
    with pytest.raises(UserError, match="such as"):
        sandbox(daily_cap=["wall.get"])
