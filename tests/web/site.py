"""A client of the web server, which runs in this process or as the real program."""

import html
import json
import re
from contextlib import contextmanager

import requests

from friendprint.web.server import serving
from tests.servers import wait_until

AS_BROWSER = {"Accept": "text/html"}


def text_of(page):
    """What a reader sees or hears, with a space for each tag."""
    body = re.sub(r"<(style|script).*?</\1>", "", page, flags=re.DOTALL)
    spoken = re.findall(
        r'(?:aria-label|placeholder|title|data-(?:name|confirm|too-large|no-estimate))="([^"]*)', body
    )
    return " ".join(html.unescape(" ".join([re.sub(r"<[^>]*>", " ", body), *spoken])).split())


class Site:
    def __init__(self, url):
        self.url = url

    def ask(self, method, path, **options):
        return requests.request(method, self.url + path, allow_redirects=False, timeout=60, **options)

    def json(self, path, **parameters):
        reply = self.ask("GET", path, params=parameters)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def page(self, path):
        reply = self.ask("GET", path, headers=AS_BROWSER)
        assert reply.status_code == 200, reply.text
        return " ".join(reply.text.partition("<body>")[2].split())

    def submit(self, seeds, **options):
        reply = self.ask("POST", "/api/batches", json={"seeds": seeds} | options)
        assert reply.status_code == 200, reply.text
        return reply.json()["batch"]

    def wait_for(self, batch, condition=lambda status: status["state"] == "done"):
        return wait_until(lambda: condition(status := self.json(f"/api/batches/{batch}")) and status, 120)


@contextmanager
def served(user, **settings):
    with serving(user.settings(**settings), "127.0.0.1", 0) as url:
        yield Site(url)


@contextmanager
def running(user, *command, **settings):
    """The real program, which must stop cleanly. Its output is left in `web.log`."""
    log = user.folder / "web.log"
    with log.open("w") as output, user.start(*command, "--port", 0, output=output, **settings) as process:

        def announced():
            assert process.poll() is None, log.read_text()
            return [line for line in log.read_text().splitlines() if '"url"' in line and line.endswith("}")]

        try:
            yield Site(json.loads(wait_until(announced, 120)[0])["url"])
        finally:
            process.terminate()
    assert process.returncode == 0, log.read_text()
