import json
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from friendprint.app.service.scoring_jobs import ScoringJobs
from friendprint.app.watching import checking_now
from friendprint.app.watching.checks import open_alerts
from friendprint.app.watching.history import watched_pages
from friendprint.store.batches import watches


class Nights:
    """The scheduler and a crawler in turn, on the sandbox's clock."""

    def __init__(self, vk, user, database):
        self.vk, self.user, self.database = vk, user, database
        self.time = self.vk.clock

    def add(self, page, calls=None):
        return checking_now.add_and_count(self.database, self.user.settings(), page, calls)

    def next(self, days=1, **settings):
        """Returns the calls that VK saw."""
        self.vk.clock.skip(days)
        before, settings = self.vk.stats.calls, self.user.settings(**settings)
        ScoringJobs(self.database, settings).schedule(self.time())
        checking_now.finish_checks(self.database, settings, self.read(watches.find))
        return self.vk.stats.calls - before

    def read(self, query):
        with self.database.read() as connection:
            return query(connection)

    @property
    def page(self):
        [page] = self.read(watched_pages)
        return page

    @property
    def alerts(self):
        return self.read(open_alerts)


@pytest.fixture
def nights(world, monkeypatch):
    with ExitStack() as opened:

        def start(population, **settings):
            vk, user = world(population, **settings)
            started = Nights(vk, user, opened.enter_context(user.database()))
            monkeypatch.setattr(checking_now, "time", started)
            return started

        yield start


@pytest.fixture
def receiver():
    """A webhook that answers with its `statuses` in turn, and then with 204."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.posts.append((self.path, self.headers["Idempotency-Key"], body))
            self.send_response(server.statuses.pop(0) if server.statuses else 204)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            """Keeps the address out of the test's output."""

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.statuses = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/hooks/s3cret"
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()
